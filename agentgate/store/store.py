"""The store as its callers see it."""

import os
import secrets
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Self, TypeVar

from sqlalchemy import Connection, delete, insert, select

from agentgate.conversation.records import Entry
from agentgate.conversation.requests import UseStore
from agentgate.errors import StoreError
from agentgate.events import log
from agentgate.store import search
from agentgate.store.location import locate
from agentgate.store.opening import open_database
from agentgate.store.search import LogFilter
from agentgate.store.session import Job, Session
from agentgate.store.statements import Statements
from agentgate.store.tables import chains
from agentgate.store.transaction import Transaction
from agentgate.store.worker import Worker

T = TypeVar("T")

_READS_PER_BEGIN = 16
"""Beginning and ending a transaction takes three round trips to a server, so reads that queue share one."""


class _Failures:
    """Apart from the store, so that a queued write does not keep the store from being collected."""

    def __init__(self) -> None:
        self.count = 0
        self._counting = threading.Lock()

    def note(self, future: Future[Any]) -> None:
        if (error := future.exception()) is not None:
            with self._counting:
                self.count += 1
            # Only the store's own messages are known to be free of users' text.
            cause = str(error) if isinstance(error, StoreError) else type(error).__name__
            log.error("write_failed", cause=cause, failed_writes=self.count)


def _touch(transaction: Transaction, *, writes: bool) -> None:
    transaction.connection.execute(select(chains.c.id).limit(1)).all()
    if writes:
        # Nobody ever sees this row. It is larger than a turn, which a nearly full disk must have room for.
        name = f"probe-{secrets.token_hex(8)}"
        transaction.connection.execute(
            insert(chains).values(id=name, length=0, head=secrets.token_hex(2**16))
        )
        transaction.connection.execute(delete(chains).where(chains.c.id == name))


class Store:
    """A database that any thread or event loop may use.

    ``db`` is a SQLite path, ``":memory:"`` or a PostgreSQL URL. Opening brings its tables up to date, or
    raises ``StoreError`` and leaves it untouched. With ``create=False`` it must already hold a log,
    and with ``migrate=False`` an older one is refused rather than changed.
    """

    def __init__(self, db: str | os.PathLike[str], *, create: bool = True, migrate: bool = True) -> None:
        location = locate(db)
        self._database = database = open_database(location, create=create, migrate=migrate)
        self.location = location
        self._failures = _Failures()
        self._probe: Future[None] | None = None
        statements = Statements(database.dialect)
        self._writer = Worker("agentgate-writer", Session(database, statements), batch=database.batch)
        reads = _READS_PER_BEGIN if location.server else 1
        # A database in memory has only one connection.
        self._reader = (
            self._writer
            if location.in_memory
            else Worker(
                "agentgate-reader",
                Session(database, statements),
                batch=reads,
            )
        )
        for worker in (self._reader, self._writer):
            weakref.finalize(self, worker.retire).atexit = False

    def submit(self, request: UseStore[T]) -> Future[T]:
        """Queue the work and return at once.

        The future resolves after the commit. It fails with ``StoreError`` if the database does, or with
        whatever the work raised; then none of that work is kept. It cannot be cancelled. Since nobody
        may be waiting, a failed write is also logged, and counted in ``failed_writes``.
        """
        future = self._submit(request.work, writes=request.writes)
        if request.writes:
            future.add_done_callback(self._failures.note)
        return future

    @property
    def failed_writes(self) -> int:
        """How many writes given to ``submit`` have failed."""
        return self._failures.count

    @property
    def queue_depth(self) -> int:
        """How many writes wait their turn. At ``worker.MAX_QUEUED``, further ones fail at once."""
        return self._writer.depth

    def probe(self) -> Future[None]:
        """Resolves if the store can work, and else fails with a ``StoreError``. Wait with a time-out.

        It reads one row. After a failure to write it writes one, since a worker that is not ready gets
        no traffic that could show it to have recovered. Callers share a probe that is under way.
        """
        if self._probe is None or self._probe.done():
            writes = self._writer.session.fault is not None or self._writer.is_full
            self._probe = self._submit(partial(_touch, writes=writes), writes=writes)
        return self._probe

    def run(self, request: UseStore[T]) -> T:
        """Do the work and wait for its commit."""
        return self._submit(request.work, writes=request.writes).result()

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Like ``run``, for work that needs the tables themselves."""
        return self._submit(work, writes=True).result()

    @contextmanager
    def snapshot(self, *, lenient: bool = True) -> Iterator[Connection]:
        """The database as it is now, whatever is written meanwhile. It changes no file.

        With ``lenient`` off it reads faster, but fails on text that was altered into invalid UTF-8.
        """
        # A database in memory has only the writer's connection.
        turn = self._writer.session.in_use if self.location.in_memory else nullcontext()
        with turn, self._database.explaining("read"), self._database.snapshot(lenient=lenient) as connection:
            yield connection

    def scrub(self, *, vacuum: bool = True) -> None:
        """Clear what deleted rows left in the database's files, or raise ``StoreError``."""
        if not self.location.in_memory:
            with self._database.explaining("clear deleted rows from"):
                self._database.scrub(vacuum=vacuum)

    def entries(self, wanted: LogFilter | None = None) -> Iterator[Entry]:
        """Matching entries, oldest first. They are read in pages, so a slow consumer holds no lock."""
        after = None
        while True:
            page = self.read(partial(search.read_page, wanted=wanted or LogFilter(), after=after))
            yield from map(search.to_entry, page)
            if len(page) < search.PAGE_SIZE:
                return
            after = page[-1]

    def ids_starting_with(self, prefix: str, *, limit: int) -> list[str]:
        """Turn ids and entry ids with this prefix. An exact match comes first."""
        return self.read(partial(search.ids_starting_with, prefix=prefix, limit=limit))

    def close(self) -> None:
        """Finish what is queued and release the database. Closing again does nothing."""
        self._reader.close()
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def read(self, query: Callable[[Connection], T]) -> T:
        """Run a short query on the tables themselves."""
        return self._submit(lambda transaction: query(transaction.connection), writes=False).result()

    def _submit(self, work: Callable[[Transaction], T], *, writes: bool) -> Future[T]:
        future: Future[T] = Future()
        # A running future ignores cancel(), so a caller that leaves does not take its record along.
        future.set_running_or_notify_cancel()
        try:
            (self._writer if writes else self._reader).put(Job(work, writes, future))
        except StoreError as error:
            future.set_exception(error)
        return future
