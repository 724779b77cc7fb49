"""Progress on stderr."""

import sys
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TypeVar

SECONDS_BETWEEN_LINES = 10

T = TypeVar("T")


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Yields the items. A quick run says nothing; a slow one writes whole lines, which suit a log too."""
    started = reported = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if (now := time.monotonic()) - reported >= SECONDS_BETWEEN_LINES:
            reported = now
            left = timedelta(seconds=round((now - started) / done * (len(items) - done)))
            print(f"{label}: {done} of {len(items)}, about {left} left", file=sys.stderr, flush=True)
