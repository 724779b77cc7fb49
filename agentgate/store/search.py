"""Finding entries in the log."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select, tuple_

from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store.encoding import decode_name, encode_name, encode_time
from agentgate.store.tables import entries

PAGE_SIZE = 200

ORDER = (entries.c.at, entries.c.chain, entries.c.position)
_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True, slots=True, kw_only=True)
class LogFilter:
    """An entry must match every field that is not None."""

    id: str | None = None
    turn: str | None = None
    tenant: str | None = None
    user: str | None = None
    conversation: str | None = None
    subject: str | None = None
    kind: str | None = None
    since: datetime | None = None
    """At or after this time."""
    until: datetime | None = None
    """Before this time."""


def matching(wanted: LogFilter) -> list[ColumnElement[bool]]:
    """The filter as conditions on ``entries``."""
    equal = {
        "id": wanted.id,
        "turn": wanted.turn,
        "conversation": wanted.conversation,
        "user_id": wanted.user,
        "subject": wanted.subject,
        "kind": wanted.kind,
        "tenant": wanted.tenant,
    }
    given = [(entries.c[name], encode_name(value)) for name, value in equal.items() if value is not None]
    # SQLite keeps no statistics here, and might search by kind when it could by user. The most
    # selective column comes first above; joining "" to the others keeps their indexes out of the plan.
    conditions: list[ColumnElement[bool]] = [
        (column.concat("") if rank else column) == value for rank, (column, value) in enumerate(given)
    ]
    if wanted.since:
        conditions.append(entries.c.at >= encode_time(wanted.since))
    if wanted.until:
        conditions.append(entries.c.at < encode_time(wanted.until))
    return conditions


def past(row: Row[Any]) -> list[ColumnElement[bool]]:
    """The conditions for entries that come after this one in ``ORDER``."""
    return [entries.c.at >= row.at, tuple_(*ORDER) > (row.at, row.chain, row.position)]


def read_page(connection: Connection, wanted: LogFilter, after: Row[Any] | None) -> list[Row[Any]]:
    """The next matching rows, oldest first, from just past the last row of the page before."""
    conditions = matching(wanted) if after is None else matching(replace(wanted, since=None)) + past(after)
    return list(connection.execute(select(entries).where(*conditions).order_by(*ORDER).limit(PAGE_SIZE)))


def ids_starting_with(connection: Connection, prefix: str, limit: int) -> list[str]:
    """Up to ``limit`` turn ids and entry ids, in order, so that an exact match comes first."""
    start = encode_name(prefix)
    found: set[str] = set()
    for column in (entries.c.turn, entries.c.id):
        within = (column >= start) & (column <= f"{start}{_LAST_CHARACTER}")
        found.update(
            connection.scalars(select(column).where(within).distinct().order_by(column).limit(limit))
        )
    return [decode_name(name) for name in sorted(found)[:limit]]


def tenants_of(connection: Connection, user: str) -> list[str]:
    query = select(entries.c.tenant).where(entries.c.user_id == encode_name(user)).distinct()
    return sorted(map(decode_name, connection.scalars(query)))


def count_of_user(connection: Connection, user: str) -> int:
    """Under every tenant. Unlike ``tenants_of``, it reads only an index."""
    return connection.execute(select(func.count()).where(entries.c.user_id == encode_name(user))).scalar_one()


def to_entry(row: Row[Any]) -> Entry:
    try:
        body = json.loads(row.body)
        if not isinstance(body, dict):
            raise TypeError("the body is not a JSON object")
        return Entry(
            id=row.id,
            kind=decode_name(row.kind),
            at=datetime.fromisoformat(row.at),
            who=Identity(decode_name(row.tenant), decode_name(row.user_id), decode_name(row.conversation)),
            body=body,
            turn=decode_name(row.turn),
            subject=decode_name(row.subject),
        )
    except (ValueError, TypeError) as error:
        raise StoreError(
            f"entry {row.id} was altered or damaged and cannot be read; compare it with a backup"
        ) from error
