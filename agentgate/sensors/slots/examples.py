"""The odds of each option for a message, from a workflow's example messages alone.

Nothing is trained. A message is read by kernel ridge regression over its nearest examples, so start-up grows
in step with the examples. The odds are calibrated by reading examples, each with itself left out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from agentgate.sensors.slots.everyday import EVERYDAY_MESSAGES
from agentgate.sensors.slots.ngrams import Floats, NgramIndex, Vector
from agentgate.sensors.slots.softmax import Reals, fit_weights, softmax
from agentgate.workflows.model import Outcome, Workflow, folded

_NEIGHBOURS = 96
_RIDGE = 0.05
_SHARPNESS = 1.0
_MEANING_SHARE = 0.7
"""What the encoder's cosine counts for, beside the n-grams'."""
_CALIBRATION_ROWS = 600
_PRIOR_WEIGHTS = np.array([6.0, 4.0, 4.0])
_PRIOR_SPREAD = 3.0
_ON_TOPIC = 0.1


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Floats:
        """One row of length 1 for each text."""


@dataclass(frozen=True, slots=True)
class OptionOdds:
    odds: Mapping[Outcome, float]
    """Every option's probability, given that the message is on topic. ``choice_step`` takes it as it is."""
    off_topic: bool


class ExampleClassifier:
    """An option's name and description count as examples too. Safe to share between threads."""

    def __init__(self, workflow: Workflow, encoder: Encoder | None = None) -> None:
        self._options, self._encoder = tuple(workflow.options), encoder
        groups = [
            _distinct([*option.examples, name.replace("_", " "), option.description])
            for name, option in workflow.options.items()
        ]
        groups += [_distinct([*workflow.examples, workflow.description]), list(EVERYDAY_MESSAGES)]
        texts = [text for group in groups for text in group]
        self._sizes = np.array([len(group) for group in groups])
        self._labels = np.repeat(np.arange(len(groups)), self._sizes)
        self._index = NgramIndex(texts)
        self._meanings = encoder.encode(texts) if encoder else None
        written = {text for option in workflow.options.values() for text in option.examples}
        rows = [row for row in range(self._sizes[:-2].sum()) if texts[row] in written]
        self._weights = self._calibrate(rows)

    def classify(self, text: str) -> OptionOdds:
        meaning = self._encoder.encode([text])[0] if self._encoder else None
        scores, topical = self._score(self._index.vector(text), meaning)
        odds = softmax(scores @ self._weights)
        return OptionOdds(dict(zip(self._options, odds.tolist(), strict=True)), topical < _ON_TOPIC)

    def _calibrate(self, rows: Sequence[int]) -> Reals:
        chosen = np.random.default_rng(0).permutation(np.array(rows, np.intp))[:_CALIBRATION_ROWS]
        scores = np.zeros((len(chosen), len(self._options), len(_PRIOR_WEIGHTS)))
        for place, row in enumerate(chosen):
            meaning = None if self._meanings is None else self._meanings[row]
            scores[place] = self._score(self._index.vectors[row], meaning, without=row)[0]
        return fit_weights(scores, self._labels[chosen], _PRIOR_WEIGHTS, _PRIOR_SPREAD)

    def _score(
        self, vector: Vector, meaning: Floats | None, without: int | None = None
    ) -> tuple[Reals, float]:
        cosines = self._index.cosines(vector)
        if self._meanings is not None and meaning is not None:
            cosines += _MEANING_SHARE * (self._meanings @ meaning - cosines)
        rows = np.delete(np.arange(len(cosines)), [] if without is None else [without])
        labels, cosines = self._labels[rows], cosines[rows]
        nearest = np.argpartition(-cosines, min(_NEIGHBOURS, len(rows)) - 1)[:_NEIGHBOURS]
        among = self._index.cosines_among(rows[nearest])
        if self._meanings is not None:
            meanings = self._meanings[rows[nearest]]
            among += _MEANING_SHARE * (meanings @ meanings.T - among)
        shares = np.linalg.solve(_kernel(among) + _RIDGE * np.eye(len(nearest)), _kernel(cosines[nearest]))
        count = len(self._sizes)
        votes, closest = np.bincount(labels[nearest], shares, count), np.zeros(count, np.float32)
        np.maximum.at(closest, labels, cosines)
        typical = np.bincount(labels, cosines, count) / np.maximum(np.bincount(labels, minlength=count), 1)
        return np.stack([votes, closest, typical], axis=1)[:-2], float(votes[:-1].sum())


def _kernel(cosines: Floats) -> Floats:
    return np.expm1(_SHARPNESS * cosines) / np.float32(np.expm1(_SHARPNESS))


def _distinct(texts: Sequence[str]) -> list[str]:
    """A repeat would vouch for itself when it is left out, and make the odds too sure."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(folded(text), text)
    return [text for key, text in first.items() if key]
