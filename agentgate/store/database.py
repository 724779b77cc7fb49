"""Connections and transactions, and what differs between SQLite and PostgreSQL."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from operator import methodcaller
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from agentgate.errors import StoreError
from agentgate.store import postgres
from agentgate.store.location import MEMORY, Location

LOCK_WAIT_SECONDS = 10.0
"""How long a transaction waits for another process's lock before it fails."""

USED = "used"
"""On a server, every statement that goes through SQLAlchemy sets this key of ``Connection.info``."""

RESTORE = "restore it from a backup, or choose another path"

_SQLITE_FIXES = {
    sqlite3.SQLITE_BUSY: "end the transaction that another program holds open on it",
    sqlite3.SQLITE_READONLY: "make the file and its folder writable, or choose another path",
    sqlite3.SQLITE_CANTOPEN: "check the path, and the permissions of the file and its folder",
    sqlite3.SQLITE_FULL: "free some disk space",
    sqlite3.SQLITE_IOERR: "check the disk and its free space",
    sqlite3.SQLITE_NOTADB: "give the path of an agentgate database, or a new path",
    sqlite3.SQLITE_TOOBIG: "store less in one entry",
}
_SQLITE_FAULTS = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class Database:
    """Makes connections to one location. With ``create`` off, it makes no file."""

    def __init__(self, location: Location, *, create: bool) -> None:
        self.location = location
        self.create = create
        self.batch = 64 if location.server else 256
        """The most jobs in one transaction, which keeps it short enough that others get their turn."""
        self._engine = self._make_engine()
        self.dialect = self._engine.dialect
        self.errors: tuple[type[Exception], ...] = (SQLAlchemyError, self.dialect.loaded_dbapi.Error)
        """What a failure of this database raises, through SQLAlchemy or straight from its driver."""

    def connect(self) -> Connection:
        return self._engine.connect()

    def begin(self, connection: Connection, *, writes: bool, patient: bool = True) -> None:
        """Unless ``patient``, it waits for a lock only a hundredth of the usual time."""
        wait = LOCK_WAIT_SECONDS if patient else LOCK_WAIT_SECONDS / 100
        connection.begin()
        cursor = connection.connection.cursor()
        if self.location.server:
            cursor.execute(postgres.opening(wait, writes=writes))
            return
        if not patient:
            cursor.execute(f"PRAGMA busy_timeout = {ceil(wait * 1000)}")
        try:
            # A transaction that starts as a read cannot wait for the write lock; it fails at once.
            cursor.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        finally:
            if not patient:
                cursor.execute(f"PRAGMA busy_timeout = {ceil(LOCK_WAIT_SECONDS * 1000)}").fetchall()

    @contextmanager
    def inspecting(self) -> Iterator[Connection]:
        """A read transaction that leaves even another program's database exactly as it was."""
        file = self.location.file
        engine = self._engine
        if file and file.exists() and _has_write_ahead_log(file):
            # The last writable connection to close would fold that log into the file.
            engine = create_engine("sqlite://", creator=lambda: _open(file, "mode=ro"), poolclass=NullPool)
        with engine.connect() as connection:
            self.begin(connection, writes=False)
            if self.location.server:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield connection

    @contextmanager
    def snapshot(self, *, lenient: bool) -> Iterator[Connection]:
        """A read transaction in which every query sees the same rows."""
        with self.inspecting() as connection:
            driver: Any = connection.connection.driver_connection
            if lenient and self.location.file:
                driver.text_factory = methodcaller("decode", "utf-8", "surrogateescape")
            yield connection

    def scrub(self, *, vacuum: bool) -> None:
        with self.connect() as connection:
            if self.location.server:
                if vacuum:
                    connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM")
                return
            if vacuum:
                # secure_delete zeroes a deleted row, but not the copies left when it moved between pages.
                connection.exec_driver_sql("VACUUM")
            # While a checkpoint waits for readers it blocks writers, so it waits in short spells.
            connection.exec_driver_sql("PRAGMA busy_timeout = 200").close()
            deadline = time.monotonic() + LOCK_WAIT_SECONDS
            while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
                if time.monotonic() > deadline:
                    raise self.refusal(
                        "clear deleted rows from",
                        "another program is still reading it, so copies remain in the file and its -wal file",
                        "let that program finish, and run this command again",
                    )
                time.sleep(0.1)

    @contextmanager
    def explaining(self, doing: str) -> Iterator[None]:
        try:
            yield
        except self.errors as error:
            explained = self.explain(error, doing)
            raise explained from explained.__cause__

    def explain(self, error: BaseException, doing: str) -> BaseException:
        """A failure of the database as a ``StoreError`` with its fix. Any other error is unchanged."""
        if not isinstance(error, self.errors):
            return error
        cause = _cause(error)
        fix = postgres.fix_for(cause) if self.location.server else _SQLITE_FIXES.get(_code(cause), RESTORE)
        # Later lines quote the statement and its values.
        explained = self.refusal(doing, str(cause).partition("\n")[0], fix)
        explained.__cause__ = cause
        return explained

    def is_at_fault(self, error: BaseException) -> bool:
        """Whether any other work would have failed too."""
        if not isinstance(error, self.errors):
            return False
        cause = _cause(error)
        return postgres.is_at_fault(cause) if self.location.server else _code(cause) in _SQLITE_FAULTS

    def is_unreachable(self, error: BaseException) -> bool:
        return bool(self.location.server) and postgres.is_unreachable(_cause(error))

    def is_overdue(self, since: float) -> bool:
        """Whether something that began at this monotonic time has waited as long as it may."""
        return time.monotonic() - since > LOCK_WAIT_SECONDS

    def refusal(self, doing: str, cause: str, fix: str) -> StoreError:
        return StoreError(f"cannot {doing} the database {self.location.name}: {cause}; {fix}")

    def _make_engine(self) -> Engine:
        # Each thread of the store keeps its own connection, so there is nothing to pool.
        if self.location.server is None:
            pool = StaticPool if self.location.in_memory else NullPool
            return create_engine("sqlite://", creator=self._connect_sqlite, poolclass=pool)
        url = self.location.server
        try:
            engine = create_engine(
                url, poolclass=NullPool, hide_parameters=True, connect_args=postgres.options(url)
            )
        except ImportError as error:
            fix = "run pip install '.[postgres]' in agentgate's source folder"
            raise self.refusal("open", "PostgreSQL needs an extra", fix) from error
        except SQLAlchemyError:
            raise self.refusal("open", "its hosts and ports do not pair up", "check the URL") from None
        event.listen(engine, "before_cursor_execute", _note_use)
        return engine

    def _connect_sqlite(self) -> sqlite3.Connection:
        file = self.location.file
        if file is None:
            return sqlite3.connect(MEMORY, isolation_level=None, check_same_thread=False)
        if not is_writable(file) and not _has_write_ahead_log(file):
            # A read-only copy. Otherwise SQLite would need to make two files beside it.
            return _open(file, "immutable=1")
        connection = _open(file, "mode=rwc" if self.create else "mode=rw")
        try:
            # A commit survives the death of the process, without waiting for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")
            # Otherwise moved rows leave copies in free space, which no later erasure could find.
            connection.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def is_writable(file: Path) -> bool:
    """Whether SQLite could write this file, and make its own files beside it."""
    return os.access(file.parent, os.W_OK) and (not file.exists() or os.access(file, os.W_OK))


def _note_use(connection: Connection, *_: object) -> None:
    connection.info[USED] = True


def _cause(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _has_write_ahead_log(file: Path) -> bool:
    return Path(f"{file}-wal").exists()


def _open(file: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.as_uri()}?{options}",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
