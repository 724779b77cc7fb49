"""The log as a stream: each chain's ``Head``, then its ``Link``s in order.

Values are as they were found, so any of them may be of the wrong type.
"""

from typing import Any, NamedTuple


class Head(NamedTuple):
    chain: Any
    length: Any
    hash: Any
    owner: Any = None


class Link(NamedTuple):
    chain: Any
    position: Any
    commitment: Any
    hash: Any
    entry: dict[str, Any] | None
    """The columns of its entry, or None if there is none."""
    withheld: bool = False
    """Whether the entry exists, but an export's filter left it out."""


class Fault(NamedTuple):
    problem: str
    chain: str | None = None
    position: int | None = None
    entry: str | None = None
    """The id of the entry at fault, if it is there to be read."""


Item = Head | Link | Fault


def fault_at(problem: str, chain: Any, position: Any = None, entry: Any = None) -> Fault:
    """A fault that can be stored and printed, whatever was found in the columns."""
    sound = type(position) is int and abs(position) < 2**63
    return Fault(problem, as_name(chain), position if sound else None, as_name(entry))


def as_name(value: Any) -> str | None:
    return None if value is None else str(value).encode(errors="backslashreplace").decode()
