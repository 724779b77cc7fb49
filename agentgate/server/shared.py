"""Numbers that the workers of one proxy can all see, at the price of a list item."""

import mmap
import os
import sys
from array import array
from pathlib import Path

if sys.platform != "win32":
    import fcntl


class SharedNumbers:
    """Floats in a mapped file, which start at 0. With no path they are this process's own.

    ``with`` keeps other processes out, except on Windows. A process that dies lets go.
    """

    def __init__(self, path: Path | None, count: int) -> None:
        size = 8 * max(count, 1)
        self._file = -1
        if path:
            self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            if os.fstat(self._file).st_size < size:
                os.ftruncate(self._file, size)
        self.values = memoryview(mmap.mmap(self._file, size)).cast("d")

    def __enter__(self) -> "memoryview[float]":
        if sys.platform != "win32" and self._file >= 0:
            fcntl.flock(self._file, fcntl.LOCK_EX)
        return self.values

    def __exit__(self, *exception: object) -> None:
        if sys.platform != "win32" and self._file >= 0:
            fcntl.flock(self._file, fcntl.LOCK_UN)


def read_numbers(path: Path) -> "array[float]":
    return array("d", path.read_bytes())
