"""What a triage is given, and what it finds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from agentgate.conversation.report import Question
from agentgate.sensors.sensed import Situation
from agentgate.sensors.slots.clauses import MAX_CHARACTERS, sentences_of
from agentgate.workflows.model import Evidence, Workflow
from agentgate.workflows.step import Step

SENSOR = "slots"
REMEMBERED_MESSAGES = 24
"""How many of the user's latest messages are read."""


@dataclass(frozen=True, slots=True)
class ModelReading:
    """What the side model made of one message."""

    on_topic: bool | None
    """None if it did not say."""
    values: Evidence


class Utterance(NamedTuple):
    place: int
    """Its index among the turn's messages."""
    text: str
    follows: str
    """What the assistant said last before it."""


@dataclass(frozen=True, slots=True)
class Case:
    situation: Situation
    may_ask: bool = True
    facts: Evidence = field(default_factory=dict)
    """From the backend. Nothing that the user says overrides them."""
    believed: Evidence = field(default_factory=dict)
    """From the belief store. What the user says now overrides them."""
    readings: Mapping[int, ModelReading] = field(default_factory=dict)
    """By the index of the message."""

    def utterances(self) -> list[Utterance]:
        return [
            Utterance(place, "\n".join(sentences_of(text)), follows[-MAX_CHARACTERS:])
            for place, text, follows in list(self._spoken())[-REMEMBERED_MESSAGES:]
        ]

    def questions_left(self, asked: int) -> int:
        return max(0, self.situation.max_questions - asked) if self.may_ask else 0

    def _spoken(self) -> Iterator[tuple[int, str, str]]:
        follows = ""
        for place, message in enumerate(self.situation.turn.messages):
            if message.role == "assistant":
                follows = message.text
            elif message.role == "user":
                yield place, message.text, follows
                follows = ""


@dataclass(frozen=True, slots=True)
class Finding:
    step: Step | None = None
    """None if the latest message is no matter for the workflow."""
    question: Question | None = None
    """The words for a step that asks."""
    number: int = 1
    """Which question about this request it would be."""
    repeated: bool = False
    """Whether the step was taken on an earlier turn, and only still stands."""
    follows_question: bool = False
    worth_reading: bool = False
    """Whether a model's reading of the latest message could change the step."""
    asked: str | None = None
    """The slot whose question the latest message follows."""


class Triage(Protocol):
    """Keeps no state: each turn, it follows the conversation from its start."""

    @property
    def workflow(self) -> Workflow: ...

    @property
    def takes_readings(self) -> bool:
        """Whether the side model reads paraphrases for it."""

    def follow(self, case: Case) -> Finding: ...
