"""Fitting a rising logistic curve to labels."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from agentgate.calibration.curve import LEAST_SLOPE, Curve, logit
from agentgate.learn.calibration.folds import Numbers, splits

Reals: TypeAlias = NDArray[np.float64]
Truths: TypeAlias = NDArray[np.bool_]

_STEPS = 50
_HALVINGS = 30


def fit_curve(scores: Reals, truths: Truths) -> Curve:
    """Platt's method, whose softened labels keep a few tidy examples from yielding certainty.

    Scores that point the wrong way give a flat curve at the usual rate.
    """
    true, false = truths.sum(), (~truths).sum()
    targets = np.where(truths, (true + 1) / (true + 2), 1 / (false + 2))
    centre, spread = scores.mean(), max(scores.std(), 1e-9)
    inputs = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])

    def loss(weights: Reals) -> float:
        return float((np.logaddexp(0, inputs @ weights) - targets * (inputs @ weights)).sum())

    weights = np.zeros(2)
    for _ in range(_STEPS):
        chances = 0.5 + np.tanh(inputs @ weights / 2) / 2
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + 1e-6 * np.eye(2)
        step = np.linalg.solve(curvature, inputs.T @ (targets - chances))
        tries = (weights + step / 2**halvings for halvings in range(_HALVINGS))
        before = loss(weights)
        if (better := next((one for one in tries if loss(one) < before - 1e-9), None)) is None:
            break
        weights = better
    slope, level = weights[0] / spread, weights[1]
    if slope < LEAST_SLOPE or scores.std() < 1e-6:
        slope, level = LEAST_SLOPE, logit(targets.mean())
    return Curve(slope=float(slope), intercept=float(level - slope * centre))


def curves_without(scores: Reals, truths: Truths, groups: Numbers) -> list[Curve]:
    """For each row, a curve that was fitted without its fold."""
    curves: dict[int, Curve] = {}
    for fitting, testing in splits(groups):
        curves |= dict.fromkeys(testing.tolist(), fit_curve(scores[fitting], truths[fitting]))
    return [curves[row] for row in range(len(scores))]
