"""What exact planning saves over greedy, and what closing only the query saves, on random conflicts."""

import random
import statistics
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from agentgate.decision.conflict import Clarification, Conflict, Query
from agentgate.decision.planner import plan
from agentgate.decision.problem import TIE
from agentgate.evals.progress import progress
from agentgate.evals.results import Cell, Result, Table
from agentgate.evals.statistics import mean, rate

SIZES = range(3, 11)
PRICES = (0.5, 3.0)
UNDEFINED_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Trial:
    """The expected costs of three plans for one conflict."""

    exact: float
    greedy: float
    semantic: float
    seconds: float


def random_conflict(generator: random.Random, size: int) -> Conflict:
    names = [f"b{index}" for index in range(size)]
    questions = {}
    for index in range(size + 2):
        replies = generator.randint(2, 3)
        cells: dict[str, list[str]] = {}
        for name in names:
            cells.setdefault(str(generator.randrange(replies)), []).append(name)
        questions[f"q{index}"] = Clarification(generator.uniform(*PRICES), cells)
    outcomes = {name: generator.choice("abc") for name in names if generator.random() > UNDEFINED_SHARE}
    weights = {name: generator.expovariate(1) for name in names}
    prior = {name: weight / sum(weights.values()) for name, weight in weights.items()}
    return Conflict(prior, {"query": Query(outcomes)}, questions, "synthetic")


def run_trial(conflict: Conflict) -> Trial | None:
    """None if the questions cannot tell every branch apart, so that the plans cannot be compared."""
    if (semantic := plan(conflict, semantic=True).cost) == inf:
        return None
    started = time.process_time()
    exact = plan(conflict)
    seconds = time.process_time() - started
    greedy = plan(conflict, greedy=True).cost
    return Trial(exact.cost, greedy, semantic, seconds)


def evaluate_planner(families: int, seed: int) -> Result:
    generator = random.Random(seed)
    groups: dict[int | str, list[Trial]] = {size: [] for size in SIZES}
    redrawn = 0
    for size in progress([size for size in SIZES for _ in range(families)], "planning"):
        while (trial := run_trial(random_conflict(generator, size))) is None:
            redrawn += 1
        groups[size].append(trial)
    groups["all"] = [trial for trials in groups.values() for trial in trials]
    return Result(
        "planner",
        [
            Table(
                "Greedy against exact planning", [{"branches": n, **_greedy(t)} for n, t in groups.items()]
            ),
            Table("Closing only the query", [{"branches": n, **_closing(t)} for n, t in groups.items()]),
        ],
        {"families": families, "seed": seed, "prior": "synthetic"},
        [
            f"Costs are expected prices, each from {PRICES[0]:g} to {PRICES[1]:g}. Greedy takes the most bits"
            " about the query for the price. The baseline for the saving goes on until one branch is left.",
            f"Drawn again, as the questions could not tell every branch apart: {redrawn}.",
        ],
    )


def _greedy(trials: Sequence[Trial]) -> Mapping[str, Cell]:
    regrets = [trial.greedy - trial.exact for trial in trials]
    return {
        "exact_cost": statistics.fmean(trial.exact for trial in trials),
        "greedy_loses": rate([regret > TIE for regret in regrets]),
        "mean_regret": mean(regrets),
        "worst_regret": max(regrets),
        "exact_ms": 1e3 * statistics.median(trial.seconds for trial in trials),
    }


def _closing(trials: Sequence[Trial]) -> Mapping[str, Cell]:
    savings = [trial.semantic - trial.exact for trial in trials]
    return {
        "one_branch_cost": statistics.fmean(trial.semantic for trial in trials),
        "saves": rate([saving > TIE for saving in savings]),
        "mean_saving": mean(savings),
    }
