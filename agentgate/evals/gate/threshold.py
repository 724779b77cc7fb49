"""The confidence threshold: ask as ``always`` does when the model is unsure, else answer as ``never`` does.

A model's confidence is on no fixed scale, so a fixed threshold would be a straw man. Each fifth of the groups
gets the threshold that is best on the other four.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from agentgate.evals.datasets import seeded_number
from agentgate.evals.gate.arms import Conversation, Rating

FOLDS = 5


def by_threshold(
    answered: Sequence[Conversation],
    asked: Sequence[Conversation],
    ratings: Sequence[Rating],
    utility: Callable[[Conversation], float],
) -> list[Conversation]:
    confidences = [1.0 if rating.confidence is None else rating.confidence for rating in ratings]
    gains = [utility(one) - utility(other) for one, other in zip(asked, answered, strict=True)]
    folds = [seeded_number("fold", one.case.group) % FOLDS for one in answered]
    rows = list(zip(confidences, gains, folds, strict=True))
    thresholds = [
        _best((confidence, gain) for confidence, gain, its in rows if its != fold) for fold in range(FOLDS)
    ]
    chosen = (
        (asked if confidence < thresholds[fold] else answered)[index]
        for index, (confidence, _, fold) in enumerate(rows)
    )
    return [replace(one, spent=one.spent + rating.spent) for one, rating in zip(chosen, ratings, strict=True)]


def _best(rows: Iterable[tuple[float, float]]) -> float:
    """The confidence below which asking gains most, given each row's confidence and gain."""
    gains: dict[float, float] = defaultdict(float)
    for confidence, gain in rows:
        gains[confidence] += gain
    levels = sorted(gains)
    best, most, total = -math.inf, 0.0, 0.0
    for level, above in zip(levels, [*levels[1:], math.inf], strict=False):
        total += gains[level]
        if total > most:
            best, most = (level + above) / 2, total
    return best
