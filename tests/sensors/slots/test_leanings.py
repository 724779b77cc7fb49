from pathlib import Path

import pytest

from agentgate.sensors.slots.leanings import MAX_DOUBLINGS, NONE, combined, leaning, tilted
from agentgate.sensors.slots.reader import Heard
from agentgate.workflows import load_workflow, next_step

RETURNS = load_workflow(Path(__file__).parents[3] / "examples" / "workflows" / "returns.yaml")


def seller(*odds):
    return frozenset({("seller", leaning(odds))})


def test_a_leaning_multiplies_the_odds_of_the_prior():
    before, after = (one.slots["seller"].prior for one in (RETURNS, tilted(RETURNS, seller(1, 8))))
    assert after["marketplace"] / after["store"] == pytest.approx(8 * before["marketplace"] / before["store"])
    assert sum(after.values()) == pytest.approx(1)


def test_only_a_strong_leaning_saves_a_question():
    assert next_step(tilted(RETURNS, seller(1, 2)), {}).action == "ask"
    step = next_step(tilted(RETURNS, seller(1, 500)), {})
    assert (step.route, step.certain) == ("marketplace", False)


def test_leanings_add_up_cancel_and_never_rule_a_value_out():
    assert combined(seller(1, 2), seller(1, 4)) == seller(1, 8)
    assert combined(seller(1, 4), seller(4, 1)) == NONE
    assert combined(seller(1, 1e9), seller(1, 1e9)) == seller(1, 2**MAX_DOUBLINGS)


def test_a_guess_gives_way_to_its_leaning_and_a_named_value_does_not():
    values = {"seller": frozenset(["store"])}
    assert Heard(values, doubtful=True, leanings=seller(1, 1)).softened("seller").values == {}
    assert Heard(values, inferred=frozenset(values), leanings=seller(4, 1)).softened(None).values == {}
    assert Heard(values, leanings=seller(1, 4)).softened("seller").values == values
    assert Heard(values, inferred=frozenset(values)).softened(None).values == values
