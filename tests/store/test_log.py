import json
import re
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine, event

from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.store import LogFilter, Store, chain, search, tables
from agentgate.store.encoding import TOO_DEEP
from tests.store.helpers import ANN, appending, is_server, sql, sqlite_only, verified_links

DOCS = (Path(__file__).parents[2] / "docs" / "log.md").read_text(encoding="utf-8")

texts = st.text(st.sampled_from('a "\\\x00\n\x7fé語😀\ud800\ufffd'), max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


def test_any_entry_comes_back_unchanged_and_verifies(store, db):
    @settings(derandomize=True, deadline=None, max_examples=80, database=None)
    @given(st.dictionaries(texts, values, max_size=3), texts, texts.filter(bool), texts)
    def check(body, tenant, user, name):
        entry = store.run(appending(body, Identity(tenant, user, user), name, turn=name, subject=name))
        found = list(store.entries(LogFilter(tenant=tenant, user=user)))
        assert found[-1] == entry
        assert {other.who for other in found} == {entry.who}

    check()
    assert verified_links(db) >= 80
    valid = "body::json IS NOT NULL" if is_server(db) else "json_valid(body)"
    assert sql(db, f"SELECT DISTINCT {valid} FROM entries") == [(1,)]


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        pytest.param(2**200, 2**200, id="big"),
        pytest.param(-(10**5000), "-1" + "0" * 5000, id="huge"),
        ([float("nan"), float("inf"), -float("inf"), 1.5], ["NaN", "Infinity", "-Infinity", 1.5]),
        ({(1, 2): Path("a")}, {"(1, 2)": "a"}),
    ],
)
def test_what_json_cannot_hold_becomes_a_string(store, value, stored):
    store.run(appending({"value": value}))
    assert [entry.body for entry in store.entries()] == [{"value": stored}]


@pytest.mark.parametrize("depth", [900, 50_000])
def test_deep_nesting_does_not_lose_the_entry(store, depth):
    store.run(appending({"request": "kept", "value": reduce(lambda inner, _: [inner], range(depth), [])}))
    (entry,) = store.entries()
    assert entry.body["request"] == "kept"
    assert TOO_DEEP in json.dumps(entry.body)


def test_each_user_and_each_anonymous_conversation_has_a_chain(store, db):
    for who in (
        Identity(user="ann", conversation="1"),
        Identity(user="ann", conversation="2"),
        Identity("acme", "ann"),
        Identity(conversation="ann"),
        Identity(user="", conversation="ann"),
        Identity(conversation="other"),
    ):
        store.run(appending(who=who))
    assert sorted(sql(db, "SELECT length FROM chains")) == [(1,), (1,), (2,), (2,)]


def test_unnamed_turns_are_spread_over_chains_and_each_stays_on_one(store, db):
    for future in [store.submit(appending(who=Identity(), turn=f"t{n % 200}")) for n in range(400)]:
        future.result()
    assert 32 < len(sql(db, "SELECT id FROM chains")) <= chain.UNNAMED_CHAINS
    assert len(sql(db, "SELECT DISTINCT turn, chain FROM entries")) == 200


@pytest.mark.parametrize("column", tables.entries.columns.keys())
@sqlite_only
def test_editing_any_column_breaks_the_chain(store, db, column):
    store.run(appending({"a": 1}, Identity(user="ann", conversation="c"), turn="t", subject="s"))
    assert verified_links(db) == 1
    sql(db, f"UPDATE entries SET {column} = {column} || '0'")
    with pytest.raises(AssertionError):
        verified_links(db)


@sqlite_only
def test_the_chains_verify_without_a_persons_rows_and_keep_no_trace_of_them(db):
    who = Identity(user="ann@example.com", conversation="conversation-17")
    with Store(db) as store:
        for _ in range(50):
            store.run(appending({"request": "my secret " * 50}, who))
            store.run(appending(who=Identity(user="bob")))
    sql(db, "DELETE FROM entries WHERE user_id = ?", who.user)
    sql(db, "UPDATE chains SET owner = NULL WHERE owner = ?", chain.owner(who))
    sql(db, "VACUUM")
    assert verified_links(db) == 100
    content = db.read_bytes()
    assert not any(
        text.encode() in content for text in ("secret", who.user, who.conversation, chain.owner(who))
    )


def test_paging_skips_and_repeats_nothing_when_times_tie(store, db):
    count = search.PAGE_SIZE * 2 + 5
    for future in [store.submit(appending({"n": n})) for n in range(count)]:
        future.result()
    assert [entry.body["n"] for entry in store.entries()] == list(range(count))
    sql(db, "UPDATE entries SET at = '2026-03-02T09:00:00.000000Z'")
    assert [entry.body["n"] for entry in store.entries(LogFilter(user="ann"))] == list(range(count))


@pytest.mark.parametrize(
    ("wanted", "index"),
    [
        ({}, "time"),
        ({"tenant": "x"}, "time"),
        *(({name: "x"}, name) for name in ("id", "turn", "user", "conversation", "subject", "kind")),
        ({"user": "x", "kind": "turn", "tenant": "x"}, "user"),
        ({"conversation": "x", "kind": "turn"}, "conversation"),
    ],
)
@sqlite_only
def test_each_filter_uses_its_index_on_every_page(store, db, wanted, index):
    store.run(appending())
    engine, queries = create_engine(f"sqlite:///{db}"), []
    with engine.connect() as connection:
        (last,) = search.read_page(connection, LogFilter(), None)
        event.listen(connection, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
        for after in (None, last):
            search.read_page(connection, LogFilter(**wanted), after)
    engine.dispose()
    plans = [sql(db, f"EXPLAIN QUERY PLAN {query}", *parameters)[0][3] for query, parameters in queries]
    assert [f"entries_by_{index}" in plan for plan in plans] == [True, True], plans


def remember(store, who, key, asked):
    store.run(UseStore(lambda records: records.remember_question(who, key, asked), writes=True))


def recall(store, who, keys):
    return store.run(UseStore(lambda records: records.questions(who, keys)))


def test_a_question_is_replaced_and_found_among_many_keys(store):
    asked = Asked("tools", Question(text="How much\x00\ud800?", about=["amount"]), 2, {"amount": 2**70})
    remember(store, ANN, "key", Asked("goals", Question(text="Which?")))
    remember(store, ANN, "key", asked)
    assert recall(store, ANN, [*map(str, range(40_000)), "key"]) == {"key": asked}
    assert recall(store, ANN, []) == {}


def test_a_question_is_found_only_by_whoever_was_asked(store):
    callers = [ANN, Identity("acme", "ann"), Identity(user="bob"), Identity(conversation="ann"), Identity()]
    for number, who in enumerate(callers):
        assert recall(store, who, ["key"]) == {}
        remember(store, who, "key", Asked("goals", Question(text="Which?"), number))
    assert [recall(store, who, ["key"])["key"].number for who in callers] == [0, 1, 2, 3, 4]
    assert recall(store, Identity(user="ann", conversation="new"), ["key"])["key"].number == 0


def test_the_docs_list_every_column_in_order():
    sections = re.findall(r"^### `(\w+)`\n(.*?)(?=^#)", DOCS, re.M | re.S)
    documented = {name: re.findall(r"^\| `(\w+)`", text, re.M) for name, text in sections}
    assert documented == {name: table.columns.keys() for name, table in tables.metadata.tables.items()}


def test_the_sql_in_the_docs_runs(store, db):
    body = {"request": "Rembourse-moi 語", "reply": {"text": "Combien ?"}, "report": {"action": "ask"}}
    store.run(appending(body))
    (query,) = re.findall(r"```sql\n(.*?)```", DOCS, re.S)
    query = query.replace("body", "body::json") if is_server(db) else query
    assert [row[1:] for row in sql(db, query)] == [("ask", "Rembourse-moi 語", "Combien ?")]
    assert sql(db, "SELECT count(*) FROM entries WHERE body LIKE '%語%'") == [(1,)]
