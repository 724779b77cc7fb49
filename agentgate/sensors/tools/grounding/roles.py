"""A value that the user did state, but for another argument or another item."""

import re
from itertools import pairwise

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding.clocks import Clock
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import find_tokens
from agentgate.sensors.tools.kinds import is_prose, words_of

_FROM = re.compile(r"\b(?:from|out of|leaving|departing|desde|von|depuis) (?:my |the |our )?\Z")
_TO = re.compile(r"\b(?:to|into|towards?|until|till|through|nach|vers|hacia) (?:my |the |our )?\Z")
_ORIGINS = {"from", "origin", "source", "src", "start", "since", "pickup", "departure", "sender", "payer"}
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
_REVERSAL = re.compile(r"\b(?:back|return\w*|reverse|undo|revert|swap|other way|home)\b")
_CLAUSE_END = re.compile(r"[,;.] |\n| and | but ")
_SHARED = re.compile(r"\b(?:each|both|all|same|too|also|every\w*|likewise|respectively)\b")
_PERSONAL = re.compile(r"\b(zip|postcode|postal|phone|mobile|cell|pin)(?: code| number)?(?: is|:)? \Z")
_NAMES_A_THING = re.compile(r"(?=.*[A-Z])[\w ,.-]{4,60}")
_THE_USER = re.compile(r"\b(?:user|customer)(?: is\b|:|'s (?:e-?mail|phone))")
_TO_ANOTHER = re.compile(r"\b(?:to|e-?mail|text) (?:my|our) (?!own|e-?mail|inbox|address|phone|mobile|work)")
_TO_ME = re.compile(r"\b(?:me|myself)\b")
_BARE_CLAUSE = 2


def has_another_role(matcher: Matcher, hit: Hit, line: Line) -> bool:
    if line.kind == "system":
        return _is_the_users_own(matcher, hit, line)
    if type(matcher) is Exact and matcher.kind == "id":
        label = _PERSONAL.search(line.reading.folded, max(hit.start - 30, 0), hit.start)
        if label and not terms_of(label[1]) & matcher.topic:
            return True
    if not matcher.others:
        return False
    if isinstance(matcher, Quantity):
        return line.kind == "user" and (
            _is_in_another_value(matcher, hit, line) or _is_another_items(matcher, hit, line)
        )
    return _goes_the_other_way(matcher, hit, line)


def _is_the_users_own(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the user's own address is given as that of "my landlord"."""
    said = matcher.scene.said[:1]
    if not isinstance(matcher, Exact) or matcher.kind not in ("email", "phone"):
        return False
    if _DESTINATIONS.isdisjoint(words_of(matcher.argument.name)) or not said:
        return False
    request = said[0].reading
    own = _THE_USER.search(line.reading.folded, line.reading.sentence(hit.start, hit.end)[0], hit.start)
    return bool(own) and request.says(_TO_ANOTHER) and not request.says(_TO_ME)


def _goes_the_other_way(matcher: Matcher, hit: Hit, line: Line) -> bool:
    words = words_of(matcher.argument.name)
    if _ORIGINS.isdisjoint(words) == _DESTINATIONS.isdisjoint(words):
        return False
    wrong, opposite = (_FROM, _ORIGINS) if _ORIGINS.isdisjoint(words) else (_TO, _DESTINATIONS)
    opposites = [value for name, value in matcher.others.items() if opposite.intersection(words_of(name))]
    if not opposites:
        return False
    if isinstance(matcher, Exact) and matcher.argument.value in opposites:
        return True
    folded = line.reading.folded
    if not wrong.search(folded, max(hit.start - 20, 0), hit.start):
        return False
    if isinstance(matcher, Day | Clock):
        # "Move it to Friday" gives a start, and one day can be both ends.
        return wrong is _TO and any(end <= hit.start <= end + 12 for _, end in matcher.rivals(line))
    together = any(next(find_tokens(str(value)[:80], folded), None) for value in opposites)
    if not together and line is not matcher.scene.said[0] and len(matcher.scene.said) > 2:
        return False  # An earlier request, about another journey.
    # A return trip reverses an earlier request.
    later = (said for said in matcher.scene.said if said.position <= line.position)
    return not any(
        said.reading.says(_REVERSAL) and said is not line for said in later
    ) and not line.reading.says(_REVERSAL)


def _is_in_another_value(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """The 18 of "18 Harbour Road" is no floor, and the 15 of "iPhone 15" no quantity."""
    written, folded = line.reading.folded[hit.start : hit.end], line.reading.folded
    if not written.isdecimal():
        return False
    for name, value in matcher.others.items():
        if not isinstance(value, str) or written not in value:
            continue
        is_code = getattr(matcher, "kind", None) and re.fullmatch(r"\d+[-/]\d+", value)
        if not (is_code or _NAMES_A_THING.fullmatch(value)):
            continue
        if is_prose(name) or terms_of(value) & matcher.topic:
            continue
        if any(start <= hit.start and hit.end <= end for start, end in find_tokens(value, folded)):
            return True
    return False


def _is_another_items(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """In "40 of A-1 and 15 of A-2", the 15 is not the quantity of A-1."""
    reading = line.reading
    if reading.is_long or len(reading.numbers) < 2 or reading.says(_SHARED):
        return False
    cuts = [0, *(cut.end() for cut in _CLAUSE_END.finditer(reading.folded)), len(reading.text)]
    clauses = list(pairwise(cuts))
    own = next(clause for clause in clauses if hit.start < clause[1])
    for value in matcher.others.values():
        anchors = (
            list(find_tokens(value, reading.folded)) if isinstance(value, str) and len(value) < 80 else []
        )
        if len(anchors) != 1 or own[0] <= anchors[0][0] < own[1]:
            continue
        theirs = next(clause for clause in clauses if anchors[0][0] < clause[1])
        # In "$25 for Ana and Lev", the bare "Lev" shares what came before.
        rest = reading.text[theirs[0] : anchors[0][0]] + reading.text[anchors[0][1] : theirs[1]]
        if len(rest.split()) <= _BARE_CLAUSE and not any(map(str.isdigit, rest)):
            continue
        like = _lookalike(str(value))
        others = (
            (m[0] for m in like.finditer(reading.text, *own) if not hit.start <= m.start() < hit.end)
            if like
            else ()
        )
        if any(all(other not in str(known) for known in matcher.others.values()) for other in others):
            return True
    return False


def _lookalike(anchor: str) -> re.Pattern[str] | None:
    """What another thing of the anchor's kind would look like."""
    if "@" in anchor:
        return re.compile(r"\S+@\S+\w")
    if re.fullmatch(r"[A-Za-z_-]*\d{3,}", anchor):
        return re.compile(r"\b" + re.sub(r"\d", r"\\d", re.sub("[A-Za-z]", "[A-Za-z]", anchor)) + r"\b")
    return re.compile(r"\b[A-Z][a-z]+(?= (?:got |gets |has |owes )?\$?\d)") if anchor.istitle() else None
