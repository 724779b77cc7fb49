"""Values that are ranges, such as "under 30 days" and "3-5", and the number that falls in one."""

import re
from collections.abc import Mapping, Sequence
from math import inf, nextafter
from typing import NamedTuple

from agentgate.sensors.slots import cues

_DAYS = {"hour": 1 / 24, "day": 1.0, "week": 7.0, "month": 365 / 12, "year": 365.0}
_NUMBER = rf"(\d{{1,12}}(?:\.\d{{1,6}})?|\b(?:{'|'.join(cues.NUMBERS)})\b|\ban?(?= (?:{'|'.join(_DAYS)})))"
_AMOUNT = re.compile(
    r"(?:(?P<under>under|less than|fewer than|below|<(?!=))|(?P<most>up to|within|at most|<=)"
    r"|(?P<over>over|more than|above|>(?!=))|(?P<least>at least|>=))?"
    rf" ?[$€£]?(?P<low>{_NUMBER})(?: ?(?:-|–|to) ?[$€£]?(?P<high>{_NUMBER}))?"
    rf"(?P<plus> ?\+| plus| or more)?(?: ?(?P<unit>{'|'.join(_DAYS)}))?"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


class Range(NamedTuple):
    low: float
    high: float
    unit: str | None


def ranges_of(texts: Mapping[str, Sequence[str]]) -> dict[str, Range]:
    """Value -> its range, by its name or a synonym. Empty unless each has one, and some are not points."""
    found = {value: [one for text in some for one in _ranges(text)] for value, some in texts.items()}
    ranges = {value: some[0] for value, some in found.items() if some}
    return ranges if len(ranges) == len(texts) and any(r.low < r.high for r in ranges.values()) else {}


def holding(ranges: Mapping[str, Range], text: str, *, asked: bool) -> frozenset[str]:
    """The values that a text's one amount may fall in. Nobody having asked, it must have their unit."""
    said = _ranges(text) if ranges else []
    unit = next((one.unit for one in ranges.values() if one.unit), None)
    if len(said) != 1 or not (asked or (unit and said[0].unit)):
        return frozenset()
    [(low, high, spoken)] = said

    def holds(one: Range) -> bool:
        theirs = one.unit or unit
        scale = _DAYS[spoken] / _DAYS[theirs] if spoken and theirs else 1.0
        return low * scale <= one.high and one.low <= high * scale

    return frozenset(value for value, one in ranges.items() if holds(one))


def bounded(values: Sequence[str], text: str) -> frozenset[str]:
    """Of values that are all plain numbers, those that a bound such as "more than one" leaves."""
    said = _ranges(text) if all(value.isdecimal() for value in values) else []
    if len(said) != 1 or said[0].low == said[0].high or said[0].unit:
        return frozenset()
    return frozenset(value for value in values if said[0].low <= float(value) <= said[0].high)


def _ranges(text: str) -> list[Range]:
    found = []
    for match in _AMOUNT.finditer(_THOUSANDS.sub("", text.casefold().replace("_", " "))):
        low = _number(match["low"])
        high = _number(match["high"]) if match["high"] else low
        if match["under"] or match["most"]:
            low, high = -inf, nextafter(high, -inf) if match["under"] else high
        elif match["over"] or match["least"] or match["plus"]:
            low, high = nextafter(low, inf) if match["over"] else low, inf
        found.append(Range(low, high, match["unit"]))
    return found


def _number(text: str) -> float:
    return 1.0 if text in ("a", "an") else float(cues.NUMBERS.get(text, text))
