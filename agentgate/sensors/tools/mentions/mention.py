"""What every reader returns."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True, slots=True)
class Mention(Generic[Value]):
    """A value that a text states, at ``text[start:end]``."""

    start: int
    end: int
    values: tuple[Value, ...]
    """Every legitimate reading, likeliest first. Never empty."""
    unit: str | None = None
