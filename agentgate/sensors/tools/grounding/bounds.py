"""Limits within which the user leaves a number or a time open: "anything up to $50", "between 7 and 8"."""

import re
from collections.abc import Sequence
from decimal import Decimal

from agentgate.sensors.tools.grounding.reading import Reading

_BOUND = re.compile(
    r"\b(?:(?P<low>(?:no|not) (?:less|earlier) than|not before|at least|after|over|above|between|(?:any|"
    r"some)\w* from)|"
    r"(?P<high>(?:no|not) (?:more|later) than|up to|at most|under|below|less than|before|"
    r"max(?:imum)?(?: of)?|"
    r"(?<=\w )(?:and|to|till|until))) [$€£]?\Z"
)


def is_within(
    value: Decimal | int, marks: Sequence[tuple[int, Decimal | int]], reading: Reading
) -> bool | None:
    """Whether the value keeps to the limits among ``marks`` (offset, size). None if none is a limit."""
    kept: list[bool] = []
    for start, size in marks:
        bound = _BOUND.search(reading.folded, max(start - 24, 0), start)
        if bound and (kept or not bound[0].startswith(("and", "to", "till", "until"))):
            kept.append(value >= size if bound["low"] else value <= size)
    return all(kept) if kept else None
