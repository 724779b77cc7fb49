"""Copying a whole database, row for row, so that every hash and every earlier checkpoint still holds."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, func, insert, select

from agentgate.errors import StoreError
from agentgate.store.location import Location
from agentgate.store.opening import open_database
from agentgate.store.store import Store
from agentgate.store.tables import chains, metadata

_ROWS_PER_STEP = 500


def copy_database(source: Store, target: Location) -> dict[str, int]:
    """Copy one snapshot into an empty database, all or nothing. Counts the rows by table."""
    if target.in_memory:
        raise StoreError("a copy in memory would be lost at once; give a path or a URL")
    database = open_database(target, create=True)
    with database.explaining("copy to"), database.connect() as into:
        database.begin(into, writes=True)
        if target.server:
            names = ", ".join(map(into.dialect.identifier_preparer.format_table, metadata.sorted_tables))
            into.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        if any(into.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise database.refusal("copy to", "it is not empty", "logs cannot be merged, so give a new one")
        counts = dict.fromkeys(metadata.tables, 0)
        for table, rows in _pages(source):
            into.execute(insert(table), rows)
            counts[table.name] += len(rows)
        if target.server:
            for table in metadata.sorted_tables:
                _prepare_for_use(into, table)
        into.commit()
    return counts


def length_of_log(store: Store) -> int:
    """How many entries were ever written."""
    return int(store.read(lambda connection: connection.scalar(select(func.sum(chains.c.length)))) or 0)


@contextmanager
def backing_up(source: Store, file: Path) -> Iterator[Path]:
    """Gives a finished SQLite copy to check. On leaving it becomes ``file``, readable only by its owner."""
    # A stale write-ahead log would be replayed over the new file.
    for taken in (str(file), f"{file}-wal"):
        if os.path.lexists(taken):
            raise StoreError(f"{taken} already exists, and was left alone; choose another path")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".agentgate-") as folder:
            draft = Path(folder, "backup.db")
            draft.touch(mode=0o600)
            if source.location.server:
                copy_database(source, Location(str(file), file=draft))
            else:
                _copy_pages(source, draft, file)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.rename(file)
    except OSError as error:
        raise StoreError(f"cannot write {file}: {error.strerror}; choose another path") from error


def _copy_pages(source: Store, draft: Path, file: Path) -> None:
    with source.snapshot() as connection:
        driver: Any = connection.connection.driver_connection
        into = sqlite3.connect(draft)
        try:
            driver.backup(into)
        except sqlite3.Error as error:
            raise StoreError(f"cannot write {file}: {error}; check the disk and its free space") from error
        finally:
            into.close()


def _pages(source: Store) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    # A generator, so that a failure of the target is not blamed on the source.
    with source.snapshot(lenient=False) as connection:
        for table in metadata.sorted_tables:
            with connection.execute(select(table).execution_options(yield_per=_ROWS_PER_STEP)) as rows:
                for page in rows.mappings().partitions():
                    yield table, [dict(row) for row in page]


def _prepare_for_use(into: Connection, table: Table) -> None:
    name = into.dialect.identifier_preparer.format_table(table)
    if (column := table.autoincrement_column) is not None:
        into.execute(select(func.setval(func.pg_get_serial_sequence(name, column.name), func.max(column))))
    # Statistics of an empty table would have the first queries read all of it.
    if into.execute(select(table).limit(1)).first():
        into.exec_driver_sql(f"ANALYZE {name}")
