"""A text as a string of one-letter symbols, so that one small grammar reads dates in every language.

n number, o ordinal, y year, D date in digits, C clock time, M month, W weekday, R day relative to today,
U unit of time, X this/next/last, E weekend, B start/middle/end, I in, L later, G ago, F from, t to,
p past, & and, a article, @ at, k o'clock, h half, H half to the hour, q quarter, P part of the day,
N noon or midnight, f filler, s full stop, _ anything else.
"""

import re
import runpy
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.numerals import HAN, han_value, readings, spelled_in
from agentgate.sensors.tools.mentions.units import locale_for, unit_words

_Meaning = tuple[tuple[str, Any], ...]
_UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
_ROLES: dict[str, tuple[str, Any]] = {
    "filler": ("f", None), "this": ("X", 0), "next": ("X", 1), "last": ("X", -1), "today": ("R", 0),
    "tomorrow": ("R", 1), "overmorrow": ("R", 2), "ereyesterday": ("R", -2), "weekend": ("E", None),
    "start": ("B", 1), "middle": ("B", 15), "end": ("B", 31), "in": ("I", None), "later": ("L", None),
    "ago": ("G", None), "from": ("F", None), "to": ("t", None), "past": ("p", None), "and": ("&", None),
    "article": ("a", 1), "couple": ("a", 2), "at": ("@", None), "oclock": ("k", None), "half": ("h", 30),
    "half_to": ("H", 30), "quarter": ("q", 15), "am": ("P", "am"), "pm": ("P", "pm"), "late": ("P", "late"),
    "noon": ("N", 12), "midnight": ("N", 0),
    **{unit: ("U", unit) for unit in (*_UNITS, "night", "fortnight", "workday")},
}  # fmt: skip
_UNSPACED = "\u0e00-\u0e7f\u2e80-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    r"(?=\d)(?:(?P<D>(?:\d{4}(?P<a>[-/]|\. ?)\d\d?(?P=a)\d\d?|\d\d?(?P<b>[-/.])\d\d?(?P=b)(?:\d{4}|\d\d)"
    r"|\d\d?/\d\d?)(?![-/.]?\d)|\d\d?\.\d\d?\.(?!\d))T?"
    r"|(?P<C>\d\d?[:：h]\d\d(?::\d\d(?:\.\d+)?(?:[-+]\d\d:?\d\d)?)?)(?!\d)"
    r"|(?P<o>\d\d?)(?:(?i:st|nd|rd|th|er)\b|º)|(?P<n>\d++(?:[-/]\d++){2,}|\d+(?:[.,]\d+)*))"
    rf"|[A-Za-z]++-?\d{{3}}[\w-]*|[^\W\d{_UNSPACED}](?:[^\W{_UNSPACED}]|[\u0900-\u0963])*|\S"
)
_RELATIVE = re.compile(r"(in )?(\d) (day|week|month|year)(?: ago)?")
_ALSO_WORDS = frozenset({"sat", "sun", "wed", "mon", "mar", "may", "march"})


@dataclass(frozen=True, slots=True)
class Symbols:
    """``codes[i]`` stands for the text at ``spans[i]`` and means ``values[i]``."""

    codes: str
    values: list[Any]
    spans: list[tuple[int, int]]

    def span(self, match: re.Match[str], group: int | str = 0) -> tuple[int, int]:
        """Where a match over ``codes`` lies in the text."""
        return self.spans[match.start(group)][0], self.spans[match.end(group) - 1][1]

    def all(self, match: re.Match[str], codes: str) -> list[Any]:
        """The values of the matched symbols that have one of these codes."""
        return [self.values[i] for i in range(*match.span()) if self.codes[i] in codes]

    def first(self, match: re.Match[str], codes: str, default: Any = None) -> Any:
        return next(iter(self.all(match, codes)), default)


@brief_cache(16)
def symbols_of(text: str, language: str) -> Symbols:
    """One pass over the text, taking the longest known phrase at each word. Its readers share the result."""
    phrases, longest = _lexicon(language)
    spelled = {numeral.start: numeral for numeral in spelled_in(text, language)}
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens]
    codes: list[str] = []
    values: list[Any] = []
    spans, done = [], 0
    for index, token in enumerate(tokens):
        start, end = token.span()
        if start < done:
            continue
        if not (token.lastgroup or start in spelled or words[index] in longest or words[index] >= "〇"):
            codes.append("_")
            values.append(None)
            spans.append((start, end))
            continue
        meaning: _Meaning = (("_", None),)
        if token.lastgroup:
            meaning = (_digits(token, language),)
        elif numeral := spelled.get(start):
            meaning, end = (("o" if numeral.ordinal else "n", numeral.value),), numeral.end
            rest = spelled.get(end + 1)
            # After a month, "nineteen fifty eight" is a year.
            if (
                "M" in codes[-3:]
                and numeral.value in (19, 20)
                and rest
                and 10 <= rest.value <= 99
                and not rest.ordinal
            ):
                meaning, end = (("y", numeral.value * 100 + rest.value),), rest.end
        elif words[index] >= "〇" and (han := HAN.match(text, start)):
            meaning, end = (_number(Decimal(han_value(han[0]))),), han.end()
        for length in range(min(longest.get(words[index], 0), len(words) - index), 0, -1):
            known = phrases.get(tuple(words[index : index + length]))
            last = tokens[index + length - 1].end()
            # After a day's number, "sept" and "dez" are months and not 7 and 10.
            month = known and known[0][0] == "M" and codes[-2:] in (["n", "f"], [*codes[-2:-1], "n"])
            # "Sexta" is Friday, and "a sexta" the sixth.
            weekday = known and known[0][0] == "W" and words[index - 1 : index] != ["a"]
            if known and (last > end or month or weekday or meaning[0][0] == "_"):
                meaning, end = known, last
                break
        # "I sat down" names no day.
        if meaning[0][0] == "W" and token[0] in _ALSO_WORDS and codes[-1:] not in (["X"], ["f"]):
            meaning = (("_", None),)
        # "For three on May 6" names no third of May.
        if words[index] == "on" and end == token.end() and codes[-1:] == ["n"]:
            meaning = (("_", None),)
        for code, value in meaning:
            codes.append(code)
            values.append(value)
            spans.append((start, end))
        done = end
    return Symbols("".join(codes), values, spans)


def _digits(token: re.Match[str], language: str) -> tuple[str, Any]:
    kind = token.lastgroup or "n"
    if kind in "DC":
        return kind, token[kind]
    values = readings(token[kind], language) if "-" not in token[0] and "/" not in token[0] else ()
    if not values:
        return "_", None
    return ("o", values[0]) if kind == "o" else _number(values[0])


def _number(value: Decimal) -> tuple[str, Decimal]:
    return "y" if 1900 <= value <= 2200 and value % 1 == 0 else "n", value


@lru_cache(maxsize=32)
def _lexicon(language: str) -> tuple[dict[tuple[str, ...], _Meaning], dict[str, int]]:
    """Phrases by their words, and the length of the longest phrase that each word begins."""
    grammar = tomllib.loads(files(__package__).joinpath("calendar_words.toml").read_text("utf-8"))
    entries: dict[str, _Meaning] = {".": (("s", None),)}
    for spoken in dict.fromkeys(("en", language)):
        entries.update(_locale_phrases(spoken))
        for role, words in grammar.get(spoken, {}).items():
            entries.update(dict.fromkeys(words.split("|"), (_ROLES[role],)))
    entries.update(dict.fromkeys(("tonight", "今晚", "今夜", "今晩", "stasera"), (("R", 0), ("P", "late"))))
    entries.update(dict.fromkeys(("last night", "anoche", "昨晚", "昨夜"), (("R", -1), ("P", "late"))))
    for part, role in (("morning", "am"), ("afternoon", "pm"), ("arvo", "pm"), ("evening", "pm")):
        entries[f"this {part}"] = (("R", 0), _ROLES[role])
    entries["yesterdays"] = (("R", -1),)
    phrases = {tuple(t[0] for t in _TOKEN.finditer(p.lower())): meaning for p, meaning in entries.items()}
    return phrases, {words[0]: len(words) for words in sorted(phrases, key=len) if words}


def _locale_phrases(language: str) -> Iterator[tuple[str, _Meaning]]:
    locale, data = locale_for(language), _dateparser_data(language)
    yield from (
        (word, (("U", unit),))
        for word, unit in unit_words(language).items()
        if unit in _UNITS and (len(word) > 1 or word >= "\u2e80")
    )
    for unit in _UNITS[1:]:
        yield from (
            (word, (("U", unit),)) for word in data.get(unit, ()) if len(word) > 2 or word >= "\u2e80"
        )
    english = locale_for("en")
    for code, names, keys in (("W", locale.days, english.days), ("M", locale.months, english.months)):
        for number, key in keys["format"]["wide"].items():
            wide = [names[context]["wide"][number] for context in ("format", "stand-alone")]
            others = [names["format"]["abbreviated"][number].rstrip("."), *data.get(key.lower(), ())]
            # Short forms of weekdays are often common words: "die", "mit", "ter".
            shortest = 2 if wide[0] >= "\u2e80" else 5 if code == "W" and language != "en" else 3
            for name in (*wide, *(other for other in others if len(other) >= shortest)):
                if not name[0].isdecimal() and not (code == "M" and HAN.match(name)):
                    yield name, ((code, number),)
    for key, phrases in data.get("relative-type", {}).items():
        if relative := _RELATIVE.fullmatch(key):
            offset, unit = int(relative[2]) * (1 if relative[1] else -1), relative[3]
            meaning = (("R", offset),) if unit == "day" else (("X", offset), ("U", unit))
            # Chinese shares the word for "week" between "next week" and the weekday: 下周五.
            yield from ((phrase, meaning) for phrase in phrases if (language, unit) != ("zh", "week"))
    for role in ("in", "ago"):
        yield from ((word, (_ROLES[role],)) for word in data.get(role, ()))


def _dateparser_data(language: str) -> dict[str, Any]:
    """One language's data file, read alone, since importing the package compiles every time zone."""
    package = find_spec("dateparser")
    assert package and package.origin
    path = Path(package.origin).parent / "data" / "date_translation_data" / f"{language}.py"
    return runpy.run_path(str(path))["info"] if language.isalpha() and path.exists() else {}
