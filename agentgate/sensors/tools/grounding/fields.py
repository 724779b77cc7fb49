"""A value taken from a labelled field of a record or a prompt: is it the field that the user meant?"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.choices import Flag, Member
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import fold
from agentgate.sensors.tools.kinds import words_of

_FIELD = re.compile(
    r'"(?P<key>[\w -]{1,40})": ?"?(?P<cell>(?<=")[^"]{1,80}|-?[\d.]{1,20})'
    r"|(?:^|(?<=[.;,\n] )|(?<=\n))(?P<label>[^\W\d][\w' -]{1,40}?)(?:: | is )(?P<text>(?:[^.;\n]|"
    r"\.(?=\w)){1,80})"
)
_STATED_AS = re.compile(r"(\w+)(?: is| was| of|'s)(?: only| about| just)? [$€£]?\Z")
_ALL_OF_IT = re.compile(r"\b(?:it|that|all|every\w+|whole|full|off)\b")
_OBJECT = re.compile(
    r"(?:^\w+|\bjust|\bonly|\brefund|\bback) (?:the|her|his|their|my) (?!order|invoice|customer)(\w+)"
)
_REACH = 400
_ANY_FIELD = terms_of("id date time day name number email address phone value code user current today")
_PAYABLE = terms_of("amount total price cost due owed outstanding charge paid fee fare sum subtotal")
_HOLDINGS = terms_of(
    "balance limit available budget lifetime maximum max cap salary income savings points excess deductible"
)
_STOCK = terms_of("stock inventory available remaining capacity hand")
_SUMS = terms_of("total balance subtotal")
_LINES = terms_of("minimum min tax vat shipping postage tip deposit interest surcharge")
_THE_WHOLE = re.compile(r"\b(?:all|every\w+|whole|entire|full\w*|includ\w+|whatever|rest|left|remain\w+)\b")
_BOUNDS = terms_of("price min minimum initial starting principal")
_THE_LOT = re.compile(
    r"\b(?:all|every\w+|whole|entire|full\w*|whatever|rest|left|remain\w+|ow(?:e[sd]?|ing)|off|settle|clear|"
    r"empty|"
    r"sweep|bill|card|loan|invoice|statement|max\w*|outstanding|cash out|withdraw|close)\b"
)


class _Field(NamedTuple):
    label: frozenset[str]
    text: str
    start: int


def is_another_fields(matcher: Matcher, hit: Hit, line: Line) -> bool:
    scene = matcher.scene
    if isinstance(matcher, Flag | Member) or scene.language != "en" or not scene.said:
        return False
    fields = list(_fields_around(hit, line))
    own = next((f for f in fields if f.start <= hit.start < f.start + len(f.text)), None)
    if own is None:
        return False
    requests = [spoken.reading for spoken in scene.said[:3]]
    asked_for = frozenset().union(*(request.terms for request in requests)) - _ANY_FIELD
    if line.kind == "tool" and _has_a_field_of_its_own(matcher, own, fields, asked_for):
        return True
    if (own.label | terms_of(own.text)) & asked_for or any(r.says(cues.DELEGATION) for r in requests):
        return False
    if isinstance(matcher, Quantity) and _is_the_wrong_figure(matcher, own, fields, requests[0]):
        return True
    if own.label & matcher.topic - _ANY_FIELD:
        return False
    if isinstance(matcher, Quantity) and matcher.kind == "amount":
        if own.label & _PAYABLE:
            return "total" in own.label and _names_a_part(fields, requests[0])
        if own.label & _HOLDINGS:
            return not any(request.says(_THE_LOT) for request in requests)
    if isinstance(matcher, Day) and matcher.day < scene.now.date() and own.label - _ANY_FIELD:
        # A record's own history, such as when it was made, is no date for anything else.
        return not (matcher.is_start or any(request.says(cues.SELECTION) for request in requests))
    taken = {fold(str(value)) for value in matcher.fellows}
    return any(
        field.label & asked_for - scene.batch.action
        and _shape(field.text) == _shape(own.text)
        and not any(value in fold(field.text) for value in taken)
        for field in fields
    )


def _has_a_field_of_its_own(
    matcher: Matcher, own: _Field, fields: list[_Field], asked_for: frozenset[str]
) -> bool:
    """Whether a record's ``account_id`` is passed as ``deal_id``, though the record has a ``deal_id``."""
    name = terms_of(" ".join(words_of(matcher.argument.name)))
    if getattr(matcher, "kind", None) != "id" or not matcher.name_terms or own.label & matcher.name_terms:
        return False
    return not own.label & asked_for and any(f.label == name and f.text != own.text for f in fields)


def _is_the_wrong_figure(matcher: Quantity, own: _Field, fields: list[_Field], request: Reading) -> bool:
    """Stock in hand as the number to order, or the whole bill where the user names one of its lines."""
    if request.says(_THE_WHOLE):
        return False
    if own.label & _STOCK:
        return (matcher.counts or matcher.kind == "quantity") and not matcher.topic & _STOCK
    if matcher.kind != "amount" or not own.label & _SUMS or request.says(cues.ADDITION):
        return False
    lines = _labels_of_numbers(fields) & _LINES
    return any(not request.rules_out(*span) for span in request.gist.spans_of(lines))


def is_only_background(matcher: Quantity, hit: Hit, line: Line) -> bool:
    """Whether the user gives a sum as what they have or may spend, and the call would pay it."""
    label = _STATED_AS.search(line.reading.folded, max(hit.start - 40, 0), hit.start)
    if not label or not terms_of(label[1]) & _HOLDINGS or matcher.topic & (_HOLDINGS | _BOUNDS):
        return False
    return not matcher.scene.batch.only_looks and not (
        matcher.scene.batch.action & _HOLDINGS or line.reading.says(_ALL_OF_IT)
    )


def _names_a_part(fields: list[_Field], request: Reading) -> bool:
    """As in "refund the shipping", where the record gives that beside the total."""
    parts = _labels_of_numbers(fields) - _PAYABLE - _ANY_FIELD
    named = terms_of(" ".join(match[1] for match in _OBJECT.finditer(request.gist.folded)))
    return bool(parts & named) and not request.says(_THE_LOT) and not request.says(cues.ADDITION)


def _labels_of_numbers(fields: list[_Field]) -> frozenset[str]:
    return frozenset().union(*(field.label for field in fields if _shape(field.text) == "0"))


def _fields_around(hit: Hit, line: Line) -> Iterator[_Field]:
    """Those of the hit's own object, since ``rows`` is what compares objects."""
    text, first, last = line.reading.text, max(hit.start - _REACH, 0), hit.end + _REACH
    first, close = max(text.rfind("{", first, hit.start), first), text.find("}", hit.end, last)
    for match in _FIELD.finditer(text, first, last if close < 0 else close):
        label, value = ("key", "cell") if match["key"] else ("label", "text")
        yield _Field(terms_of(" ".join(words_of(match[label]))), match[value], match.start(value))


def _shape(text: str) -> str:
    """Alike for two addresses, two numbers, two dates, two codes or two names."""
    if "@" in text:
        return "@"
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d[\d.,]*", "0", text.split(" ")[0])))
