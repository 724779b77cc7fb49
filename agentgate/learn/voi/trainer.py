"""The steps of training: epochs, temperatures and value targets.

The head is thousands of times cheaper than the encoder and needs far more steps. So it learns from stored
vectors, and only an occasional step runs the encoder, updates it and renews those vectors.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from agentgate.adapters.estimator.inputs import MAX_SPAN_TOKENS
from agentgate.learn.voi.lessons import Lesson, States
from agentgate.learn.voi.network import Head, Outputs, SpanEncoder

BATCH = 64
SPAN_BATCH = 16
LIVE_SPANS = 32
"""How many of a batch's spans go through the encoder, on a step that updates it."""
READING_BATCH = 2048
HEAD_RATE = 3e-3
ENCODER_RATE = 5e-5
NOISE = 1.0
"""The length of the noise added to each sentence's unit vector. It stands in for wording not yet met."""
TARGET_SCALE = 0.2


class Trainer:
    def __init__(self, base: Any, tokenizer: Any, lessons: Sequence[Lesson], device: torch.device) -> None:
        self.lessons = lessons
        self.tokenizer = tokenizer
        self.device = device
        # The embeddings and lower layers stay as they are, which saves half of the backward pass.
        weights = list(base.parameters())
        for weight in weights[: len(weights) // 2]:
            weight.requires_grad_(False)
        self.encoder = SpanEncoder(base).to(device).eval()
        self.head = Head(base.config.hidden_size).to(device)
        self._tuned = {name: one for name, one in self.encoder.named_parameters() if one.requires_grad}
        self._optimiser = torch.optim.AdamW(
            [{"params": list(self.head.parameters())}, {"params": list(self._tuned.values())}], fused=True
        )
        self.temperatures = torch.ones(len(lessons) + 1, device=device)
        """One for each workflow, then one for the rows shown as unseen."""
        self.targets: list[Tensor] = []
        """For each workflow, states by slots; NaN where the slot was not probed."""
        self._vectors: list[Tensor] = []

    def state(self) -> dict[str, Any]:
        return {
            "encoder": {name: one.detach() for name, one in self._tuned.items()},
            "head": self.head.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "temperatures": self.temperatures,
            "targets": self.targets,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.encoder.load_state_dict(state["encoder"], strict=False)
        self.head.load_state_dict(state["head"])
        self._optimiser.load_state_dict(state["optimiser"])
        self.temperatures, self.targets = state["temperatures"], state["targets"]

    @torch.no_grad()
    def renew_vectors(self) -> None:
        self._vectors = [self._encode(lesson.texts) for lesson in self.lessons]

    def epoch(
        self, rates: tuple[float, float], encoder_every: int, track: Callable[[Sequence[Any]], Iterable[Any]]
    ) -> float:
        """One pass, with the learning rates scaled from ``rates[0]`` to ``rates[1]``; gives the mean loss."""
        batches = [
            (number, rows)
            for number, lesson in enumerate(self.lessons)
            for rows in torch.randperm(len(lesson.states)).split(BATCH)
        ]
        order = torch.randperm(len(batches)).tolist()
        total = 0.0
        for step, place in enumerate(track(order)):
            scale = rates[0] + (rates[1] - rates[0]) * step / len(order)
            for group, rate in zip(self._optimiser.param_groups, (HEAD_RATE, ENCODER_RATE), strict=True):
                group["lr"] = rate * scale
            total += self._step(*batches[place], live=encoder_every > 0 and step % encoder_every == 0)
        if encoder_every:
            self.renew_vectors()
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

    def _step(self, number: int, rows: Tensor, *, live: bool) -> float:
        lesson, vectors = self.lessons[number], self._vectors[number]
        states = lesson.states[rows]
        if live:
            markers = torch.arange(lesson.markers.option_count, len(lesson.markers.texts), device=self.device)
            used = torch.cat([markers, states.sentences[states.sentences >= 0]]).unique()
            used = used[torch.randperm(len(used))[:LIVE_SPANS]]
            vectors = vectors.index_put((used,), self._encode([lesson.texts[one] for one in used.tolist()]))
            self._vectors[number] = vectors.detach()
        outputs = self._run(number, states, vectors, noise=NOISE)
        loss = torch.nn.functional.cross_entropy(outputs.logits, states.posterior)
        loss = loss - (outputs.reading * states.reading).sum((1, 2)).mean()
        if self.targets:
            loss = loss + value_loss(outputs.values, self.targets[number][rows])
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        for group in self._optimiser.param_groups:
            torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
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

    def _encode(self, texts: Sequence[str]) -> Tensor:
        """In buckets of like length, so that little is spent on padding."""
        tokens = self.tokenizer(list(texts), truncation=True, max_length=MAX_SPAN_TOKENS)["input_ids"]
        order = torch.tensor([len(one) for one in tokens]).argsort(stable=True)
        parts = []
        for bucket in order.split(SPAN_BATCH):
            batch = self.tokenizer.pad({"input_ids": [tokens[one] for one in bucket]}, return_tensors="pt")
            parts.append(
                self.encoder(batch["input_ids"].to(self.device), batch["attention_mask"].to(self.device))
            )
        return torch.cat(parts)[order.argsort()]


def value_loss(values: Tensor, targets: Tensor) -> Tensor:
    probed = ~targets.isnan()
    return ((values[probed] - targets[probed]) / TARGET_SCALE).square().mean()
