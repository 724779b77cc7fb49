"""One workflow's cases as tensors. A sentence is a number, so each distinct one is encoded only once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import torch
from torch import Tensor

from agentgate.adapters.estimator.inputs import NO_SLOT, markers_of, sentences_of
from agentgate.learn.voi.dialogues import Case
from agentgate.learn.voi.network import Inputs
from agentgate.learn.voi.sources import true_posterior
from agentgate.workflows import Evidence, Workflow

UNSEEN_SHARE = 0.25
"""The share of groups shown as if their workflow were new, to train what carries over."""
QUESTIONS_ASKED = (0, 0, 1, 1, 2, 3)
MAX_PROBES = 6
"""The most slots whose answer is tried for one case."""

_Sentences = list[tuple[int, int]]


@dataclass(frozen=True)
class States:
    """Conversations so far, with what an exact reader would conclude from each."""

    sentences: Tensor
    """Rows by sentences: a place in the lesson's texts, or -1 for padding."""
    asked: Tensor
    seen: Tensor
    posterior: Tensor
    reading: Tensor

    def __len__(self) -> int:
        return len(self.seen)

    def __getitem__(self, rows: Tensor | slice) -> "States":
        sentences = self.sentences[rows]
        length = int((sentences >= 0).sum(1).max())
        return States(
            sentences[:, :length],
            self.asked[rows, :length],
            self.seen[rows],
            self.posterior[rows],
            self.reading[rows],
        )


class Lesson:
    def __init__(self, workflow: Workflow, cases: Sequence[Case], seed: int, device: torch.device) -> None:
        self.workflow = workflow
        self.markers = markers_of(workflow)
        self.texts = list(self.markers.texts)
        self._device = device
        self._value_rows = torch.from_numpy(self.markers.value_rows).to(device)
        self._priors = torch.from_numpy(self.markers.priors).to(device)
        self._places: dict[str, int] = {}
        self._exchanges: dict[tuple[str | None, str], _Sentences] = {}
        self._truths: dict[frozenset[tuple[str, frozenset[str]]], int] = {}
        chance = random.Random(f"{workflow.name}/{seed}")
        states: list[tuple[_Sentences, int, bool]] = []
        probes, origins = [], []
        for _, group in groupby(cases, lambda case: case.group):
            seen = chance.random() >= UNSEEN_SHARE
            for case in group:
                order = chance.sample(list(enumerate(workflow.slots)), len(workflow.slots))
                depth = min(chance.choice(QUESTIONS_ASKED), len(order) - 1)
                asked = [name for _, name in order[:depth]]
                for number, name in order[depth : depth + MAX_PROBES]:
                    probes.append((*self._state(case, [*asked, name]), seen))
                    origins.append((len(states), number))
                states.append((*self._state(case, asked), seen))
        self.states = self._tensors(states)
        self.probes = self._tensors(probes)
        """A state with one more answer."""
        self.probed_state, self.probed_slot = torch.tensor(origins, device=device).T

    def inputs(self, vectors: Tensor, states: States, temperature: Tensor) -> Inputs:
        """``vectors`` has a row for each of ``texts``."""
        count, slots = self.markers.option_count, len(self._priors)
        answers = states.asked[..., None] == torch.arange(slots, device=self._device)
        return Inputs(
            vectors[:count],
            vectors[count : count + slots],
            vectors[self._value_rows],
            self._priors,
            torch.nn.functional.embedding(states.sentences.clamp_min(0), vectors),
            (states.sentences >= 0).float(),
            answers.float(),
            states.seen,
            temperature,
        )

    def _state(self, case: Case, asked: Sequence[str]) -> tuple[_Sentences, int]:
        _, evidence = case.after(asked)
        exchanges = [(None, case.opening), *((name, case.replies[name].text) for name in asked)]
        sentences = [sentence for exchange in exchanges for sentence in self._exchange(*exchange)]
        return sentences, self._truths.setdefault(frozenset(evidence.items()), len(self._truths))

    def _exchange(self, slot: str | None, text: str) -> _Sentences:
        if (slot, text) not in self._exchanges:
            question = [] if slot is None else [("assistant", self.workflow.slots[slot].question)]
            found = sentences_of(self.workflow, [*question, ("user", text)])
            self._exchanges[slot, text] = [(self._place(sentence), asked) for sentence, asked in found]
        return self._exchanges[slot, text]

    def _place(self, sentence: str) -> int:
        if sentence not in self._places:
            self._places[sentence] = len(self.texts)
            self.texts.append(sentence)
        return self._places[sentence]

    def _tensors(self, rows: Sequence[tuple[_Sentences, int, bool]]) -> States:
        sentences, truths, seen = zip(*rows, strict=True)
        length = max(map(len, sentences))
        padded = np.array([row + [(-1, NO_SLOT)] * (length - len(row)) for row in sentences])
        used, places = np.unique(truths, return_inverse=True)
        known = list(self._truths)
        evidence = [dict(known[number]) for number in used]
        posteriors = np.array([true_posterior(self.workflow, one) for one in evidence], np.float32)
        readings = np.array([self._reading(one) for one in evidence])
        arrays = (
            padded[..., 0],
            padded[..., 1],
            np.array(seen, np.float32),
            posteriors[places],
            readings[places],
        )
        return States(*(torch.from_numpy(array).to(self._device) for array in arrays))

    def _reading(self, evidence: Evidence) -> "np.typing.NDArray[np.float32]":
        priors = self.markers.priors
        reading = np.zeros((len(priors), 1 + priors.shape[1]), np.float32)
        for row, (name, slot) in enumerate(self.workflow.slots.items()):
            allowed = [slot.values.index(value) for value in self.workflow.allowed(evidence, name)]
            if len(allowed) == len(slot.values):
                reading[row, 0] = 1
            else:
                reading[row, np.add(allowed, 1)] = priors[row, allowed] / priors[row, allowed].sum()
        return reading
