"""The sets that the open-goal measurements read, as labelled requests and as dialogues."""

from pathlib import Path

from pydantic import Field

from agentgate.conversation.messages import Message
from agentgate.errors import ConfigError
from agentgate.evals.datasets import Row, load_rows, sample_groups

LABELLED = ("clamber", "clariq", "in3")
FACTS = "nq_rated"


class Request(Row):
    request: str = Field(min_length=1)
    ambiguous: bool


class _Clamber(Row):
    question: str = Field(min_length=1)
    require_clarification: bool
    subclass: str = ""


class _Clariq(Row):
    request: str = Field(min_length=1)
    clarification_need: int


class _In3(Row):
    task: str = Field(min_length=1)
    vague: bool


class _Fact(Row):
    question: str = Field(min_length=1)


class Utterance(Row):
    id: str = ""
    speaker: str
    text: str = ""
    ratings: list[float] | None = None


class Dialogue(Row):
    turns: list[Utterance]
    user_annoyed: bool | None = None

    def histories(self) -> list[tuple[Utterance, tuple[Message, ...]]]:
        """Each utterance, with the messages up to and including it."""
        spoken = [turn for turn in self.turns if turn.text]
        messages = [Message("user" if one.speaker == "user" else "assistant", one.text) for one in spoken]
        return [(turn, tuple(messages[:end])) for end, turn in enumerate(spoken, start=1)]


def load_dialogues(data: Path, name: str, split: str, limit: int | None) -> list[Dialogue]:
    return sample_groups(load_rows(data, name, split, Dialogue), limit)


def load_requests(data: Path, name: str, split: str, limit: int | None) -> list[Request]:
    """A set with any other name is the user's own, whose rows hold ``request`` and ``ambiguous``."""
    labelled: list[tuple[Row, str, bool]]
    if name == "clamber":
        # The wording of the templated ICL rows gives their label away.
        rows = [row for row in load_rows(data, name, split, _Clamber) if row.subclass != "ICL"]
        labelled = [(row, row.question, row.require_clarification) for row in rows]
    elif name == "clariq":
        intents = {row.request: row for row in load_rows(data, name, split, _Clariq)}.values()
        labelled = [(row, row.request, row.clarification_need > 2) for row in intents]
    elif name == "in3":
        labelled = [(row, row.task, row.vague) for row in load_rows(data, name, split, _In3)]
    elif name == FACTS:
        labelled = [(row, row.question, False) for row in load_rows(data, name, split, _Fact)]
    else:
        labelled = [(row, row.request, row.ambiguous) for row in load_rows(data, name, split, Request)]
    if not labelled:
        raise ConfigError(f"{data / name} has only ICL rows, which are left out; pass --split with another")
    requests = [
        Request(id=row.id, group=row.group, request=text, ambiguous=label) for row, text, label in labelled
    ]
    return sample_groups(requests, limit)
