"""How firmly a claim is said."""

from bisect import bisect_right
from enum import IntEnum
from typing import Literal

from agentgate.beliefs.confidence import CONFIDENT_FROM, KNOWING_FROM
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.values import is_personal
from agentgate.conversation.beliefs import Claim, Provenance

State = Literal["not_knowing", "unsure", "confident"]


class Level(IntEnum):
    DECLINE = 0
    HEDGE_LOW = 1
    HEDGE_HIGH = 2
    ASSERT = 3


DECLINE, HEDGE_LOW, HEDGE_HIGH, ASSERT = Level

PAPER_THRESHOLDS = (0.40, CONFIDENT_FROM)
PAPER_TABLE: dict[Provenance, tuple[Level, ...]] = {
    "parametric": (DECLINE, HEDGE_LOW, ASSERT),
    "retrieved": (HEDGE_LOW, HEDGE_HIGH, ASSERT),
    "inferred": (DECLINE, HEDGE_LOW, HEDGE_HIGH),
    "told": (HEDGE_LOW, HEDGE_HIGH, HEDGE_HIGH),
}
DEFAULT_TABLE: dict[Provenance, tuple[Level, ...]] = {
    "parametric": (DECLINE, HEDGE_LOW, HEDGE_HIGH, ASSERT),
    "retrieved": (ASSERT, ASSERT, ASSERT, ASSERT),
    "inferred": (DECLINE, HEDGE_LOW, HEDGE_HIGH, HEDGE_HIGH),
    "told": (HEDGE_LOW, HEDGE_LOW, HEDGE_HIGH, HEDGE_HIGH),
}
"""One column for each band between the thresholds."""


def state_of(claim: Claim | None) -> State:
    """A claim that nothing measured is neither unknown nor confident."""
    if claim is None or (claim.confidence is not None and claim.confidence < KNOWING_FROM):
        return "not_knowing"
    return "confident" if (claim.confidence or 0) >= CONFIDENT_FROM else "unsure"


def level_of(claim: Claim | None, policy: BeliefPolicy) -> Level:
    """Unmeasured confidence adds no hedge to what the provenance calls for."""
    if claim is None:
        return DECLINE
    confidence = 1.0 if claim.confidence is None else claim.confidence
    if policy.rules == "paper":
        row = PAPER_TABLE[claim.provenance]
        return DECLINE if confidence < KNOWING_FROM else row[bisect_right(PAPER_THRESHOLDS, confidence)]
    if claim.provenance == "told" and is_personal(claim):
        return ASSERT
    wording = policy.wording
    band = bisect_right((wording.decline_below, wording.likely_from, wording.assert_from), confidence)
    return DEFAULT_TABLE[worded_as(claim)][band]


def worded_as(claim: Claim) -> Provenance:
    """An inference by a certain rule is as good as its premise."""
    return claim.premise.provenance if claim.premise and claim.premise.certain else claim.provenance
