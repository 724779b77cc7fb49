"""Cutting a message into clauses of stems, each marked if a negation covers it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from agentgate.conversation.terms import STOP_WORDS, terms_in
from agentgate.conversation.text import Words
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.spelling import plain_words

MAX_CHARACTERS = 2000
"""Of a longer message, the start and the end are read."""
NEGATION_REACH = 7

_SENTENCE_END = re.compile(r"(?i)(?<=[.!?])(?<!\b[dm]r\.)(?<!\b(?:ms|st)\.)(?<!\bmrs\.)\s+|(?<=[。！？])|\n+")
_PAUSE = re.compile(r":(?!\d)|[;()，、；—–…]|,(?!\d{3})|(?<!\d(?:st|nd|rd|th))\s-+\s|\.{2,}")
_ARTICLES = frozenset({"a", "an", "the"})
_EMPTY = (STOP_WORDS - cues.GRAMMAR_ELSEWHERE) | cues.LIGHT | cues.NEGATORS
_PLACING = frozenset({"on", "in", "with", "from", "of", "for"})
_BELONGING = frozenset({"of", "for", "to"})
_ONE = ("the", "this", "that", "new", "another", "which", "no", "first", "second", "third", "last")


class Word(NamedTuple):
    text: str
    stem: str
    negated: bool

    @property
    def has_content(self) -> bool:
        return self.text not in _EMPTY


@dataclass(frozen=True, slots=True)
class Clause:
    words: tuple[Word, ...]
    corrects: bool
    """Whether it takes back what came before, as after "actually"."""
    unsure: bool
    """Whether it says that something is not known, or only supposes it."""
    wonders: bool
    """Whether it asks if something is so."""

    @property
    def plain(self) -> Words:
        return tuple(word.text for word in self.words)


def sentences_of(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]}\n{text[-MAX_CHARACTERS // 2 :]}"
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]


def clauses_of(sentence: str) -> list[Clause]:
    clauses: list[Clause] = []
    corrects = False
    for part in _PAUSE.split(sentence):
        for words in _split(plain_words(part)):
            corrects = corrects or cues.CORRECTIONS.occurs_in(words) or words[-1] == "instead"
            asks = sentence.endswith("?") or not clauses
            wonders = asks and cues.WONDERING.opens(cues.LEAD_INS.stripped_from(words))
            unsure = is_unsure(words) or cues.SUPPOSITIONS.opens(words)
            clauses.append(Clause(marked(words), corrects, unsure, wonders))
    return clauses


def is_unsure(words: Words) -> bool:
    """Whether the words say that the speaker does not know, or will not say."""
    knowing = (at for at, word in enumerate(words) if word in cues.KNOWING)
    if cues.NO_WAY.opens(words) and cues.KNOWING.intersection(words):
        return True
    ends = (at + length for at in range(len(words)) if (length := cues.DEFERRING.length_at(words, at)))
    if any(cues.AFTER_DEFERRING.issuperset(words[end : end + 1]) for end in ends):
        return True
    return cues.DONT_KNOW.occurs_in(words) or any(
        cues.NEGATORS.intersection(words[max(0, at - 3) : at]) and not cues.OTHERS.intersection(words[:at])
        for at in knowing
    )


def marked(words: Words) -> tuple[Word, ...]:
    result, reach = [], 0
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
        negates = word in cues.NEGATORS or (before, word) in cues.CONTRASTS
        if word == "no" and not at and after in cues.AFTER_A_PLAIN_NO:
            negates = False
        if reach > 0 and _ends_a_negation(words, at):
            reach = 0
        # "The cheap one" counts nothing, but "a one bedroom flat" does.
        described = (not after or after in STOP_WORDS) and _ARTICLES.intersection(words[max(0, at - 3) : at])
        counted = (
            None
            if word == "one" and (before in _ONE or (described and before not in STOP_WORDS))
            else cues.NUMBERS.get(word)
        )
        result.append(Word(word, counted or stem_of(word), reach > 0 or negates))
        reach = NEGATION_REACH if negates else reach - 1
    return tuple(result)


def _ends_a_negation(words: Words, at: int) -> bool:
    """As in "not broken just old". Nor do "won't start on my van" and "not the key to my van" deny a van."""
    if words[at] in cues.ONLY:
        return words[at - 1] not in cues.NEGATORS
    lead = words[max(0, at - NEGATION_REACH) : at]
    if words[at] not in cues.OWNING:
        return False
    if lead[-1] in _BELONGING and not _ARTICLES.isdisjoint(lead[-3:-2]):
        return True
    return lead[-1] in _PLACING and not cues.FAILING.isdisjoint(lead)


def stem_of(word: str) -> str:
    stem = cues.SAME_WORD.get(word) or next(terms_in(word), word)
    # The stemmer leaves "injury" a letter longer than "injured". "Party" must not become "part".
    return stem.removesuffix("i") if len(stem) > 5 and not word.endswith("i") else stem


def _split(words: Words) -> list[Words]:
    starts = [0]
    for at in range(1, len(words)):
        # In "not sure if it broke", the doubt covers what follows.
        supposes = cues.SUPPOSITIONS.length_at(words, at) and not is_unsure(words[starts[-1] : at])
        joins = words[at] in cues.JOINERS and words[at - 1] not in cues.NEGATORS and at + 1 < len(words)
        if supposes or joins or (words[at] in cues.SUBJECTS and words[at - 1] not in cues.REPORTING):
            starts.append(at)
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=True) if words]
