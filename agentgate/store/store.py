"""The store as its callers see it."""

import os
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Self, TypeVar

from sqlalchemy import Connection

from agentgate.conversation.records import Entry
from agentgate.conversation.requests import UseStore
from agentgate.errors import StoreError
from agentgate.store import search
from agentgate.store.location import locate
from agentgate.store.opening import open_database
from agentgate.store.search import LogFilter
from agentgate.store.session import Job, Session
from agentgate.store.statements import Statements
from agentgate.store.transaction import Transaction
from agentgate.store.worker import Worker

T = TypeVar("T")

_WRITES_PER_COMMIT = 256
"""Keeps a transaction short enough that other processes get their turn."""


class Store:
    """A database that any thread or event loop may use.

    ``db`` is a SQLite path, ``":memory:"`` or a SQLAlchemy URL. Opening brings its tables up to date, or
    raises ``StoreError`` and leaves it untouched. With ``create=False`` it must already hold a log.
    """

    def __init__(self, db: str | os.PathLike[str], *, create: bool = True) -> None:
        location = locate(db)
        database = open_database(location, create=create)
        statements = Statements(database.dialect)
        self._writer = Worker("agentgate-writer", Session(database, statements), batch=_WRITES_PER_COMMIT)
        # A database in memory has only one connection.
        self._reader = (
            self._writer
            if location.in_memory
            else Worker("agentgate-reader", Session(database, statements), batch=1)
        )
        for worker in (self._reader, self._writer):
            weakref.finalize(self, worker.retire).atexit = False

    def submit(self, request: UseStore[T]) -> Future[T]:
        """Queue the work and return at once.

        The future resolves after the commit. It fails with ``StoreError`` if the database does, or with
        whatever the work raised; then none of that work is kept. It cannot be cancelled.
        """
        return self._submit(request.work, writes=request.writes)

    def run(self, request: UseStore[T]) -> T:
        """Do the work and wait for its commit."""
        return self.submit(request).result()

    def entries(self, wanted: LogFilter | None = None) -> Iterator[Entry]:
        """Matching entries, oldest first. They are read in pages, so a slow consumer holds no lock."""
        after = None
        while True:
            page = self._read(partial(search.read_page, wanted=wanted or LogFilter(), after=after))
            yield from map(search.to_entry, page)
            if len(page) < search.PAGE_SIZE:
                return
            after = page[-1]

    def ids_starting_with(self, prefix: str, *, limit: int) -> list[str]:
        """Turn ids and entry ids with this prefix. An exact match comes first."""
        return self._read(partial(search.ids_starting_with, prefix=prefix, limit=limit))

    def close(self) -> None:
        """Finish what is queued and release the database. Closing again does nothing."""
        self._reader.close()
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _read(self, query: Callable[[Connection], T]) -> T:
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
