"""Figures worked out on paper, for small workflows."""

from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

import pytest

from agentgate.workflows import (
    choice_step,
    gini_values,
    impurity,
    load_workflow,
    next_step,
    parse_workflow,
    posterior,
    route_of,
)
from agentgate.workflows.tree import question_tree

RETURNS = load_workflow(Path(__file__).parents[2] / "examples/workflows/returns.yaml")


def known(**slots):
    return {slot: frozenset(values.split()) for slot, values in slots.items()}


def two_bits(*outcomes, values="{x: 0.5, y: 0.5}", settings=""):
    pairs = zip(product("xy", repeat=2), outcomes, strict=True)
    return parse_workflow(
        f"name: bits\noptions: {{a: A, b: B}}\n{settings}\n"
        f"slots: {{p: {{question: P, values: {values}}}, q: {{question: Q, values: {values}}}}}\nrules:\n"
        + "".join(f"- {{when: {{p: {p}, q: {q}}}, then: {then}}}\n" for (p, q), then in pairs)
    )


def test_the_posterior_with_no_evidence():
    expected = {"marketplace": 0.3, "logistics": 0.21, "returns": 0.21, "refunds": 0.14, "warranty": 0.14}
    assert posterior(RETURNS, {}) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("evidence", "gini", "values"),
    [
        ({}, 0.7826, [0.2646, 0.2450, 0.0588]),
        (known(seller="store"), 0.74, [0, 0.5, 0.12]),
        (known(seller="store", problem="damaged"), 0.48, [0, 0, 0.48]),
        (known(problem="damaged broke"), 0.74, [0.2829, 0.1520, 0.12]),
    ],
)
def test_gini_values(evidence, gini, values):
    assert impurity(posterior(RETURNS, evidence)) == pytest.approx(gini, abs=5e-5)
    assert list(gini_values(RETURNS, evidence).values()) == pytest.approx(values, abs=5e-5)


@pytest.mark.parametrize(
    ("budget", "accuracy", "questions"), [(0, 0.3, 0), (1, 0.51, 1), (2, 0.86, 1.7), (3, 1, 2.05)]
)
def test_the_gini_policy_under_each_budget(budget, accuracy, questions):
    workflow, right, asked = replace(RETURNS, policy="gini"), 0, 0
    for values in product(*(slot.values for slot in workflow.slots.values())):
        profile, evidence = dict(zip(workflow.slots, values, strict=True)), {}
        chance = prod(workflow.slots[slot].prior[value] for slot, value in profile.items())
        while (step := next_step(workflow, evidence, questions_left=budget - len(evidence))).slot:
            evidence[step.slot] = frozenset([profile[step.slot]])
        right += chance * (step.route == route_of(workflow, profile))
        asked += chance * len(evidence)
    assert (right, asked) == pytest.approx((accuracy, questions))


def test_with_one_question_exact_planning_takes_the_gain_in_accuracy_where_gini_does_not():
    step = next_step(RETURNS, {}, questions_left=1)
    assert (step.slot, step.regret - step.loss + step.price) == ("problem", pytest.approx(0.26))
    assert next_step(replace(RETURNS, policy="gini"), {}, questions_left=1).slot == "seller"


def test_a_gini_value_equal_to_the_threshold_does_not_ask():
    evidence = known(seller="store", problem="damaged")
    assert next_step(replace(RETURNS, policy="gini", gini_threshold=0.48), evidence).route == "logistics"
    assert next_step(replace(RETURNS, policy="gini", gini_threshold=0.47), evidence).slot == "wants"


def test_the_gini_policy_hands_off_only_after_asking_stops():
    workflow = replace(RETURNS, policy="gini", handoff_cost=0.3)
    assert next_step(workflow, {}).action == "ask"
    assert next_step(workflow, {}, questions_left=0).action == "handoff"


@pytest.mark.parametrize("values", ["{x: 0.5, y: 0.5}", "[x, y]"])
def test_xor_takes_two_questions_and_an_irrelevant_slot_none(values):
    for outcomes, cost in (("abba", 2), ("aabb", 1)):
        step = next_step(two_bits(*outcomes, values=values), {}, price=1, stakes=100)
        assert (step.slot, step.loss, step.exact) == ("p", pytest.approx(cost), True)


def test_gini_is_blind_to_xor():
    workflow = two_bits(*"abba", settings="policy: gini")
    assert gini_values(workflow, {}) == {"p": 0, "q": 0}
    assert next_step(workflow, {}).action == "route"


def test_an_outcome_that_is_undefined_everywhere_closes_at_no_cost():
    step = next_step(two_bits(*["null"] * 4), {})
    assert (step.action, step.route, step.loss, step.certain) == ("undefined", None, 0, True)


def test_a_conditional_answer_states_the_cases_left():
    workflow = replace(RETURNS, conditional_cost=0.1)
    step = next_step(workflow, known(seller="store", problem="damaged"))
    assert (step.action, step.loss) == ("conditional", pytest.approx(0.1))
    assert [(case.when, case.then) for case in step.cases] == [
        (known(wants="replacement"), "logistics"),
        ({}, "refunds"),
    ]


def test_without_priors_an_unanswerable_tie_is_not_guessed():
    step = next_step(two_bits(*"aabb", values="[x, y]"), {}, retired=frozenset("p"))
    assert (step.action, step.posterior, step.uncertainty) == ("conditional", None, None)


def test_the_tree_charges_each_question_at_its_turn():
    tree = question_tree(RETURNS, [0.18, 0.27, 0.36])
    assert (tree.expected_questions, tree.worst_questions) == (pytest.approx(2.05), 3)
    assert (tree.expected_cost, tree.worst_cost) == pytest.approx((0.18 + 0.7 * 0.27 + 0.35 * 0.36, 0.81))


def test_with_no_rules_it_asks_between_five_options_at_most():
    workflow = parse_workflow("name: desk\noptions: {a: A, b: B, c: C, d: D, e: E, f: F}")
    odds = dict(zip("abcdef", (0.05, 0.3, 0.25, 0.2, 0.1, 0.1), strict=True))
    assert choice_step(workflow, odds).choices == tuple("bcdef")
    assert choice_step(workflow, {"a": 0.9, "b": 0.1}).route == "a"
    assert choice_step(replace(workflow, handoff_cost=0.3), odds, questions_left=0).action == "handoff"
