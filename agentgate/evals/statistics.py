"""Figures with 95% intervals, from a seeded Bayesian bootstrap over groups.

Each draw gives every group a random weight. A figure with known bounds also gets half an imaginary row at
each bound, so 0 of 20 is not reported as certain. For independent rows, that is Jeffreys' interval.

``groups`` names each row's group; without it, rows are independent.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

DRAWS = 2000
CALIBRATION_BINS = 10

Floats: TypeAlias = NDArray[np.float64]
Groups: TypeAlias = Sequence[Hashable] | None


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float | None
    """None if the rows cannot give this figure, as when there are none."""
    low: float | None
    high: float | None
    n: int


def bootstrap(
    statistic: Callable[[Floats], float], n: int, groups: Groups = None, *, imaginary: int = 0
) -> Estimate:
    """Any figure that is a function of weights: one for each of ``n`` rows, then the imaginary rows'."""
    if groups is not None and len(groups) != n:
        raise ValueError(f"{n} rows have {len(groups)} groups")
    if n == 0:
        return Estimate(None, None, None, 0)
    numbers: dict[Hashable, int] = {}
    members = np.array([numbers.setdefault(group, len(numbers)) for group in groups or range(n)])
    value = float(statistic(np.concatenate([np.ones(n), np.zeros(imaginary)])))
    if len(numbers) == 1 and not imaginary:
        return Estimate(value, None, None, n)
    random = np.random.default_rng(0)
    # Together, the imaginary rows weigh as much as one group of the usual size.
    priors = random.gamma(1 / max(imaginary, 1), n / len(numbers), (DRAWS, imaginary))
    draws = [
        statistic(np.concatenate([random.standard_exponential(len(numbers))[members], prior]))
        for prior in priors
    ]
    low, high = np.quantile(draws, [0.025, 0.975])
    return Estimate(value, min(float(low), value), max(float(high), value), n)


def mean(values: Sequence[float], groups: Groups = None, *, bounds: tuple[float, ...] = ()) -> Estimate:
    """``bounds`` are the least and the most that a value can be, if those are known."""
    rows = np.array([*values, *bounds], dtype=float)
    return bootstrap(lambda weights: _average(rows, weights), len(values), groups, imaginary=len(bounds))


def rate(outcomes: Sequence[bool], groups: Groups = None) -> Estimate:
    return mean(outcomes, groups, bounds=(0, 1))


def paired_difference(first: Sequence[float], second: Sequence[float], groups: Groups = None) -> Estimate:
    """The mean of ``first`` minus ``second``, where both are scores on the same rows."""
    binary = {*first, *second} <= {0, 1}
    differences = [float(one) - float(other) for one, other in zip(first, second, strict=True)]
    return mean(differences, groups, bounds=(-1, 1) if binary else ())


def rate_difference(outcomes: Sequence[bool], in_first: Sequence[bool], groups: Groups = None) -> Estimate:
    """The rate among the rows marked ``in_first``, minus the rate among the rest."""
    if len(set(in_first)) < 2:
        return Estimate(None, None, None, len(outcomes))
    rows = np.array([*outcomes, 0, 1, 0, 1], dtype=float)
    first = np.array([*in_first, 0, 0, 1, 1], dtype=float)
    return bootstrap(
        lambda weights: _average(rows, weights * first) - _average(rows, weights * (1 - first)),
        len(outcomes),
        groups,
        imaginary=4,
    )


def auroc(scores: Sequence[float], labels: Sequence[bool], groups: Groups = None) -> Estimate:
    """The chance that a true row outscores a false one, with ties counted as half."""
    if len(set(labels)) < 2:
        return Estimate(None, None, None, len(labels))
    _, ranks = np.unique([*scores, -np.inf, np.inf, -np.inf, np.inf], return_inverse=True)
    positive = np.array([*labels, 0, 0, 1, 1], dtype=float)

    def area(weights: Floats) -> float:
        true = np.bincount(ranks, weights * positive)
        false = np.bincount(ranks, weights * (1 - positive))
        return float((true * (false.cumsum() - false / 2)).sum() / (true.sum() * false.sum()))

    return bootstrap(area, len(labels), groups, imaginary=4)


def ece(probabilities: Sequence[float], labels: Sequence[bool], groups: Groups = None) -> Estimate:
    """Expected calibration error, over bins of equal width. Small samples overstate it."""
    stated = np.array(probabilities, dtype=float)
    errors = stated - np.array(labels, dtype=float)
    bins = np.minimum((stated * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return bootstrap(
        lambda weights: float(np.abs(np.bincount(bins, weights * errors)).sum() / weights.sum()),
        len(labels),
        groups,
    )


def _average(rows: Floats, weights: Floats) -> float:
    return float((rows * weights).sum() / weights.sum())
