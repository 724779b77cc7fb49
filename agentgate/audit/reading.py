"""Streaming the log out of a database."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Select, Table, and_, exists, func, literal_column, select

from agentgate.audit.items import Fault, Head, Item, Link, fault_at
from agentgate.store.chain import COMMITTED_COLUMNS, REMOVALS
from agentgate.store.search import LogFilter, matching
from agentgate.store.tables import chains, entries, links

_SAME_PLACE = (entries.c.chain == links.c.chain) & (entries.c.position == links.c.position)


def stream(connection: Connection, query: Select[Any]) -> Iterator[Any]:
    with connection.execute(query.execution_options(yield_per=100)) as rows:
        for page in rows.partitions():
            yield from page


def heads(connection: Connection) -> Iterator[Head]:
    query = select(chains.c.id, chains.c.length, chains.c.head).order_by(chains.c.id)
    return (Head(*row) for row in stream(connection, query))


def read_log(connection: Connection, wanted: LogFilter | None = None) -> Iterator[Item]:
    """The chains that hold a wanted entry, with their other entries withheld."""
    conditions = matching(wanted) if wanted else []
    shown = (and_(*conditions) | entries.c.kind.in_(REMOVALS)) if conditions else literal_column("1")
    query = (
        select(chains.c.id, chains.c.length, chains.c.head, chains.c.owner)
        .add_columns(links.c.position, links.c.commitment, links.c.hash, shown)
        .add_columns(*(entries.c[name] for name in COMMITTED_COLUMNS))
        .select_from(chains.outerjoin(links, links.c.chain == chains.c.id).outerjoin(entries, _SAME_PLACE))
        .order_by(chains.c.id, links.c.position)
    )
    if conditions:
        query = query.where(chains.c.id.in_(select(entries.c.chain).where(*conditions).correlate(None)))
    current, links_seen, entries_seen = None, 0, 0
    for row in stream(connection, query):
        chain, length, head, owner, position, commitment, link, show, entry_id = row[:9]
        if chain != current:
            current = chain
            yield Head(chain, length, head, owner)
        if position is not None:
            present = entry_id is not None
            links_seen += 1
            entries_seen += present
            entry = dict(zip(COMMITTED_COLUMNS, row[8:], strict=False)) if present and show else None
            yield Link(chain, position, commitment, link, entry, present and not show)
    if conditions or (links_seen, entries_seen) != (_count(connection, links), _count(connection, entries)):
        yield from _strays(connection, wanted)


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _strays(connection: Connection, wanted: LogFilter | None) -> Iterator[Fault]:
    """Rows that walking the chains cannot reach."""
    conditions = matching(wanted) if wanted else []
    unlinked = select(entries.c.chain, entries.c.position, entries.c.id).where(~exists().where(_SAME_PLACE))
    for row in stream(connection, unlinked.where(*conditions)):
        yield fault_at("the entry has no link: it was inserted or moved, or its link was deleted", *row)
    headless = (
        select(links.c.chain, links.c.position, entries.c.id)
        .select_from(links.outerjoin(entries, _SAME_PLACE))
        .where(~exists().where(chains.c.id == links.c.chain), *conditions)
    )
    for row in stream(connection, headless):
        yield fault_at("its chain has no head: the link was inserted or moved, or the head deleted", *row)
