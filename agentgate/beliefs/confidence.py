"""How sure a model is of its own answer. What nothing measured is None."""

import math
from collections.abc import Sequence
from statistics import fmean

from agentgate.beliefs.values import normalise, snap

TOLD = 0.60
RETRIEVED = 0.80
CORRECTED = 0.85
"""The fixed confidences of a user's statement, a document's value and an accepted correction."""

KNOWING_FROM = 0.15
CONFIDENT_FROM = 0.75


def token_probability(logprobs: Sequence[float]) -> float | None:
    """The mean probability of an answer's tokens."""
    if not logprobs or any(math.isnan(logprob) for logprob in logprobs):
        return None
    return fmean(math.exp(min(logprob, 0.0)) for logprob in logprobs)


def agreement(answer: str, samples: Sequence[str]) -> float | None:
    """The share of sampled answers that contain this one. A single sample measures nothing."""
    if len(samples) < 2:
        return None
    wanted = normalise(answer)
    return fmean(normalise(snap(sample, [answer])) == wanted for sample in samples)


def combined(*confidences: float | None) -> float | None:
    """The lowest of those that were measured."""
    return min((confidence for confidence in confidences if confidence is not None), default=None)
