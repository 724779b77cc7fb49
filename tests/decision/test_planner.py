import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import inf, log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from agentgate.decision import solve as solver
from agentgate.decision.conflict import Clarification, Conflict, Query
from agentgate.decision.planner import Ending, Step, gains, plan
from agentgate.errors import InputError

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
objectives = st.sampled_from(["expected", "minimax"])


def question(cost, *cells):
    return Clarification(cost, {cell: tuple(cell) for cell in cells})


def random_conflict(seed):
    rng = random.Random(seed)
    weights = {name: rng.uniform(0.05, 1) for name in "123456"[: rng.randint(2, 6)]}
    questions = {}
    for index in range(rng.randint(1, 5)):
        reply = {name: rng.randrange(3) for name in weights}
        cells = ["".join(name for name in weights if reply[name] == each) for each in range(3)]
        questions[f"q{index}"] = question(rng.choice([0, 1, 1, rng.uniform(0.5, 3)]), *filter(None, cells))
    outcomes = {name: rng.choice("abc") for name in weights if rng.random() > 0.2}
    prior = {name: weight / sum(weights.values()) for name, weight in weights.items()}
    return Conflict(prior, {"Q": Query(outcomes)}, questions, "synthetic")


conflicts = st.integers(0, 2**32).map(random_conflict)

WORKED = Conflict(
    {"1": 0.4, "2": 0.3, "3": 0.2, "4": 0.1},
    {"Q": Query({"1": "a", "2": "a", "3": "b"})},
    {
        "q1": question(1, "1", "234"),
        "q2": question(2, "12", "34"),
        "q3": question(1, "123", "4"),
        "q4": question(2.5, "12", "3", "4"),
    },
    "synthetic",
)


def square(**queries):
    return Conflict(
        dict.fromkeys("1234", 0.25),
        {name: Query(dict(zip("1234", outcomes, strict=True))) for name, outcomes in queries.items()},
        {"row": question(1, "12", "34"), "column": question(1, "13", "24")},
        "synthetic",
    )


def run(planned, branch):
    """The questions that this branch is asked, and where it ends."""
    asked, step = [], planned.policy
    while isinstance(step, Step):
        asked.append(step.question)
        step = next(rest for reply, rest in step.then.items() if branch in reply)
    return asked, step


def entropy(conflict, label):
    masses = Counter()
    for branch, prior in conflict.branches.items():
        masses[label(branch)] += prior
    return -sum(mass * log2(mass) for mass in masses.values())


def test_worked_gains():
    found = [figure for gain in gains(WORKED).values() for figure in (gain.queries["Q"], gain.branch)]
    assert found == approx([0.2813, 0.9710, 0.8813, 0.8813, 0.4690, 0.4690, 1.1568, 1.1568], abs=1e-4)


@pytest.mark.parametrize(
    ("options", "asked", "cost"),
    [
        ({}, ["q2", "q3"], 2.3),
        ({"objective": "minimax"}, ["q4"], 2.5),
        ({"greedy": True}, ["q3", "q2"], 2.8),
        ({"semantic": True}, ["q1", "q2", "q3"], 2.5),
        ({"semantic": True, "objective": "minimax"}, ["q2", "q3"], 3.0),
    ],
)
def test_worked_plans(options, asked, cost):
    planned = plan(WORKED, **options)
    assert (run(planned, "3")[0], planned.cost) == (asked, approx(cost))
    assert planned.exact == ("greedy" not in options)
    assert planned.kappa == approx(2.3 if "greedy" in options else cost)


def test_an_irrelevant_question_tells_about_the_branch_only():
    conflict = square(Q="aabb")
    assert (gains(conflict)["column"].branch, gains(conflict)["column"].weighted) == approx((1, 0))
    assert (plan(conflict).kappa, plan(conflict, semantic=True).kappa) == (1, 2)


@pytest.mark.parametrize("objective", ["expected", "minimax"])
@pytest.mark.parametrize("greedy", [False, True])
def test_xor_closes_although_no_question_gains_alone(objective, greedy):
    conflict = square(Q="abba")
    assert [gain.weighted for gain in gains(conflict).values()] == approx([0, 0])
    assert plan(conflict, objective=objective, greedy=greedy).cost == 2


def test_branches_that_mean_the_same_need_no_separating():
    assert plan(replace(square(Q="aabb"), meanings={"1": "m", "2": "m"}), semantic=True).kappa == 1.5


@pytest.mark.parametrize("answer", [None, 0, False, "undefined"])
def test_undefined_is_no_answer(answer):
    planned = plan(replace(square(), queries={"Q": Query({"1": answer, "2": answer})}))
    assert run(planned, "1")[1] == Ending("answer", ("1", "2"), {"Q": answer})
    assert run(planned, "3")[1] == Ending("undefined", ("3", "4"), {})


def test_true_is_not_one():
    assert plan(square(Q=[True, True, 1, 1.0])).kappa == 1


def test_equal_answers_to_different_queries_are_not_pooled():
    assert plan(square(P="aabb", Q="bbaa")).kappa == 1
    conflict = square(P="aabb", Q="abab")
    conflict = replace(conflict, queries={**conflict.queries, "Q": replace(conflict.queries["Q"], weight=3)})
    assert gains(conflict)["column"].queries == approx({"P": 0, "Q": 1})
    assert (gains(conflict)["column"].weighted, plan(conflict).kappa) == approx((3, 2))


@seeded
@given(conflicts, objectives)
def test_closing_costs_no_more_than_one_meaning_or_than_greedy(conflict, objective):
    kappa = plan(conflict, objective=objective).kappa
    assert kappa <= plan(conflict, objective=objective, semantic=True).kappa + 1e-8
    greedy = plan(conflict, objective=objective, greedy=True).cost
    assert kappa <= greedy + 1e-8
    assert (kappa == inf) == (greedy == inf)


@seeded
@given(conflicts, st.booleans())
def test_agreement_closes_for_nothing(conflict, defined):
    outcomes = dict.fromkeys(conflict.branches, "a") if defined else {}
    planned = plan(replace(conflict, queries={"Q": Query(outcomes)}))
    kind, answers = ("answer", {"Q": "a"}) if defined else ("undefined", {})
    assert (planned.kappa, planned.policy) == (0, Ending(kind, tuple(conflict.branches), answers))


@seeded
@given(conflicts)
def test_no_prior_means_no_gain_and_no_expectation(conflict):
    bare = replace(conflict, branches=dict.fromkeys(conflict.branches))
    assert (gains(bare), plan(bare).objective) == (None, "minimax")
    with pytest.raises(InputError, match="needs a prior"):
        plan(bare, objective="expected")


@seeded
@given(conflicts)
def test_gains_are_bounded_by_the_entropies(conflict):
    for name, gain in gains(conflict).items():
        reply = {branch: cell for cell in conflict.clarifications[name].cells for branch in cell}
        assert gain.branch == approx(entropy(conflict, reply.get), abs=1e-9)
        assert 0 <= gain.weighted <= min(entropy(conflict, conflict.queries["Q"].outcome), gain.branch) + 1e-9


@seeded
@given(conflicts)
def test_the_worst_case_bounds_the_mean_and_is_finite_iff_outcomes_are_separated(conflict):
    worst, outcome = plan(conflict, objective="minimax"), conflict.queries["Q"].outcome
    assert plan(conflict).kappa <= worst.kappa + 1e-8
    cells = [cell for each in conflict.clarifications.values() for cell in each.cells]
    pairs = [(a, b) for a, b in combinations(conflict.branches, 2) if outcome(a) != outcome(b)]
    separated = all(any((a in cell) != (b in cell) for cell in cells) for a, b in pairs)
    assert (worst.kappa < inf) == separated
    assert separated or worst.policy.kind == "conditional"


@seeded
@given(conflicts, objectives, st.floats(0.1, 10))
def test_more_or_cheaper_questions_never_hurt_and_costs_scale(conflict, objective, factor):
    def kappa(questions):
        return plan(replace(conflict, clarifications=questions), objective=objective).kappa

    questions = conflict.clarifications
    assert kappa(questions) <= kappa({name: each for name, each in questions.items() if name != "q0"}) + 1e-8
    assert kappa(questions | {"q0": replace(questions["q0"], cost=0)}) <= kappa(questions) + 1e-8
    scaled = {name: replace(each, cost=each.cost * factor) for name, each in questions.items()}
    assert kappa(scaled) == approx(factor * kappa(questions))


@seeded
@given(conflicts)
def test_removing_a_branch_never_raises_the_worst_case(conflict):
    fewer = replace(conflict, branches=dict.fromkeys(list(conflict.branches)[1:]))
    assert plan(fewer).kappa <= plan(conflict, objective="minimax").kappa + 1e-8


@seeded
@given(conflicts, objectives, st.sampled_from(["exact", "greedy", "too large"]))
def test_running_the_policy_reaches_each_outcome_at_the_stated_cost(conflict, objective, method):
    kappa = plan(conflict, objective=objective).kappa
    with pytest.MonkeyPatch.context() as patch:
        if method == "too large":
            patch.setattr(solver, "EXACT_STEPS", 0)
        planned = plan(conflict, objective=objective, greedy=method == "greedy")
    assert planned.lower_bound - 1e-8 <= kappa <= planned.cost + 1e-8
    assert planned.kappa in (None, kappa)
    if kappa == inf:
        return
    costs = {}
    for branch in conflict.branches:
        asked, ending = run(planned, branch)
        assert len(asked) == len(set(asked))
        assert ending.answers.get("Q") == conflict.queries["Q"].outcomes.get(branch)
        costs[branch] = sum(conflict.clarifications[name].cost for name in asked)
    mean = sum(conflict.branches[branch] * cost for branch, cost in costs.items())
    assert planned.cost == approx(mean if objective == "expected" else max(costs.values()))


@seeded
@given(conflicts, objectives)
def test_splitting_a_branch_into_copies_changes_nothing(conflict, objective):
    outcomes, half = conflict.queries["Q"].outcomes, conflict.branches["1"] / 2
    split = Conflict(
        conflict.branches | {"1": half, "x": half},
        {"Q": Query(outcomes | ({"x": outcomes["1"]} if "1" in outcomes else {}))},
        {
            name: question(each.cost, *(cell.replace("1", "1x") for cell in each.cells))
            for name, each in conflict.clarifications.items()
        },
    )
    assert plan(split, objective=objective).kappa == approx(plan(conflict, objective=objective).kappa)


@seeded
@given(conflicts, objectives)
def test_kappa_is_the_cost_of_the_best_of_all_trees(conflict, objective):
    def best(live, unasked):
        if len({conflict.queries["Q"].outcome(branch) for branch in live}) == 1:
            return 0
        costs = [inf]
        for name in unasked:
            each = conflict.clarifications[name]
            parts = [live & set(cell) for cell in each.cells if live & set(cell)]
            after = [best(part, unasked - {name}) for part in parts]
            masses = [sum(conflict.branches[branch] for branch in part) for part in parts]
            mean = sum(mass * cost for mass, cost in zip(masses, after, strict=True)) / sum(masses)
            costs.append(each.cost + (mean if objective == "expected" else max(after)))
        return min(costs)

    expected = best(set(conflict.branches), set(conflict.clarifications))
    assert plan(conflict, objective=objective).kappa == approx(expected)
