"""Which language the user writes in, so that agentgate's own words can match it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice

from agentgate.conversation.messages import Message

_MESSAGES_READ = 6
_CHARACTERS_READ = 600
_WORDS_FOR_A_GUESS = 3

# The punctuation of unspaced scripts ends a token, or a whole sentence would go out with its id.
_TOKEN = re.compile(r"[^\s\u2e80-\u9fff\uff00-\uff65]+|[\u3040-\u9fff]+")
_ASCII_WORD = re.compile("[A-Za-z]+")
_NOT_A_WORD = re.compile(r"[\d_@/\\={}<>]|\w\.\w")
_GUESSABLE = frozenset(
    {"en", "es", "fr", "de", "it", "pt", "nl", "pl", "tr", "id", "vi", "sv", "ru", "uk", "ar", "fa"}
    | {"he", "hi", "th", "zh", "ja", "ko"}
)
"""On a few words, a vote for a less used language is more often noise than news."""
_LANGUAGE_OF_SCRIPT = {"CYRILLIC": "ru", "ARABIC": "ar", "DEVANAGARI": "hi", "HEBREW": "he", "CJK": "zh"}
_RETIRED_CODES = {"iw": "he", "jw": "jv"}


def language_of(messages: Sequence[Message]) -> str:
    """The ISO 639-1 code of the user's language, or "en" when unsure.

    The newest message that shows its language settles it, so "ok" or a bare id changes nothing. Only
    the start of the user's last few messages is read.
    """
    spoken = (message.text for message in reversed(messages) if message.role == "user")
    recent = []
    for text in islice(spoken, _MESSAGES_READ):
        recent.append(_prose(text[:_CHARACTERS_READ]))
        if language := _detect(recent[-1], best_effort=False):
            return language
    return _guess(" ".join(filter(None, recent))) or "en"


def _prose(text: str) -> str:
    """The words alone, without ids, numbers, addresses, paths or punctuation."""
    words = " ".join(token for token in _TOKEN.findall(text) if not _NOT_A_WORD.search(token))
    if words.isascii():
        return " ".join(_ASCII_WORD.findall(words))
    letters = (c if unicodedata.category(c)[0] in "LM" else " " for c in words)
    return " ".join("".join(letters).split())


def _guess(prose: str) -> str | None:
    if not prose:
        return None
    script = unicodedata.name(prose[0], "").partition(" ")[0]
    if script == "LATIN" and len(prose.split()) < _WORDS_FOR_A_GUESS:
        return None
    language = _detect(prose, best_effort=True)
    return language if language in _GUESSABLE else _LANGUAGE_OF_SCRIPT.get(script)


def _detect(prose: str, *, best_effort: bool) -> str | None:
    import pycld2  # type: ignore[import-untyped]

    reliable, _, ranking = pycld2.detect(prose, isPlainText=True, bestEffort=best_effort)
    code: str = ranking[0][1].partition("-")[0]
    known = (reliable or best_effort) and len(code) == 2 and code not in ("un", "xx")
    return _RETIRED_CODES.get(code, code) if known else None
