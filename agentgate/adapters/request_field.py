"""The ``agentgate`` field of a request, and the headers that can stand in for it, in any protocol."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from agentgate.adapters.front_ends import CONVERSATION_HEADERS, USER_HEADERS, filled_in
from agentgate.conversation.messages import Document
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError
from agentgate.turn.policy import MAX_STAKES
from agentgate.validation import first_fault

MAX_ID_LENGTH = 512
MAX_FACTS = 1000
Id = Annotated[str, StringConstraints(max_length=MAX_ID_LENGTH)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class _Document(_Strict):
    id: Id
    text: str
    version: Id | None = None


class RequestField(_Strict):
    user: Id | None = None
    conversation: Id | None = None
    stakes: float | None = Field(None, ge=0, le=MAX_STAKES)
    now: datetime | None = None
    documents: list[_Document] | None = None
    facts: dict[str, Any] | None = Field(None, max_length=MAX_FACTS)
    background: bool = False

    @classmethod
    def read(cls, value: Any) -> "RequestField":
        if value is None:
            return _ABSENT
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            field, fault = first_fault(error, cls, root="agentgate")
            raise InputError(f"{field}: {fault}", field=field) from error

    def identity(self, tenant: str, headers: Mapping[str, str], protocol_user: Any) -> Identity:
        return Identity(
            tenant,
            _first_id(self.user, *(filled_in(headers, name) for name in USER_HEADERS), protocol_user),
            _first_id(self.conversation, *(filled_in(headers, name) for name in CONVERSATION_HEADERS)),
        )

    def local_now(self) -> datetime:
        now = self.now or datetime.now(UTC).astimezone()
        return now if now.tzinfo else now.replace(tzinfo=datetime.now().astimezone().tzinfo)

    def read_documents(self) -> tuple[Document, ...]:
        return tuple(
            Document.versioned(document.id, document.text, document.version)
            for document in self.documents or ()
        )


_ABSENT = RequestField()


def _first_id(*candidates: Any) -> str | None:
    """Front ends send an empty string for a missing value, and that is no identity."""
    found = next((one.strip() for one in candidates if isinstance(one, str) and one.strip()), None)
    if found and len(found) > MAX_ID_LENGTH:
        raise InputError(
            f"a user or conversation id may have {MAX_ID_LENGTH} characters at most", field="user"
        )
    return found
