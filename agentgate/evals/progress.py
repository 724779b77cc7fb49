"""Working through a long list, with progress on stderr."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import TypeVar

SECONDS_BETWEEN_LINES = 10

T = TypeVar("T")
R = TypeVar("R")


def progress(items: Sequence[T], label: str, at_once: int = 1) -> Iterator[T]:
    """Yields the items. A quick run says nothing; a slow one writes whole lines, which suit a log too."""
    started = reported = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if (now := time.monotonic()) - reported >= SECONDS_BETWEEN_LINES:
            reported = now
            each = (now - started) / max(done, min(at_once, len(items)))
            left = timedelta(seconds=round(each * (len(items) - done)))
            print(f"{label}: {done} of {len(items)}, about {left} left", file=sys.stderr, flush=True)


def in_parallel(work: Callable[[T], R], items: Sequence[T], label: str, concurrency: int) -> Iterator[R]:
    """The results in the items' order. After a failure or an interrupt, no further item is started."""
    if concurrency == 1:
        yield from map(work, progress(items, label))
        return
    pool = ThreadPoolExecutor(concurrency)
    try:
        for future in progress([pool.submit(work, item) for item in items], label, concurrency):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
