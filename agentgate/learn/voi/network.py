"""The estimator: a span encoder, and a head that turns markers into options' logits and slots' values.

The head first reads each slot's value from the sentences, and only that reading goes on to the layers
that learn the rules. So the rules are learned once, whatever the wording. Markers carry no position, so
the order of options and slots cannot matter.

What belongs to particular workflows is multiplied by ``seen``. With ``seen`` at 0, only similarities
between spans are left, and those carry over to a new workflow.

Shapes: B rows, N sentences, K options, S slots, M values of a slot, D the encoder's width.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

WIDTH = 64
LAYERS = 2
HEADS = 4
TRAITS = 8
VALUE_UNITS = 256
COSINE_SCALE = 5.0
MASKED = -1e4


class Inputs(NamedTuple):
    options: Tensor
    """K, D"""
    slots: Tensor
    """S, D"""
    values: Tensor
    """S, M, D"""
    priors: Tensor
    """S, M; 0 for padding"""
    sentences: Tensor
    """B, N, D"""
    present: Tensor
    """B, N; 0 for padding"""
    answers: Tensor
    """B, N, S; 1 where the sentence follows the slot's question"""
    seen: Tensor
    """B"""
    temperature: Tensor
    """B"""


class Outputs(NamedTuple):
    logits: Tensor
    """B, K; before the temperature"""
    probabilities: Tensor
    """B, K"""
    values: Tensor
    """B, S"""
    reading: Tensor
    """B, S, 1 + M; the log-probability that the slot is unstated, then of each value"""


class SpanEncoder(nn.Module):
    """A unit vector for each span, from any Hugging Face encoder."""

    centre: Tensor
    """The mean of the training spans. What all of them share would drown what tells them apart."""

    def __init__(self, base: nn.Module, width: int) -> None:
        super().__init__()
        self.base = base
        self.register_buffer("centre", torch.zeros(width))

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        return self.centred(self.pool(tokens, mask))

    def pool(self, tokens: Tensor, mask: Tensor) -> Tensor:
        states = self.base(input_ids=tokens, attention_mask=mask).last_hidden_state
        return nn.functional.normalize((states * mask[..., None]).sum(1), dim=-1)

    def centred(self, pooled: Tensor) -> Tensor:
        return nn.functional.normalize(pooled - self.centre, dim=-1)


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.reader = _Reader(width)
        self.traits = _mlp(3, 16, TRAITS)
        self.slot_features = nn.Linear(TRAITS + 3, WIDTH)
        self.option_name, self.slot_name, self.value_name = (_naming(width) for _ in range(3))
        self.segments = nn.Parameter(torch.zeros(2, WIDTH))
        self.layers = nn.Sequential(*(_Layer() for _ in range(LAYERS)))
        self.decide_by_rules = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 1))
        self.decide_by_meaning = nn.Linear(TRAITS + 2, 1)
        self.value_head = nn.Sequential(nn.LayerNorm(WIDTH + 4), _mlp(WIDTH + 4, VALUE_UNITS, 1))

    def forward(self, given: Inputs) -> Outputs:
        reading = self.reader(given)
        unstated = reading[..., :1].exp()
        shift = reading[..., 1:].exp() + (unstated - 1) * given.priors
        options, slots, values = given.options, given.slots, given.values
        traits = self._traits(options, values, given.priors)
        of_options = torch.cat(
            [torch.einsum("bsm,ksmt->bkt", shift, traits), _closeness(given, options)], dim=-1
        )
        relevance = torch.einsum("sm,ksmt->kst", given.priors, traits.abs()).mean(0)
        open_share = 1 - (shift + given.priors).square().sum(-1, keepdim=True)
        asked = given.answers.amax(1)[..., None]
        of_slots = self.slot_features(torch.cat([unstated, open_share, asked, open_share * relevance], -1))

        named_values = torch.einsum("bsm,smw->bsw", shift, self.value_name(values))
        option_markers = (self.option_name(options) + self.segments[0]).expand(shift.shape[0], -1, -1)
        slot_markers = of_slots + named_values + self.slot_name(slots) + self.segments[1]
        markers = self.layers(torch.cat([option_markers, slot_markers], dim=1))
        count, seen = options.shape[0], given.seen[:, None, None]
        by_rules, by_meaning = self.decide_by_rules(markers[:, :count]), self.decide_by_meaning(of_options)
        logits = (seen * by_rules + (1 - seen) * by_meaning)[..., 0]
        probabilities = (logits / given.temperature[:, None]).softmax(-1)
        worth = self._values(seen * markers[:, count:] + (1 - seen) * of_slots, probabilities.detach())
        return Outputs(logits, probabilities, worth, reading)

    def _traits(self, options: Tensor, values: Tensor, priors: Tensor) -> Tensor:
        """K, S, M, TRAITS: how much more an option's text resembles a value than its rivals' do."""
        affinity = torch.einsum("kd,smd->ksm", options, values) * COSINE_SCALE
        across_options = affinity - affinity.mean(0)
        across_both = across_options - (across_options * priors).sum(-1, keepdim=True)
        features = torch.stack([across_options, across_both, across_options - across_options.amax(0)], -1)
        traits: Tensor = self.traits(features)
        return traits - (traits * priors[..., None]).sum(2, keepdim=True)

    def _values(self, markers: Tensor, p: Tensor) -> Tensor:
        """Gini impurity times a share, so a confident decision leaves nothing worth asking."""
        count = torch.ones_like(p).sum(-1)
        top = p.amax(-1)
        second = (p * (1 - (p >= top[:, None]).float())).amax(-1)
        tied = ((p >= top[:, None]).float().sum(-1) > 1).float()
        entropy = -(p * p.clamp_min(1e-9).log()).sum(-1) / count.clamp_min(2).log()
        features = torch.stack([top, (top - second) * (1 - tied), entropy, count / 255], dim=-1)
        joined = torch.cat([markers, features[:, None] + torch.zeros_like(markers[..., :1])], dim=-1)
        impurity = (1 - p.square().sum(-1, keepdim=True)).clamp_min(0)
        return impurity * torch.sigmoid(self.value_head(joined)[..., 0])


class _Reader(nn.Module):
    """Scores each sentence against each value. A slot is unstated unless some sentence scores above 0."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.by_similarity = _mlp(6, 16, 1)
        self.prototype = nn.Linear(width, width + 1, bias=False)
        nn.init.zeros_(self.prototype.weight)

    def forward(self, given: Inputs) -> Tensor:
        padding = (given.priors <= 0).float() * MASKED
        match = torch.einsum("bnd,smd->bnsm", given.sentences, given.values) * COSINE_SCALE
        topic = torch.einsum("bnd,sd->bns", given.sentences, given.slots)[..., None] * COSINE_SCALE
        best_of_slot = (match + padding).amax(-1, keepdim=True)
        answers = given.answers[..., None]
        features = [
            match,
            match - (match * given.priors).sum(-1, keepdim=True),
            match - best_of_slot.amax(2, keepdim=True),
            topic,
            answers,
            answers.amax(2, keepdim=True) - answers,
        ]
        blank = torch.zeros_like(match)
        scores = self.by_similarity(torch.stack([blank + one for one in features], dim=-1))[..., 0]
        prototypes = self.prototype(given.values)
        learned = torch.einsum("bnd,smd->bnsm", given.sentences, prototypes[..., 1:]) + prototypes[..., 0]
        scores = scores + given.seen[:, None, None, None] * learned
        absent = (1 - given.present)[:, :, None, None] * MASKED
        pooled = (scores + absent).logsumexp(1) + given.priors.clamp_min(1e-9).log() + padding
        return torch.cat([torch.zeros_like(pooled[..., :1]), pooled], dim=-1).log_softmax(-1)


class _Layer(nn.Module):
    """A transformer layer. torch's own exports to ONNX with the number of markers fixed."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), _mlp(WIDTH, 2 * WIDTH, WIDTH))

    def forward(self, markers: Tensor) -> Tensor:
        parts = self.project(markers).reshape(markers.shape[0], -1, 3, HEADS, WIDTH // HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind(0)
        attended = nn.functional.scaled_dot_product_attention(query, key, value)
        markers = markers + self.merge(attended.transpose(1, 2).flatten(2))
        result: Tensor = markers + self.think(markers)
        return result


def _closeness(given: Inputs, options: Tensor) -> Tensor:
    """B, K, 2: the total and the best of how much the sentences favour each option's text."""
    match = torch.einsum("bnd,kd->bnk", given.sentences, options) * COSINE_SCALE
    match = (match - match.mean(-1, keepdim=True)) * given.present[..., None]
    return torch.stack([match.sum(1), match.clamp_min(0).amax(1)], dim=-1)


def _naming(width: int) -> nn.Linear:
    """Takes a unit vector to one whose entries are about 1 in size."""
    layer = nn.Linear(width, WIDTH, bias=False)
    nn.init.normal_(layer.weight)
    return layer


def _mlp(inputs: int, units: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, units), nn.GELU(), nn.Linear(units, outputs))
