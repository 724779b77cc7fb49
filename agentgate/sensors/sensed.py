"""What a sensor is given, and what it hands to the gate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from agentgate.conversation.records import Asked
from agentgate.conversation.report import ArgumentReport, Reading
from agentgate.conversation.turn import Effort, Turn
from agentgate.decision.problem import Problem
from agentgate.errors import AgentgateError

PRICE_GROWTH = 0.5
"""Each question already asked about a request adds this share of the base price to the next."""


class SensorError(AgentgateError):
    """A sensor could not read the turn, as when a side reply is unreadable. The turn goes on."""


@dataclass(frozen=True, slots=True)
class Situation:
    turn: Turn
    asked: Mapping[int, Asked] = field(default_factory=dict)
    """Our earlier questions in this history, by the index of the message that put each, in order."""
    effort: Effort = "balanced"
    base_price: float = 0.18
    max_questions: int = 3
    impatience: float = 0.0
    """From 0 to 1, at which a question costs double."""

    @property
    def pending(self) -> Asked | None:
        """The question that the user's latest message follows, if it was one of ours."""
        messages = self.turn.messages
        before = reversed(range(self.turn.last_user_index or 0))
        previous = next((index for index in before if messages[index].role == "assistant"), -1)
        return self.asked.get(previous)

    def price(self, already_asked: int) -> float:
        return self.base_price * (1 + PRICE_GROWTH * already_asked) * (1 + self.impatience)


@dataclass(frozen=True, slots=True)
class Move:
    """What happens if the gate picks one of the problem's answers."""

    reason: str
    action: Literal["act", "handoff", "decline"] = "act"
    note: str | None = None
    """An instruction for the model. A main call that is under way without it starts again."""
    say: str | None = None
    """Words for the user: ahead of the model's reply when acting, otherwise in its place."""


@dataclass(frozen=True, slots=True)
class Ask:
    """What happens if the gate picks one of the problem's questions."""

    reason: str
    asked: Asked


@dataclass(frozen=True, slots=True)
class Sensed:
    sensor: str
    problem: Problem
    moves: Mapping[str, Move]
    """One for each of the problem's answers, under the same name."""
    asks: Mapping[str, Ask] = field(default_factory=dict)
    """One for each of the problem's questions, under the same name."""
    answer_cost: float | None = None
    readings: tuple[Reading, ...] = ()
    arguments: tuple[ArgumentReport, ...] = ()
    repair: str | None = None
    """A note with which the model might do better by itself, before the user is asked."""
