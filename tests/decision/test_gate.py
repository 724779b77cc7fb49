import math
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from agentgate.decision.gate import FittedGate
from agentgate.decision.problem import Inquiry, Problem
from agentgate.decision.solve import solve
from agentgate.decision.value import answer_regrets, evpi, value_of_information

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)
hundredths = st.integers(0, 100).map(lambda n: n / 100)
gates = st.builds(FittedGate, st.floats(0.5, 8), st.floats(-1, 1), st.floats(0.5, 8))


def ascending(count):
    """Distinct values from 0 to 1/2, far enough apart for strict inequalities to show."""
    values = st.lists(st.integers(0, 50), min_size=count, max_size=count, unique=True)
    return values.map(lambda chosen: [n / 100 for n in sorted(chosen)])


@st.composite
def problems(draw):
    def shares(count):
        weights = draw(st.lists(st.integers(0, 9), min_size=count, max_size=count).filter(any))
        return [weight / sum(weights) for weight in weights]

    goals = [f"g{index}" for index in range(draw(st.integers(1, 4)))]
    row = st.fixed_dictionaries(dict.fromkeys(goals, st.integers(-20, 20).map(lambda n: n / 10)))
    answers = draw(st.dictionaries(st.sampled_from("abcd"), row, min_size=1))
    columns = {goal: shares(3) for goal in goals}
    replies = {str(reply): {goal: columns[goal][reply] for goal in goals} for reply in range(3)}
    prior = dict(zip(goals, shares(len(goals)), strict=True))
    return Problem(prior, answers, {"q": Inquiry(draw(hundredths), replies)})


def two_goals(epsilon, delta, price=0.18, accuracy=1.0):
    replies = {"1": {"g1": accuracy, "g2": 1 - accuracy}, "2": {"g1": 1 - accuracy, "g2": accuracy}}
    answers = {"first": {"g1": 1}, "second": {"g2": 1}, "all": {"g1": 1 - delta, "g2": 1 - delta}}
    return Problem({"g1": 1 - epsilon, "g2": epsilon}, answers, {"which": Inquiry(price, replies)})


def p_ask(gate, epsilon, delta):
    return gate.p_ask(evpi(two_goals(epsilon, delta)))


def expected_utilities(problem):
    return {a: sum(p * row[g] for g, p in problem.goals.items()) for a, row in problem.answers.items()}


def with_utilities(problem, change):
    answers = {a: {goal: change(goal, u) for goal, u in row.items()} for a, row in problem.answers.items()}
    return replace(problem, answers=answers)


@pytest.mark.parametrize(
    ("epsilon", "delta", "figures", "choice"),
    [
        (0.17, 0.11, [0.11, 0.4373, 0.5656, 0.2357, 0.0087, 0.3182], "all"),
        (0.49, 0.11, [0.11, 0.4373, 0.7783, 0.0655, 0.0593, 0.4379], "all"),
        (0.17, 0.32, [0.17, 0.4910, 0.3130, 0.3373, 0.0124, 0.1593], "first"),
        (0.49, 0.32, [0.32, 0.6234, 0.5512, 0.0887, 0.0803, 0.2076], "which"),
    ],
)
def test_the_four_fitted_conditions(epsilon, delta, figures, choice):
    problem, gate = two_goals(epsilon, delta), FittedGate()
    reaction = gate.reaction(problem)
    found = [evpi(problem), reaction.ask, gate.answer_policy(problem)["all"], *reaction.answers.values()]
    assert found == approx(figures, abs=1e-4)
    assert solve(problem).choice == choice


def test_three_goals():
    goals = {"a": 0.5, "b": 0.3, "c": 0.2}
    value = evpi(Problem(goals, {g: {g: 1} for g in goals} | {"all": dict.fromkeys(goals, 0.4)}))
    assert (value, FittedGate().p_ask(value)) == approx((0.5, 0.7599), abs=1e-4)


def test_a_noisy_question_is_not_worth_its_price():
    problem = two_goals(0.49, 0.32, accuracy=0.8)
    assert value_of_information(problem, "which") == approx(0.12)
    assert solve(problem).choice == "all"


def test_uncertainty_can_raise_or_lower_the_mass_of_a_long_list():
    found = [
        FittedGate(rationality=alpha).reaction(two_goals(epsilon, 0.32)).answers["all"]
        for alpha in (5, 1)
        for epsilon in (0.17, 0.49)
    ]
    assert found == approx([0.1593, 0.2076, 0.1843, 0.1410], abs=1e-4)


def test_extreme_values_do_not_overflow():
    gate = FittedGate()
    assert (gate.p_ask(-1e9), gate.p_ask(0), gate.p_ask(1e9)) == approx((0, 0.3434, 1), abs=1e-4)
    assert gate.answer_policy(Problem({"g": 1}, {"a": {"g": 1e9}, "b": {}})) == {"a": 1, "b": 0}


@seeded
@given(problems())
def test_the_best_answers_regret_is_the_value_of_perfect_information(problem):
    informed = sum(p * max(row[g] for row in problem.answers.values()) for g, p in problem.goals.items())
    assert evpi(problem) == approx(informed - max(expected_utilities(problem).values()), abs=1e-9)
    assert answer_regrets(problem)[solve(problem).answer] == approx(evpi(problem), abs=1e-9)
    assert evpi(problem) >= 0


@seeded
@given(hundredths, hundredths)
def test_the_two_goal_formulas(epsilon, delta):
    problem = two_goals(epsilon, delta)
    assert answer_regrets(problem) == approx({"first": epsilon, "second": 1 - epsilon, "all": delta})
    assert evpi(problem) == approx(min(epsilon, 1 - epsilon, delta))


@seeded
@given(gates, ascending(2), hundredths)
def test_just_ask(gate, epsilons, excess):
    low, high = epsilons
    assert p_ask(gate, low, low + 0.01 + excess) < p_ask(gate, high, low + 0.01 + excess)


@seeded
@given(gates, ascending(3))
def test_no_need_to_ask(gate, values):
    delta, low, high = values
    assert p_ask(gate, low, delta) == approx(p_ask(gate, high, delta))


@seeded
@given(gates, ascending(2), hundredths)
def test_a_costlier_list_raises_asking(gate, values, excess):
    small, epsilon = values
    assert p_ask(gate, epsilon, small) < p_ask(gate, epsilon, small + 0.01 + excess)


@seeded
@given(gates, ascending(3), hundredths)
def test_uncertainty_matters_only_when_the_list_is_costly(gate, values, excess):
    small, low, high = values
    assert p_ask(gate, low, small) == approx(p_ask(gate, high, small))
    assert p_ask(gate, low, low + 0.01 + excess) < p_ask(gate, high, low + 0.01 + excess)


@seeded
@given(gates, hundredths)
def test_without_uncertainty_or_cost_asking_is_at_its_floor(gate, other):
    floor = 1 / (1 + math.exp(gate.slope * gate.threshold))
    assert (p_ask(gate, 0, other), p_ask(gate, other, 0)) == approx((floor, floor))


@seeded
@given(gates, problems())
def test_the_policy_orders_answers_by_utility_and_sums_to_one(gate, problem):
    policy, utility, reaction = (
        gate.answer_policy(problem),
        expected_utilities(problem),
        gate.reaction(problem),
    )
    for a in policy:
        for b in policy:
            assert (policy[a] < policy[b] * (1 - 1e-9)) == (utility[a] < utility[b] - 1e-9)
    assert (sum(policy.values()), reaction.ask + sum(reaction.answers.values())) == approx((1, 1))


@seeded
@given(gates, ascending(2), hundredths)
def test_uncertainty_favours_the_list(gate, epsilons, delta):
    low, high = (gate.answer_policy(two_goals(epsilon, delta))["all"] for epsilon in epsilons)
    assert low < high


@seeded
@given(gates, ascending(3))
def test_just_list_them_all(gate, values):
    low, high = (gate.reaction(two_goals(epsilon, values[0])).answers["all"] for epsilon in values[1:])
    assert low < high


@seeded
@given(hundredths, hundredths, hundredths)
def test_the_fitted_gate_crosses_a_half_where_the_rule_asks(epsilon, delta, price):
    problem = two_goals(epsilon, delta, price)
    likelier_than_not = FittedGate(threshold=price).p_ask(evpi(problem)) > 0.5 + 1e-9
    assert likelier_than_not == (evpi(problem) > price + 1e-9) == (solve(problem).action == "ask")
    assert FittedGate(threshold=price).p_ask(price) == 0.5
    assert solve(two_goals(epsilon, delta, evpi(problem))).action == "act"


@seeded
@given(problems())
def test_no_question_is_worth_more_than_the_goal(problem):
    value, price = value_of_information(problem, "q"), problem.questions["q"].price
    assert 0 <= value <= evpi(problem) + 1e-9
    assume(abs(value - price) > 1e-6)
    assert (solve(problem).action == "ask") == (value > price)


@seeded
@given(problems(), st.floats(1, 50))
def test_stakes_scale_values_and_never_stop_a_question(problem, stakes):
    scaled = with_utilities(problem, lambda _, utility: utility * stakes)
    assert evpi(scaled) == approx(stakes * evpi(problem), abs=1e-8)
    assert value_of_information(scaled, "q") == approx(stakes * value_of_information(problem, "q"), abs=1e-7)
    assert (solve(problem).action, solve(scaled).action) != ("ask", "act")


@seeded
@given(problems())
def test_names_order_and_constants_for_a_goal_change_nothing(problem):
    shifted = with_utilities(problem, lambda goal, utility: utility + 7 * int(goal[1]) - 3)
    renamed = Problem(
        {goal.upper(): prior for goal, prior in reversed(problem.goals.items())},
        {a.upper(): {g.upper(): u for g, u in row.items()} for a, row in reversed(shifted.answers.items())},
    )
    assert evpi(renamed) == approx(evpi(problem), abs=1e-9)


def test_draws_follow_the_reaction_and_ask_the_better_question():
    problem, gate, rng = two_goals(0.17, 0.32), FittedGate(), random.Random(0)
    vague = two_goals(0.17, 0.32, accuracy=0.6).questions["which"]
    problem = replace(problem, questions={"vague": vague, **problem.questions})
    counts = Counter(gate.draw(problem, rng).choice for _ in range(2000))
    reaction = gate.reaction(problem)
    shares = {choice: count / 2000 for choice, count in counts.items()}
    assert shares == approx({"which": reaction.ask, **reaction.answers}, abs=0.03)


@pytest.mark.parametrize("change", [{"questions": {}}, {"max_questions": 0}])
def test_a_draw_never_asks_what_it_may_not(change):
    problem, rng = replace(two_goals(0.49, 0.9), **change), random.Random(0)
    assert {FittedGate().draw(problem, rng).action for _ in range(50)} == {"act"}


def test_a_draw_reports_the_loss_of_what_was_drawn():
    rng = random.Random(0)
    drawn = [FittedGate(rationality=0).draw(two_goals(0, 0.25), rng) for _ in range(50)]
    assert {each.choice: each.loss for each in drawn} == {"which": 0.18, "first": 0, "second": 1, "all": 0.25}
