"""How alike texts are in their words and spelling: cosines over TF-IDF n-grams, in any script."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt
from typing import TypeAlias

import numpy as np
import regex
import Stemmer
from numpy.typing import NDArray

from agentgate.workflows.model import folded

MAX_CHARACTERS = 1000
"""What follows in a longer text is not read."""

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.intp]
Vector: TypeAlias = tuple[Indices, Floats]
"""The n-grams that a text shares with the index, and their weights."""

_SHARES = (0.3, 0.2, 0.5)
"""What stems, pairs of stems and runs of letters each count for in a cosine."""
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(rf"{_UNSPACED}|[\w--{_UNSPACED}]+", regex.V1)
_APOSTROPHE = regex.compile("['\u2019`]")


class NgramIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        grams = [_ngrams(text) for text in texts]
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
        return self._weigh(_ngrams(text))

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

    def _weigh(self, kinds: Sequence[Sequence[str]]) -> Vector:
        columns: list[int] = []
        weights: list[float] = []
        for share, grams in zip(_SHARES, kinds, strict=True):
            known = [self._known[gram] for gram in grams if gram in self._known]
            # Unseen n-grams count towards the length, so that a text full of them is like nothing.
            square = sum(idf * idf for _, idf in known) + (len(grams) - len(known)) * self._unseen**2
            scale = sqrt(share / square) if square else 0
            columns += [column for column, _ in known]
            weights += [idf * scale for _, idf in known]
        return np.array(columns, np.intp), np.array(weights, np.float32)


def _stacked(vectors: Sequence[Vector]) -> tuple[Indices, Indices, Floats]:
    columns, weights = zip(*vectors, strict=True)
    rows = np.repeat(np.arange(len(vectors)), list(map(len, columns)))
    return rows, np.concatenate(columns), np.concatenate(weights)


def _ngrams(text: str) -> list[list[str]]:
    """Stems, pairs and runs of letters, each once, and spelt so that no two kinds collide."""
    words = _WORD.findall(_APOSTROPHE.sub("", folded(text[:MAX_CHARACTERS])))
    # A stemmer cannot be shared between threads, and costs little to make.
    stems = Stemmer.Stemmer("english", 0).stemWords(words)
    padded = [f"<{word}>" for word in words]
    kinds = (
        [f"={stem}" for stem in stems],
        [f"{first} {second}" for first, second in pairwise(stems)],
        [word[start : start + 4] for word in padded for start in range(max(len(word) - 3, 1))],
    )
    return [list(dict.fromkeys(kind)) for kind in kinds]
