"""What each route is given, in its query or its body."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agentgate.audit.measures import LAST_STEP, STEPS_PER_UNIT
from agentgate.errors import InputError
from agentgate.store import LogFilter
from agentgate.validation import first_fault

Name = Annotated[str, Field(min_length=1, max_length=2000)]
Day = Annotated[date, Field(ge=date(1970, 1, 1), lt=date(9999, 1, 1))]
Period = Literal["24h", "7d", "30d", "90d", "365d"]
Show = Literal["all", "turns", "asked", "held", "corrections", "shadow"]


class Query(BaseModel):
    # A misspelt filter must not widen an export.
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            name, fault = first_fault(error, cls)
            raise InputError(f"{name}: {fault}" if name else fault, field=name or None) from None


class Whose(Query):
    user: Name | None = None
    tenant: Name | None = None


class OverviewQuery(Whose):
    period: Period = "30d"


class ShadowQuery(OverviewQuery):
    price: float | None = Field(None, ge=0, le=LAST_STEP / STEPS_PER_UNIT)
    """The price of a question to try. By default, that of the newest shadow turn."""
    show: Literal["stopped", "all"] = "stopped"
    """List the turns that would not have gone ahead, or every shadow turn."""
    before: Name | None = None
    """The `older` of the page before."""


class Selection(Whose):
    conversation: Name | None = None
    since: Day | None = None
    """The first day, in UTC."""
    until: Day | None = None
    """The last day, in UTC."""

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError("the first day is later than the last; swap them")
        return self

    def log_filter(self) -> LogFilter:
        return LogFilter(
            user=self.user,
            tenant=self.tenant,
            conversation=self.conversation,
            since=datetime.combine(self.since, time(), UTC) if self.since else None,
            until=datetime.combine(self.until + timedelta(days=1), time(), UTC) if self.until else None,
        )


class SearchQuery(Selection):
    text: str = Field("", max_length=200, pattern=r"^[^\x00]*$")
    """Words that must all occur, in any letter case."""
    show: Show = "all"
    before: Name | None = None
    """The `older` of the page before."""


class ExportQuery(Selection):
    format: Literal["jsonl", "csv"] = "jsonl"


class ConversationQuery(Whose):
    turn: Name | None = None
    """Show the turns around this one. Otherwise the newest of the conversation or user are shown."""
    conversation: Name | None = None

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if not (self.turn or self.conversation or self.user):
            raise ValueError("give a turn, a conversation or a user")
        return self


class BeliefsQuery(Whose):
    subject: Name | None = None
    before: Name | None = None
    """The `older` of the page before."""


class EntryQuery(Query):
    id: Name


class Judgment(Query):
    turn: Name
    decision: Literal["right", "wrong"]
    """Whether the gate should have done what the turn's report says."""


class Person(Whose):
    conversation: Name | None = None
    """An anonymous conversation, in place of a user."""

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.user is None) == (self.conversation is None):
            raise ValueError("give either a user or an anonymous conversation")
        return self


class ErasureOrder(Person):
    confirm: Name
    """The id of the user or the conversation, once more."""
    vacuum: bool = True
    """Rewrite the database, so that no fragment stays. Writers wait meanwhile."""

    @model_validator(mode="after")
    def _is_confirmed(self) -> Self:
        if self.confirm != (self.user or self.conversation):
            raise ValueError("nothing was erased: the confirmation differs from the id; type it exactly")
        return self
