"""Turning several scores for each option into probabilities, with one fitted weight for each score."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.float64]

_STEPS = 30
_LONGEST_STEP = 2.0
"""A full Newton step can overshoot when it starts far from the optimum."""


def softmax(logits: Reals) -> Reals:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Reals = raised / raised.sum(axis=-1, keepdims=True)
    return chances


def fit_weights(scores: Reals, truths: NDArray[np.intp], prior: Reals, spread: float) -> Reals:
    """The likeliest weights for ``scores[row, option, score]``, under a normal prior about ``prior``."""
    weights, observed = prior, scores[np.arange(len(truths)), truths].sum(axis=0)
    flat = scores.reshape(-1, len(prior))
    for _ in range(_STEPS):
        weighted = softmax(scores @ weights)[..., None] * scores
        expected = weighted.sum(axis=1)
        slope = observed - expected.sum(axis=0) - (weights - prior) / spread**2
        curvature = weighted.reshape(flat.shape).T @ flat - expected.T @ expected
        step = np.linalg.solve(curvature + np.eye(len(prior)) / spread**2, slope)
        length = float(np.linalg.norm(step))
        weights = weights + step / max(1.0, length / _LONGEST_STEP)
        if length < 1e-3:
            break
    return weights
