"""So many a minute, counted across all workers."""

import math
import time
from collections.abc import Callable

from agentgate.server.shared import SharedNumbers

_MINUTE = 60.0
_ROUNDING = 1e-6


class MinuteBudget:
    """A bucket that holds a minute's worth and refills evenly.

    Its whole state is one number: the time at which it will be full again.
    """

    def __init__(
        self, per_minute: int, numbers: SharedNumbers, slot: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.per_minute = per_minute
        self._interval = _MINUTE / per_minute if per_minute else math.inf
        self._numbers, self._slot, self._clock = numbers, slot, clock

    def wait(self) -> float:
        """Seconds until there is one to take; 0 if there is one now."""
        return self._wait(self._clock())

    def take(self) -> float:
        """Like ``wait``, and takes one if it is there."""
        with self._numbers as full_at:
            now = self._clock()
            if not (wait := self._wait(now)):
                full_at[self._slot] = max(full_at[self._slot], now) + self._interval
        return wait

    def _wait(self, now: float) -> float:
        wait = max(self._numbers.values[self._slot] - now, 0) + self._interval - _MINUTE
        return wait if wait > _ROUNDING else 0
