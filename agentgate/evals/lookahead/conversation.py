"""One conversation with the simulated user, and what is kept of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agentgate.conversation.messages import Message
from agentgate.evals.meter import Spent
from agentgate.lookahead.measures import PATIENCE, effort
from agentgate.simulation.tasks import Task, score
from agentgate.simulation.user import final_score, is_finished, user_reply

CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class Said:
    """The assistant's side of one round."""

    text: str
    drafts: Sequence[str]
    shown: int | None
    """An index into ``drafts``. None if the gate sent a question, or something else, in their place."""
    calls: int
    spent: Spent
    predictions: Sequence[str | None] = ()
    moods: Sequence[str | None] = ()
    plan: str = ""
    ending: str = ""
    degraded: Sequence[str] = ()


@dataclass(frozen=True)
class Round:
    heard: str
    said: Said
    reply: str
    """The user's. In the last round it is only compared with the prediction, and costs no effort."""
    score: float
    draft_scores: Sequence[float]


@dataclass(frozen=True)
class Conversation:
    task: Task
    rounds: Sequence[Round]
    score: float

    @property
    def spent(self) -> Spent:
        return sum((one.said.spent for one in self.rounds), Spent())

    @property
    def hidden_calls(self) -> int:
        return sum(max(0, one.said.calls - 1) for one in self.rounds)

    @property
    def effort(self) -> float:
        written = sum(_tokens_in(one.heard) for one in self.rounds)
        read = sum(_tokens_in(one.said.text) for one in self.rounds)
        return effort(len(self.rounds), written, read, PATIENCE[self.task.domain])


def converse(task: Task, speak: Callable[[Sequence[Message]], Said], rounds: int) -> Conversation:
    """It ends with a right result, after ``rounds``, or when the domain's patience runs out."""
    messages, played = [Message("user", task.request)], []
    while True:
        said = speak(messages)
        messages.append(Message("assistant", said.text))
        reply = user_reply(task, messages)
        scores = [score(task, draft) for draft in said.drafts]
        played.append(Round(messages[-2].text, said, reply, score(task, said.text), scores))
        if is_finished(task, messages, min(rounds, PATIENCE[task.domain].messages)):
            return Conversation(task, played, final_score(task, messages))
        messages.append(Message("user", reply))


def _tokens_in(text: str) -> int:
    return math.ceil(len(text) / CHARACTERS_A_TOKEN)
