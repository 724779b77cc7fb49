"""Turning a score, or a stated probability, into one that matches the labels."""

import math
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, Field

LEAST_SLOPE = 0.01
"""A curve always rises, so it keeps the order of what it is given and can be undone."""

_EDGE = 0.005
_HALVINGS = 30
_SHARPEST = 64.0


class Curve(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    slope: float = Field(ge=LEAST_SLOPE)
    intercept: float

    def at(self, score: float) -> float:
        return sigmoid(self.slope * score + self.intercept)

    def corrected(self, probability: float) -> float:
        return self.at(logit(probability))

    def undone(self, probability: float) -> float:
        return sigmoid((logit(probability, edge=1e-12) - self.intercept) / self.slope)


def sigmoid(score: float) -> float:
    return 0.5 + math.tanh(score / 2) / 2


def logit(probability: float, edge: float = _EDGE) -> float:
    inside = min(max(probability, edge), 1 - edge)
    return math.log(inside / (1 - inside))


def tempered(odds: Mapping[str, float], curve: Curve) -> dict[str, float]:
    """The odds, sharpened or flattened until their uncertainty is the curve's, or as near as can be.

    Their order stays, so even odds stay even.
    """
    largest = max(odds.values())
    wanted = 1 - curve.corrected(1 - largest)
    low, high = 0.0, _SHARPEST
    for _ in range(_HALVINGS):
        power = (low + high) / 2
        raised = {name: (one / largest) ** power for name, one in odds.items()}
        low, high = (power, high) if 1 / sum(raised.values()) < wanted else (low, power)
    return {name: one / sum(raised.values()) for name, one in raised.items()}
