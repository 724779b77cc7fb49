"""Sentence vectors, each computed once. Every turn brings the whole conversation again."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from agentgate.conversation.brief_cache import brief_cache

MAX_SENTENCES = 6
"""The most that are encoded of one message: its first and its last."""
MAX_SENTENCE_CHARACTERS = 240
_KEPT = 4096

Vectors: TypeAlias = NDArray[np.float32]


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text."""


class Meanings:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = brief_cache(_KEPT)(lambda text: encoder.encode([text])[0])

    def of(self, texts: Sequence[str]) -> Vectors:
        return np.stack([self._vector(text[:MAX_SENTENCE_CHARACTERS]) for text in texts])

    @staticmethod
    def read_of(sentences: Sequence[str]) -> list[str]:
        half = MAX_SENTENCES // 2
        return [*sentences[:half], *sentences[half:][-half:]]
