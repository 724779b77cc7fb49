"""The calibrated screen: the chance that a request, read alone, needs a question.

The labelled examples vote, each by its likeness to the request. The vote is then trusted more where
votes on requests in the same words proved right, and less where they were no better than chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from agentgate.calibration.curve import Curve
from agentgate.calibration.features import Encoder, Features, Floats
from agentgate.calibration.likeness import Likeness


@dataclass(frozen=True, slots=True)
class Weights:
    votes: Floats
    trust: Floats
    curve: Curve

    def chance(self, likeness: Floats, wording: Floats) -> float:
        # The 1 gives a request that is like no example the usual rate.
        vote = float((1 + likeness) @ self.votes)
        return self.curve.at(vote * max(0.0, 1 + float(wording @ self.trust)))


class Screen:
    """Safe to share between threads."""

    def __init__(self, examples: Sequence[Features], weights: Weights, encoder: Encoder | None) -> None:
        self.examples = examples
        self.weights = weights
        self.encoder = encoder
        self._likeness = Likeness(examples)

    def chance(self, text: str) -> float:
        """It computes for some milliseconds, so keep it off an event loop."""
        return self.weights.chance(*self._likeness.to(Features.of(text, self.encoder)))
