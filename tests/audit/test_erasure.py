import json
import random
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from agentgate.api.engine import Engine
from agentgate.api.settings import load_settings
from agentgate.audit.verify import verify_store
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.turn import Identity
from agentgate.errors import ConfigError
from agentgate.store import LogFilter, Store, chain, database, erasure, retention, tables
from tests.audit.story import ANN, ANNS, BOB, GUEST, ledger, misinform_and_correct, verified
from tests.store.helpers import appending, is_server, sql, sqlite_only


def files(db):
    """Every stored byte. Of a server, whose files are its own affair, every row."""
    if is_server(db):
        return repr([sql(db, f"SELECT * FROM {name}") for name in tables.metadata.tables]).encode()
    return b"".join(path.read_bytes() for path in db.parent.iterdir())


def rows_of(db, who):
    owned = [
        sql(db, f"SELECT * FROM {t.name} WHERE owner = ?", chain.owner(who)) for t in erasure.OWNED_TABLES
    ]
    logged = sql(db, "SELECT * FROM entries WHERE user_id = ? AND tenant = ?", who.user, who.tenant)
    return [set(rows) for rows in (*owned, logged)]


def test_every_table_is_erased_or_exempt_with_a_reason():
    erased = {"entries", "chains", *(table.name for table in erasure.OWNED_TABLES)}
    assert sorted(tables.metadata.tables) == sorted([*erased, *erasure.EXEMPT_TABLES])
    for name in erasure.EXEMPT_TABLES:
        assert not {"owner", "user_id", "conversation"} & set(tables.metadata.tables[name].c.keys())


@sqlite_only
def test_no_byte_of_a_person_stays_while_the_database_is_in_use(audit, db):
    shuffle = random.Random(0)

    def chatter(records):
        for _ in range(600):
            who, word = shuffle.choice([(ANN, "zanzibar"), (BOB, "lyon")])
            records.append(who, "turn", {"request": word * shuffle.choice([1, 30, 900])}, subject=word)

    with Store(db) as proxy:
        proxy.write(chatter)
        next(proxy.entries())
        secrets = [ANN.user, ANN.conversation, "zanzibar", chain.owner(ANN)]
        secrets += [
            value for row in sql(db, f"SELECT salt, id FROM entries WHERE {ANNS}")[:40] for value in row
        ]
        bobs = rows_of(db, BOB)
        assert all(rows_of(db, ANN))
        code, out, _ = audit("forget", "--db", db, "--user", ANN.user, "--yes", "--json")
        [logged] = proxy.entries(LogFilter(kind="erasure"))
        assert (code, json.loads(out)["entry"], json.loads(out)["files_cleared"]) == (0, logged.id, True)
        assert rows_of(db, BOB) == bobs
        assert verify_store(proxy).ok
        proxy.run(appending(who=BOB))
        content = files(db)
    assert [secret for secret in secrets if secret.encode() in content] == []
    assert b"lyon" in content


def test_a_conversation_is_erased_and_a_person_may_return(audit, db):
    assert audit("forget", "--db", db, "--conversation", GUEST.conversation, "--yes")[0] == 0
    assert b"timbuktu" not in files(db) and b"guest-chat" not in files(db)
    with Store(db) as store:
        store.run(appending(who=GUEST))
    assert verified(db).ok


def test_the_same_id_under_another_tenant_is_someone_else(audit, db):
    with Store(db) as store:
        store.run(appending(who=Identity("acme", ANN.user)))
    anns = rows_of(db, ANN)
    code, out, err = audit("forget", "--db", db, "--user", ANN.user, "--tenant", "acme", "--yes")
    assert (code, "entries 1." in out, "under default" in err, rows_of(db, ANN)) == (0, True, True, anns)


@pytest.mark.parametrize("who", [["--user", ANN.user], ["--user", "", "--yes"], ["--yes"]])
@sqlite_only
def test_without_yes_or_a_name_nothing_changes(audit, db, story, who):
    code, out, _ = audit("forget", "--db", db, *who)
    assert (code, "Would erase: entries" in out, files(db)) == (2, "--yes" not in who, story)


@sqlite_only
def test_a_reader_that_pins_the_wal_fails_the_erasure_until_it_is_run_again(audit, db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    forget = ("forget", "--db", db, "--user", ANN.user, "--yes")
    with closing(sqlite3.connect(db)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchall()
        code, out, err = audit(*forget)
        assert code == 1 and "Copies may remain" in out and "-wal" in err
        reader.rollback()
        assert audit(*forget)[0] == 0
        assert b"zanzibar" not in files(db)


@pytest.mark.parametrize(
    "removal", [["forget", "--user", ANN.user, "--yes"], ["prune", "--older-than", "0s"]]
)
def test_a_removal_does_not_cover_an_earlier_deletion(audit, db, removal):
    sql(db, f"DELETE FROM entries WHERE {ANNS} AND position = 3")
    audit(*removal, "--db", db)
    assert verified(db).faults[0].position == 3


def test_a_hold_blocks_erasure_and_retention_until_released(audit, db):
    person = ("--db", db, "--user", ANN.user)
    assert audit("hold", *person, "--reason", "case 12")[0] == 0
    anns = rows_of(db, ANN)
    assert "case 12" in audit("hold", "list", "--db", db)[1]
    code, _, err = audit("forget", *person, "--yes")
    assert code == 1 and "case 12" in err
    audit("prune", "--db", db, "--older-than", "0s")
    assert rows_of(db, ANN) == anns and not any(rows_of(db, BOB))
    assert [audit("hold", *person, "--release")[0] for _ in range(2)] == [0, 2]
    assert audit("hold", "list", "--db", db)[1] == ""
    assert audit("forget", *person, "--yes")[0] == 0
    assert b"case 12" not in files(db) and verified(db).ok


def test_retention_keeps_only_the_operators_records(audit, db):
    assert "nothing" in audit("prune", "--db", db, "--older-than", "90d")[1]
    assert audit("prune", "--db", db, "--older-than", "0s")[0] == 0
    assert sql(db, "SELECT kind FROM entries WHERE kind != 'expiry' ORDER BY 1") == [
        ("belief",),
        ("document",),
    ]
    for secret in ("zanzibar", "timbuktu", "nameless", chain.owner(ANN), chain.owner(GUEST)):
        assert secret.encode() not in files(db)
    result = verified(db)
    assert (result.ok, result.beliefs) == (True, 1)


@pytest.mark.parametrize("step", [1, 2000])
def test_the_log_verifies_after_a_cut_at_any_entry(db, monkeypatch, step):
    monkeypatch.setattr(retention, "ENTRIES_PER_STEP", step)
    with Store(db) as store:
        for entry in list(store.entries())[::2]:
            retention.prune(store, entry.at)
            assert verify_store(store).faults == []
            assert all(old.who == Identity() for old in store.entries(LogFilter(until=entry.at)))
            assert list(store.entries(LogFilter(id=entry.id))) == [entry]


def test_an_acknowledgment_and_a_renewed_belief_outlive_older_entries(db):
    cy = Identity(user="cy")
    with Store(db) as store:
        store.write(lambda records: ledger(records, cy).tell(Claim("user", "city", "Oslo")))
        revision = store.write(lambda records: misinform_and_correct(records, cy))
        cut = datetime.now(UTC)
        store.write(lambda records: ledger(records, cy).acknowledge(revision))
        retention.prune(store, cut)
        assert [belief.value for belief in store.write(lambda records: records.beliefs(cy, "own"))] == [
            "30 days"
        ]
        result = verify_store(store)
    assert (result.ok, result.acknowledgments) == (True, 1)


def test_an_engine_applies_retention_by_itself(db):
    engine = Engine(load_settings(db=db, retention=timedelta(microseconds=1)))
    deadline = time.monotonic() + 30
    while any(rows_of(db, ANN)) and time.monotonic() < deadline:
        time.sleep(0.02)
    engine.close()
    assert not any(rows_of(db, ANN)) and verified(db).ok


@pytest.mark.parametrize("period", ["6m", "6M", 90, "0d", "-1d", "soon", "999y", True])
def test_a_doubtful_period_is_refused(period):
    with pytest.raises(ConfigError, match="retention"):
        load_settings(retention=period)


def test_a_period_is_read_as_people_write_it():
    assert {load_settings(retention=text).retention.days for text in ("14d", " 14 Days", "2W", "336h")} == {
        14
    }


def test_a_long_chain_is_counted_as_a_short_one_is(db, monkeypatch):
    with Store(db) as store:
        for who in (ANN, BOB):
            receipt = partial(erasure.record_removal, tenant=who.tenant, owner=chain.owner(who))
            store.write(partial(receipt, kind=chain.EXPIRY, body={"positions": []}))
        short = store.read(partial(erasure.preview, who=ANN))
        monkeypatch.setattr(erasure, "LONG_CHAIN", 1)
        assert store.read(partial(erasure.preview, who=ANN)) == short
    assert short.rows["entries"] == len(rows_of(db, ANN)[-1]) > 1
