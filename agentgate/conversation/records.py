"""What the stages keep between turns, and the view of the store that they keep it through."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from agentgate.conversation.report import Question
from agentgate.conversation.turn import Identity


@dataclass(frozen=True, slots=True)
class Asked:
    """A question of ours, with what its sensor needs in order to understand the reply."""

    sensor: str
    question: Question
    number: int = 1
    """1 for the first question about a request, 2 for the second, and so on."""
    memo: Mapping[str, Any] = field(default_factory=dict)
    """JSON that only the asking sensor reads, such as the held call."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log."""

    id: str
    kind: str
    at: datetime
    who: Identity
    body: Mapping[str, Any]
    turn: str | None = None
    """The id of the turn that wrote it."""
    subject: str | None = None


class Records(Protocol):
    """One transaction on the store."""

    def append(
        self,
        who: Identity,
        kind: str,
        body: Mapping[str, Any],
        *,
        turn: str | None = None,
        subject: str | None = None,
    ) -> Entry:
        """Add an entry to the log, timed by the store's own clock."""

    def remember_question(self, who: Identity, key: str, asked: Asked) -> None:
        """Keep a question under the hash of the history that it ends, replacing any with that key."""

    def questions(self, who: Identity, keys: Collection[str]) -> Mapping[str, Asked]:
        """The questions kept for this tenant and user under any of these keys."""
