"""A pick between two offers by comparing them: "the cheaper one", "the later one", "the afternoon one"."""

import re
from decimal import Decimal

from agentgate.sensors.tools.grounding.reading import Reading

_COMPARISON = re.compile(
    r"\b(?:(?P<cheap>cheaper|cheapest)|(?P<dear>dearer|pricier|more expensive)|"
    r"(?P<early>earlier|earliest|sooner|morning)|(?P<late>later|afternoon|evening)) "
    r"(?:one|option|slot|time|plan|appointment)\b"
)


def compared_pick(offer: Reading, reply: Reading) -> int | None:
    """Which of the offer's two prices or times the reply picks, in the order that they were given."""
    found = _COMPARISON.search(reply.gist.folded)
    if (
        found is None
        or offer.is_long
        or reply.gist.rules_out(*found.span())
        or "?" in reply.gist.text[found.end() :]
    ):
        return None
    sizes = _prices(offer) if found.lastgroup in ("cheap", "dear") else _moments(offer)
    if len(sizes) != 2 or sizes[0] == sizes[1]:
        return None
    return sizes.index((min if found.lastgroup in ("cheap", "early") else max)(sizes))


def _prices(offer: Reading) -> list[Decimal]:
    return [number.values[0] for number in offer.numbers if (number.unit or "").isupper()]


def _moments(offer: Reading) -> list[Decimal]:
    if len(offer.dates) == 2 and offer.dates[0].values[0] != offer.dates[1].values[0]:
        return [Decimal(day.values[0].toordinal()) for day in offer.dates]
    # With no am or pm, an appointment is in the working day.
    hours = (min(clock.values, key=lambda one: abs(one.hour - 13)) for clock in offer.times)
    return [Decimal(60 * one.hour + one.minute) for one in hours]
