"""What the learned estimator makes of a conversation."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Estimate:
    options: Mapping[str, float]
    """The probability of each option."""
    values: Mapping[str, float]
    """For each slot, how much its answer should raise the probability of the right option.

    Never more than the Gini impurity of ``options``.
    """
