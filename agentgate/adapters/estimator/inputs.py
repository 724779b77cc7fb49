"""How a workflow and a conversation become the model's input, the same in training and in serving.

Each marker and each sentence is a short span that the encoder reads alone. So a workflow's markers are
encoded once, and a turn costs only the customer's sentences.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from agentgate.conversation.text import words_of
from agentgate.workflows.model import Workflow

MAX_SPAN_TOKENS = 48
MAX_SENTENCES = 12
MAX_TURN_CHARACTERS = 2000
MAX_TURNS = 32
NO_SLOT = -1

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
_SURROGATE = re.compile("[\ud800-\udfff]")

T = TypeVar("T")
Turns: TypeAlias = Sequence[tuple[str, str]]
"""Pairs of a role and its text."""


@dataclass(frozen=True)
class Markers:
    """All that the model is told of a workflow. The rules are not part of it."""

    texts: tuple[str, ...]
    """One for each option, then for each slot, then for each value."""
    value_rows: NDArray[np.int64]
    """Slots by values: where each value is in ``texts``."""
    priors: NDArray[np.float32]
    """Slots by values. Zero pads a slot that has fewer values than another."""

    @property
    def option_count(self) -> int:
        return int(self.value_rows[0, 0]) - len(self.priors)


def markers_of(workflow: Workflow) -> Markers:
    texts = [_span(name, option.description) for name, option in workflow.options.items()]
    texts += [_span(name, slot.description, slot.question) for name, slot in workflow.slots.items()]
    shape = len(workflow.slots), max(len(slot.values) for slot in workflow.slots.values())
    rows, priors = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
    for row, (name, slot) in enumerate(workflow.slots.items()):
        for column, value in enumerate(slot.values):
            prior = slot.prior[value] if slot.prior else 1 / len(slot.values)
            rows[row, column], priors[row, column] = len(texts), max(prior, 1e-6)
            texts.append(_span(name, value.replace("_", " "), *slot.synonyms.get(value, ())))
    return Markers(tuple(texts), rows, priors)


def fingerprint(workflow: Workflow) -> str:
    """Changes with anything that the model read or learned from, and with nothing else."""
    markers = markers_of(workflow)
    rules = [
        [{name: sorted(values) for name, values in rule.when.items()}, rule.then] for rule in workflow.rules
    ]
    content = [markers.texts, markers.priors.round(5).tolist(), rules]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def sentences_of(workflow: Workflow, turns: Turns) -> list[tuple[str, int]]:
    """The customer's sentences, each with the number of the slot whose question it follows.

    Of a long conversation, the start and the end are kept. There is always at least one sentence.
    """
    sentences = []
    asked = NO_SLOT
    for role, whole in _ends(turns, MAX_TURNS):
        text = _SURROGATE.sub(" ", "".join(_ends(whole, MAX_TURN_CHARACTERS)))
        if role == "assistant":
            asked = _slot_asked(workflow, text)
        elif role == "user":
            sentences += [(part.strip(), asked) for part in _SENTENCE_END.split(text) if part.strip()]
    return _ends(sentences, MAX_SENTENCES) or [("", NO_SLOT)]


def _slot_asked(workflow: Workflow, text: str) -> int:
    said = f" {' '.join(words_of(text))} "
    questions = [f" {' '.join(words_of(slot.question))} " for slot in workflow.slots.values()]
    found = [number for number, question in enumerate(questions) if question in said]
    return max(found, key=lambda number: len(questions[number]), default=NO_SLOT)


def _ends(items: Sequence[T], limit: int) -> list[T]:
    return list(items) if len(items) <= limit else [*items[: limit // 2], *items[-limit // 2 :]]


def _span(name: str, *details: str | None) -> str:
    return f"{name.replace('_', ' ')}: {', '.join(filter(None, details))}"
