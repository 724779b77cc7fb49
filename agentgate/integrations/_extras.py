"""Importing a framework that may not be installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around a framework's imports. The error stays an ``ImportError``, which is what importers catch."""
    try:
        yield
    except ImportError as error:
        fix = f"run pip install '.[{extra}]' in agentgate's source folder"
        raise ImportError(f"{error}. This integration needs the {extra} extra; {fix}") from error
