"""How alike texts are in their words and spelling: cosines over TF-IDF n-grams, in any script."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log, sqrt
from typing import TypeAlias

import numpy as np
import Stemmer  # type: ignore[import-not-found]
from numpy.typing import NDArray

from agentgate.conversation.terms import STOP_WORDS
from agentgate.conversation.text import words_of

MAX_CHARACTERS = 1000
"""What follows in a longer text is not read."""

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.intp]
Vector: TypeAlias = tuple[Indices, Floats]
"""The n-grams that a text shares with the index, and their weights."""

_SHARES = (0.3, 0.2, 0.5)
"""What stems, pairs of stems and runs of letters each count for in a cosine."""
_STOP_WORD_WORTHS = ((100, 400), (0.4, 1.0))
"""By the number of texts. Many show for themselves which words are common; a few cannot."""


class NgramIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self._stop_word_worth = float(np.interp(len(texts), *_STOP_WORD_WORTHS))
        grams = [_ngrams(text, self._stop_word_worth) for text in texts]
        counts = Counter(gram for kinds in grams for kind in kinds for gram in kind)
        self._unseen = log(len(texts) + 1) + 1
        self._known = {
            gram: (column, self._unseen - log(count + 1))
            for column, (gram, count) in enumerate(counts.items())
        }
        self.vectors = [self._weigh(kinds) for kinds in grams]
        rows, columns, weights = _stacked(self.vectors)
        order, ends = np.argsort(columns, kind="stable"), np.cumsum(list(counts.values()))
        self._rows, self._weights = np.split(rows[order], ends), np.split(weights[order], ends)

    def vector(self, text: str) -> Vector:
        return self._weigh(_ngrams(text, self._stop_word_worth))

    def cosines(self, vector: Vector) -> Floats:
        """With every text of the index."""
        cosines = np.zeros(len(self.vectors), np.float32)
        for column, weight in zip(*vector, strict=True):
            np.add.at(cosines, self._rows[column], weight * self._weights[column])
        return cosines

    def cosines_among(self, chosen: Indices) -> Floats:
        rows, columns, weights = _stacked([self.vectors[row] for row in chosen.tolist()])
        # Most n-grams occur in one chosen text only, and add to no cosine but its own.
        shared = np.bincount(columns) > 1
        kept, places = shared[columns], np.cumsum(shared) - 1
        dense = np.zeros((len(chosen), int(shared.sum())), np.float32)
        dense[rows[kept], places[columns[kept]]] = weights[kept]
        cosines = dense @ dense.T
        np.fill_diagonal(cosines, 1)
        return cosines

    def _weigh(self, kinds: Sequence[Mapping[str, float]]) -> Vector:
        columns: list[int] = []
        weights: list[float] = []
        for share, grams in zip(_SHARES, kinds, strict=True):
            # Unseen n-grams count towards the length, so that a text full of them is like nothing.
            found = [(*self._known.get(gram, (-1, self._unseen)), worth) for gram, worth in grams.items()]
            square = sum((idf * worth) ** 2 for _, idf, worth in found)
            for column, idf, worth in found:
                if column >= 0:
                    columns.append(column)
                    weights.append(idf * worth * sqrt(share / square))
        return np.array(columns, np.intp), np.array(weights, np.float32)


def _stacked(vectors: Sequence[Vector]) -> tuple[Indices, Indices, Floats]:
    columns, weights = zip(*vectors, strict=True)
    rows = np.repeat(np.arange(len(vectors)), list(map(len, columns)))
    return rows, np.concatenate(columns), np.concatenate(weights)


def _ngrams(text: str, stop_word_worth: float) -> list[dict[str, float]]:
    """Stems, pairs and runs of letters, each with its worth, and spelt so that no two kinds collide."""
    words = words_of(text[:MAX_CHARACTERS])
    worths = [stop_word_worth if word in STOP_WORDS else 1.0 for word in words]
    # A stemmer cannot be shared between threads, and costs little to make.
    stems = list(zip(Stemmer.Stemmer("english", 0).stemWords(words), worths, strict=True))
    return [
        {f"={stem}": worth for stem, worth in stems},
        {f"{first} {second}": (one + other) / 2 for (first, one), (second, other) in pairwise(stems)},
        {run: worth for word, worth in zip(words, worths, strict=True) for run in _runs(f"<{word}>")},
    ]


def _runs(word: str) -> Iterable[str]:
    return (word[start : start + 4] for start in range(max(len(word) - 3, 1)))
