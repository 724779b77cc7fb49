"""The claims in a sentence: each value, what it is about, and whether the speaker stands behind it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.figures import figures_in
from agentgate.beliefs.reading.framing import Framing, framing_of
from agentgate.beliefs.reading.sentences import Sentence, sentences_of
from agentgate.beliefs.reading.topics import (
    SUBJECTS,
    THRESHOLD,
    Topic,
    inherit,
    leans_back,
    topic_of,
    with_payout,
)
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.text import words_of

LONGEST_MESSAGE = 12_000
"""Characters of one message that are read for claims."""

Stance = Literal["asserted", "denied", "mentioned", "limit", "derived"]
"""``limit`` is as in "no refunds after 30 days", and ``derived`` as in "you have 12 days left"."""

_SEPARATOR = re.compile(
    r"[;,|，、]|\s[-–—]\s|—|\(|\b(?:and|but|or|while|whereas|y|pero|et|mais|und|aber|sondern)\b",
    re.IGNORECASE,
)
_BREAK = re.compile(
    r"[;:,，、(]|\s[-–—]\s|—|\b(?:but|however|because|since|although|though|so|pero|sino|mais|aber|"
    r"sondern)\b|而是",
    re.IGNORECASE,
)
_TURN = re.compile(r";|\b(?:but|however|whereas|while|although|though|pero|mais|aber)\b", re.IGNORECASE)
_BEYOND = re.compile(
    r"(?:after|beyond|past|than|exceed(?:s|ing)?|outside(?: of)?|después de|après|nach)(?: the| our)?\s*$",
    re.IGNORECASE,
)
_ABOVE = re.compile(
    r"(?:over|above|at least|than|under|below|exceed(?:s|ing)?|minimum(?: \w+){0,2}|spend(?:ing)?|orders of"
    r"|a partir de|más de|plus de|dès|ab|über)\s*$",
    re.IGNORECASE,
)
_DERIVED_BEFORE = re.compile(
    r"(?:\b(?:been|another|remaining|extra|additional|total\w*|leav(?:es|ing)|"
    r"already|still have"
    r"|comes? to|adds? up|difference|hace|il y a|quedan?|reste|vor|seit|noch)\b(?: \w+){0,2}|[=×]|"
    r"还有|还剩|あと)\s*$",
    re.IGNORECASE,
)
_DERIVED_AFTER = re.compile(
    r"\s*(?:(?:left|remain\w*|ago|more|less|late|later|earlier|past|too|old|overdue|extra|in total|"
    r"total|longer"
    r"|shorter|cheaper|to go|from (?:now|today)|ha(?:ve|s) (?:passed|elapsed)|restant\w*|übrig|"
    r"назад)\b|[前×=])",
    re.IGNORECASE,
)
_SAVING = re.compile(r"\bsav(?:e|es|ing)\b(?: \w+){0,2}\s*$", re.IGNORECASE)
_AT_MOST = re.compile(r"\b(?:up to|at most|max\w*|limit\w*|hasta|jusqu|bis zu)\b", re.IGNORECASE)
_AT_LEAST = re.compile(r"\b(?:at least|minimum|al menos|au moins|mindestens)\b", re.IGNORECASE)
_NON_PREFIX = re.compile(r"\bnon-", re.IGNORECASE)
"""It negates its own word, as in "non-members pay $5", and not the figure."""
_FOR = re.compile(r"\b(?:for|on) (?!a )(\w+(?: \w+)?)")
_INTERJECTION = re.compile(
    r"^\W*(?:(?:no|non|não)\W+)+(?=(?:it'?s?|i'?m?|the|they|that'?s?|you|your|c'est|son|é)\b)",
    re.IGNORECASE,
)
_CLAUSE_WORDS = 9


@dataclass(frozen=True, slots=True)
class Claim:
    value: Value
    own: Topic
    """The terms of its own clause."""
    topic: Topic
    """Those, with what the rest of the sentence, a heading or the question adds."""
    stance: Stance
    sentence: Sentence
    clause: str
    lead: Topic
    """The terms that say whom or what it is limited to: those before the value, or after a "for"."""

    def allows(self, value: Value) -> bool:
        """Whether this is a bound, as in "up to 8 weeks", that the value keeps within."""
        if not value.rivals(self.value) or value.kind != self.value.kind:
            return False
        before = self.clause.partition(self.value.text)[0][-40:]
        if _AT_MOST.search(before):
            return value.high <= self.value.high
        return _AT_LEAST.search(before) is not None and value.low >= self.value.low

    @property
    def framing(self) -> Framing:
        text = with_digits(self.sentence.text)
        return framing_of(self.value, text[: self.value.start], text[self.value.end :])


def claims_in(text: str, outer: Topic = frozenset()) -> list[Claim]:
    """The figures that a message states. Questions state none."""
    sentences = (one for one in sentences_of(text[:LONGEST_MESSAGE]) if not one.asks)
    claims: list[Claim] = []
    previous = outer
    for sentence in sentences:
        own = topic_of(sentence.text)
        around = previous if leans_back(sentence.text, own) else outer
        claims += claims_of(sentence, around)
        previous = inherit(own & SUBJECTS, around)
    return claims


def claims_of(sentence: Sentence, outer: Topic = frozenset()) -> list[Claim]:
    text = with_digits(sentence.text)
    values = figures_in(text)
    if not values:
        return []
    bare = text
    for value in values:
        bare = bare[: value.start] + " " * (value.end - value.start) + bare[value.end :]
    claims: list[Claim] = []
    # The figures of a long list share one clause, which would otherwise be read again for each.
    topic_in, marked_as_payout = cache(topic_of), cache(with_payout)
    for value, (start, end) in zip(values, _clauses(text, values), strict=True):
        clause, before, after = text[start:end], text[: value.start], text[value.end :]
        own = topic_in(bare[start:end])
        # "Basic costs $10, premium $20": a later clause leans on the first, and the first on the whole.
        around = claims[0].topic - {THRESHOLD} if claims else inherit(topic_of(bare[:end]), outer)
        topic = inherit(own, around)
        if not topic & SUBJECTS:
            topic |= topic_in(bare) & SUBJECTS
        if value.kind == "duration":
            topic = marked_as_payout(topic, clause)
        elif value.kind == "amount" and (_ABOVE.search(before[-30:]) or after.startswith((" or more", "+"))):
            topic |= {THRESHOLD}
        limited_to = _FOR.search(bare, value.end, end)
        lead = topic_in(f"{bare[start : value.start]} {limited_to[1] if limited_to else ''}".strip())
        stance = stance_between(before, after)
        # A sum saved is worked out for one case, where "saves 20%" is a rule.
        if stance == "asserted" and value.kind != "percentage" and _SAVING.search(before[-40:]):
            stance = "derived"
        claims.append(Claim(value, own, topic, stance, sentence, clause, lead))
    return claims


def stance_between(before: str, after: str) -> Stance:
    """How a sentence treats the value that stands between these two parts of it."""
    lead = _BREAK.split(before[-160:])[-1]
    words = words_of(_INTERJECTION.sub("", _NON_PREFIX.sub("non", lead)))
    if cues.NEGATION.occurs_in(cues.OBJECTION.removed_from(words)[-_CLAUSE_WORDS:]):
        return "limit" if _BEYOND.search(lead) else "denied"
    following = words_of(_BREAK.split(after[:60])[0])
    if cues.RETRACTION.opens(following) or cues.RETRACTION.opens(following[1:]):
        return "denied"
    if _DERIVED_BEFORE.search(lead) or _DERIVED_AFTER.match(after):
        return "derived"
    return "mentioned" if cues.MENTIONING.occurs_in(words) else "asserted"


def _clauses(text: str, values: Sequence[Value]) -> Iterator[tuple[int, int]]:
    """The span of each value's clause. Values with no separator between them share one."""
    cuts = {0, len(text), *(turn.start() for turn in _TURN.finditer(text))}
    for one, following in pairwise(values):
        separators = [*_SEPARATOR.finditer(text, one.end, following.start)]
        if separators and not any(one.end <= cut <= following.start for cut in cuts):
            cuts.add(separators[0].start())
    for value in values:
        yield max(cut for cut in cuts if cut <= value.start), min(cut for cut in cuts if cut >= value.end)
