"""A cache for work on people's words.

An erasure in another process cannot reach this one's memory. So every such cache empties itself, whether or
not more requests come.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock, Timer
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakSet

P = ParamSpec("P")
T = TypeVar("T")

SECONDS_KEPT = 300.0

_caches: WeakSet[Any] = WeakSet()
_listing = Lock()
_emptying = Lock()


def brief_cache(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like ``lru_cache``, but nothing stays longer than ``SECONDS_KEPT``."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size)
        @wraps(function, updated=())
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            result = function(*args, **kwargs)
            _empty_soon()
            return result

        with _listing:
            _caches.add(cached)
        return cast(Callable[P, T], cached)

    return decorate


def _empty_soon() -> None:
    if _emptying.acquire(blocking=False):
        timer = Timer(SECONDS_KEPT, _empty, [_emptying])
        timer.daemon = True
        timer.start()


def _empty(emptying: Lock) -> None:
    emptying.release()
    with _listing:
        for cache in _caches:
            cache.cache_clear()
