"""agentgate's own words in each language, and the words by which users agree or object."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

_LONGEST_YES = 80
_UNSPACED = ("zh", "ja", "ko")
"""Languages in which a negation is joined to its neighbours."""


@dataclass(frozen=True, slots=True)
class Phrases:
    language: str
    leads: Sequence[str]
    """Ways to say that ``{things}`` are needed: for the first time of asking, the second, and so on."""
    approvals: Sequence[str]
    """Ways to ask for a yes to ``{values}`` that have a source, but are above the operator's limit."""
    flag: str
    """Stands among the things for a boolean called ``{name}``."""
    yes_or_no: Sequence[str]
    confirm: str
    choose: str
    tell: str
    handoff: str
    things: Mapping[str, str]
    """A name for each kind of value, and ``request`` for the request as a whole."""
    yes: str
    polite: str
    """What may come with a yes without changing it."""
    no: str
    ordinals: Sequence[str]
    """The words for the first choice, the second, and so on."""
    last: str
    picking: str
    """What may come with an ordinal without changing it."""

    def join(self, items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
        if len(items) == 1:
            return items[0]
        from babel.lists import format_list

        return format_list(items, style, self.language)


@cache
def phrase_table() -> Mapping[str, Phrases]:
    table = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8"))
    return {language: Phrases(language, **entry) for language, entry in table.items()}


def phrases_for(language: str) -> Phrases:
    """English stands in for a language that the table lacks."""
    table = phrase_table()
    return table.get(language, table["en"])


def opens_like_our_question(text: str) -> bool:
    return any(text.startswith(before) and after in text for before, after in _openings())


@cache
def _openings() -> list[list[str]]:
    templates = (text for phrases in phrase_table().values() for text in (*phrases.leads, *phrases.approvals))
    return [re.split(r"\{\w+\}", template) for template in templates]


def is_yes(text: str, language: str) -> bool:
    """Whether a reply agrees and does nothing else. "Yes, but less" and "yes?" do not."""
    if len(text) > _LONGEST_YES or objects(text, language):
        return False
    agreement, filler = _agreement_patterns()
    rest, agreements = agreement.subn(" ", plain_words(text))
    return agreements > 0 and not filler.sub(" ", rest).strip()


def objects(text: str, language: str) -> bool:
    """Whether a reply denies or queries something."""
    if any(mark in text for mark in "?？؟👎❌"):
        return True
    return bool(_negation_pattern(phrases_for(language).language).search(plain_words(text)))


def plain_words(text: str) -> str:
    """In lower case, without punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "").replace("'", "")
    kept = (c if unicodedata.category(c)[0] in "LMN" or c == "👍" else " " for c in folded)
    return " ".join("".join(kept).split())


@cache
def _agreement_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    # One word says too little about its language, so a yes counts in any of them.
    table = phrase_table().values()
    return any_of([(p.language, p.yes) for p in table]), any_of([(p.language, p.polite) for p in table])


@cache
def _negation_pattern(language: str) -> re.Pattern[str]:
    return any_of([(code, phrase_table()[code].no) for code in (language, "en")])


def any_of(lists: Sequence[tuple[str, str]]) -> re.Pattern[str]:
    """Finds, in ``plain_words``, any phrase of these comma-separated lists, each given with its language."""
    patterns = {
        phrase: re.escape(phrase) if language in _UNSPACED else rf"(?<!\S){re.escape(phrase)}(?!\S)"
        for language, phrases in lists
        for phrase in map(plain_words, phrases.split(","))
    }
    return re.compile("|".join(patterns[phrase] for phrase in sorted(patterns, key=len, reverse=True)))
