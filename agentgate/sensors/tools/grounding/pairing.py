"""Several items or calls in one conversation: was this value said for this one?"""

import re
from collections.abc import Iterator

from agentgate.sensors.tools.grounding.choices import Member
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens
from agentgate.sensors.tools.kinds import is_prose

_SHARED = re.compile(
    r"\b(?:each|both|all|same|every\w*|likewise|ditto|respectively|(?:do|that|it) \w+ (?:too|also))\b"
)
_AGAIN = re.compile(
    r"\b(?:same|too|also|again|as well|likewise|ditto|another|repeat|instead|wrong|meant|retry|try|that|it|"
    r"each)\b"
)
_CODE = re.compile(r"[A-Za-z_-]*\d{3,}")
_BARE_CLAUSE = 3
_LONGEST_ANCHOR = 80


def is_another_items(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """In "40 of A-1 and 15 of A-2", the 15 is not the quantity of A-1."""
    reading = line.reading
    if reading.is_long or (isinstance(matcher, Exact) and not isinstance(matcher, Member)):
        return False
    if not (matcher.peers or (isinstance(matcher, Quantity) and len(reading.numbers) > 1)):
        return False
    own = reading.clause(hit.start)
    for name, value in matcher.others.items():
        anchors = list(_spans(value, line))
        if len(anchors) != 1 or own[0] <= anchors[0][0] < own[1] or is_prose(name):
            continue
        if not _names_another_item(matcher, name, hit, line) or reading.says(_SHARED):
            continue
        theirs = reading.clause(anchors[0][0])
        if not isinstance(matcher, Quantity):
            if any(theirs[0] <= start < theirs[1] for start, _ in matcher.live_rivals(line)):
                return True
            continue
        # In "$25 for Ana and Lev", the bare "Lev" shares what came before.
        rest = reading.text[theirs[0] : anchors[0][0]] + reading.text[anchors[0][1] : theirs[1]]
        if len(re.findall(r"\w+", rest)) >= _BARE_CLAUSE or any(map(str.isdigit, rest)):
            return not _stands_alone(matcher, theirs, line)
    return False


def is_spent(matcher: Quantity, line: Line) -> bool:
    """Whether the amount was for a call that has run, and the user has since turned to something else."""
    said, name = matcher.scene.said, matcher.argument.name
    if matcher.kind not in ("amount", "quantity") or not said or line.position <= said[0].position:
        return False
    for index, item in matcher.scene.batch.finished:
        since = [spoken for spoken in said if (spoken.passage.message or 0) > index]
        if item.get(name) != matcher.argument.value or not since or line.position <= since[-1].position:
            continue
        changed = [v for key, v in matcher.others.items() if item.get(key, v) != v and not is_prose(key)]
        if matcher.scene.language == "en" and not any(spoken.reading.says(_AGAIN) for spoken in since):
            return bool(changed) and not any(any(_spans(value, line)) for value in changed)
    return False


def _spans(value: object, line: Line) -> Iterator[Span]:
    if isinstance(value, str) and len(value) < _LONGEST_ANCHOR:
        yield from find_tokens(value, line.reading.folded)


def _stands_alone(matcher: Matcher, clause: Span, line: Line) -> bool:
    """Whether the item's own clause gives the number too, in words that only a looser search reads."""
    return any(clause[0] <= hit.start < clause[1] for hit in matcher.find_loosely(line.reading, line))


def _names_another_item(matcher: Matcher, name: str, hit: Hit, line: Line) -> bool:
    """Whether the value's clause holds another thing of the kind that ``name`` stands for."""
    value, (first, last) = matcher.others[name], line.reading.clause(hit.start)
    theirs = (peer[name] for peer in matcher.peers if peer.get(name, value) != value)
    if any(first <= start < last for other in theirs for start, _ in _spans(other, line)):
        return True
    like = _lookalike(str(value))
    found = like.finditer(line.reading.text, first, last) if like else ()
    others = (match[0] for match in found if not hit.start <= match.start() < hit.end)
    return any(all(other not in str(known) for known in matcher.others.values()) for other in others)


def _lookalike(anchor: str) -> re.Pattern[str] | None:
    """What another thing of the anchor's kind would look like."""
    if "@" in anchor:
        return re.compile(r"\S+@\S+\w")
    if _CODE.fullmatch(anchor):
        return re.compile(r"\b" + re.sub(r"\d", r"\\d", re.sub("[A-Za-z]", "[A-Za-z]", anchor)) + r"\b")
    return re.compile(r"\b[A-Z][a-z]+(?= (?:got |gets |has |owes )?\$?\d)") if anchor.istitle() else None
