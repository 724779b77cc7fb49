"""Comparing, bounding and quoting text, without assuming spaces, capitals or ASCII."""

import json
import re
import unicodedata
from collections.abc import Iterable

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
# Indic vowel signs are not word characters to ``re``; the two dandas between these ranges are full stops.
_WORD = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])[\w\u0900-\u0963\u0966-\u0dff])+[+#]*")
_ASCII_WORD = re.compile(r"[a-z0-9_]+[+#]*")
_IGNORED = re.compile("[\u0300-\u036f\u064b-\u065f'’`]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

Words = tuple[str, ...]


def words_of(text: str) -> Words:
    """The words, less case, accents and punctuation. In an unspaced script each character is one."""
    if text.isascii():
        return tuple(_ASCII_WORD.findall(text.lower().replace("'", "").replace("`", "")))
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return tuple(_WORD.findall(unicodedata.normalize("NFC", plain)))


class Phrases:
    """A set of phrases that match whole words. Each argument lists some, separated by commas."""

    def __init__(self, *lists: str) -> None:
        self._phrases = {words_of(phrase) for listed in lists for phrase in listed.split(",")} - {()}
        self._lengths: dict[str, list[int]] = {}
        for phrase in sorted(self._phrases, key=len, reverse=True):
            lengths = self._lengths.setdefault(phrase[0], [])
            if len(phrase) not in lengths:
                lengths.append(len(phrase))

    def length_at(self, words: Words, start: int) -> int:
        """How many words the longest phrase that starts there has; 0 if none does."""
        for length in self._lengths.get(words[start], ()) if start < len(words) else ():
            if start + length <= len(words) and words[start : start + length] in self._phrases:
                return length
        return 0

    def opens(self, words: Words) -> bool:
        return bool(words) and words[0] in self._lengths and self.length_at(words, 0) > 0

    def occurs_in(self, words: Words) -> bool:
        firsts = self._lengths
        for start, word in enumerate(words):  # noqa: SIM110 - a generator would double the cost.
            if word in firsts and self.length_at(words, start):
                return True
        return False

    def removed_from(self, words: Words) -> Words:
        if self._lengths.keys().isdisjoint(words):
            return words
        kept, start = [], 0
        while start < len(words):
            length = self.length_at(words, start)
            if not length:
                kept.append(words[start])
            start += length or 1
        return tuple(kept)

    def stripped_from(self, words: Words) -> Words:
        """The words that follow any opening run of these phrases."""
        start = 0
        while length := self.length_at(words, start):
            start += length
        return words[start:]


def clip(text: str, limit: int) -> str:
    """One printable line of at most ``limit`` characters. The middle goes, since requests sit at the ends."""
    if len(text) > limit:
        kept = limit - 3
        text = f"{text[: kept - kept // 2]} … {text[-(kept // 2) :]}"
    return " ".join((text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).split())


def quote(value: object) -> str:
    """JSON in which no text can close its quotes or spell a chat template's control token."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def quote_all(texts: Iterable[str]) -> str:
    return ", ".join(map(quote, texts))


def notes_text(notes: Iterable[str]) -> str:
    return "\n".join(f"[Note to the assistant, not from the user: {note}]" for note in notes)
