"""Names: the same characters, an alias, a misspelling or the main words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import STOP_WORDS, terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.days import WEEKDAYS
from agentgate.sensors.tools.grounding.exact import MOST_HITS, Exact
from agentgate.sensors.tools.grounding.paraphrases import paraphrased
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import RECENT, Hit, Line, Scene
from agentgate.sensors.tools.grounding.tokens import (
    Span,
    find_tokens,
    fold,
    tokens_of,
)
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import Kind, is_context
from agentgate.sensors.tools.mentions import names_for
from agentgate.sensors.tools.mentions.units import unit_words

CLASSES = terms_of("type kind category class genre style")

_TICKERS = terms_of("ticker symbol stock")
_WORD = re.compile(r"\w+")
PROPER = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}")
_NUMBER_NEXT = re.compile(r"\W{0,2}\d")
_DAY_NAME = re.compile(rf"\d\d?(?:st|nd|rd|th)|{'|'.join(WEEKDAYS)}", re.IGNORECASE)
_PATH = re.compile(r"\S*[/\\]")
_NOT_LATIN = re.compile("[\u0370-\u1dff\u2e80-\ud7af]")
_SHORT_FORMS = {
    "street": "st", "avenue": "ave", "road": "rd", "boulevard": "blvd", "drive": "dr", "lane": "ln",
    "apartment": "apt", "suite": "ste", "saint": "st", "mount": "mt", "fort": "ft", "north": "n",
    "south": "s", "east": "e", "west": "w", "doctor": "dr",
}  # fmt: skip
_SCAFFOLD = {
    "the", "a", "an", "http", "https", "www", "inc", "ltd", "llc", "gmbh", "co", "corp", "mr", "mrs", "ms",
    "dr",
}  # fmt: skip


class Name(Exact):
    """A place, a person, a product, a path: anything that people write in more than one way."""

    def __init__(self, argument: Argument, scene: Scene, kind: Kind | None) -> None:
        super().__init__(argument, scene, kind)
        self.is_code = len(self.text) <= 3 and self.text.isalpha() and self.text.isascii()

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        for hit in super().find(reading, line):
            as_written = reading.text.startswith(self.text, hit.start)  # "Tim" is a name in any language.
            if not self.is_code or self.text.islower() or as_written or _is_code_at(reading, *hit[:2]):
                yield hit

    @cached_property
    def _head(self) -> str:
        """Without the region that a model adds to a town, as in "Lyon, France"."""
        head, *rest = self.text.split(", ")
        while rest and not any(map(str.isdigit, rest[-1])) and names_for(rest[-1]):
            rest.pop()
        return ", ".join([head, *rest])

    @cached_property
    def _aliases(self) -> list[str]:
        found = names_for(self.text) | names_for(self._head)
        if re.fullmatch("[a-z]{2}[-_][A-Z]{2}", self.text):
            found |= names_for(self.text[:2])
        return sorted(found | ({self._head} - {self.text}))

    @cached_property
    def _words(self) -> list[str]:
        tokens = tokens_of(self._head)
        words = [token for token in tokens if token not in _SCAFFOLD] or tokens
        main = [word for word in words if word not in STOP_WORDS]
        return main if len(main) > 1 else words

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        for alias in self._aliases:
            # Russian declines its names.
            root = alias[:-1] if len(alias) > 4 and "а" <= alias[-1] <= "я" else alias
            for start, end in islice(find_tokens(root, reading.folded), MOST_HITS):
                if len(alias) > 3 or not alias.isascii() or _is_code_at(reading, start, end):
                    yield Hit(start, end, Verdict.REWORDED)
        if line.kind == "user" and _DAY_NAME.fullmatch(self.text):
            yield from self._as_a_day(reading)
        if line.kind == "user" and self.text.isupper() and self.name_terms & _TICKERS:
            yield from (Hit(*span, Verdict.APPROXIMATE) for span in _shortened_to(self.text, reading))
        if self.is_code:
            words = unit_words(reading.language).items()
            if names := [name for name, unit in words if unit == self.text.upper()]:
                spans = (s for name in names if len(name) > 3 for s in find_tokens(name, reading.folded))
                yield from (Hit(*span, Verdict.REWORDED) for span in spans)
                yield from (
                    Hit(m.start, m.end, Verdict.REWORDED)
                    for m in reading.numbers
                    if m.unit == self.text.upper()
                )
            return
        if line.kind == "user" and self.text.isalpha() and self.kind is None:
            if self.name_terms & CLASSES and len(self.text) > 4:
                # A class is often named by another form of the word: "romantic" for "Romance".
                root = fold(self.text)[: max(len(self.text) // 2, 4)]
                yield from (
                    Hit(*m.span(), Verdict.APPROXIMATE) for m in re.finditer(rf"\b{root}\w+", reading.folded)
                )
            yield from (Hit(*span, Verdict.REWORDED) for span in paraphrased(self.text, reading))
        if _PATH.match(self.text) and (span := self._in_path(reading)):
            yield Hit(*span, Verdict.REWORDED)
        elif self._words and (span := self._scattered(reading)):
            yield Hit(*span, Verdict.APPROXIMATE)
        elif any(map(str.isdigit, self.text)) or "." in self.text:
            yield from super().loose_hits(reading, line)

    def _as_a_day(self, reading: Reading) -> Iterator[Hit]:
        """ "Friday" or "13th", where the user named that day in another way."""
        name = self.text.lower().rstrip("stndrh")
        for day in reading.dates:
            first = day.values[0]
            if day.unit in (None, "day") and name in (WEEKDAYS[first.weekday()], str(first.day)):
                yield Hit(day.start, day.end, Verdict.REWORDED)

    def _in_path(self, reading: Reading) -> Span | None:
        """A path is put together from a folder named here and a file named there."""
        *folders, last = re.split(r"[/\\]", self.text.rstrip("/\\"))
        lines = self.scene.lines[:RECENT]
        words = (word for folder in folders for word in tokens_of(folder) if word not in _SCAFFOLD)
        if not all(any(word in line.reading.folded for line in lines) for word in words):
            return None
        return next(find_tokens(last, reading.folded), None) or next(
            find_tokens(last.rsplit(".", 1)[0], reading.folded), None
        )

    def _scattered(self, reading: Reading) -> Span | None:
        """The words that carry the name, in any order and with slips of the pen."""
        spans = {word: _find_word(word, reading) for word in self._words[:12]}
        found = [span for span in spans.values() if span]
        if not found:
            return None
        missing = [word for word, span in spans.items() if not span]
        numbered = any(word.isdecimal() for word in missing)
        if (missing and (self.kind or " " not in self.text)) or (
            numbered
            and (
                len(found) < 2
                or _NUMBER_NEXT.match(reading.folded, max(found)[1])
                or self.text[0].isdecimal()
            )
        ):
            return None
        missing = [word for word in missing if not word.isdecimal()]
        # A longer official name may add words of its own kind: "Hilton" for "Hilton Hotel".
        missing = [word for word in missing if not terms_of(word) <= self.topic]
        if len(missing) * 2 >= len(found) and missing:
            return None
        return min(found)[0], max(found)[1]

    def rivals(self, line: Line) -> list[Span]:
        if not self.text[:1].isupper() or any(map(str.isdigit, self.text)):
            return super().rivals(line)
        reading = line.reading.gist
        taken = {token for value in (self.text, *self.fellows) for token in tokens_of(str(value))}
        return [
            match.span()
            for match in PROPER.finditer(reading.text)
            if taken.isdisjoint(tokens_of(match[0]))
            and not any(day.start <= match.start() < day.end for day in reading.dates)
            and not any(fold(match[0]) in names_for(str(value)) for value in self.fellows)
        ]

    def unstated(self) -> Verdict:
        said = self.scene.said
        if is_context(self.argument) and not self._names_another():
            return Verdict.INFERRED
        # A name written in another script cannot be compared with its translation.
        is_words = self.kind is None and self.text.isascii() and not any(map(str.isdigit, self.text))
        if is_words and said and _NOT_LATIN.search(said[0].reading.gist.text) and not self._aliases:
            return Verdict.INFERRED
        return super().unstated()

    def _names_another(self) -> bool:
        """Whether the user named a country or a currency, and so one other than the value."""
        if "countri" in self.name_terms:
            names = (m[0] for line in self.scene.said for m in PROPER.finditer(line.reading.gist.text))
            return any(is_country(name) for name in names)
        units = (m.unit or "" for line in self.scene.said for m in line.reading.numbers)
        return "currenc" in self.name_terms and any(unit.isupper() and unit != "USD" for unit in units)


def is_country(name: str) -> bool:
    from agentgate.sensors.tools.mentions.names import country_names

    return name.lower() in country_names()


def _shortened_to(ticker: str, reading: Reading) -> Iterator[Span]:
    """Capitalised words that have the ticker's letters in order, as "Tesla" has those of TSLA."""
    letters = [letter for letter, _ in groupby(ticker.lower())]
    for word in _WORD.finditer(reading.text) if len(letters) > 2 else ():
        rest = iter(word[0].lower())
        if word[0][0] == ticker[0] and all(letter in rest for letter in letters):
            yield word.span()


def _is_code_at(reading: Reading, start: int, end: int) -> bool:
    """Whether a short word is meant as a code: "IN" is India, and "in" is not."""
    return reading.text[start:end].isupper() or (
        reading.language == "en"
        and reading.folded[start:end] not in STOP_WORDS
        and reading.folded[start:end]
        not in ("us", "am", "pm", "ok", "hi", "go", "see", "get", "one", "two", "day", "new", "car", "bus")
    )


def _find_word(word: str, reading: Reading) -> Span | None:
    folded = reading.folded
    short = _SHORT_FORMS.get(word)
    longer = [full for full, brief in _SHORT_FORMS.items() if brief == word]
    for form in (word, *filter(None, [short]), *longer):
        if form in folded and (span := next(find_tokens(form, folded), None)):
            return span
    if len(word) < 4 or not word.isalpha():
        return None
    for near, _, _ in process.extract(
        word, _WORD.findall(folded), scorer=fuzz.ratio, score_cutoff=70, limit=3
    ):
        slips = 0 if len(word) < 5 else 1 if len(word) < 9 else 2
        if (near[0] == word[0] and OSA.distance(word, near) <= slips) or terms_of(near) == terms_of(word):
            start = folded.find(near)
            return start, start + len(near)
    return None
