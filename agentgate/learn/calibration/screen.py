"""Fitting the screen: kernel ridge regression, once for the votes and once for the trust in them."""

from collections.abc import Sequence

import numpy as np

from agentgate.calibration.features import Encoder, Features
from agentgate.calibration.likeness import Likeness, as_stored
from agentgate.calibration.screen import Screen, Weights
from agentgate.learn.calibration.folds import Numbers, splits
from agentgate.learn.calibration.logistic import Reals, Truths, fit_curve

MAX_EXAMPLES = 3000
"""A fit's time grows with the cube of this, and a turn's in step with it."""

_RIDGE = 1.0


def fit_screen(
    features: Sequence[Features], truths: Truths, groups: Numbers, encoder: Encoder | None
) -> tuple[Screen, Reals]:
    """The screen, and for each row the chance given by weights that were fitted without its label."""
    examples = as_stored(features)
    likeness = Likeness(examples)
    alike, wording = map(np.array, zip(*map(likeness.to, examples), strict=True))

    def fit(rows: Numbers) -> Weights:
        among = np.ix_(rows, rows)
        return _fit(alike[among].astype(float), wording[among].astype(float), truths[rows], groups[rows])

    held_out = np.zeros(len(examples))
    for fitting, testing in splits(groups):
        weights = fit(fitting)
        held_out[testing] = [weights.chance(alike[row, fitting], wording[row, fitting]) for row in testing]
    return Screen(examples, fit(np.arange(len(examples))), encoder), held_out


def _fit(alike: Reals, wording: Reals, truths: Truths, groups: Numbers) -> Weights:
    targets = (truths - truths.mean()) / (truths.std() or 1)
    # Each step learns from the held-out results of the one before, which are what it will meet in use.
    votes, voted = _ridge(1 + alike, targets, groups)
    trust, amended = _ridge(np.outer(voted, voted) * wording, targets - voted, groups)
    scores = np.where(voted * (voted + amended) > 0, voted + amended, 0)
    return Weights(votes.astype(np.float32), (trust * voted).astype(np.float32), fit_curve(scores, truths))


def _ridge(kernel: Reals, targets: Reals, groups: Numbers) -> tuple[Reals, Reals]:
    """The weights, and what each row would be given if its group were left out, which has a closed form."""
    inverse = np.linalg.inv(kernel + _RIDGE * np.eye(len(targets)))
    weights = inverse @ targets
    errors = weights / np.diag(inverse)
    for group in np.flatnonzero(np.bincount(groups) > 1):
        rows = np.flatnonzero(groups == group)
        errors[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], weights[rows])
    return weights, targets - errors
