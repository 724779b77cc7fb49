"""The steps of training: epochs, temperatures and value targets.

The encoder stays as it is, so each span is encoded once and the head learns from the stored vectors.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from agentgate.adapters.estimator.inputs import MAX_SPAN_TOKENS
from agentgate.learn.voi.lessons import Lesson, States
from agentgate.learn.voi.network import Head, Outputs, SpanEncoder

BATCH = 64
SPAN_BATCH = 32
READING_BATCH = 2048
HEAD_RATE = 3e-3
NOISE = 1.0
"""The length of the noise added to each sentence's unit vector. It stands in for wording not yet met."""
TARGET_SCALE = 0.2


class Trainer:
    def __init__(self, base: Any, tokenizer: Any, lessons: Sequence[Lesson], device: torch.device) -> None:
        self.lessons = lessons
        self.tokenizer = tokenizer
        self.device = device
        self.encoder = SpanEncoder(base, base.config.hidden_size).to(device).eval().requires_grad_(False)
        self.head = Head(base.config.hidden_size).to(device)
        self._optimiser = torch.optim.AdamW(self.head.parameters(), fused=True)
        self.temperatures = torch.ones(len(lessons) + 1, device=device)
        """One for each workflow, then one for the rows shown as unseen."""
        self.targets: list[Tensor] = []
        """For each workflow, states by slots; NaN where the slot was not probed."""
        self._vectors: list[Tensor] = []

    def state(self) -> dict[str, Any]:
        return {
            "head": self.head.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "temperatures": self.temperatures,
            "targets": self.targets,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.head.load_state_dict(state["head"])
        self._optimiser.load_state_dict(state["optimiser"])
        self.temperatures, self.targets = state["temperatures"], state["targets"]

    @torch.no_grad()
    def encode_spans(self) -> None:
        """Centres the encoder on the lessons' texts, and stores the vector of each."""
        texts = list(dict.fromkeys(text for lesson in self.lessons for text in lesson.texts))
        pooled = self._pool(texts)
        self.encoder.centre = pooled.mean(0)
        vectors = dict(zip(texts, self.encoder.centred(pooled), strict=True))
        self._vectors = [torch.stack([vectors[text] for text in lesson.texts]) for lesson in self.lessons]

    def epoch(self, rates: tuple[float, float], track: Callable[[Sequence[Any]], Iterable[Any]]) -> float:
        """One pass, with the learning rate scaled from ``rates[0]`` to ``rates[1]``; gives the mean loss."""
        batches = [
            (number, rows)
            for number, lesson in enumerate(self.lessons)
            for rows in torch.split(torch.randperm(len(lesson.states)), BATCH)
        ]
        order = torch.randperm(len(batches)).tolist()
        total = 0.0
        for step, place in enumerate(track(order)):
            scale = rates[0] + (rates[1] - rates[0]) * step / len(order)
            self._optimiser.param_groups[0]["lr"] = HEAD_RATE * scale
            total += self._step(*batches[place])
        return total / len(order)

    @torch.no_grad()
    def fit_temperatures(self) -> None:
        """One for each group of data: a shared one is too sharp for some and too soft for others."""
        candidates = torch.logspace(-0.5, 1, 61, device=self.device)
        losses = torch.zeros(len(self.temperatures), len(candidates), device=self.device)
        for number, lesson in enumerate(self.lessons):
            states = lesson.states[:READING_BATCH]
            logits = self._run(number, states, self._vectors[number], noise=NOISE).logits
            scaled = (logits[:, None] / candidates[:, None]).log_softmax(-1)
            losses.index_add_(0, self._groups(number, states), -(scaled * states.posterior[:, None]).sum(-1))
        self.temperatures = torch.where(losses.amax(1) > 0, candidates[losses.argmin(1)], 1.0)

    @torch.no_grad()
    def compute_targets(self) -> None:
        """How much each probed answer raised the probability of the right option, by the model as it is now.

        The right option is averaged over its true posterior: the same mean as one draw, with less noise.
        """
        self.targets = []
        for number, lesson in enumerate(self.lessons):
            before, after = (self._probabilities(number, one) for one in (lesson.states, lesson.probes))
            gains = ((after - before[lesson.probed_state]) * lesson.probes.posterior).sum(-1)
            targets = gains.new_full((len(before), len(lesson.workflow.slots)), torch.nan)
            targets[lesson.probed_state, lesson.probed_slot] = gains
            self.targets.append(targets)

    def _step(self, number: int, rows: Tensor) -> float:
        states = self.lessons[number].states[rows]
        outputs = self._run(number, states, self._vectors[number], noise=NOISE)
        loss = torch.nn.functional.cross_entropy(outputs.logits, states.posterior)
        loss = loss - (outputs.reading * states.reading).sum((1, 2)).mean()
        if self.targets:
            loss = loss + value_loss(outputs.values, self.targets[number][rows])
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.head.parameters(), 1.0)
        self._optimiser.step()
        return loss.item()

    def _run(self, number: int, states: States, vectors: Tensor, noise: float = 0.0) -> Outputs:
        given = self.lessons[number].inputs(vectors, states, self.temperatures[self._groups(number, states)])
        if noise:
            jitter = torch.randn_like(given.sentences) * (noise / vectors.shape[1] ** 0.5)
            given = given._replace(sentences=given.sentences + jitter)
        outputs: Outputs = self.head(given)
        return outputs

    def _groups(self, number: int, states: States) -> Tensor:
        return torch.where(states.seen > 0, number, len(self.lessons))

    def _probabilities(self, number: int, states: States) -> Tensor:
        parts = (states[start : start + READING_BATCH] for start in range(0, len(states), READING_BATCH))
        return torch.cat([self._run(number, part, self._vectors[number]).probabilities for part in parts])

    def _pool(self, texts: Sequence[str]) -> Tensor:
        """In buckets of like length, so that little is spent on padding."""
        tokens = self.tokenizer(list(texts), truncation=True, max_length=MAX_SPAN_TOKENS)["input_ids"]
        order = torch.tensor([len(one) for one in tokens]).argsort(stable=True)
        parts = []
        for bucket in torch.split(order, SPAN_BATCH):
            batch = self.tokenizer.pad({"input_ids": [tokens[one] for one in bucket]}, return_tensors="pt")
            ids, mask = batch["input_ids"].to(self.device), batch["attention_mask"].to(self.device)
            parts.append(self.encoder.pool(ids, mask))
        return torch.cat(parts)[order.argsort()]


def value_loss(values: Tensor, targets: Tensor) -> Tensor:
    probed = ~targets.isnan()
    return ((values[probed] - targets[probed]) / TARGET_SCALE).square().mean()
