"""The price that meets a target, given that the gate asks where the regret is above the price."""

from dataclasses import dataclass

import numpy as np

from agentgate.learn.calibration.logistic import Reals, Truths

_DECIMALS = 3


@dataclass(frozen=True, slots=True)
class Target:
    """At most one is set. With neither, the aim is the fewest wrong decisions."""

    ask_rate: float | None = None
    error_rate: float | None = None
    """The share of all turns that are acted on though they needed a question."""


def suggest_price(regrets: Reals, should_ask: Truths, target: Target) -> float | None:
    """None if even a price of 0 leaves more errors than the target allows."""
    scale = 10**_DECIMALS
    prices = np.unique(np.append(np.ceil(regrets * scale), 0)) / scale
    asks = len(regrets) - np.searchsorted(np.sort(regrets), prices, side="right")
    errors = np.searchsorted(np.sort(regrets[should_ask]), prices, side="right")
    if target.ask_rate is not None:
        choice = int(np.argmax(asks / len(regrets) <= target.ask_rate))
    elif target.error_rate is not None:
        choice = int((errors / len(regrets) <= target.error_rate).sum()) - 1
        if choice < 0:
            return None
    else:
        needless = asks - (should_ask.sum() - errors)
        choice = int(np.argmin(errors + needless))
    if choice == len(prices) - 1:
        return float(prices[choice])
    # Every price up to the next regret decides these rows alike; the middle leaves room on both sides.
    return float(np.floor((prices[choice] + prices[choice + 1]) / 2 * scale + 0.25) / scale)
