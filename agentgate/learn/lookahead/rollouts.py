"""Whole conversations between the real loop and a simulated user, advanced together to batch their calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agentgate.conversation.messages import Message, Reply
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.learn.lookahead.material import Pair
from agentgate.learn.lookahead.recipe import Recipe
from agentgate.lookahead.judges import judge_named
from agentgate.lookahead.loop import Loop, Work
from agentgate.lookahead.measures import EFFORT_PENALTY, PATIENCE, effort, reply_f1, reward
from agentgate.lookahead.prompts import prediction_call
from agentgate.lookahead.rounds import Round
from agentgate.simulation.task import Task
from agentgate.simulation.user import final_score, is_finished, user_reply

if TYPE_CHECKING:
    from agentgate.learn.lookahead.policy import Passage, Policy


@dataclass
class Rollout:
    task: Task
    visible: list[Message] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    written: list[tuple[str, "Passage"]] = field(default_factory=list)
    """Each call's purpose, and what the model wrote for it."""
    pairs: list[Pair] = field(default_factory=list)
    """For every draft, shown or not, what the user says to it."""
    matches: list[float] = field(default_factory=list)
    """Reply F1, for each draft that was shown."""
    score: float = 0.0
    effort: float = 0.0

    def reward(self, penalised: bool = True) -> float:
        return reward(self.score, self.effort, EFFORT_PENALTY if penalised else 0)


def roll_out(tasks: Sequence[Task], policy: "Policy", recipe: Recipe, temperature: float) -> list[Rollout]:
    rollouts = [Rollout(task) for task in tasks]
    flows = [_converse(one, recipe) for one in rollouts]
    waiting: dict[int, SideCall] = {number: next(flow) for number, flow in enumerate(flows)}
    while waiting:
        calls, waiting = waiting, {}
        for number, passage in zip(calls, policy.sample([*calls.values()], temperature), strict=True):
            if calls[number].purpose in ("plan", "question", "draft", "prediction"):
                rollouts[number].written.append((calls[number].purpose, passage))
            try:
                waiting[number] = flows[number].send(SideResult((Reply(policy.decode(passage.reply)),)))
            except StopIteration:
                _measure(rollouts[number], policy)
    return rollouts


def _converse(rollout: Rollout, recipe: Recipe) -> Work[None]:
    task, visible = rollout.task, rollout.visible
    said, last_shown = task.request, None
    while True:
        visible.append(Message("user", said))
        played = yield from Loop(
            tuple(visible),
            judge_named(recipe.judge),
            revisions=recipe.revisions,
            last_shown=last_shown,
            plans=recipe.plans,
            hidden_tokens=recipe.hidden_tokens,
            draft_tokens=recipe.draft_tokens,
        ).play()
        if played.failures:
            raise played.failures[0]
        rollout.rounds.append(played)
        for index, draft in enumerate(played.drafts):
            reply = user_reply(task, [*visible, Message("assistant", draft.text)])
            asked = prediction_call(visible, draft.text, recipe.hidden_tokens)
            rollout.pairs.append(Pair(asked.messages, reply))
            if index == played.shown:
                last_shown = draft.text
                rollout.matches.append(reply_f1(draft.prediction or "", reply))
        visible.append(Message("assistant", played.text))
        if played.action == "commit" or is_finished(task, visible, recipe.rounds):
            return
        said = user_reply(task, visible)


def _measure(rollout: Rollout, policy: "Policy") -> None:
    lengths = [len(policy.encode(one.text)) for one in rollout.visible]
    typed, read = lengths[::2], lengths[1::2]
    rollout.score = final_score(rollout.task, rollout.visible)
    rollout.effort = effort(len(typed), sum(typed), sum(read), PATIENCE[rollout.task.domain])
