"""A short seeded run of each fuzz target, which also keeps the targets working."""

import random

import pytest

from agentgate.turn import review
from fuzz import routes
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_random_inputs_find_no_fault(name):
    chance = random.Random(name)
    for _ in range(20):
        TARGETS[name](chance.randbytes(192))


def test_a_crash_that_the_turn_survives_is_still_a_finding(monkeypatch):
    monkeypatch.setattr(review, "sense_tool_calls", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        TARGETS["grounding"](b"")


def test_generated_requests_get_a_reply_or_a_clear_refusal():
    seen = routes.drive(routes.api(), examples=5)
    assert {("/chat/completions", 200), ("/chat/completions", 400)} <= seen.keys()
