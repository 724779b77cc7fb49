"""Reading a retention period."""

import re
from datetime import timedelta

from agentgate.errors import InputError

_AGE = re.compile(r"([0-9]{1,9}) ?(s|seconds?|min|minutes?|h|hours?|d|days?|w|weeks?|y|years?)")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400, "y": 365.25 * 86400}
_LONGEST = 100 * _SECONDS["y"]


def parse_age(text: str) -> timedelta:
    """A bare ``m`` is refused: taking months for minutes would destroy the log."""
    match = _AGE.fullmatch(text.strip().lower())
    if not match or (seconds := int(match[1]) * _SECONDS[match[2][0]]) > _LONGEST:
        raise InputError(f"{text!r} is not a period of up to 100 years; write it as 12h, 90d, 26w or 7y")
    return timedelta(seconds=seconds)
