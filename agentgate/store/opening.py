"""Checking that a database is ours before anything is written to it, and bringing it up to date."""

import sqlite3
import stat
import time
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import OperationalError

from agentgate.store import migrations, postgres
from agentgate.store.database import LOCK_WAIT_SECONDS, RESTORE, Database, is_writable
from agentgate.store.location import Location
from agentgate.store.tables import metadata

_SMALLEST_SQLITE_FILE = 512
_MIGRATION_LOCK = int.from_bytes(b"agentgat")
_POINT_AT_THE_LOG = "give the database that agentgate writes to"


def open_database(location: Location, *, create: bool, migrate: bool = True) -> Database:
    """A database with today's tables. One that is refused is left untouched."""
    database = Database(location, create=create)
    try:
        if location.file:
            _check_file(database, location.file)
        with database.inspecting() as connection:
            if location.server:
                _check_encoding(database, connection)
            current = _is_current(database, connection)
        if not (current or migrate):
            fix = "copy it, and upgrade the copy with agentgate audit log"
            raise database.refusal("check", "an older agentgate wrote it", fix)
        if location.file and create:
            _use_write_ahead_log(database)
        if not current:
            _migrate(database)
    except database.errors as error:
        explained = database.explain(error, "open")
        raise explained from explained.__cause__
    except OSError as error:
        raise database.refusal("open", str(error.strerror), "check the path and its permissions") from error
    return database


def state_of(location: Location) -> Literal["new", "older", "current"]:
    """What opening it for writing would find, or the same refusal. Nothing is created or changed."""
    database = Database(location, create=True)
    try:
        if location.file:
            _check_file(database, location.file)
            if not location.file.exists():
                return "new"
        with database.explaining("open"), database.inspecting() as connection:
            if location.server:
                _check_encoding(database, connection)
            if _is_current(database, connection):
                return "current"
            return "older" if inspect(connection).get_table_names() else "new"
    except OSError as error:
        raise database.refusal("open", str(error.strerror), "check the path and its permissions") from error


def _check_file(database: Database, file: Path) -> None:
    if file.exists():
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise database.refusal("open", "it is not a file", "give a file's path, such as agentgate.db")
        # SQLite takes a file of one byte for an empty database, and would overwrite it.
        if 0 < status.st_size < _SMALLEST_SQLITE_FILE:
            raise database.refusal("open", "file is not a database", RESTORE)
    elif not database.create:
        raise database.refusal("open", "there is no such file", _POINT_AT_THE_LOG)
    elif not file.parent.is_dir():
        raise database.refusal(
            "open", f"there is no folder {file.parent}", "create it, or choose another path"
        )
    if database.create and not is_writable(file):
        raise database.refusal(
            "open", "the file or its folder is not writable", "change the permissions, or choose another path"
        )


def _check_encoding(database: Database, connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        fix = "create it with ENCODING 'UTF8'"
        raise database.refusal("open", f"its encoding, {encoding}, cannot hold every language", fix)


def _is_current(database: Database, connection: Connection) -> bool:
    """False for an empty or older database. Raises for one that must not be used."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        if not database.create:
            raise database.refusal("open", "it holds no log", _POINT_AT_THE_LOG)
        return False
    if migrations.VERSION_TABLE not in tables:
        raise database.refusal(
            "open",
            f"it belongs to another program (it has a table {min(tables)!r})",
            "choose another database",
        )
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {migrations.VERSION_TABLE}").scalar()
    if revision is None:
        raise database.refusal("open", "it is damaged (its schema version is missing)", RESTORE)
    if revision not in migrations.REVISIONS:
        raise database.refusal(
            "open", f"a newer agentgate wrote it (schema {revision!r})", "upgrade agentgate"
        )
    current: bool = revision == migrations.REVISIONS[-1]
    if current and (missing := metadata.tables.keys() - tables):
        raise database.refusal("open", f"it is damaged (the table {min(missing)!r} is missing)", RESTORE)
    return current


def _use_write_ahead_log(database: Database) -> None:
    # SQLite ignores its busy timeout when two connections change the journal mode together.
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            with database.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            return
        except OperationalError as error:
            busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrate(database: Database) -> None:
    with database.connect() as connection:
        database.begin(connection, writes=True)
        if database.location.server:
            # Another worker's migration may take long. Locks on tables are still not waited out.
            connection.exec_driver_sql("SET LOCAL lock_timeout = '1h'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            connection.exec_driver_sql(postgres.opening(LOCK_WAIT_SECONDS, writes=False))
        # Another process may have migrated while this one waited for the lock.
        if not _is_current(database, connection):
            migrations.upgrade(connection)
        connection.commit()
