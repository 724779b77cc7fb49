"""A value that a system prompt names only to say what is possible: a limit, or one of several options."""

import re

from agentgate.sensors.tools.grounding.choices import Member
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.kinds import is_setting

_LIMIT_BEFORE = re.compile(
    r"(?:\b(?:up to|at most|at least|no more than|max(?:imum)?|min(?:imum)?|between|capped at|limited to)"
    r"(?: of| is|:)? |\d(?: to | and | ?[-–] ?))[$€£]?\Z"
)
_LIMIT_AFTER = re.compile(r"(?: to | ?[-–] ?)[$€£]?\d+ [a-z]")
_AN_EXTREME = re.compile(
    r"\b(?:max\w*|min\w*|most|least|longest|shortest|as (?:much|many|long)|limit|full)\b"
)
_PREFERRED = re.compile(r"\b(?:default|unless|always|current\w*|this|user's|prefer\w*|only)\b")


def only_describes_the_choice(matcher: Matcher, hit: Hit, line: Line) -> bool:
    if is_setting(matcher.argument) or line.reading.is_long:
        return False
    folded = line.reading.folded
    first, last = line.reading.sentence(hit.start, hit.end)
    if _PREFERRED.search(folded, first, last):
        return False
    if isinstance(matcher, Member):
        return any(first <= start < last for start, _ in matcher.live_rivals(line))
    if not isinstance(matcher, Quantity) or any(
        one.reading.says(_AN_EXTREME) for one in matcher.scene.said[:3]
    ):
        return False
    is_limit = _LIMIT_BEFORE.search(folded, first, hit.start) or _LIMIT_AFTER.match(folded, hit.end)
    return bool(is_limit) and not _AN_EXTREME.search(matcher.argument.name.replace("_", " "))
