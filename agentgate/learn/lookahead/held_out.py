"""Testing a model on what it did not learn from, as the loop runs when served: at temperature 0."""

import statistics
from collections.abc import Sequence
from typing import Any

from agentgate.conversation.requests import SideCall
from agentgate.learn.lookahead.material import Pair
from agentgate.learn.lookahead.policy import Policy
from agentgate.learn.lookahead.recipe import Recipe
from agentgate.learn.lookahead.rollouts import Rollout, roll_out
from agentgate.lookahead.measures import reply_f1
from agentgate.lookahead.prompts import read_message
from agentgate.simulation.task import Task


def conversations(tasks: Sequence[Task], policy: Policy, recipe: Recipe) -> list[dict[str, Any]]:
    """The reward has its effort penalty even if training did not, so that runs can be compared."""
    return [
        {
            "task": one.task.id,
            "group": one.task.group,
            "reward": one.reward(),
            "score": one.score,
            "effort": one.effort,
            "reply_f1": statistics.fmean(one.matches) if one.matches else None,
            "rounds": _rounds(one),
        }
        for one in roll_out(tasks, policy, recipe, 0)
    ]


def real_matches(pairs: Sequence[tuple[int, Pair]], policy: Policy, recipe: Recipe) -> list[dict[str, Any]]:
    """Only figures are kept, so that no person's words are copied into the run's folder."""
    calls = [SideCall("prediction", pair.messages, max_tokens=recipe.hidden_tokens) for _, pair in pairs]
    return [
        {"pair": number, "real_reply_f1": reply_f1(read_message(policy.decode(guess.reply)), pair.reply)}
        for (number, pair), guess in zip(pairs, policy.sample(calls, 0), strict=True)
    ]


def _rounds(rollout: Rollout) -> list[dict[str, Any]]:
    replies = iter(rollout.pairs)
    return [
        {
            "user": said.text,
            "action": played.action,
            "drafts": [
                {"text": one.text, "predicted": one.prediction, "reply": next(replies).reply}
                for one in played.drafts
            ],
            "assistant": played.text,
        }
        for said, played in zip(rollout.visible[::2], rollout.rounds, strict=True)
    ]
