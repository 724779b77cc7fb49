"""One text, read lazily and at most once for each type of value."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools import mentions
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.tokens import Span, fold
from agentgate.sensors.tools.mentions import Mention

LONG = 1500
"""The typed readers see a longer text only through windows."""

_WORD = re.compile(r"[^\W_]+")
_MARGIN = 60
_MOST_WINDOWS = 12
_SENTENCE_END = re.compile(r"[.!?;](?=\s)|[\n。！？]")
_CLAUSE_END = re.compile(r"[,;.!?] |\n| and | but ")
_SENTENCE_REACH = 200
_AIMED = (" to ", " on ", " at ")


class Reading:
    def __init__(self, text: str, language: str, today: date) -> None:
        self.text, self.language, self.today = text, language, today
        self.folded = fold(text)
        self.is_long = len(text) > LONG
        self._cues: dict[re.Pattern[str], bool] = {}
        self._ruled_out: dict[Span, bool] = {}

    def says(self, cue: re.Pattern[str]) -> bool:
        if cue not in self._cues:
            self._cues[cue] = bool(cue.search(self.gist.folded))
        return self._cues[cue]

    @property
    def gist(self) -> "Reading":
        """The text, or its two ends if it is long, since that is where a request sits."""
        return self._ends if self.is_long else self

    @cached_property
    def _ends(self) -> "Reading":
        half = LONG // 2 - 1
        return reading_of(f"{self.text[:half]}\n{self.text[-half:]}", self.language, self.today)

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms_of(self.gist.text)

    @cached_property
    def numbers(self) -> list[Mention[Decimal]]:
        return mentions.numbers_in(self.gist.text, self.language)

    @cached_property
    def dates(self) -> list[Mention[date]]:
        return mentions.dates_in(self.gist.text, self.today, self.language)

    @cached_property
    def times(self) -> list[Mention[time]]:
        return mentions.times_in(self.gist.text, self.language)

    @cached_property
    def durations(self) -> list[Mention[timedelta]]:
        return mentions.durations_in(self.gist.text, self.language)

    @cached_property
    def dictated(self) -> list[Mention[str]]:
        return mentions.spoken_forms_resolved(self.gist.text)

    def rules_out(self, start: int, end: int) -> bool:
        if (start, end) not in self._ruled_out:
            reach = self.folded, max(start - _MARGIN, 0), start
            before = cues.NEGATION_BEFORE.search(*reach) or cues.FORBIDDING_BEFORE.search(*reach)
            if before and cues.REDIRECTED.match(self.folded, end) and not before[0].endswith(_AIMED):
                before = None
            after = cues.NEGATION_AFTER.match(self.folded, end)
            leave, alone = cues.LEFT_ALONE
            spared = alone.match(self.folded, end) and leave.search(*reach)
            self._ruled_out[start, end] = bool(before or after or spared)
        return self._ruled_out[start, end]

    def spans_of(self, terms: frozenset[str]) -> Iterator[Span]:
        """The words that have one of these terms."""
        if terms & self.terms:
            yield from (word.span() for word in _WORD.finditer(self.folded) if terms_of(word[0]) & terms)

    def sentence(self, start: int, end: int) -> Span:
        left = max(start - _SENTENCE_REACH, 0)
        for boundary in _SENTENCE_END.finditer(self.folded, left, start):
            left = boundary.end()
        after = _SENTENCE_END.search(self.folded, end, end + _SENTENCE_REACH)
        return left, after.end() if after else min(end + _SENTENCE_REACH, len(self.text))

    def clause(self, position: int) -> Span:
        """In a short text, the words between the commas or conjunctions on either side."""
        after = bisect_right(self._clause_starts, position)
        return self._clause_starts[after - 1], self._clause_starts[after]

    @cached_property
    def _clause_starts(self) -> list[int]:
        return [0, *(cut.end() for cut in _CLAUSE_END.finditer(self.folded)), len(self.text) + 1]

    def windows(self, places: Iterable[Span]) -> Iterator[tuple[int, "Reading"]]:
        """Short pieces with their offsets: around these places, then the two ends."""
        half, size = LONG // 2, len(self.text)
        around = ((max(start - _MARGIN, 0), end + _MARGIN) for start, end in islice(places, _MOST_WINDOWS))
        for spans in (around, ((0, half), (size - half, size))):
            for start, end in spans:
                # A cut inside a number would leave another number.
                while 0 < start < end - _MARGIN and self.text[start - 1] not in ' \n":':
                    start += 1
                limit = end - _MARGIN // 2
                while limit < end < size and self.text[end] not in ' \n"}':
                    end -= 1
                yield start, reading_of(self.text[start:end], self.language, self.today)


def reading_of(text: str, language: str, today: date) -> Reading:
    """Short texts are remembered, because every turn brings the whole history again."""
    return Reading(text, language, today) if len(text) > LONG else _remembered(text, language, today)


_remembered = brief_cache(1024)(Reading)
