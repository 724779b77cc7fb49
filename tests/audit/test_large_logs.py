"""Searches, totals and verification that must not read a whole log while someone waits."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from agentgate.audit import measures, scan, totals, watch
from agentgate.conversation.report import Report
from agentgate.conversation.turn import Identity
from agentgate.store import LogFilter, Store
from tests.store.helpers import sql
from tests.support.upstream import eventually

WORDS = ["Straße", "ÉCOLE", "50%", "a_b", 'say"so', "back\\slash", "[x]*?", "語", "Привет", "plain"]
YESTERDAY = datetime.now(UTC) - timedelta(days=1)


def turn(request="", **report):
    report = Report(turn="t", reason="", **report).model_dump()
    return {"request": request, "report": report, "held_calls": [], "settings": {"price": 0.18}}


@pytest.fixture(params=["sqlite", "postgresql"])
def filled(request, tmp_path):
    db = (
        request.getfixturevalue("postgres_url") if request.param == "postgresql" else str(tmp_path / "log.db")
    )
    draw = random.Random(1)

    def one(records):
        who = Identity(draw.choice(["acme", "globex"]), draw.choice(["ann", "bob"]))
        body = turn(" ".join(draw.sample(WORDS, 2)), action=draw.choice(["ask", "act"]))
        return records.append(who, "turn", body)

    with Store(db) as store:
        store.write(lambda records: [one(records) for _ in range(60)])
        yield db, store, list(store.entries())


@pytest.mark.parametrize("budget", [0, 60])
def test_paging_finds_each_match_once_however_short_the_time(filled, monkeypatch, budget):
    monkeypatch.setattr(scan, "BUDGET_SECONDS", budget)
    _, store, written = filled
    with store.snapshot() as connection:
        for word in [*(word.lower() for word in WORDS), "PLAIN", "request", "0.18"]:
            sieve, found, before = scan.containing(word, connection.dialect.name), [], None
            while True:
                page = scan.scan(connection, LogFilter(tenant="acme"), sieve, limit=3, before=before)
                found += page.entries
                if page.rest is None:
                    break
                before = scan.Place.parse(str(page.rest))
            matches = [one for one in written if word.lower() in one.body["request"].lower()]
            assert found == [one for one in reversed(matches) if one.who.tenant == "acme"], word


def test_totals_are_the_same_before_and_after_workers_race_to_keep_them(filled, monkeypatch):
    db, store, written = filled
    monkeypatch.setattr(totals, "_PER_STEP", 7)

    def read(counter, tenant=None, user=None):
        with store.snapshot() as connection:
            counted = counter.read(connection, "hour", YESTERDAY, tenant=tenant, user=user)
        return sum(counted.by_start.values(), Counter())

    acme = [entry.body["report"]["action"] for entry in written if entry.who.tenant == "acme"]
    expected = Counter(turns=len(acme), asked=acme.count("ask"))
    with closing(totals.Totals(store)) as counter, Store(db) as other:
        counter.catch_up()
        assert (read(counter, "acme"), sql(db, "SELECT * FROM tallies")) == (expected, [])
        monkeypatch.setattr(totals, "SETTLING", timedelta(0))
        with ThreadPoolExecutor() as pool:
            list(pool.map(totals.Totals.catch_up, [counter, totals.Totals(other)]))
        monkeypatch.setattr(totals, "ON_THE_SPOT", 1)
        store.write(lambda records: records.append(Identity("globex"), "turn", turn()))
        assert (read(counter, "acme"), read(counter)["turns"]) == (expected, 61)


def test_a_partial_count_says_so_and_is_finished_in_the_background(filled, monkeypatch):
    _, store, _ = filled
    monkeypatch.setattr(totals, "ON_THE_SPOT", 10)
    monkeypatch.setattr(totals, "SETTLING", timedelta(0))
    with closing(totals.Totals(store)) as counter:

        def read(user=None):
            with store.snapshot() as connection:
                return counter.read(connection, "day", YESTERDAY, tenant=None, user=user)

        assert read("ann").only_since and read().only_until
        eventually(lambda: read().only_until is None)
        assert sum(counts["turns"] for counts in read().by_start.values()) == 60


def test_the_ask_rate_at_any_price_is_that_of_deciding_again():
    draw, counts = random.Random(2), Counter()
    cases = [(draw.uniform(0, 3), draw.choice([1, 1.5, 2])) for _ in range(200)]
    for regret, multiple in cases:
        action = "ask" if regret > 0.18 * multiple else "act"
        measures.count(
            "turn", turn(enforced=False, action=action, regret=regret, price=0.18 * multiple), counts
        )
    again = [sum(regret > step / 100 * multiple for regret, multiple in cases) for step in range(201)]
    assert measures.asks_by_price(counts) == again


def test_a_large_log_is_verified_in_the_background(tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "SMALL_LOG", 1)
    with Store(db := str(tmp_path / "log.db")) as store:
        entries = store.write(lambda records: [records.append(Identity(), "turn", turn()) for _ in range(3)])
        watching = watch.Watch(store, db)
        assert watching.integrity() == watch.Integrity("unknown", checking=True)
        watching._thread.join()
        assert (watching.integrity().state, watching.integrity().entries) == ("intact", 3)
        sql(db, "UPDATE entries SET body = '{}' WHERE id = ?", entries[1].id)
        assert watching.integrity(afresh=True).checking
        watching._thread.join()
        watching.stop()
        found = watching.integrity()
        assert (found.state, found.problems[0].entry) == ("altered", entries[1].id)
