"""The times of day and the lengths of time that a text states."""

import re
from datetime import time, timedelta
from decimal import Decimal

from agentgate.sensors.tools.mentions.mention import Mention
from agentgate.sensors.tools.mentions.symbols import Symbols, symbols_of

_TIME = re.compile(
    r"(?P<before>P[f@]{0,2})?(?:"
    r"(?P<lead>[hq]|nU?(?=[pF]))(?P<way>[pFtI])(?P<of>[nNC])k?"
    r"|(?P<minutes>n)U?(?P<to>t)(?P<next>[nN])k?"
    r"|(?P<half>[Hh])(?P<whole>n)k?"
    r"|(?P<hour>[CnN])(?P<mark>[kU])?(?:(?P<sign>[&t])?a?(?P<part>[hq])"
    r"|(?<!C)(?P<plus>&)?(?P<extra>n)U?(?![nM]))?k?"
    r")(?P<after>f?X?P|RP|f?U)?"
)
_DURATION = re.compile(r"(?:[nay]&?a?h|[hq]f?[at]?|at?h|aqf?a?|[nay])[tf]?U(?:&ah|&h(?![Ua])|h)?")
_SECONDS = {
    "second": 1, "minute": 60, "hour": 3600, "day": 86400, "night": 86400, "workday": 86400,
    "week": 7 * 86400, "fortnight": 14 * 86400, "month": 30 * 86400, "year": 365 * 86400,
}  # fmt: skip
_LONGEST_SECONDS = 1000 * _SECONDS["year"]
_HOUR_IS_OCLOCK = frozenset({"fr", "pt", "nl", "ru", "es"})


def times_in(text: str, language: str = "en") -> list[Mention[time]]:
    """Every time of day, in order. An hour with no minutes and no part of the day has the unit "hour"."""
    symbols = symbols_of(text, language)
    found, position = [], 0
    while match := _TIME.search(symbols.codes, position):
        if _counts_something_else(symbols, match, language):
            match = _TIME.match(symbols.codes, match.start(), match.end("hour")) or match
        mention = _time(text, symbols, match, language)
        if mention is None and match["minutes"]:
            # Not "ten to five" but the start of a range, "3 to 5 pm".
            mention = _range_start(symbols, match)
            position = match.end("to")
        else:
            position = match.end() if mention else match.start() + 1
        if mention:
            found.append(mention)
    return found


def durations_in(text: str, language: str = "en") -> list[Mention[timedelta]]:
    """Every length of time, in order, with its smallest unit. A month is 30 days and a year 365."""
    symbols = symbols_of(text, language)
    found: list[Mention[timedelta]] = []
    previous_end = 0
    for match in _DURATION.finditer(symbols.codes):
        unit, shape = symbols.first(match, "U"), match[0]
        count = Decimal(symbols.first(match, "nay", 1))
        if part := symbols.first(match, "hq"):
            only_part = shape[0] in "hq" or shape.startswith(("aq", "ah", "ath"))
            count = (0 if only_part else count) + Decimal(part) / 60
        if (seconds := count * _SECONDS[unit]) > _LONGEST_SECONDS:
            continue
        (start, end), length = symbols.span(match), timedelta(seconds=float(seconds))
        joined = found and symbols.codes[previous_end : match.start()] in ("", "&")
        if joined and _SECONDS[unit] * 7 <= _SECONDS[found[-1].unit or unit]:
            larger = found.pop()
            start, length = larger.start, larger.values[0] + length
        found.append(Mention(start, end, (length,), unit))
        previous_end = match.end()
    return found


def _counts_something_else(symbols: Symbols, match: re.Match[str], language: str) -> bool:
    """Whether the number after the hour is not its minutes: "at 6 and 4 people", "May 5 3 pm"."""
    if not match["extra"] or match["mark"]:
        return False
    return language == "en" if match["plus"] else bool(symbols.values[match.start("extra")] < 10)


def _time(text: str, symbols: Symbols, match: re.Match[str], language: str) -> Mention[time] | None:
    def value(group: str) -> Decimal:
        return Decimal(symbols.values[match.start(group)]) if match[group] else Decimal(0)

    unit_after = symbols.values[match.end() - 1] if match[0][-1] == "U" and match["after"] else None
    period = symbols.first(match, "P") or ("late" if unit_after == "night" else None)
    group = next(name for name in ("of", "next", "whole", "hour") if match[name])
    index = match.start(group)
    code, written = match[group], text[slice(*symbols.spans[index])]
    if (clock := _clock(symbols.values[index], written)) is None:
        return None
    if written.isdecimal() and len(written) > 2 and not period and "k" not in match[0]:
        return None
    hour, minute, second = clock
    shift = 0
    if match["lead"]:
        shift = int(value("lead")) * (-1 if match["way"] == "t" else 1)
    elif match["minutes"]:
        if value("minutes") not in (5, 10, 20, 25) or (value("minutes") < hour and "U" not in match[0]):
            return None
        shift = -int(value("minutes"))
    elif match["half"]:
        shift = -30 if match["half"] == "H" else 30
    else:
        shift = int(value("part") + value("extra")) * (-1 if match["sign"] == "t" else 1)
    if abs(shift) > 59 or not _is_time(symbols, match, bool(period), language):
        return None
    exact = code == "N" or (written[0] == "0" and code == "C") or ("h" in written[1:3] and code == "C")
    hours = _hours(hour, period, exact or (code == "C" and len(written) > 5))
    minutes = [(candidate * 60 + minute + shift) % 1440 for candidate in hours]
    values = tuple(time(*divmod(total, 60), second) for total in minutes)
    bare = code == "n" and not period and not shift and not minute
    return Mention(*symbols.span(match), values, "hour" if bare else None)


def _is_time(symbols: Symbols, match: re.Match[str], has_period: bool, language: str) -> bool:
    """Whether the words around a plain number make it an hour and not a count."""
    if match["hour"] in ("C", "N") or match["lead"]:
        return True
    after_at = symbols.codes[match.start() - 1 : match.start()] in ("@", "F", "t")
    if match["mark"] == "U":
        is_hours = symbols.values[match.start("mark")] == "hour"
        glued = symbols.spans[match.start("mark")][0] == symbols.spans[match.start("hour")][1]
        return is_hours and language in _HOUR_IS_OCLOCK and (after_at or glued or has_period)
    if has_period or "k" in match[0] or (match[0] == "n" and symbols.codes.startswith("tC", match.end())):
        return True
    counted = match[0][-1] == "U" or symbols.codes[match.end() : match.end() + 1] == "M"
    at = symbols.codes[match.start() - 1 : match.start()] in ("@", "F")
    return not counted and (at or bool(match["half"]))


def _range_start(symbols: Symbols, match: re.Match[str]) -> Mention[time] | None:
    hour = symbols.values[match.start("minutes")]
    opened = symbols.codes[match.start() - 1 : match.start()] in ("@", "F")
    if "U" in match[0] or hour not in range(24) or not (opened or "P" in match[0] or "k" in match[0]):
        return None
    hours, period = int(hour), symbols.first(match, "P")
    same_half = period and hours % 12 <= symbols.values[match.start("next")] % 12
    values = tuple(map(time, _hours(hours, period if same_half else None, exact=False)))
    return Mention(*symbols.span(match, "minutes"), values, None if same_half else "hour")


def _clock(value: object, written: str) -> tuple[int, int, int] | None:
    if written[0].isdecimal():
        parts = re.findall(r"\d+", written)[:3]
        if len(parts) == 1 and len(parts[0]) in (3, 4):
            parts = [parts[0][:-2], parts[0][-2:]]
        if any(len(part) != 2 for part in parts[1:]):
            return None
        hour, minute, second = (*map(int, parts), 0, 0)[:3]
    else:
        hour, minute, second = int(Decimal(str(value))), 0, 0
    return (hour, minute, second) if hour <= 24 and minute < 60 and second < 60 else None


def _hours(hour: int, period: str | None, exact: bool) -> list[int]:
    if hour > 12 or hour == 0:
        return [hour % 24]
    if period == "late":
        return [hour % 12 if hour == 12 or hour < 5 else hour + 12]
    if period:
        return [hour % 12 + (12 if period == "pm" else 0)]
    if exact:
        return [hour]
    # Waking hours first.
    return [hour + 12, hour] if hour < 8 else [hour, (hour + 12) % 24]
