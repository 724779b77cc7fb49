"""A value that the user did state, but for another argument or another item."""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding.clocks import Clock
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.directions import ORIGINS, is_origin, opposites, points_away
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.fields import is_another_fields, is_only_background
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.pairing import is_another_items, is_spent
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import find_tokens
from agentgate.sensors.tools.kinds import is_prose, words_of

_REVERSAL = re.compile(r"\b(?:back|return\w*|reverse|undo|revert|swap|other way|home)\b")
_OTHER_NUMBER = re.compile(
    r"\b(zip|postcode|postal|phone|mobile|cell|pin|tracking|serial|passport|licen[cs]e|loyalty|insurance|"
    r"promo|coupon|"
    r"card|customer|member|membership|employee)(?: code| number| id| no\.| ending(?: in)?)?(?: is|:)? #?\Z"
)
_A_PERSON = terms_of(
    "customer member membership employee user account policy client person contact patient staff recipient"
)
_NAMED_NUMBER = re.compile(
    r"\b(invoice|receipt|order|policy|claim|account|ticket|room|flight|case) "
    r"(?:number|id|no\.)(?: is|:)? #?\Z"
)
_A_PURCHASE = terms_of(
    "invoice receipt order ticket case claim booking reservation reference ref confirmation payment charge "
    "transaction purchase bill issue shipment"
)
_INTRODUCTION = re.compile(r"\b(?:this is|i'?m|i am|my name is|it'?s) \Z")
_CARED_FOR = terms_of("student pupil child patient pet dependant dependent")
_A_DEPENDANT = re.compile(r"\bmy (?:son|daughter|child|kid|boy|girl|dog|cat|m[ou]m|mother|dad|father)\b")
_THE_FIRM = re.compile(r"\b(?:office|shop|store|reception|front desk|branch|helpline|hotline|clinic|our)\b")
_SENT = {*ORIGINS, "to", "recipient", "recipients", "reply", "cc", "bcc", "destination", "target"}
_NAMES_A_THING = re.compile(r"(?=.*[A-Z])[\w ,.-]{4,60}")
_THE_USER = re.compile(
    r"\b(?:(?:user|customer)(?: is\b|:|'s (?:e-?mail|phone))|you (?:assist|help|work for)|assistant (?:to|"
    r"for|of)|(?:signed|logged)[ -]in)"
)
_TO_ANOTHER = re.compile(
    r"\b(?:to|with|e-?mail|text|message|tell|send|invite|call|let|give) (?:my|our) (?!own|e-?mail|inbox|"
    r"address|phone|mobile|work\b|order|receipt|invoice|account)"
)
_ONES_OWN = {*ORIGINS, "reply", "cc", "bcc", "user", "customer", "contact", "account", "requester"}
_TO_ME = re.compile(r"\b(?:me|myself)\b")


def has_another_role(matcher: Matcher, hit: Hit, line: Line) -> bool:
    if line.kind == "system":
        is_contact = isinstance(matcher, Exact) and matcher.kind in ("email", "phone")
        if is_contact and (
            _is_the_users_own(matcher, hit, line) or _is_the_operators_own(matcher, hit, line)
        ):
            return True
        return is_another_fields(matcher, hit, line)
    if type(matcher) is Exact and matcher.kind == "id" and _is_another_number(matcher, hit, line):
        return True
    if line.kind == "user" and type(matcher) is Name and _is_the_speaker(matcher, hit, line):
        return True
    if line.kind == "user" and isinstance(matcher, Quantity) and is_only_background(matcher, hit, line):
        return True
    if not matcher.others:
        return False
    if line.kind == "user" and is_another_items(matcher, hit, line):
        return True
    if isinstance(matcher, Quantity):
        return is_spent(matcher, line) or (line.kind == "user" and _is_in_another_value(matcher, hit, line))
    return _goes_the_other_way(matcher, hit, line)


def _is_another_number(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the words before it call it a number of another kind: a postcode for an order's id."""
    reach = line.reading.folded, max(hit.start - 30, 0), hit.start
    label = _OTHER_NUMBER.search(*reach) or _NAMED_NUMBER.search(*reach)
    called = terms_of(label[1]) if label else frozenset()
    if not called or not matcher.name_terms or called & matcher.topic:
        return False
    return not any(called & kin and matcher.topic & kin for kin in (_A_PERSON, _A_PURCHASE))


def _is_the_speaker(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """As in "this is Dana, my son Theo is ill", where the argument is for someone in the user's care."""
    introduced = _INTRODUCTION.search(line.reading.folded, max(hit.start - 14, 0), hit.start)
    return bool(introduced and matcher.name_terms & _CARED_FOR) and line.reading.says(_A_DEPENDANT)


def _is_the_operators_own(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the firm's own phone or address is given as a customer's."""
    first, _ = line.reading.sentence(hit.start, hit.end)
    label = _THE_FIRM.search(line.reading.folded, first, hit.start)
    if label is None or _THE_USER.search(line.reading.folded, first, hit.start):
        return False
    meant = matcher.topic.union(*(spoken.reading.terms for spoken in matcher.scene.said[:3]))
    return not (terms_of(label[0]) & meant) and _SENT.isdisjoint(words_of(matcher.argument.name))


def _is_the_users_own(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the user's own address is given as that of "my landlord"."""
    said = matcher.scene.said[:1]
    if not _ONES_OWN.isdisjoint(words_of(matcher.argument.name)) or not said:
        return False
    request = said[0].reading
    own = _THE_USER.search(line.reading.folded, line.reading.sentence(hit.start, hit.end)[0], hit.start)
    return bool(own) and request.says(_TO_ANOTHER) and not request.says(_TO_ME)


def _goes_the_other_way(matcher: Matcher, hit: Hit, line: Line) -> bool:
    if not (ends := opposites(matcher)):
        return False
    if isinstance(matcher, Exact) and matcher.argument.value in ends:
        return True
    folded = line.reading.folded
    if not points_away(matcher, line.reading, hit.start):
        return False
    if isinstance(matcher, Day | Clock):
        # "Move it to Friday" gives a start, and one day can be both ends.
        return is_origin(matcher) and any(end <= hit.start <= end + 12 for _, end in matcher.rivals(line))
    together = any(next(find_tokens(str(value)[:80], folded), None) for value in ends)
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
