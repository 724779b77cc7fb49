import asyncio
import gc
import re
import threading

import pytest

from agentgate.conversation.requests import UseStore
from agentgate.errors import StoreError
from agentgate.store import Store, database, worker
from tests.store.helpers import (
    ANN,
    appending,
    finish,
    is_server,
    plain_connection,
    sql,
    sqlite_only,
    start_script,
    verified_links,
    writer_held,
)


def test_a_future_resolves_only_after_the_commit(store, db):
    seen = []
    with writer_held(store):
        future = store.submit(appending())
        future.add_done_callback(lambda _: seen.extend(sql(db, "SELECT id FROM entries")))
        assert not future.done()
    store.close()
    assert seen == [(future.result().id,)]


def test_failing_work_is_undone_and_spares_its_batch(store, db):
    def crash(records):
        records.append(ANN, "turn", {"n": "half"})
        raise SystemExit

    def break_the_database(records):
        records.append(ANN, "turn", {"n": "half"})
        records.append(ANN, None, {})

    failing = {3: UseStore(crash, writes=True), 14: UseStore(break_the_database, writes=True)}
    with writer_held(store):
        futures = [store.submit(failing.get(n) or appending({"n": n})) for n in range(20)]
    assert isinstance(futures[3].exception(), SystemExit)
    assert isinstance(futures[14].exception(), StoreError)
    assert list(store.entries()) == [future.result() for n, future in enumerate(futures) if n not in failing]
    assert verified_links(db) == 18


def test_a_write_outlives_a_caller_that_left(store, db):
    async def leave():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(store.submit(appending())), 0.01)

    with writer_held(store):
        asyncio.run(leave())
        store.submit(appending()).cancel()
    store.close()
    assert verified_links(db) == 2


def test_reads_do_not_wait_behind_writes(store):
    entry = store.run(appending())
    with writer_held(store):
        waiting = store.submit(appending())
        assert list(store.entries()) == [entry]
        assert not waiting.done()


def test_work_requested_as_a_read_cannot_write(store):
    with pytest.raises(RuntimeError, match="writes=True"):
        store.run(UseStore(appending().work))


def test_a_full_queue_refuses_at_once_and_keeps_what_it_took(store, db, monkeypatch):
    monkeypatch.setattr(worker, "MAX_QUEUED", 5)
    with writer_held(store):
        futures = [store.submit(appending()) for _ in range(6)]
        assert store.queue_depth == 5
        assert "behind" in str(store.probe().exception(timeout=0))
        assert "behind" in str(futures[-1].exception(timeout=0))
    store.close()
    assert (verified_links(db), store.failed_writes, store.queue_depth) == (5, 1, 0)


def test_a_locked_database_fails_the_write_and_then_recovers(db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with Store(db) as store:
        with plain_connection(db) as other:
            other.execute("LOCK chains IN EXCLUSIVE MODE" if is_server(db) else "BEGIN IMMEDIATE")
            for future in [store.submit(appending()) for _ in range(600)]:
                assert re.search("lock.*; end the transaction", str(future.exception()))
            # An attempt that waited in full would outlast this.
            monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 30)
            assert isinstance(store.probe().exception(timeout=20), StoreError)
        store.probe().result()
        store.run(appending())
    assert (verified_links(db), store.failed_writes) == (1, 600)


@sqlite_only
def test_closing_flushes_into_one_file_and_may_be_repeated(store, db):
    for _ in range(600):
        store.submit(appending())
    next(store.entries(), None)
    store.close()
    store.close()
    assert [path.name for path in db.parent.iterdir()] == [db.name]
    assert verified_links(db) == 600
    assert "closed" in str(store.submit(appending()).exception(timeout=0))


def test_a_forgotten_store_flushes_and_frees_its_threads(db):
    before = set(threading.enumerate())
    store = Store(db)
    list(store.entries())
    for _ in range(50):
        store.submit(appending())
    threads = set(threading.enumerate()) - before
    del store
    gc.collect()
    for thread in threads:
        thread.join(30)
    assert [thread.is_alive() for thread in threads] == [False, False]
    assert verified_links(db) == 50


@sqlite_only
def test_unclosed_stores_flush_at_exit(db):
    code = """
        kept, dropped = Store(db), Store(db)
        for _ in range(500):
            kept.submit(write), dropped.submit(write)
        del dropped
    """
    finish(start_script(db, code))
    assert verified_links(db) == 1000


def test_a_forked_child_keeps_writing_after_its_parent_closes(db):
    code = """
        import multiprocessing, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        context = multiprocessing.get_context("fork")
        child_wrote, parent_closed = context.Event(), context.Event()

        def child():
            store.run(write)
            child_wrote.set()
            parent_closed.wait()
            for _ in range(299):
                store.submit(write)

        store = Store(db)
        store.run(write)
        for _ in range(999):
            store.submit(write)
        process = context.Process(target=child)
        process.start()
        child_wrote.wait(60)
        store.close()
        parent_closed.set()
        process.join()
    """
    finish(start_script(db, code))
    assert verified_links(db) == 1300


def test_a_killed_process_loses_nothing_that_it_acknowledged(db):
    code = """
        store = Store(db)
        while True:
            for future in [store.submit(write) for _ in range(30)]:
                print(future.result().id, flush=True)
    """
    with start_script(db, code) as process:
        acknowledged = {process.stdout.readline().strip() for _ in range(100)}
        process.kill()
        acknowledged |= {line.strip() for line in process.stdout if line.endswith("\n")}
    with Store(db) as store:
        store.run(appending())
        assert acknowledged <= {entry.id for entry in store.entries()}
    assert verified_links(db) >= 100


def test_a_failed_write_that_nobody_awaits_is_logged_and_counted(store, caplog):
    def fail(records):
        raise ValueError("what the user wrote")

    store.submit(UseStore(fail, writes=True))
    store.submit(appending())
    store.close()
    store.submit(appending())
    assert store.failed_writes == caplog.text.count("write_failed") == 2
    assert "what the user wrote" not in caplog.text


@sqlite_only
def test_processes_that_read_and_then_write_never_find_the_database_locked(store, db):
    code = """
        def read_then_write(records):
            records.questions(Identity(user="ann"), ["key"])
            write.work(records)

        with Store(db) as store:
            print(flush=True)
            sys.stdin.readline()
            for _ in range(100):
                store.run(UseStore(read_then_write, writes=True))
    """
    processes = [start_script(db, code) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    for process in processes:
        finish(process)
    assert verified_links(db) == 300
