"""Reading ``--since``, ``--until`` and ``--at``."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from agentgate.errors import InputError

_AGE = re.compile(r"(\d+) ?([SMHDW])")
_SECONDS = {"S": 1, "M": 60, "H": 3600, "D": 86400, "W": 7 * 86400}


def parse_period(since: str | None, until: str | None) -> tuple[datetime | None, datetime | None]:
    """The first moment of the period, and the first moment after it."""
    start = None if since is None else _moment("--since", since, day_offset=0)
    end = None if until is None else _moment("--until", until, day_offset=1)
    if start and end and start > end:
        raise InputError(f"--since {since} is later than --until {until}; swap them")
    return start, end


def parse_instant(at: str) -> datetime:
    """The first moment after ``--at``, which includes the whole day, or the whole second, that it names."""
    moment = _moment("--at", at, day_offset=1)
    has_clock = len(at.strip()) > len("2026-03-02")
    if not has_clock or moment.year == datetime.max.year:
        return moment
    return moment + (timedelta(microseconds=1) if moment.microsecond else timedelta(seconds=1))


def _moment(option: str, given: str, *, day_offset: int) -> datetime:
    text = given.strip().upper()
    try:
        if age := _AGE.fullmatch(text):
            return datetime.now(UTC) - timedelta(seconds=int(age[1]) * _SECONDS[age[2]])
        with suppress(ValueError):
            return datetime.combine(date.fromisoformat(text), time(), UTC) + timedelta(days=day_offset)
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError as error:
        raise InputError(f"{option} {given} is outside the calendar; leave it out for no bound") from error
    except ValueError as error:
        raise InputError(
            f"{option} {given!r} is not a time; write 2026-03-02, 2026-03-02T09:00+01:00, or an age like 2h"
        ) from error
