"""How long a workflow's turn takes to plan, and what the sampled search loses. Times are CPU time."""

import random
import statistics
import time
from itertools import product
from math import inf
from pathlib import Path
from unittest.mock import patch

from agentgate.decision.problem import Inquiry, Problem
from agentgate.decision.solve import solve
from agentgate.workflows import Option, Rule, Slot, Workflow, load_workflow, next_step, planning, route_of

EXAMPLES = Path(__file__).parent.parent / "examples/workflows"


def random_workflow(seed, slots, values, rules, *, priors=True):
    rng = random.Random(seed)
    names = tuple(f"v{index}" for index in range(values))
    options = {f"o{index}": Option() for index in range(6)}
    made = {}
    for index in range(slots):
        weights = {name: rng.uniform(0.2, 1) for name in names}
        prior = {name: weight / sum(weights.values()) for name, weight in weights.items()}
        made[f"s{index}"] = Slot("?", names, prior if priors else None)
    listed = [
        Rule(
            {
                s: frozenset(rng.sample(names, rng.randint(1, 2)))
                for s in rng.sample(list(made), rng.randint(2, 3))
            },
            rng.choice(list(options)),
        )
        for _ in range(rules)
    ]
    return Workflow("random", options, made, (*listed, Rule({}, "o0")))


def timed(work):
    """The median of three runs in milliseconds, and the result."""
    times = []
    for _ in range(3):
        started = time.process_time()
        result = work()
        times.append((time.process_time() - started) * 1e3)
    return statistics.median(times), result


def by_listing_profiles(workflow):
    slots = workflow.slots
    goals, answers = {}, {option: {} for option in workflow.options}
    replies = {name: {value: {} for value in slot.values} for name, slot in slots.items()}
    for values in product(*(slot.values for slot in slots.values())):
        goal, profile = " ".join(values), dict(zip(slots, values, strict=True))
        goals[goal] = 1.0
        answers[route_of(workflow, profile)][goal] = 1.0
        for name, value in profile.items():
            goals[goal] *= slots[name].prior[value]
            replies[name][value][goal] = 1.0
    return solve(Problem(goals, answers, {name: Inquiry(0.18, each) for name, each in replies.items()}))


def time_ordinary_turns():
    print("The first turn, with nothing known (target: 5 ms)")
    examples = [load_workflow(path) for path in EXAMPLES.rglob("*.yaml") if ".wording" not in path.name]
    times = [timed(lambda workflow=workflow: next_step(workflow, {}))[0] for workflow in examples]
    print(f"  {len(times)} examples: median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms")
    workflows = {f"{n} slots of 3 values, 8 rules": random_workflow(0, n, 3, 8) for n in (4, 6)}
    for name, workflow in workflows.items():
        took, _ = timed(lambda workflow=workflow: next_step(workflow, {}))
        listing, _ = timed(lambda workflow=workflow: by_listing_profiles(workflow))
        print(f"  {name}: {took:.2f} ms, {took / listing:.2f} × listing the profiles")


def time_many_slots():
    print("20 slots of 4 values, 10 workflows each (target: 100 ms)")
    for rules, priors in product((5, 20, 200), (True, False)):
        workflows = [random_workflow(seed, 20, 4, rules, priors=priors) for seed in range(10)]
        runs = [timed(lambda workflow=workflow: next_step(workflow, {})) for workflow in workflows]
        times, exact = [took for took, _ in runs], sum(step.exact for _, step in runs)
        print(
            f"  {rules} rules, {priors=}: median {statistics.median(times):.0f} ms,"
            f" slowest {max(times):.0f} ms, {exact} exact"
        )


def true_loss(workflow, step, stakes):
    """Of taking this step, and planning exactly afterwards."""
    if step.slot is None:
        return stakes * (1 - next_step(workflow, {}, questions_left=0).posterior[step.route])
    return step.price + sum(
        chance * next_step(workflow, {step.slot: frozenset([value])}, stakes=stakes, questions_left=2).loss
        for value, chance in workflow.slots[step.slot].prior.items()
    )


def measure_sampling(stakes=3.0, count=20):
    print(f"The sampled step against an unbounded search; 8 slots of 4 values, 8 rules, stakes {stakes:g}")
    extra, least = [], []
    for seed in range(count):
        workflow = random_workflow(seed, 8, 4, 8)
        with patch.object(planning, "EXACT_STEPS", 0):
            step = next_step(workflow, {}, stakes=stakes)
        with patch.object(planning, "EXACT_STEPS", inf):
            least.append(next_step(workflow, {}, stakes=stakes).loss)
            extra.append(true_loss(workflow, step, stakes) - least[-1])
    best, error = sum(each < 1e-9 for each in extra), statistics.stdev(extra) / count**0.5
    print(
        f"  best step in {best} of {count}; extra loss {statistics.mean(extra):.3f} ± {error:.3f},"
        f" worst {max(extra):.3f}, on {statistics.mean(least):.2f}"
    )


if __name__ == "__main__":
    time_ordinary_turns()
    time_many_slots()
    measure_sampling()
