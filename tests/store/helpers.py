"""Shorthand for the store's tests."""

import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing, contextmanager
from hashlib import sha256
from json import dumps
from threading import Event

import pytest

from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from tests.support.postgres import connect

ANN = Identity(user="ann")

sqlite_only = pytest.mark.parametrize("db", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize("db", ["postgresql"], indirect=True)


def is_server(db):
    return str(db).startswith("postgresql:")


def plain_connection(db):
    """Another program's connection."""
    return closing(connect(db) if is_server(db) else sqlite3.connect(db))


def appending(body=None, who=ANN, kind="turn", **columns):
    return UseStore(lambda records: records.append(who, kind, body or {}, **columns), writes=True)


def sql(db, statement, *parameters):
    if is_server(db):
        statement = statement.replace("%", "%%").replace("?", "%s")
    with plain_connection(db) as connection, connection:
        cursor = connection.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def writer_held(store):
    """Keep the writer inside a transaction, so that what is submitted meanwhile queues up."""
    started, release = Event(), Event()
    store.submit(UseStore(lambda _: (started.set(), release.wait(30)), writes=True))
    assert started.wait(30)
    try:
        yield
    finally:
        release.set()


def verified_links(db):
    """Check the log by the rules in docs/log.md alone, and count its links."""
    entries = {(row[1], row[2]): row for row in sql(db, "SELECT * FROM entries")}
    heads = {}
    for chain, position, commitment, link in sql(db, "SELECT * FROM links ORDER BY chain, position"):
        length, head = heads.get(chain, (0, "0" * 64))
        assert position == length + 1
        assert link == sha256((head + commitment).encode()).hexdigest()
        if entry := entries.pop((chain, position), None):
            canonical = dumps(entry, ensure_ascii=False, separators=(",", ":"))
            assert commitment == sha256(canonical.encode()).hexdigest()
        heads[chain] = (position, link)
    assert not entries
    assert heads == {chain: (n, head) for chain, n, head in sql(db, "SELECT id, length, head FROM chains")}
    return sum(length for length, _ in heads.values())


_PRELUDE = """
import os, sys
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.store import Store
db = sys.argv[1]
write = UseStore(lambda records: records.append(Identity(user="ann"), "turn", {}), writes=True)
"""


def start_script(db, code):
    """Run code in a new process, where ``db``, ``Store`` and a request called ``write`` are defined."""
    command = [sys.executable, "-c", _PRELUDE + textwrap.dedent(code), str(db)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def finish(process):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    return out
