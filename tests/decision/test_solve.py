import random
from dataclasses import replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.decision import search
from agentgate.decision import solve as solver
from agentgate.decision.problem import Inquiry, Problem
from agentgate.decision.solve import solve

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
seeds = st.integers(0, 2**32)


def shares(rng, count, zeros):
    weights = [0.0 if rng.random() < zeros else rng.uniform(0.05, 1) for _ in range(count)]
    if not any(weights):
        weights[rng.randrange(count)] = 1.0
    return [weight / sum(weights) for weight in weights]


def random_problem(rng, goals, answers, questions, *, prior, noise, cap, must_close=False):
    names = [f"g{index}" for index in range(goals)]
    inquiries = {}
    for index in range(questions):
        replies = rng.randint(2, 3)
        zeros = rng.choice([0, 0.5]) if rng.random() < noise else 1
        columns = {goal: shares(rng, replies, zeros) for goal in names}
        rows = {f"r{reply}": {goal: columns[goal][reply] for goal in names} for reply in range(replies)}
        inquiries[f"q{index}"] = Inquiry(rng.choice([0.01, 0.05, rng.uniform(0.001, 0.3)]), rows)
    return Problem(
        dict(zip(names, shares(rng, goals, 0.15), strict=True)) if prior else dict.fromkeys(names),
        {f"a{i}": {goal: rng.choice([0, 1, rng.uniform(-1, 1)]) for goal in names} for i in range(answers)},
        inquiries,
        cap,
        must_close,
    )


def brute_force(problem, belief=None, asked=()):
    """The rule read literally: every move's loss, answers first, with no memo, pruning or sharing."""
    if belief is None:
        belief = {goal: prior or 1 for goal, prior in problem.goals.items() if prior != 0}
    total = sum(belief.values())
    best = {goal: max(row.get(goal, 0) for row in problem.answers.values()) for goal in belief}
    losses = {}
    for name, row in problem.answers.items():
        gaps = {goal: best[goal] - row.get(goal, 0) for goal in belief}
        mean = sum(belief[goal] * gap for goal, gap in gaps.items()) / total
        losses["act", name] = mean if problem.has_prior else max(gaps.values())
        if problem.must_close and max(gaps.values()) > 1e-9:
            losses["act", name] = inf
    for name, question in problem.questions.items():
        if name in asked or len(asked) == problem.max_questions:
            continue
        after = []
        for row in question.replies.values():
            if posterior := {goal: weight * row[goal] for goal, weight in belief.items() if row.get(goal)}:
                loss = min(brute_force(problem, posterior, (*asked, name)).values())
                after.append(loss * sum(posterior.values()) / total if problem.has_prior else loss)
        losses["ask", name] = question.price + (sum(after) if problem.has_prior else max(after))
    return losses


def assert_follows_the_rule(problem):
    losses, decision = brute_force(problem), solve(problem)
    if problem.must_close:
        assert decision.closes == (min(losses.values()) < inf)
        if not decision.closes:
            losses = brute_force(replace(problem, must_close=False))
    least = min(losses.values())
    assert decision.exact
    assert decision.loss == pytest.approx(least, abs=1e-8)
    assert (decision.action, decision.choice) == next(m for m, loss in losses.items() if loss <= least + 1e-9)


@settings(seeded, max_examples=500)
@given(seeds)
def test_small_problems_match_brute_force(seed):
    rng = random.Random(seed)
    sizes = rng.randint(1, 6), rng.randint(1, 5), rng.randint(0, 4)
    cap, noise = rng.choice([0, 1, 2, 3, None]), rng.choice([0, 0.5, 1])
    assert_follows_the_rule(
        random_problem(
            rng, *sizes, prior=rng.random() < 0.6, noise=noise, cap=cap, must_close=rng.random() < 0.25
        )
    )


@pytest.mark.parametrize("cap", [1, 2, 3, None])
@pytest.mark.parametrize("prior", [True, False])
@pytest.mark.parametrize(("goals", "answers", "noise"), [(12, 12, 1), (12, 12, 0.5), (90, 80, 0)])
def test_problems_large_enough_for_arrays_match_brute_force(cap, prior, goals, answers, noise):
    assert_follows_the_rule(
        random_problem(random.Random(cap), goals, answers, 4, prior=prior, noise=noise, cap=cap)
    )


@pytest.mark.parametrize("cap", [4, 5, None])
def test_the_grid_of_histories_agrees_with_the_search_state_by_state(cap, monkeypatch):
    problem = random_problem(random.Random(7), 10, 10, 6, prior=True, noise=0.8, cap=cap)
    cheap = {
        name: replace(question, price=question.price / 20) for name, question in problem.questions.items()
    }
    problem = replace(problem, questions=cheap)
    from_grid = solve(problem)
    monkeypatch.setattr(search, "_BATCH_CELLS", 0)
    searched = solve(problem)
    assert (from_grid.exact, searched.exact, from_grid.action) == (True, True, "ask")
    assert (from_grid.choice, from_grid.loss) == (searched.choice, pytest.approx(searched.loss, abs=1e-9))
    assert from_grid.loss < solve(replace(problem, max_questions=3)).loss


def drinks(price=0.18, **settings):
    return Problem(
        {"tea": 0.51, "coffee": 0.49},
        {"bring tea": {"tea": 1}, "bring coffee": {"coffee": 1}, "bring both": {"tea": 0.68, "coffee": 0.68}},
        {"which": Inquiry(price, {"T": {"tea": 1}, "C": {"coffee": 1}})},
        **settings,
    )


def test_asks_when_the_question_is_cheaper_than_the_regret():
    decision = solve(drinks())
    assert (decision.action, decision.choice, decision.answer) == ("ask", "which", "bring both")
    assert (decision.regret, decision.loss) == pytest.approx((0.32, 0.18))


@pytest.mark.parametrize(("price", "action"), [(0.32, "act"), (0.32 - 5e-10, "act"), (0.32 - 2e-9, "ask")])
def test_a_tie_goes_to_acting(price, action):
    assert solve(drinks(price)).action == action


def test_a_tie_between_questions_goes_to_the_first_listed():
    which = drinks().questions["which"]
    assert (
        solve(replace(drinks(), questions={"z": which, "a": replace(which, price=0.18 - 1e-10)})).choice
        == "z"
    )


def test_a_goal_with_no_chance_is_ruled_out():
    decision = solve(replace(drinks(must_close=True), goals={"tea": 1.0, "coffee": 0.0}))
    assert (decision.action, decision.choice, decision.loss, decision.closes) == ("act", "bring tea", 0, True)


def test_must_close_pays_any_price_and_says_when_it_cannot_close():
    assert solve(drinks(50, must_close=True)).loss == pytest.approx(50)
    capped = solve(drinks(must_close=True, max_questions=0))
    assert (capped.choice, capped.closes) == ("bring both", False)


def parity(prior, cap):
    goals = ["00", "01", "10", "11"]
    bits = {f"bit{i}": Inquiry(0.1, {v: {g: 1 for g in goals if g[i] == v} for v in "01"}) for i in (0, 1)}
    return Problem(
        dict.fromkeys(goals, prior), {"even": {"00": 1, "11": 1}, "odd": {"01": 1, "10": 1}}, bits, cap
    )


@pytest.mark.parametrize("prior", [0.25, None])
@pytest.mark.parametrize("steps", [solver.EXACT_STEPS, 0])
def test_questions_that_only_pay_off_together(prior, steps, monkeypatch):
    monkeypatch.setattr(solver, "EXACT_STEPS", steps)
    decision = solve(parity(prior, 2))
    assert (decision.choice, decision.loss, decision.exact) == ("bit0", pytest.approx(0.2), steps > 0)
    assert solve(parity(prior, 1)).action == "act"


def test_a_worthless_free_question_is_not_asked_at_huge_stakes():
    coin = Inquiry(0, {"heads": {"a": 0.3, "b": 0.3}, "tails": {"a": 0.7, "b": 0.7}})
    for stakes in range(1, 40):
        answers = {"A": {"a": stakes * 1.1e12}, "B": {"b": stakes * 1.1e12}}
        assert solve(Problem({"a": 0.61, "b": 0.39}, answers, {"coin": coin})).action == "act"


@seeded
@given(seeds, st.booleans(), st.sampled_from([0, 500, 20_000]))
def test_the_heuristic_lies_between_the_optimum_and_the_best_single_question(seed, prior, steps):
    rng = random.Random(seed)
    problem = random_problem(rng, 7, 5, 5, prior=prior, noise=rng.choice([0, 0.5]), cap=rng.choice([3, None]))
    optimum, single = solve(problem), solve(replace(problem, max_questions=1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "EXACT_STEPS", 0)
        patch.setattr(solver, "HEURISTIC_STEPS", steps)
        heuristic = solve(problem)
    assert not heuristic.exact or heuristic.action == optimum.action == "act"
    assert optimum.loss - 1e-8 <= heuristic.loss <= single.loss + 1e-8


@pytest.mark.parametrize("prior", [True, False])
@pytest.mark.parametrize(("noise", "cap"), [(0, 3), (0, 5), (0, None), (1, 3)])
def test_twelve_goals_and_ten_questions_are_exact(prior, noise, cap):
    assert solve(random_problem(random.Random(1), 12, 13, 10, prior=prior, noise=noise, cap=cap)).exact


@pytest.mark.parametrize(("goals", "answers"), [(2, 2), (12, 2), (12, 16)])
@pytest.mark.parametrize(("replies", "cap"), [(12, 3), (2, 6), (2, None)])
def test_the_stated_sizes_are_exact_even_when_nothing_can_be_pruned(goals, answers, replies, cap):
    rng = random.Random(2)
    names = [f"g{index}" for index in range(goals)]
    free = {}
    for index in range(10):
        columns = {goal: shares(rng, replies, 0) for goal in names}
        free[f"q{index}"] = Inquiry(0, {str(r): {g: columns[g][r] for g in names} for r in range(replies)})
    rows = {f"a{index}": {names[index % goals]: 1} for index in range(answers)}
    assert solve(Problem(dict.fromkeys(names, 1 / goals), rows, free, cap)).exact


def test_a_large_problem_gets_a_labelled_heuristic(monkeypatch):
    monkeypatch.setattr(solver, "HEURISTIC_STEPS", 200_000)
    decision = solve(random_problem(random.Random(1), 150, 20, 40, prior=True, noise=0.5, cap=None))
    assert (decision.action, decision.exact) == ("ask", False)
    assert decision.loss < decision.regret


def test_lines_of_questions_are_cut_at_the_depth_limit_and_labelled(monkeypatch):
    monkeypatch.setattr(solver, "EXACT_STEPS", 1_000_000)
    monkeypatch.setattr(solver, "HEURISTIC_STEPS", 0)
    goals = [str(index) for index in range(solver.MAX_DEPTH + 10)]
    guesses = {g: Inquiry(1e-6, {"yes": {g: 1}, "no": {o: 1 for o in goals if o != g}}) for g in goals}
    decision = solve(Problem(dict.fromkeys(goals, 1 / len(goals)), {g: {g: 1} for g in goals}, guesses, None))
    assert (decision.action, decision.exact) == ("ask", False)
    assert decision.loss == pytest.approx(9 / len(goals), abs=1e-3)
