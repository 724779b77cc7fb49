"""What the calibrated screen reads in a request: never its capitals, accents or punctuation."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log1p
from typing import Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from agentgate.conversation.terms import STOP_WORDS
from agentgate.conversation.text import Words, clip, words_of

Floats: TypeAlias = NDArray[np.float32]
Hashes: TypeAlias = NDArray[np.uint32]

MAX_CHARACTERS = 2000
WORDS_READ = 40
"""Of a longer request only the two ends are read, which bounds the encoder's time."""
SURFACE_WIDTH = 10

_LONGEST_WORD = 24
_FIRST_PERSON = frozenset({"i", "im", "me", "my", "our", "us", "we"})
_POINTERS = frozenset(words_of("he she it they him her them his its their this that these those"))


class Encoder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> Floats: ...


@dataclass(frozen=True, slots=True)
class Features:
    phrases: Hashes
    """Words and pairs of words."""
    runs: Hashes
    """Runs of three to five characters."""
    surface: Floats
    meaning: Floats
    """The encoder's vector; empty without an encoder."""

    @classmethod
    def of(cls, text: str, encoder: Encoder | None) -> Self:
        words = tuple(word[:_LONGEST_WORD] for word in words_of(clip(text, MAX_CHARACTERS)))
        half = WORDS_READ // 2
        read = words if len(words) <= WORDS_READ else words[:half] + words[-half:]
        line = f" {' '.join(read)} "
        return cls(
            _hashed([*read, *map(" ".join, pairwise(("^", *read, "$")))]),
            _hashed(line[end - size : end] for size in (3, 4, 5) for end in range(size, len(line) + 1)),
            _surface(words),
            encoder.encode([line.strip()])[0] if encoder else np.zeros(0, np.float32),
        )


def _hashed(grams: Iterable[str]) -> Hashes:
    return np.unique(np.array([zlib.crc32(gram.encode()) for gram in grams], np.uint32))


def _surface(words: Words) -> Floats:
    count, letters = len(words) or 1, sum(map(len, words))
    common = sum(word in STOP_WORDS for word in words)
    figures = [
        log1p(len(words)),
        log1p(letters),
        log1p(len(words) - common),
        letters / count,
        max(map(len, words), default=0),
        common / count,
        len(set(words)) / count,
        min(2, sum(any(map(str.isdigit, word)) for word in words)),
        min(1, sum(word in _FIRST_PERSON for word in words)),
        min(2, sum(word in _POINTERS for word in words)),
    ]
    return np.array(figures, np.float32)
