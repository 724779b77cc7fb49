"""GRPO's terms, and the cap that keeps prediction supervision from outweighing them."""

import statistics
from collections.abc import Sequence

import torch
from torch import Tensor

CLIP = 0.2
DUAL_CLIP = 3.0
KL_WEIGHT = 0.01
PREDICTION_CAP = 0.5
"""The longest that the prediction gradient may be, as a share of GRPO's."""
_LARGEST_LOG_RATIO = 20.0
_LARGEST_KL = 10.0


def advantages(rewards: Sequence[float]) -> list[float]:
    """Of two or more rollouts of one task. ``statistics`` is exact, so equal rewards give exact zeros."""
    mean, spread = statistics.mean(rewards), statistics.stdev(rewards)
    return [(one - mean) / (spread + 1e-6) for one in rewards]


def surrogate_loss(logprobs: Tensor, sampled: Tensor, advantage: Tensor) -> Tensor:
    """For each token. The second clip bounds the loss of a bad token that has become far likelier."""
    ratio = (logprobs - sampled).clamp(-_LARGEST_LOG_RATIO, _LARGEST_LOG_RATIO).exp()
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
    return -torch.where(advantage < 0, torch.maximum(gain, DUAL_CLIP * advantage), gain)


def kl_estimate(logprobs: Tensor, reference: Tensor) -> Tensor:
    gap = (reference - logprobs).clamp(-_LARGEST_LOG_RATIO, _LARGEST_LOG_RATIO)
    return (gap.expm1() - gap).clamp(0, _LARGEST_KL)


def prediction_share(grpo_norm: float, prediction_norm: float) -> float:
    """η: how much of the weighted prediction gradient is added to GRPO's."""
    return min(1.0, PREDICTION_CAP * grpo_norm / prediction_norm) if prediction_norm else 1.0
