"""Which end of a journey, a transfer or a period an argument is, and which end the words give."""

import re

from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Matcher
from agentgate.sensors.tools.kinds import words_of

_FROM = re.compile(r"\b(?:from|out of|leaving|departing|desde|von|depuis) (?:my |the |our )?\Z")
_TO = re.compile(r"\b(?:to|into|towards?|until|till|through|nach|vers|hacia) (?:my |the |our )?\Z")
ORIGINS = {"from", "origin", "source", "src", "start", "since", "pickup", "departure", "sender", "payer"}
_DESTINATIONS = {
    "to",
    "destination",
    "dest",
    "dst",
    "target",
    "end",
    "until",
    "dropoff",
    "arrival",
    "recipient",
    "payee",
}


def is_origin(matcher: Matcher) -> bool:
    return not ORIGINS.isdisjoint(words_of(matcher.argument.name))


def opposites(matcher: Matcher) -> list[object]:
    """The values beside this one that are the other end."""
    words = words_of(matcher.argument.name)
    if ORIGINS.isdisjoint(words) == _DESTINATIONS.isdisjoint(words):
        return []
    other_end = _DESTINATIONS if is_origin(matcher) else ORIGINS
    return [value for name, value in matcher.others.items() if other_end.intersection(words_of(name))]


def points_away(matcher: Matcher, reading: Reading, start: int) -> bool:
    """Whether "to" comes before an origin, or "from" before a destination."""
    wrong = _TO if is_origin(matcher) else _FROM
    return bool(opposites(matcher) and wrong.search(reading.folded, max(start - 20, 0), start))
