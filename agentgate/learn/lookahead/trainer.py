"""One step: roll out groups, then update on both gradients.

Each process takes its share of the groups. The two gradients must stay apart until the cap, and processes
make different numbers of backward passes, so the model is not wrapped: accelerate sums each gradient once.
"""

import random
import re
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

import accelerate
import torch
from torch import Tensor

from agentgate.errors import ConfigError
from agentgate.learn.lookahead import objective
from agentgate.learn.lookahead.material import Material, Pair
from agentgate.learn.lookahead.policy import Passage, Policy
from agentgate.learn.lookahead.recipe import Recipe
from agentgate.learn.lookahead.rollouts import Rollout, roll_out
from agentgate.lookahead.prompts import read_plan

MAX_GRADIENT_NORM = 1.0


class Gradient(NamedTuple):
    """Of a mean over tokens, in every process."""

    flat: Tensor
    measure: float
    """The mean KL estimate for GRPO, and the mean negative log-likelihood for predictions."""


class Trainer:
    def __init__(self, policy: Policy, recipe: Recipe, material: Material, accelerator: Any) -> None:
        self._policy, self._recipe, self._material, self._accelerator = policy, recipe, material, accelerator
        self._optimiser = torch.optim.AdamW(policy.weights, lr=recipe.learning_rate, weight_decay=0)
        self._tasks = random.Random(recipe.seed).sample(material.tasks, len(material.tasks))

    def state(self) -> dict[str, Any]:
        return {"weights": self._policy.weights, "optimiser": self._optimiser.state_dict()}

    @torch.no_grad()
    def restore(self, state: dict[str, Any]) -> None:
        for weight, saved in zip(self._policy.weights, state["weights"], strict=True):
            weight.copy_(saved)
        self._optimiser.load_state_dict(state["optimiser"])

    def share(self, items: Sequence[Any]) -> Sequence[Any]:
        return items[self._accelerator.process_index :: self._accelerator.num_processes]

    def step(self, number: int) -> dict[str, float]:
        """Seeded by its number, which counts from 0, so a resumed run is the same as an unbroken one."""
        recipe, size = self._recipe, self._recipe.group
        dice = random.Random(f"{recipe.seed} {number} {self._accelerator.process_index}")
        torch.manual_seed(dice.getrandbits(63))
        places = self.share(range(number * recipe.batch, (number + 1) * recipe.batch))
        tasks = [self._tasks[place % len(self._tasks)] for place in places for _ in range(size)]
        rollouts = roll_out(tasks, self._policy, recipe, recipe.temperature)
        groups = [rollouts[start : start + size] for start in range(0, len(rollouts), size)]
        updates = []
        for part in range(recipe.updates):
            chosen, real = groups[part :: recipe.updates], self._material.pairs
            updates.append(self.update(chosen, dice.sample(real, min(len(real), size * len(chosen)))))
        played = accelerate.utils.gather_object(
            [(one.reward(recipe.effort_penalty), one.score, one.matches) for one in rollouts]
        )
        rewards, scores, matches = zip(*played, strict=True)
        return {
            "reward": statistics.fmean(rewards),
            "score": statistics.fmean(scores),
            "reply_f1": statistics.fmean([one for some in matches for one in some] or [0]),
            **{name: statistics.fmean(one[name] for one in updates) for name in updates[0]},
        }

    def update(self, groups: Sequence[Sequence[Rollout]], real: Sequence[Pair]) -> dict[str, float]:
        grpo = self._grpo_gradient(groups)
        total, facts = grpo.flat, {"kl": grpo.measure, "grpo_norm": grpo.flat.norm().item()}
        if self._recipe.supervision:
            simulated = [pair for group in groups for one in group for pair in one.pairs]
            prediction = self._prediction_gradient([*simulated, *real])
            weighted = self._recipe.prediction_weight * prediction.flat
            share = objective.prediction_share(facts["grpo_norm"], weighted.norm().item())
            total = total + share * weighted
            facts |= {"prediction_loss": prediction.measure, "prediction_share": share}
        if not total.isfinite().all():
            raise ConfigError("training diverged; start again with a lower --learning-rate")
        weights = self._policy.weights
        for weight, part in zip(weights, torch.split(total, [one.numel() for one in weights]), strict=True):
            weight.grad = part.view_as(weight)
        torch.nn.utils.clip_grad_norm_(weights, MAX_GRADIENT_NORM)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return facts

    def _grpo_gradient(self, groups: Sequence[Sequence[Rollout]]) -> Gradient:
        """Every token that the model wrote, hidden or not, carries its conversation's advantage."""
        policy, recipe = self._policy, self._recipe
        passages, advantages, actions = [], [], []
        for group in groups:
            rewards = [one.reward(recipe.effort_penalty) for one in group]
            for rollout, advantage in zip(group, objective.advantages(rewards), strict=True):
                for purpose, passage in rollout.written:
                    passages.append(passage)
                    advantages.append(advantage)
                    bonus = recipe.entropy_bonus and purpose == "plan"
                    actions.append(action_token(passage, policy) if bonus else None)
        tokens = self._sum(sum(len(one.reply) for one in passages))
        action_count = self._sum(sum(one is not None for one in actions))
        divergence = 0.0
        for tree, packed in policy.packs(passages):
            with torch.no_grad(), policy.model.disable_adapter():
                reference = policy.read(tree, packed, recipe.temperature).logprobs
            reading = policy.read(tree, packed, recipe.temperature)
            logprobs = reading.logprobs
            places = [(row, at) for row, one in packed.items() for at in range(len(one.reply))]
            sampled = logprobs.new_tensor([packed[row].logprobs[at] for row, at in places])
            credit = logprobs.new_tensor([advantages[row] for row, _ in places])
            kl = objective.kl_estimate(logprobs, reference).sum()
            loss = (
                objective.surrogate_loss(logprobs, sampled, credit).sum() + objective.KL_WEIGHT * kl
            ) / tokens
            if chosen := [index for index, (row, at) in enumerate(places) if at == actions[row]]:
                loss = loss - recipe.entropy_bonus * reading.entropy(chosen) / action_count
            torch.autograd.backward(loss)
            divergence += kl.item() / tokens
        return self._collect(divergence)

    def _prediction_gradient(self, pairs: Sequence[Pair]) -> Gradient:
        policy = self._policy
        passages = [policy.passage(one.messages, one.reply, self._recipe.hidden_tokens) for one in pairs]
        tokens = self._sum(sum(len(one.reply) for one in passages))
        total = 0.0
        for tree, packed in policy.packs(passages):
            loss = -policy.read(tree, packed, 1).logprobs.sum() / tokens
            torch.autograd.backward(loss)
            total += loss.item()
        return self._collect(total)

    def _collect(self, measure: float) -> Gradient:
        parts = [torch.zeros_like(one) if one.grad is None else one.grad for one in self._policy.weights]
        self._optimiser.zero_grad()
        flat = torch.cat([one.flatten() for one in parts])
        return Gradient(self._accelerator.reduce(flat, "sum"), self._sum(measure))

    def _sum(self, value: float) -> float:
        return float(self._accelerator.reduce(torch.tensor(float(value), device=self._policy.device), "sum"))


def action_token(plan: Passage, policy: Policy) -> int | None:
    """The place in the reply where the name of its action begins, if it names one."""
    text = policy.decode(plan.reply)
    if not (named := [*re.finditer(rf"\b{read_plan(text)[0]}\b", text, re.IGNORECASE)]):
        return None
    ends = (len(policy.decode(plan.reply[: at + 1])) for at in range(len(plan.reply)))
    return next(at for at, end in enumerate(ends) if end > named[-1].start())
