"""Removing what is older than the retention period, in short transactions.

A chain loses its oldest entries first, and a belief goes with the entry that last changed it. So what
remains of the log still replays to what remains of the beliefs.
"""

import threading
import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, func, select

from agentgate.beliefs.ledger import SHARED_TURN
from agentgate.beliefs.replay import REVISION
from agentgate.errors import StoreError
from agentgate.events import log
from agentgate.store import chain, search
from agentgate.store.belief_tables import belief_outcomes, belief_terms, beliefs
from agentgate.store.encoding import decode_name, encode_time
from agentgate.store.erasure import READABLE, as_ranges, in_chain_of, record_removal
from agentgate.store.holds import holds_in_force
from agentgate.store.store import Store
from agentgate.store.tables import chains, entries, questions, responses
from agentgate.store.transaction import Transaction

ENTRIES_PER_STEP = 2000
_OWNERS_PER_STEP = 25
_LONGEST_PAUSE = timedelta(hours=6)

# The record of the operator's documents and shared beliefs is about nobody, and is still relied on.
_EXPIRES = READABLE & (entries.c.kind != "document") & (func.coalesce(entries.c.turn, "") != SHARED_TURN)


def prune(store: Store, before: datetime) -> Counter[str]:
    """Remove what was written before this time, except under a legal hold. Counts rows by table."""
    return sum(_steps(store, encode_time(before)), Counter())


class Retention:
    """Prunes a store now and then on a thread of its own, until stopped or until the store is collected."""

    def __init__(self, store: Store, period: timedelta) -> None:
        self._store = weakref.ref(store)
        self._period = period
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="agentgate-retention", daemon=True)
        weakref.finalize(store, self._stopped.set)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _serve(self) -> None:
        pause = max(min(self._period / 24, _LONGEST_PAUSE).total_seconds(), 1)
        while True:
            try:
                self._prune()
            except StoreError as error:
                log.error("retention_failed", cause=str(error))
            if self._stopped.wait(pause):
                return

    def _prune(self) -> None:
        removed: Counter[str] = Counter()
        if store := self._store():
            for step in _steps(store, encode_time(datetime.now(UTC) - self._period)):
                removed += step
                # The pause lets other processes take the write lock.
                if self._stopped.wait(0.02):
                    break
        if removed:
            log.info("retention", **removed)


def _steps(store: Store, before: str) -> Iterator[Counter[str]]:
    after = None
    while page := store.read(partial(_old_entries, before=before, after=after)):
        yield from _in_batches(store, sorted({row.owner for row in page}), partial(_expire, before=before))
        after = page[-1]
    for table in (questions, responses, belief_outcomes):
        last = ""
        while owners := store.read(partial(_owners_of_old_rows, table=table, before=before, after=last)):
            yield from _in_batches(store, owners, partial(_drop_old_rows, table=table, before=before))
            last = owners[-1]


def _in_batches(
    store: Store, owners: Sequence[str], remove: Callable[[Transaction, str], Counter[str]]
) -> Iterator[Counter[str]]:
    def work(transaction: Transaction, batch: Sequence[str]) -> Counter[str]:
        # Locked first, so that no hold can be placed between the check and the removal.
        for owner in batch:
            transaction.lock(owner)
        held = holds_in_force(transaction.connection)
        return sum((remove(transaction, owner) for owner in batch if owner not in held), Counter())

    # On a busy server, many owners are seldom all free at once.
    size = 1 if store.location.server else _OWNERS_PER_STEP
    for start in range(0, len(owners), size):
        yield store.write(partial(work, batch=owners[start : start + size]))


def _old_entries(connection: Connection, before: str, after: Row[Any] | None) -> Sequence[Any]:
    owner = select(chains.c.owner).where(chains.c.id == entries.c.chain).scalar_subquery()
    query = select(*search.ORDER, owner.label("owner")).where(entries.c.at < before, _EXPIRES)
    query = query.where(owner.is_not(None), *(search.past(after) if after else ()))
    return connection.execute(query.order_by(*search.ORDER).limit(ENTRIES_PER_STEP)).all()


def _expire(transaction: Transaction, owner: str, before: str) -> Counter[str]:
    connection = transaction.connection
    oldest = select(entries.c.position, entries.c.at, entries.c.tenant).where(in_chain_of(owner), _EXPIRES)
    with connection.execute(oldest.order_by(entries.c.position).limit(ENTRIES_PER_STEP)) as rows:
        old = list(takewhile(lambda row: row.at < before, rows))
    if not old:
        return Counter()
    going = in_chain_of(owner) & _EXPIRES & (entries.c.position <= old[-1].position)
    revisions = connection.execute(select(entries).where(going, entries.c.kind.concat("") == REVISION))
    body = {
        "positions": as_ranges(row.position for row in old),
        "before": before,
        # An acknowledgment can outlive its revision, and must still be shown to have had one.
        "revisions": [entry.id for entry in map(search.to_entry, revisions) if entry.body.get("accepted")],
    }
    stale = (beliefs.c.owner == owner) & beliefs.c.entry.in_(select(entries.c.id).where(going))
    slots = connection.execute(select(beliefs.c.scope, beliefs.c.key).where(stale)).all()
    for scope, key in slots:
        # Joining "" to the scope keeps SQLite on the index by key.
        terms = delete(belief_terms).filter_by(key=key, owner=owner)
        connection.execute(terms.where(belief_terms.c.scope.concat("") == scope))
    connection.execute(delete(beliefs).where(stale))
    connection.execute(delete(entries).where(going))
    record_removal(transaction, decode_name(old[0].tenant), owner, chain.EXPIRY, body)
    return Counter(entries=len(old), beliefs=len(slots))


def _owners_of_old_rows(connection: Connection, table: Table, before: str, after: str) -> Sequence[str]:
    query = select(table.c.owner).where(table.c.owner > after, table.c.at < before).distinct()
    return connection.scalars(query.order_by(table.c.owner).limit(ENTRIES_PER_STEP)).all()


def _drop_old_rows(transaction: Transaction, owner: str, table: Table, before: str) -> Counter[str]:
    old = delete(table).where(table.c.owner == owner, table.c.at < before)
    return Counter({table.name: transaction.connection.execute(old).rowcount})
