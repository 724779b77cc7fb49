"""Removing a person. Entries leave a chain only together with an entry that names their positions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select, update

from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.errors import AgentgateError
from agentgate.store import chain
from agentgate.store.belief_tables import belief_outcomes, belief_terms, beliefs
from agentgate.store.holds import holds_in_force
from agentgate.store.tables import chains, entries, questions, responses
from agentgate.store.transaction import Transaction

OWNED_TABLES = (questions, responses, beliefs, belief_terms, belief_outcomes)
"""Besides the log, the tables that hold personal rows. Each has an ``owner`` column."""

EXEMPT_TABLES = {
    "links": "random ids and salted hashes, which keep the chain verifiable",
    "tallies": "counts for whole tenants",
    "documents": "the operator's own text",
    "passages": "the operator's own text",
    "passage_terms": "the operator's own text",
}

READABLE = entries.c.kind.not_in(chain.REMOVALS)

LONG_CHAIN = 2000


class HeldError(AgentgateError):
    """A legal hold forbids the erasure."""


@dataclass(frozen=True, slots=True)
class Receipt:
    rows: dict[str, int]
    """How many went, by table."""
    entry: Entry | None = None
    """The log entry that records it. None if nothing was stored, or nothing was changed."""


def preview(connection: Connection, who: Identity) -> Receipt:
    """What ``erase`` would remove. Raises ``HeldError`` where it would."""
    owner = chain.owner(who)
    if hold := holds_in_force(connection).get(owner):
        reason = f" ({hold.body['reason']})" if hold.body.get("reason") else ""
        raise HeldError(
            f"nothing was erased: a legal hold was placed on {hold.at:%Y-%m-%d}{reason};"
            " lift it with agentgate audit hold --release"
        )
    owned = {table.name: _count(connection, table, table.c.owner == owner) for table in OWNED_TABLES}
    return Receipt({entries.name: _readable_entries(connection, owner), **owned})


def erase(transaction: Transaction, who: Identity) -> Receipt:
    """Delete a user's or an anonymous conversation's rows. ``Store.scrub`` then clears the files."""
    connection, owner = transaction.connection, chain.owner(who)
    transaction.lock(owner)
    counts = preview(connection, who).rows
    if not any(counts.values()):
        return Receipt(counts)
    positions = select(entries.c.position).where(in_chain_of(owner), READABLE).order_by(entries.c.position)
    body = {"positions": as_ranges(connection.scalars(positions)), "rows": counts}
    for table, rows in _rows_of(owner):
        connection.execute(delete(table).where(rows))
    return Receipt(counts, record_removal(transaction, who.tenant, owner, chain.ERASURE, body))


def record_removal(
    transaction: Transaction, tenant: str, owner: str, kind: str, body: dict[str, Any]
) -> Entry:
    """Log what left an owner's chain. A chain with nothing readable left forgets whose it was."""
    entry = transaction.append(Identity(tenant), kind, body, owner=owner)
    remaining = select(entries.c.position).where(in_chain_of(owner), READABLE).limit(1)
    if transaction.connection.execute(remaining).first() is None:
        transaction.connection.execute(update(chains).where(chains.c.owner == owner).values(owner=None))
    return entry


def in_chain_of(owner: str) -> ColumnElement[bool]:
    return entries.c.chain == select(chains.c.id).where(chains.c.owner == owner).scalar_subquery()


def as_ranges(positions: Iterable[int]) -> list[list[int]]:
    """Rising positions as ``[first, last]`` pairs."""
    ranges: list[list[int]] = []
    for position in positions:
        if ranges and ranges[-1][1] == position - 1:
            ranges[-1][1] = position
        else:
            ranges.append([position, position])
    return ranges


def _rows_of(owner: str) -> list[tuple[Table, ColumnElement[bool]]]:
    owned = [(table, table.c.owner == owner) for table in OWNED_TABLES]
    return [(entries, in_chain_of(owner) & READABLE), *owned]


def _readable_entries(connection: Connection, owner: str) -> int:
    total = _count(connection, entries, in_chain_of(owner))
    if total < LONG_CHAIN:
        return _count(connection, entries, in_chain_of(owner) & READABLE)
    # An index gives the total, but a kind is in the row. So the removals are found by their own index,
    # which joining "" to the chain leaves as the only choice.
    own = entries.c.chain.concat("") == select(chains.c.id).where(chains.c.owner == owner).scalar_subquery()
    return total - _count(connection, entries, entries.c.kind.in_(chain.REMOVALS) & own)


def _count(connection: Connection, table: Table, rows: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(table).where(rows)).scalar_one()
