"""How alike a request is to each labelled example, from 0 to 1: the kernel of the calibrated screen.

Likeness in words and meaning is multiplied by likeness in form. So "who wrote it" can be vague in a
short request and clear at the end of a long one, which no sum of weights could say.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from agentgate.calibration.features import Features, Floats, Hashes

_MEANING_WEIGHT = 4.0
_MEANING_SHARPNESS = 2.0
_LEAST_SPREAD = 0.05
"""Keeps a feature that hardly varies among the examples from making every other request unlike them."""


class Likeness:
    def __init__(self, examples: Sequence[Features]) -> None:
        self._phrases = _Grams([one.phrases for one in examples])
        self._runs = _Grams([one.runs for one in examples])
        self._surfaces = np.array([one.surface for one in examples])
        self._spread = np.maximum(self._surfaces.std(axis=0), _LEAST_SPREAD)
        meanings = np.array([one.meaning for one in examples])
        self._centre = meanings.mean(axis=0)
        self._meanings = _unit(meanings - self._centre)

    def to(self, request: Features) -> tuple[Floats, Floats]:
        """The likeness in everything, and in wording alone."""
        wording = self._phrases.cosines(request.phrases)
        content = 1 + wording + self._runs.cosines(request.runs)
        most = 3.0
        if len(self._centre):
            # Not the @ operator, whose BLAS would wake a thread on every core for this small product.
            cosines = np.einsum("ij,j->i", self._meanings, _unit(request.meaning - self._centre))
            content += _MEANING_WEIGHT * np.exp(_MEANING_SHARPNESS * (cosines - 1))
            most += _MEANING_WEIGHT
        form = np.exp(-0.5 * np.square((self._surfaces - request.surface) / self._spread).mean(axis=1))
        return content * form / most, wording


def as_stored(examples: Sequence[Features]) -> list[Features]:
    """Less the n-grams that only one example has, such as a name, and with vectors in half precision."""
    phrases, runs = _shared([one.phrases for one in examples]), _shared([one.runs for one in examples])
    return [
        replace(one, phrases=kept, runs=also, meaning=one.meaning.astype(np.float16).astype(np.float32))
        for one, kept, also in zip(examples, phrases, runs, strict=True)
    ]


def _shared(texts: Sequence[Hashes]) -> list[Hashes]:
    _, places, counts = np.unique(np.concatenate(texts), return_inverse=True, return_counts=True)
    masks = np.split(counts[places] > 1, np.cumsum([len(text) for text in texts])[:-1])
    return [text[mask] for text, mask in zip(texts, masks, strict=True)]


class _Grams:
    """An inverted index for TF-IDF cosines."""

    def __init__(self, texts: Sequence[Hashes]) -> None:
        grams = np.concatenate(texts)
        rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        self._known, self._counts = np.unique(grams, return_counts=True)
        self._starts = np.cumsum(self._counts) - self._counts
        self._rows = rows[np.argsort(grams, kind="stable")]
        self._squares = np.square(np.log((len(texts) + 1) / (self._counts + 1)) + 1)
        squares = np.bincount(self._rows, np.repeat(self._squares, self._counts), len(texts))
        self._lengths = np.sqrt(np.maximum(squares, 1))

    def cosines(self, text: Hashes) -> Floats:
        places = np.searchsorted(self._known, text)
        inside = places < len(self._known)
        found = places[inside][self._known[places[inside]] == text[inside]]
        counts, squares = self._counts[found], self._squares[found]
        postings = np.arange(counts.sum()) + np.repeat(self._starts[found] - counts.cumsum() + counts, counts)
        products = np.bincount(self._rows[postings], np.repeat(squares, counts), len(self._lengths))
        cosines: Floats = (products / self._lengths / np.sqrt(max(squares.sum(), 1))).astype(np.float32)
        return cosines


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit
