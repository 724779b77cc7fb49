"""A full disk, and a server that restarts or never answers. Locks and kills are in test_writing."""

import json
import socket
from dataclasses import replace

from agentgate.conversation.requests import UseStore
from agentgate.store import database
from tests.store.helpers import (
    ANN,
    appending,
    finish,
    postgres_only,
    sql,
    sqlite_only,
    start_script,
    verified_links,
)
from tests.support.upstream import eventually


@sqlite_only
def test_a_full_disk_fails_and_counts_each_write_until_there_is_room(db):
    code = """
        import json, logging, resource
        logging.disable()
        store = Store(db)
        # With the reader connected, the write-ahead log is not folded away to make room.
        store.probe().result()
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, resource.RLIM_INFINITY))
        errors = [store.submit(write).exception() for _ in range(60)]
        probe = store.probe().exception()
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        store.probe().result()
        store.run(write)
        store.close()
        print(json.dumps([errors.count(None), store.failed_writes, str(errors[-1]), str(probe)]))
    """
    kept, failed, error, probe = json.loads(finish(start_script(db, code)))
    assert 0 < kept < 60 and kept + failed == 60
    assert "space" in error and "space" in probe
    assert verified_links(db) == kept + 1


@postgres_only
def test_a_full_server_fails_and_counts_each_write_until_there_is_room(db, store):
    sql(db, "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    sql(db, "CREATE TRIGGER no_room BEFORE INSERT ON chains EXECUTE FUNCTION refuse()")
    for future in [*(store.submit(appending()) for _ in range(100))]:
        assert "free some disk space" in str(future.exception())
    assert "free some disk space" in str(store.probe().exception())
    sql(db, "DROP TRIGGER no_room ON chains")
    store.probe().result()
    store.run(appending())
    assert (store.failed_writes, verified_links(db)) == (100, 1)


@postgres_only
def test_writes_outlast_a_crash_of_the_server_and_happen_once(db, store, postgres):
    crashes = [postgres.crash]

    def crash_midway(records):
        records.append(ANN, "turn", {"n": 1})
        if crashes:
            crashes.pop()()
        records.append(ANN, "turn", {"n": 2})

    store.run(appending({"n": 0}))
    futures = [store.submit(UseStore(crash_midway, writes=True))]
    futures += [store.submit(appending({"n": n})) for n in range(3, 200)]
    try:
        eventually(lambda: store._writer.session.fault)
        assert "cannot read" in str(store.submit(UseStore(lambda _: None)).exception())
    finally:
        postgres.start()
    assert [future.exception() for future in futures] == [None] * 198
    assert [entry.body["n"] for entry in store.entries()] == list(range(200))
    assert (store.failed_writes, verified_links(db)) == (0, 200)


@postgres_only
def test_a_long_outage_is_counted_and_the_store_recovers(db, store, postgres, monkeypatch):
    store.run(appending())
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.1)
    postgres.crash()
    try:
        for future in [store.submit(appending()) for _ in range(200)]:
            assert "server is running" in str(future.exception())
        assert "server is running" in str(store.probe().exception())
    finally:
        monkeypatch.undo()
        postgres.start()
    store.probe().result()
    store.run(appending())
    assert (store.failed_writes, verified_links(db)) == (200, 2)


@postgres_only
def test_a_commit_that_got_no_answer_is_reported_and_not_repeated(db, store):
    runs = []

    def lose_the_connection(records):
        runs.append(records.append(ANN, "turn", {}))
        process = records.connection.connection.driver_connection.info.backend_pid
        sql(db, "SELECT pg_terminate_backend(?, 30000)", process)

    assert "cannot write" in str(store.submit(UseStore(lose_the_connection, writes=True)).exception())
    store.run(appending())
    assert (len(runs), store.failed_writes, verified_links(db)) == (1, 1, 1)


@postgres_only
def test_a_silent_server_is_not_waited_for_again_by_every_read(db, store, monkeypatch):
    attempts = []
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = store.location.server.set(port=silent.getsockname()[1], query={"connect_timeout": "2"})
        mute = database.Database(replace(store.location, server=url), create=False)
        monkeypatch.setattr(store._database, "connect", lambda: (attempts.append(1), mute.connect()))
        assert ["timeout" in str(store.probe().exception()) for _ in range(3)] == [True] * 3
    assert len(attempts) == 1
