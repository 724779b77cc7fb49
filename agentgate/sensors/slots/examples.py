"""The odds of each option for a message, from a workflow's example messages alone.

Nothing is trained. A message is read by kernel ridge regression over its nearest examples, so start-up grows
in step with the examples. Both the odds and the bar for being on topic are calibrated by reading examples,
each with itself left out, which is why the same constants serve three examples an option and a hundred.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from agentgate.sensors.slots.clauses import sentences_of
from agentgate.sensors.slots.everyday import EVERYDAY_MESSAGES
from agentgate.sensors.slots.meanings import Encoder
from agentgate.sensors.slots.ngrams import MAX_CHARACTERS, Floats, Indices, NgramIndex, Vector
from agentgate.sensors.slots.softmax import Reals, fit_weights, softmax
from agentgate.workflows.model import Outcome, Workflow, folded

_NEIGHBOURS = 96
_RIDGE = 0.1
_SHARPNESS = 3.0
_MEANING_SHARE = 0.75
"""What the encoder's cosine counts for, beside the n-grams'."""
_CALIBRATION_ROWS = 600
_PRIOR_WEIGHTS = np.array([8.0, 7.0, 8.0])
"""For an option's votes, its closest example and its average one. They decide when examples are few."""
_PRIOR_SPREAD = 4.0
_TOPIC_SHARES = ((10, 30, 200, 1000), (0.3, 0.4, 0.55, 0.6))
"""By the number of examples: a message is off topic below this share of a typical example's score.
A few examples cover little of their topic, so falling outside them says less."""
_LEAST_TOPIC_BAR = 0.08
_SENTENCES_TRIED = 12


@dataclass(frozen=True, slots=True)
class OptionOdds:
    odds: Mapping[Outcome, float]
    """Every option's probability, given that the message is on topic. ``choice_step`` takes it as it is."""
    off_topic: bool


class _Scores(NamedTuple):
    options: Reals
    """A row for each option, and a column for each weight."""
    topic: float
    """Near 1 among many of the workflow's own texts, near 0 far from any. It joins their votes, which drift
    up in a large workflow, with the closest one's cosine, which stop words can raise."""


class ExampleClassifier:
    """An option's name and description count as examples too. Safe to share between threads."""

    def __init__(self, workflow: Workflow, encoder: Encoder | None = None) -> None:
        self._options, self._encoder = tuple(workflow.options), encoder
        groups = [
            _distinct([*option.examples, name.replace("_", " "), option.description])
            for name, option in workflow.options.items()
        ]
        # Two more labels follow the options': on topic with no option, and off topic.
        groups.append(_distinct([*workflow.examples, workflow.description]))
        own = {folded(text) for group in groups for text in group}
        self._own_rows = sum(map(len, groups))
        groups.append([text for text in EVERYDAY_MESSAGES if folded(text) not in own])
        texts = [text for group in groups for text in group]
        self._labels = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        self._index = NgramIndex(texts)
        self._meanings = None if encoder is None else encoder.encode(texts)
        messages = {text for option in workflow.options.values() for text in option.examples}
        rows = [row for row in np.flatnonzero(self._labels < len(self._options)) if texts[row] in messages]
        self._weights, self._topic_bar = self._calibrate(np.array(rows, np.intp))

    def classify(self, text: str) -> OptionOdds:
        scores = self._read(text)
        if scores.topic < self._topic_bar and (sentence := self._likeliest_sentence(text)):
            # Greetings, background and a signature can drown the one sentence that makes the request.
            scores = self._read(sentence)
        odds = softmax(scores.options @ self._weights).tolist()
        return OptionOdds(dict(zip(self._options, odds, strict=True)), scores.topic < self._topic_bar)

    def _read(self, text: str) -> _Scores:
        meaning = None if self._encoder is None else self._encoder.encode([text])[0]
        return self._score(self._index.vector(text), meaning)

    def _likeliest_sentence(self, text: str) -> str | None:
        def lead(sentence: str) -> float:
            cosines = self._index.cosines(self._index.vector(sentence))
            return float(cosines[: self._own_rows].max(initial=0) - cosines[self._own_rows :].max(initial=0))

        sentences = sentences_of(text[:MAX_CHARACTERS])[:_SENTENCES_TRIED]
        return max(sentences, key=lead) if len(sentences) > 1 else None

    def _calibrate(self, rows: Indices) -> tuple[Reals, float]:
        if not len(rows):
            return _PRIOR_WEIGHTS, _LEAST_TOPIC_BAR
        chosen = np.random.default_rng(0).permutation(rows)[:_CALIBRATION_ROWS]
        left_out = [
            self._score(
                self._index.vectors[row], None if self._meanings is None else self._meanings[row], row
            )
            for row in chosen
        ]
        options = np.array([scores.options for scores in left_out])
        typical = float(np.median([scores.topic for scores in left_out]))
        weights = fit_weights(options, self._labels[chosen], _PRIOR_WEIGHTS, _PRIOR_SPREAD)
        share = float(np.interp(len(rows), *_TOPIC_SHARES))
        return weights, max(share * typical, _LEAST_TOPIC_BAR)

    def _score(self, vector: Vector, meaning: Floats | None, without: int | None = None) -> _Scores:
        cosines, labels = self._index.cosines(vector), self._labels
        if self._meanings is not None and meaning is not None:
            cosines += _MEANING_SHARE * (self._meanings @ meaning - cosines)
        rows = np.arange(len(labels))
        if without is not None:
            rows = np.delete(rows, without)
            labels, cosines = labels[rows], cosines[rows]
        nearest = np.argpartition(-cosines, min(_NEIGHBOURS, len(rows)) - 1)[:_NEIGHBOURS]
        count = len(self._options) + 2
        votes = np.bincount(labels[nearest], self._shares(rows[nearest], cosines[nearest]), count)
        closest = np.zeros(count, np.float32)
        np.maximum.at(closest, labels, cosines)
        average = np.bincount(labels, cosines, count) / np.maximum(np.bincount(labels, minlength=count), 1)
        topic = sqrt(max(votes[:-1].sum(), 0) * closest[:-1].max())
        return _Scores(np.stack([votes, closest, average], axis=1)[:-2], topic)

    def _shares(self, rows: Indices, cosines: Floats) -> Reals:
        """How much of each example it takes to make up the message. Examples that are alike split a vote."""
        among = self._index.cosines_among(rows)
        if self._meanings is not None:
            meanings = self._meanings[rows]
            among += _MEANING_SHARE * (meanings @ meanings.T - among)
        return np.asarray(
            np.linalg.solve(_kernel(among) + _RIDGE * np.eye(len(rows)), _kernel(cosines)), float
        )


def _kernel(cosines: Floats) -> Floats:
    return np.asarray(np.expm1(_SHARPNESS * cosines) / np.float32(np.expm1(_SHARPNESS)))


def _distinct(texts: Sequence[str]) -> list[str]:
    """A repeat would vouch for itself when it is left out, and make the odds too sure."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(folded(text), text)
    return [text for key, text in first.items() if key]
