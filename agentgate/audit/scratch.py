"""What a verification must remember, kept in a temporary file so that memory stays constant.

It holds ids and hashes only, and SQLite removes it on closing.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from agentgate.errors import AgentgateError

_SCHEMA = """
CREATE TABLE faults (problem, chain, position, entry, derived);
CREATE TABLE signed (chain PRIMARY KEY, length, head) WITHOUT ROWID;
CREATE TABLE edges (chain, position, step);
CREATE INDEX edges_in_order ON edges (chain, position);
CREATE TABLE accepted (id PRIMARY KEY, owner) WITHOUT ROWID;
CREATE TABLE acknowledged (revision, owner, chain, position, entry);
CREATE TABLE replayed (slot PRIMARY KEY, digest, chain, position, entry) WITHOUT ROWID;
CREATE TABLE stored (slot PRIMARY KEY, digest, entry) WITHOUT ROWID;
"""
_ROWS_PER_WRITE = 1000


class Scratch:
    def __init__(self) -> None:
        self._connection = sqlite3.connect("")
        self._connection.executescript(_SCHEMA)
        self._waiting: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def put(self, table: str, *row: Any) -> None:
        """Add a row, replacing any with the same key."""
        rows = self._waiting[table]
        rows.append(row)
        if len(rows) >= _ROWS_PER_WRITE:
            self._write(table)

    def flush(self) -> None:
        """Make every row that was put visible to ``query``."""
        for table in list(self._waiting):
            self._write(table)

    def query(self, sql: str, *values: Any) -> Iterator[Any]:
        return self._connection.execute(sql, values)

    def close(self) -> None:
        self._connection.close()

    def _write(self, table: str) -> None:
        rows = self._waiting.pop(table)
        marks = ",".join("?" * len(rows[0]))
        try:
            self._connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", rows)
        except sqlite3.OperationalError as error:
            raise AgentgateError(f"cannot write a temporary file: {error}; free space in TMPDIR") from error
