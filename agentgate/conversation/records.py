"""What the stages keep between turns, and the view of the store that they keep it through."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from agentgate.conversation.beliefs import Belief, Scope, Slot
from agentgate.conversation.messages import Document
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


@dataclass(frozen=True, slots=True)
class Kept:
    """A response, or an item of one, which a later request may name by its id."""

    id: str
    body: Mapping[str, Any]
    """JSON that only its protocol's adapter reads."""
    previous: str | None = None
    """The id of the response that it continues."""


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

    def keep_responses(self, who: Identity, kept: Iterable[Kept]) -> None: ...

    def responses(self, who: Identity, ids: Collection[str]) -> Mapping[str, Kept]:
        """What is kept for this tenant and user under these ids, with all that it continues."""

    def belief(self, slot: Slot) -> Belief | None:
        """The belief stored in exactly this slot."""

    def beliefs(self, who: Identity, scope: Scope) -> list[Belief]:
        """Every belief in one scope, the least recently changed first."""

    def inferred_from(self, slot: Slot) -> list[Belief]:
        """The beliefs of the same scope whose premise has this slot's key."""

    def put_belief(self, slot: Slot, belief: Belief | None, entry: Entry, *, premise: str | None) -> None:
        """Fill or empty a slot, as the entry records. ``premise`` is the key of the belief's premise."""

    def recall(
        self, who: Identity, terms: Collection[str], limit: int, *, shadow: bool = False
    ) -> list[Belief]:
        """The user's own and the tenant's shared beliefs that have any of these terms, best match first."""

    def outcome(self, who: Identity, name: str) -> dict[str, Any] | None:
        """What ``keep_outcome`` last kept for this user under this name."""

    def keep_outcome(self, who: Identity, name: str, outcome: Mapping[str, Any]) -> None:
        """Keep the result of an operation on beliefs, so that a retry can reuse it."""

    def has_documents(self, tenant: str) -> bool: ...

    def passages(self, tenant: str, terms: Collection[str], limit: int) -> list[Document]:
        """The passages of the documents in force that best match these terms, best first."""

    def document_versions(self, tenant: str) -> dict[str, str]:
        """The version in force of each document, by id."""

    def document_text(self, tenant: str, id: str, version: str) -> str | None:
        """The text of any version that was ever loaded."""

    def put_document(self, tenant: str, document: Document) -> None:
        """Put this version in force. Earlier ones are kept, since the log cites them."""

    def withdraw_document(self, tenant: str, id: str) -> None: ...
