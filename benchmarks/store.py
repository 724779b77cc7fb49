"""What a turn costs each store: `python benchmarks/store.py [POSTGRESQL_URL]`.

A turn is one read (questions, documents, beliefs) and then one 2 kB entry, for one of 1,000 users who
already have a chain. The baseline commits the same body to a table with no index and no chain. The server
must be on this machine for its CPU time to be seen. It gets a schema that is dropped afterwards.
"""

import multiprocessing
import random
import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from sqlalchemy import make_url

from agentgate.audit.verify import verify_store
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.store import Store

USERS, ROUNDS = 1000, 3
TERMS = ["refund", "order", "arrive", "card", "window"]
SHAPES = [(1, 1, 100), (1, 50, 500), (4, 50, 250)]
"""Workers, turns in flight in each, and turns for each in a round."""


def body():
    # Random, because PostgreSQL would compress repeated text to nothing.
    return {"request": secrets.token_hex(300), "reply": {"text": secrets.token_hex(700)}}


def read(records, who):
    records.questions(who, ["a" * 64, "b" * 64])
    records.has_documents(who.tenant)
    records.recall(who, TERMS, 8)


def write(records, who):
    records.append(who, "turn", body(), turn=secrets.token_hex(16))


def turns(store, users):
    for work in (read, write):
        requests = [UseStore(partial(work, who=who), writes=work is write) for who in users]
        for future in [store.submit(request) for request in requests]:
            future.result()


def worker(db, in_flight, count, barrier, results):
    def batch():
        return [Identity(user=f"user-{random.randrange(USERS)}") for _ in range(in_flight)]

    with Store(db) as store:
        for _ in range(6):
            turns(store, batch())
        for _ in range(ROUNDS):
            barrier.wait()
            start = time.process_time()
            for _ in range(count // in_flight):
                turns(store, batch())
            results.put(time.process_time() - start)
        barrier.wait()


def measure(db, workers, in_flight, count, server_time):
    context = multiprocessing.get_context("fork")
    barrier, results = context.Barrier(workers + 1), context.Queue()
    arguments = (db, in_flight, count, barrier, results)
    processes = [context.Process(target=worker, args=arguments) for _ in range(workers)]
    for process in processes:
        process.start()
    rounds, total = [], workers * count
    for _ in range(ROUNDS):
        while barrier.n_waiting < workers:
            time.sleep(0.01)
        before = server_time()
        barrier.wait()
        start = time.monotonic()
        own = sum(results.get() for _ in processes)
        rate = total / (time.monotonic() - start)
        rounds.append((1000 * own / total, 1000 * (server_time() - before) / total, rate))
    barrier.wait()
    for process in processes:
        process.join()
    own, server, rate = (
        f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"
        for values, form in zip(zip(*rounds, strict=True), (".2f", ".2f", ",.0f"), strict=True)
    )
    print(f"  {workers} x {in_flight} in flight: worker {own} ms, server {server} ms, {rate} turns/s")


def baseline(connection, mark, server_time):
    connection.execute("CREATE TABLE plain (body text)")
    start, before = time.process_time(), server_time()
    for _ in range(500):
        connection.execute(f"INSERT INTO plain VALUES ({mark})", [str(body())])
        connection.commit()
    own, server = time.process_time() - start, server_time() - before
    print(f"  baseline: worker {2 * own:.2f} ms, server {2 * server:.2f} ms")
    connection.execute("DROP TABLE plain")


def run(db, connection, mark, size, server_time):
    with Store(db) as store:
        turns(store, [Identity(user=f"user-{n}") for n in range(USERS)])
    baseline(connection, mark, server_time)
    for shape in SHAPES:
        measure(db, *shape, server_time)
    with Store(db) as store:
        result = verify_store(store)
    assert result.ok and result.chains == USERS
    print(f"  {result.entries:,} entries verify, at {size() / result.entries / 1000:.1f} kB each")


def on_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        db, plain = Path(folder, "log.db"), sqlite3.connect(Path(folder, "plain.db"))
        plain.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        run(db, plain, "?", lambda: db.stat().st_size, lambda: 0.0)


def on_postgresql(url):
    import psycopg

    schema = f"benchmark_{secrets.token_hex(4)}"
    db = make_url(url).update_query_dict({"options": f"-csearch_path={schema}"}).render_as_string(False)
    with psycopg.connect(db, autocommit=True) as connection:

        def value(query):
            return connection.execute(query).fetchone()[0]

        def server_time():
            # With that of the processes that have ended.
            times = [main.cpu_times()[:4], *(child.cpu_times()[:2] for child in main.children())]
            return sum(map(sum, times))

        main = psutil.Process(connection.info.backend_pid).parent()
        sizes = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
        connection.execute(f"CREATE SCHEMA {schema}")
        try:
            run(db, connection, "%s", partial(value, f"{sizes} WHERE schemaname = '{schema}'"), server_time)
        finally:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")


if __name__ == "__main__":
    print(f"CPU time for each turn: the median and range of {ROUNDS} rounds\nSQLite")
    on_sqlite()
    if sys.argv[1:]:
        print("PostgreSQL")
        on_postgresql(sys.argv[1])
