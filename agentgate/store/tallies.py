"""Totals by hour and by day, so that an overview need not read the log. They name nobody.

They are written apart from the entries, and cost a turn nothing. One row, the mark, says how far the log
has been counted; it moves in the same transaction as the totals, so no entry is counted twice.
"""

import json
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from agentgate.store.tables import tallies
from agentgate.store.transaction import Transaction

EVERY_TENANT = ""


class Bucket(NamedTuple):
    span: str
    """``hour`` or ``day``."""
    tenant: str
    start: str
    """The start of a time in the log, such as ``2026-03-02T08`` or ``2026-03-02``."""


_MARK = Bucket("mark", EVERY_TENANT, "")
_LOCK = sha256(b"tallies").hexdigest()


def read_mark(connection: Connection) -> str | None:
    return _read(connection, _MARK)


def read_totals(connection: Connection, first: Bucket) -> dict[str, Counter[str]]:
    """This bucket and those after it, by their start."""
    query = select(tallies.c.start, tallies.c.body).filter_by(span=first.span, tenant=first.tenant)
    rows = connection.execute(query.where(tallies.c.start >= first.start))
    return {start: Counter(json.loads(body)) for start, body in rows}


def add_totals(
    transaction: Transaction, totals: Mapping[Bucket, Counter[str]], *, after: str | None, mark: str
) -> None:
    """Does nothing if another worker has moved the mark meanwhile."""
    transaction.lock(_LOCK)
    connection = transaction.connection
    if read_mark(connection) != after:
        return
    for bucket, counts in totals.items():
        _write(
            connection, bucket, json.dumps(Counter(json.loads(_read(connection, bucket) or "{}")) + counts)
        )
    _write(connection, _MARK, mark)


def _read(connection: Connection, bucket: Bucket) -> str | None:
    body: str | None = connection.scalar(select(tallies.c.body).filter_by(**bucket._asdict()))
    return body


def _write(connection: Connection, bucket: Bucket, body: str) -> None:
    connection.execute(delete(tallies).filter_by(**bucket._asdict()))
    connection.execute(insert(tallies), {**bucket._asdict(), "body": body})
