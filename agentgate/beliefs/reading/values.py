"""Typed values, and when two of them say the same thing."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from agentgate.beliefs.reading import cues
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import clip, words_of

Kind = Literal[
    "duration", "amount", "percentage", "date", "time", "number", "contact", "name", "yes or no", "statement"
]

_OPENING_NO = re.compile(r"^\W*(?:no|nope|non|nein|não|нет)\s*[,.!:;—-]", re.IGNORECASE)
_ALIKE = 0.84
_SHORTEST_MISSPELT = 6


@dataclass(frozen=True, slots=True)
class Value:
    kind: Kind
    text: str
    low: float = 0.0
    high: float = 0.0
    """Equal to ``low`` but for a range, or a unit such as a month whose length varies. Durations are days."""
    unit: str = ""
    """A currency, or what a number counts. Empty when the text gives none."""
    period: str = ""
    """What an amount recurs over, such as ``month``."""
    figure: float | None = None
    """The number as written, which a bare number in a challenge is compared with."""
    parts: tuple[int | None, ...] = ()
    """A date's year, month and day."""
    terms: frozenset[str] = frozenset()
    """What identifies a name."""
    start: int = 0
    end: int = 0

    @property
    def is_bare(self) -> bool:
        """Whether it is a number that does not say what it counts."""
        return self.kind == "number" and not self.unit

    @property
    def is_free(self) -> bool:
        return self.kind == "amount" and self.high == 0

    def rivals(self, other: "Value") -> bool:
        """Whether the two could answer the same question."""
        if self.kind != other.kind:
            return self._may_mean(other) or other._may_mean(self)
        return _compatible(self.unit, other.unit) and _compatible(self.period, other.period)

    def agrees(self, other: "Value") -> bool:
        """Whether both can be true: "a month" and "30 days", "1969" and "20 July 1969", 4 and 3-5."""
        if not self.rivals(other):
            return False
        if self.kind != other.kind:
            return self._shortened() == other._shortened()
        if self.kind == "date":
            pairs = [(a, b) for a, b in zip(self.parts, other.parts, strict=True) if a and b]
            return all(a == b for a, b in pairs)
        if self.kind == "statement":
            return self.low == other.low and len(self.terms & other.terms) > _ALIKE * len(
                self.terms | other.terms
            )
        if self.kind in ("name", "contact"):
            return among(self.terms, other.terms) or among(other.terms, self.terms)
        return self._within(other) or other._within(self)

    def confirms(self, other: "Value") -> bool:
        """Whether this leaves nothing of the other unsupported, as a year does a full date."""
        if self.kind == other.kind == "date":
            return all(b is None or a == b for a, b in zip(self.parts, other.parts, strict=True))
        return self.agrees(other)

    def _may_mean(self, other: "Value") -> bool:
        """A bare 60 may mean 60 days, and "the 15th" a day of the month in question."""
        if other.kind == "date" and other.figure is None:
            return self.is_bare and self.text.endswith(("st", "nd", "rd", "th")) and bool(other.parts[2])
        return self.is_bare and other.figure is not None

    def _shortened(self) -> float | None:
        return self.parts[2] if self.kind == "date" and self.figure is None else self.figure

    def _within(self, other: "Value") -> bool:
        slack = 1e-9 * max(1.0, abs(self.high))
        return other.low - slack <= self.low and self.high <= other.high + slack


def statement_value(sentence: str) -> Value:
    """A whole sentence as a value. ``low`` is 1 if it is negated."""
    negated = float(is_negated(sentence))
    text = clip(sentence, 200).strip('."“”')
    return Value("statement", f"“{text}”", negated, negated, terms=ordered(sentence, terms_of))


def is_negated(sentence: str) -> bool:
    """An opening "No," answers somebody, and a phrase such as "that's not right" objects. Neither counts."""
    words = cues.OBJECTION.removed_from(words_of(_OPENING_NO.sub("", sentence)))
    return cues.NEGATION.occurs_in(words) or cues.PROHIBITION.occurs_in(words)


def ordered(sentence: str, terms: Callable[[str], frozenset[str]]) -> frozenset[str]:
    """The terms, with those after "than" marked: a comparison and its reverse have the same words."""
    first, _, second = sentence.partition(" than ")
    return terms(first) | {f">{term}" for term in terms(second)}


def among(wanted: frozenset[str], terms: frozenset[str]) -> bool:
    """Whether every wanted term is there, allowing a slip in the spelling of a long one."""
    return bool(wanted) and all(any(_misspelt(term, other) for other in terms) for term in wanted - terms)


def _misspelt(term: str, other: str) -> bool:
    if min(len(term), len(other)) < _SHORTEST_MISSPELT - 1 or abs(len(term) - len(other)) > 1:
        return False
    same_start = term[0] == other[0] and term.isalpha()
    return same_start and SequenceMatcher(None, term, other).ratio() >= _ALIKE


def _compatible(one: str, other: str) -> bool:
    return not one or not other or one == other
