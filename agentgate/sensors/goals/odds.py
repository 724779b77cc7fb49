"""From the signs that a request is open to the odds of its readings."""

import math
from dataclasses import replace

from agentgate.sensors.goals.interpretation import Interpretation
from agentgate.sensors.goals.specificity import odds_factor

CONVICTION_POWER = 1.5
"""Discounts a hesitant verdict. At ordinary stakes, a question then needs about even odds."""
UNSCORED_OPENNESS = 0.02
"""Stands for a verdict of "clear" that came with no log-probabilities."""


def _with_wording(openness: float, request: str) -> float:
    """A model's odds are overconfident, so their square root is taken."""
    open_ = math.sqrt(openness) * odds_factor(request)
    return open_ / (open_ + math.sqrt(1 - openness))


def doubt_of(openness: float, request: str) -> float:
    """The uncertainty of a request whose readings were not listed: if it is open, say two, equally likely."""
    return float(_with_wording(openness, request) ** CONVICTION_POWER) / 2


def weighed(interpretation: Interpretation, openness: float | None, request: str) -> Interpretation:
    """``openness`` is the chance that the request is open at all. The rest counts for its likeliest reading.

    A small model lists even odds for whatever it has begun to call vague, however narrowly it chose to.
    """
    if not interpretation.meanings:
        return replace(
            interpretation, doubt=doubt_of(UNSCORED_OPENNESS if openness is None else openness, request)
        )
    if openness is None:
        return interpretation
    conviction = _with_wording(openness, request) ** CONVICTION_POWER
    meanings = tuple(
        replace(one, probability=conviction * one.probability + (1 - conviction) * (rank == 0))
        for rank, one in enumerate(interpretation.meanings)
    )
    return replace(interpretation, meanings=meanings)
