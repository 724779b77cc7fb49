"""Log entries as the console shows them, and the search for them."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, Row, select

from agentgate.audit.decision import Field, LoggedTurn, as_turn
from agentgate.audit.kinds import body_fields
from agentgate.audit.scan import NEWEST_FIRST, Place, Sieve, containing, entry_or_damage, scan
from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.server.console.audited import Audited
from agentgate.server.console.queries import EntryQuery, SearchQuery, Show
from agentgate.server.refusals import RefusedError
from agentgate.store import LogFilter
from agentgate.store.search import matching
from agentgate.store.tables import entries

PAGE_SIZE = 25

_SURROGATE = re.compile("[\ud800-\udfff]")
_holds = entries.c.body.contains

SHADOW = Sieve([_holds('"enforced":false')], [lambda body: not body["report"]["enforced"]])
STOPPED = Sieve([], [lambda body: body["report"]["action"] != "act"])
_SHOWN: dict[Show, tuple[str | None, Sieve]] = {
    "all": (None, Sieve()),
    "turns": ("turn", Sieve()),
    "asked": ("turn", Sieve([_holds('"action":"ask"')], [lambda body: body["report"]["action"] == "ask"])),
    "held": ("turn", Sieve([_holds('"held_calls":[{')], [lambda body: bool(body["held_calls"])])),
    "corrections": ("revision", Sieve([], [lambda body: body["trigger"] == "user_correction"])),
    "shadow": ("turn", SHADOW),
}


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class LogEntry(View):
    id: str
    at: datetime
    kind: str
    tenant: str
    user: str | None
    conversation: str | None
    turn: str | None
    subject: str | None
    body: dict[str, Any]
    """As stored. A turn's has its `request`, `reply`, `held_calls` and `report`."""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """Half of a surrogate pair, which UTF-8 cannot hold, is shown as U+FFFD."""
        who = entry.who
        names = {"id": entry.id, "kind": entry.kind, "turn": entry.turn, "subject": entry.subject}
        names |= {"tenant": who.tenant, "user": who.user, "conversation": who.conversation}
        fields = {name: None if value is None else str(value) for name, value in names.items()}
        text = json.dumps({**fields, "body": entry.body}, ensure_ascii=False)
        return cls(at=entry.at, **json.loads(_SURROGATE.sub("\ufffd", text)))

    @property
    def record(self) -> Entry:
        who = Identity(self.tenant, self.user, self.conversation)
        return Entry(self.id, self.kind, self.at, who, self.body, self.turn, self.subject)

    @cached_property
    def logged_turn(self) -> LoggedTurn | None:
        return as_turn(self.record)

    @property
    def in_words(self) -> Sequence[Field]:
        return list(self.logged_turn.account()) if self.logged_turn else body_fields(self.record)


class Results(View):
    entries: list[LogEntry]
    """Newest first."""
    older: str | None
    """Pass it as `before` to go on; null once the whole log was searched. A page can be empty before then."""

    @property
    def searched_to(self) -> str:
        return (self.older or "")[: len("2026-03-02T08:00")].replace("T", " ")


def search(audited: Audited, query: SearchQuery) -> Results:
    """Find entries by user, conversation, date and text."""
    kind, sieve = _SHOWN[query.show]
    with audited.store.snapshot() as connection:
        sieve &= containing(query.text, connection.dialect.name)
        return results(connection, replace(query.log_filter(), kind=kind), sieve, query.before)


def one_entry(audited: Audited, query: EntryQuery) -> LogEntry:
    """Read one entry in full."""
    with audited.store.snapshot() as connection:
        return shown(newest_row(connection, LogFilter(id=query.id)))


def results(
    connection: Connection, wanted: LogFilter, sieve: Sieve, before: str | None, limit: int = PAGE_SIZE
) -> Results:
    found = scan(connection, wanted, sieve, limit=limit, before=Place.parse(before) if before else None)
    return Results(entries=[*map(LogEntry.of, found.entries)], older=str(found.rest) if found.rest else None)


def newest_row(connection: Connection, wanted: LogFilter) -> Row[Any]:
    row = connection.execute(
        select(entries).where(*matching(wanted)).order_by(*NEWEST_FIRST).limit(1)
    ).first()
    if row is None:
        raise RefusedError(404, "not_found", "the log has nothing under that id; it may have been erased")
    return row


def shown(row: Row[Any]) -> LogEntry:
    return LogEntry.of(entry_or_damage(row))
