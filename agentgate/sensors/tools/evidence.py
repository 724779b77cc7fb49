"""The text that can be the source of a value, and what a search of it finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agentgate.conversation.report import ArgumentSource
from agentgate.conversation.turn import Turn
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools.phrases import objects

GROUNDED = 0.8
"""A value at least this likely to be meant counts as sourced, and is never asked about."""


@dataclass(frozen=True, slots=True)
class Finding:
    probability: float
    """The estimated chance that the value is what the user meant."""
    reason: str
    """Continues a sentence that starts with the argument's path."""
    source: ArgumentSource | None = None
    candidates: tuple[str, ...] = ()
    """Values to offer the user as named choices."""

    @property
    def grounded(self) -> bool:
        return self.probability >= GROUNDED


@dataclass(frozen=True, slots=True)
class Passage:
    kind: Literal["user", "system", "tool", "document", "assistant"]
    text: str
    message: int | None = None
    """An index into the messages; None for a document."""
    echoes: str = ""
    """Words of the model that this passage may only be repeating. It is no source for a value in them."""
    prompt: str = ""
    """For a user's message, the assistant's words that it answers."""


@dataclass(frozen=True, slots=True)
class Evidence:
    passages: tuple[Passage, ...]
    """Newest first, then the documents."""
    turn: Turn
    language: str


def gather_evidence(situation: Situation, language: str) -> Evidence:
    """Everything but the model's own words, which count only as a proposal that the user answered."""
    turn = situation.turn
    documents = (Passage("document", document.text) for document in turn.documents)
    return Evidence((*reversed(list(_passages(situation, language))), *documents), turn, language)


def _passages(situation: Situation, language: str) -> Iterator[Passage]:
    messages = situation.turn.messages
    latest_calls = ""
    arguments_by_id: dict[str | None, str] = {}
    spoke = None
    for index, message in enumerate(messages):
        if message.role == "assistant":
            arguments_by_id.update((call.id, call.arguments) for call in message.tool_calls)
            latest_calls = " ".join(call.arguments for call in message.tool_calls) or latest_calls
            spoke = index
        elif message.role == "tool":
            yield Passage("tool", message.text, index, arguments_by_id.get(message.tool_call_id, ""))
        elif message.role == "system":
            yield Passage("system", message.text, index)
        else:
            echoes, prompt = "", "" if spoke is None else messages[spoke].text
            if spoke is not None and spoke in situation.asked:
                # "No, not 35" repeats our question's value without giving it.
                echoes = prompt if objects(message.text, language) else ""
            elif prompt:
                yield Passage("assistant", prompt, spoke, latest_calls)
            yield Passage("user", message.text, index, echoes, prompt)
            spoke = None
