"""Feedback on a turn. It is an entry in the turn's own chain, so it is verified and erased with it."""

import re
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from agentgate.conversation.records import Entry
from agentgate.errors import InputError
from agentgate.store import chain, search
from agentgate.store.transaction import Transaction

FEEDBACK = "feedback"
MAX_NOTE_CHARACTERS = 2000

_TURN_ID = re.compile(r"[0-9a-f]{32}")


class UnknownTurnError(InputError):
    """The tenant's log holds no such turn."""


class Feedback(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    turn: str
    expect: Literal["ask", "act"] | None = None
    """What the gate should have done."""
    decision: Literal["right", "wrong"] | None = None
    """The same, given as a judgment of what the report says that it did."""
    answer: Literal["right", "wrong"] | None = None
    """Whether what the model said was true."""
    note: str | None = Field(None, max_length=MAX_NOTE_CHARACTERS)

    @field_validator("turn", "expect", "decision", "answer", mode="before")
    @classmethod
    def _accept_as_typed(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.expect and self.decision:
            raise ValueError("give expect or decision, not both")
        if not (self.expect or self.decision or self.answer):
            raise ValueError("give expect (ask or act), decision or answer (right or wrong)")
        return self


def add_feedback(transaction: Transaction, tenant: str, feedback: Feedback) -> Entry:
    """Log the feedback. Raises ``UnknownTurnError`` if the turn was never logged, or has been erased."""
    wanted = search.LogFilter(turn=feedback.turn, tenant=tenant, kind="turn")
    found = _TURN_ID.fullmatch(feedback.turn) and search.read_page(transaction.connection, wanted, None)
    if found:
        # Read again under the lock, or feedback could bring back the name of someone just erased.
        transaction.lock(chain.chain_owner(search.to_entry(found[0]).who, feedback.turn))
        found = search.read_page(transaction.connection, wanted, None)
    if not found:
        raise UnknownTurnError(
            "the log has no such turn; give the whole of a report's turn, and the database that logged it",
            field="turn",
        )
    turn, expect = search.to_entry(found[0]), feedback.expect
    if feedback.decision:
        acted = turn.body["report"]["action"] == "act"
        expect = "act" if acted == (feedback.decision == "right") else "ask"
    body = {"expect": expect, "answer": feedback.answer, "note": feedback.note}
    return transaction.append(turn.who, FEEDBACK, body, turn=turn.turn)
