"""The date, time and zone that an argument's own text states."""

import datetime as dt
import re
from dataclasses import dataclass

_LONGEST = 64
_SHAPE = re.compile(
    r"\d[-/.]\d\d?[-/.]\d|\d:\d\d|\d ?[ap]\.?m\b|^\d{8}T\d|^\d\d?/\d\d?$"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? \d|\d\w{0,2}[ -](?:of )?[a-z]{3}",
    re.IGNORECASE,
)
# Whatever differs between two parses came from the default, not from the text. Both are leap years.
_DEFAULTS = (dt.datetime(2000, 1, 1, 1), dt.datetime(2004, 3, 2, 2))
_NAMED_OFFSET = re.compile(r"\b(?:UTC|GMT)(?=[-+]\d)")


@dataclass(frozen=True, slots=True)
class Moment:
    date: dt.date | None = None
    time: dt.time | None = None
    """Naive: the zone is kept apart."""
    zone: dt.tzinfo | None = None
    has_year: bool = True
    """False for "March 5", whose date then lies in the year 2000."""


def as_moment(value: str) -> Moment | None:
    """Read ISO 8601 and other common forms. None when the text is no date or time, or only a month."""
    from dateutil import parser

    value = value.strip()
    if len(value) > _LONGEST or not _SHAPE.search(value):
        return None
    try:
        if value[4:5] == "-":
            exact = dt.datetime.fromisoformat(value)
            return Moment(exact.date(), exact.time() if len(value) > 10 else None, exact.tzinfo)
    except ValueError:
        pass  # Not strict ISO, but it may be another form.
    try:
        first, second = (
            parser.parse(
                _NAMED_OFFSET.sub("", value),
                default=default,
                dayfirst=bool(re.match(r"\d\d?\.\d\d?\.", value)),
                tzinfos=lambda _, offset: offset,
            )
            for default in _DEFAULTS
        )
        first.utcoffset()
    except (ValueError, ArithmeticError):
        return None
    date = first.date() if (first.month, first.day) == (second.month, second.day) else None
    time = first.time() if first.hour == second.hour else None
    if date is None and time is None:
        return None
    return Moment(date, time, first.tzinfo, date is None or first.year == second.year)
