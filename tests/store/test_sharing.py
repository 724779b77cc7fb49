"""Several workers on one database."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Event

import httpx
import pytest

import agentgate
from agentgate.api.documents import load_documents
from agentgate.audit.verify import verify_store
from agentgate.conversation.messages import Document
from agentgate.conversation.requests import UseStore
from agentgate.conversation.terms import terms_of
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store import LogFilter, Store, database, erasure, migrations, tables
from tests.audit.story import ledger, misinform_and_correct
from tests.store.helpers import ANN, appending, plain_connection, postgres_only, sql, verified_links
from tests.support.proxy import running_proxy
from tests.support.replies import ambiguous
from tests.support.upstream import MockUpstream

BOB = Identity(user="bob")


def together(db, work, workers=3):
    """Open a store for each worker at the same moment, and give what each one's work returned."""

    def run(number):
        with Store(db) as store:
            return work(store, number)

    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(run, range(workers)))


def test_a_question_asked_by_one_proxy_is_answered_through_another(db):
    def say(url, *texts):
        messages = [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]
        request = {"model": "m", "user": "ann", "messages": messages}
        reply = httpx.post(f"{url}/chat/completions", json=request, timeout=30, trust_env=False).json()
        return reply["choices"][0]["message"]["content"], reply["agentgate"]

    with MockUpstream() as upstream, ExitStack() as stack:
        upstream.side = ambiguous({"the planet": 0.5, "the metal": 0.5}, "Which Mercury do you mean?")
        first, second, stranger = (
            stack.enter_context(running_proxy(upstream.url, db=str(place), verdict_wait=None))
            for place in (db, db, ":memory:")
        )
        question, asked = say(first, "Tell me about Mercury")
        assert asked["action"] == "ask"
        dialogue = ("Tell me about Mercury", question, "Tell me about Mercury, as I said")
        here, there, elsewhere = (
            (report["action"], report["price"], report["reason"], report["degraded"])
            for _, report in (say(url, *dialogue) for url in (first, second, stranger))
        )
    assert here == there != elsewhere
    agentgate.feedback(asked["turn"], decision="right", db=db)
    assert verified_links(db) == 4
    assert sql(db, "SELECT count(*) FROM chains") == [(1,)]


def test_workers_that_meet_users_in_any_order_fork_no_chain_and_keep_their_own_order(db):
    def work(store, worker):
        shuffle = random.Random(worker)

        def write(records, users, n):
            for user in users:
                records.append(Identity(user=user), "turn", {"worker": worker, "n": n, "users": len(users)})

        jobs = [partial(write, users=shuffle.sample("abcdef", 1 + (n % 10 == 0)), n=n) for n in range(100)]
        for future in [store.submit(UseStore(job, writes=True)) for job in jobs]:
            future.result()

    together(db, work)
    assert verified_links(db) == 330
    assert sql(db, "SELECT count(*) FROM chains") == [(6,)]
    with Store(db) as store:
        for user in "abcdef":
            bodies = [entry.body for entry in store.entries(LogFilter(user=user)) if entry.body["users"] == 1]
            for worker in range(3):
                order = [body["n"] for body in bodies if body["worker"] == worker]
                assert order == sorted(order)


@postgres_only
@pytest.mark.parametrize("holder", ["another worker", "another program"])
def test_a_busy_user_delays_nobody_else(db, store, holder):
    store.run(appending())
    with ExitStack() as holding:
        if holder == "another program":
            holding.enter_context(plain_connection(db)).execute("SELECT FROM chains FOR UPDATE")
        else:
            other, held, release = holding.enter_context(Store(db)), Event(), Event()
            holding.callback(release.set)
            hold = lambda records: (records.append(ANN, "other", {}), held.set(), release.wait())  # noqa: E731
            other.submit(UseStore(hold, writes=True))
            held.wait(30)
        anns = [store.submit(appending({"n": n}, kind="waited")) for n in range(3)]
        both = store.submit(
            UseStore(lambda records: [records.append(who, "both", {}) for who in (BOB, ANN)], writes=True)
        )
        store.run(appending(who=Identity(user="cy")))
        assert not any(future.done() for future in [*anns, both])
    store.close()
    assert [future.result().body["n"] for future in anns] == [0, 1, 2]
    assert sql(db, "SELECT count(*) FROM entries WHERE kind = 'both'") == [(2,)]
    assert verified_links(db) == 7 + (holder == "another worker")


@postgres_only
def test_a_user_who_stays_busy_fails_alone_and_is_counted(db, store, monkeypatch):
    store.run(appending())
    with plain_connection(db) as other:
        other.execute("SELECT FROM chains FOR UPDATE")
        monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.1)
        assert "rows are locked" in str(store.submit(appending()).exception())
        store.run(appending(who=BOB))
    store.close()
    assert (store.failed_writes, verified_links(db)) == (1, 2)


def test_erasure_amid_writes_leaves_a_log_that_verifies(db):
    def correct(records):
        ledger(records, ANN).acknowledge(misinform_and_correct(records, ANN))

    def work(store, worker):
        for _ in range(8):
            if worker:
                store.write(correct)
            else:
                store.write(partial(erasure.erase, who=ANN))
        return verify_store(store).faults

    assert together(db, work) == [[], [], []]


def test_workers_that_start_together_load_each_document_once(db):
    blob = random.Random(0).randbytes(2000).hex()
    policy = Document.versioned("policy.md", f"Refunds are accepted within 30 days. {blob}")
    changes = together(db, lambda store, _: load_documents(store, [policy])[0].status)
    assert sorted(changes) == ["added", "unchanged", "unchanged"]
    with Store(db) as store:
        [found] = store.run(UseStore(lambda records: records.passages("default", terms_of("refunds"), 3)))
    assert "30 days" in found.text


def test_workers_that_start_together_upgrade_an_older_database_once(db):
    with Store(db) as store:
        store.run(appending())
    for table in tables.metadata.tables.keys() - {"chains", "links", "entries", "questions"}:
        sql(db, f"DROP TABLE {table}")
    sql(db, "UPDATE agentgate_version SET version_num = ?", migrations.REVISIONS[0])
    together(db, lambda store, _: store.run(appending()), workers=6)
    assert sql(db, "SELECT * FROM agentgate_version") == [(migrations.REVISIONS[-1],)]
    assert verified_links(db) == 7


@postgres_only
def test_a_server_that_must_not_be_used_is_named_without_its_password(db):
    sql(db, "CREATE TABLE orders (id text)")
    for url, cause in [
        (db, "belongs to another program"),
        (db.replace("hunter2", "hunter22"), "authentication failed"),
        (db + "_absent", "create the schema"),
    ]:
        with pytest.raises(StoreError, match=cause) as refusal:
            Store(url)
        assert "hunter2" not in str(refusal.value)
