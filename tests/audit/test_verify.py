import json
import stat

import pytest

from agentgate.audit.reading import read_log
from agentgate.audit.verify import verify_store
from agentgate.store import Store, chain, tables
from agentgate.store.belief_tables import beliefs
from tests.audit.story import ANN, GUEST, anns_chain, verified
from tests.store.helpers import appending, is_server, sql, sqlite_only


def cut_back(db, name, length):
    for table in ("entries", "links"):
        sql(db, f"DELETE FROM {table} WHERE chain = ? AND position > ?", name, length)
    head = "(SELECT hash FROM links WHERE chain = id AND position = ?)"
    sql(db, f"UPDATE chains SET length = ?, head = {head} WHERE id = ?", length, length, name)


def test_an_intact_log_passes_and_is_not_touched(audit, db, story):
    code, out, _ = audit("verify", "--db", db, "--json")
    result = json.loads(out)
    assert (code, result["ok"], result["acknowledgments"], result["beliefs"]) == (0, True, 3, 7)
    assert [(result["entries"],)] == sql(db, "SELECT count(*) FROM entries")
    assert is_server(db) or {path.name: path.read_bytes() for path in db.parent.iterdir()} == {db.name: story}


@pytest.mark.parametrize("value", ["coalesce({0}, '') || 'x'", "CAST(x'ff' AS TEXT)", "x'00'", "99.5"])
@pytest.mark.parametrize(
    "column", [*tables.entries.c, *tables.links.c, *tables.chains.c], ids=lambda column: str(column)
)
@sqlite_only
def test_an_edit_of_any_column_fails_in_its_chain(audit, db, column, value):
    name, table = anns_chain(db), column.table.name
    where = "id = ?" if table == "chains" else "chain = ? AND position = 2"
    sql(db, f"UPDATE {table} SET {column.name} = {value.format(column.name)} WHERE {where}", name)
    code, out, _ = audit("verify", "--db", db)
    assert code == 1
    assert f"chain {name}" + ("" if table == "chains" else ", position 2:") in out


def test_the_first_bad_entry_is_named(audit, db):
    name = anns_chain(db)
    sql(db, "UPDATE entries SET body = '{}' WHERE chain = ? AND position IN (3, 5)", name)
    [(bad,)] = sql(db, "SELECT id FROM entries WHERE chain = ? AND position = 3", name)
    code, out, _ = audit("verify", "--db", db)
    assert code == 1
    assert out.startswith(f"FAILED: entry {bad}, chain {name}, position 3:")


@pytest.mark.parametrize("where", ["position = 1", "position = 3", "position >= 7", "position >= 1"])
@pytest.mark.parametrize("names", [["entries"], ["links"], ["entries", "links"]])
@sqlite_only
def test_any_deletion_is_placed(db, names, where):
    name = anns_chain(db)
    for table in names:
        sql(db, f"DELETE FROM {table} WHERE chain = ? AND {where}", name)
    assert (name, int(where[-1])) in [(fault.chain, fault.position) for fault in verified(db).faults]


@pytest.mark.parametrize("names", [["entries"], ["entries", "links"]])
@sqlite_only
def test_reordering_is_placed(db, names):
    name = anns_chain(db)
    for table in names:
        for old, new in ((2, -1), (3, 2), (-1, 3)):
            sql(db, f"UPDATE {table} SET position = ? WHERE chain = ? AND position = ?", new, name, old)
    assert verified(db).faults[0][1:3] == (name, 2)


@pytest.mark.parametrize("place", ["chain, 99", "'elsewhere', 1"])
def test_an_inserted_entry_is_named(db, place):
    rest = ", ".join(chain.COMMITTED_COLUMNS[3:])
    sql(db, f"INSERT INTO entries SELECT 'forged', {place}, {rest} FROM entries LIMIT 1")
    assert [fault.entry for fault in verified(db).faults] == ["forged"]


@pytest.mark.parametrize(
    ("kind", "positions"),
    [("erasure", [[1, 1]]), ("expiry", []), ("expiry", [[1, 2]]), ("expiry", [[1, 1]] * 2)],
)
@sqlite_only
def test_a_deletion_cannot_pose_as_a_removal(db, kind, positions):
    sql(db, "DELETE FROM entries WHERE chain = ? AND position = 1", anns_chain(db))
    with Store(db) as store:
        store.run(appending({"positions": positions}, ANN, kind))
        assert not verify_store(store).ok


@pytest.mark.parametrize("cited", ["nothing", "rejected", "another's"])
@sqlite_only
def test_an_acknowledgment_needs_its_own_accepted_revision(db, cited):
    with Store(db) as store:
        ids = {
            "nothing": "absent",
            "rejected": store.run(appending({"accepted": False}, ANN, "revision")).id,
            "another's": store.run(appending({"accepted": True}, kind="revision")).id,
        }
        entry = store.run(appending({"revision": ids[cited]}, ANN, "acknowledgment"))
        assert [fault.entry for fault in verify_store(store).faults] == [entry.id]


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM beliefs WHERE scope = 'shadow'",
        "UPDATE beliefs SET body = replace(body, '30 days', '90 days')",
        *(f"UPDATE beliefs SET {name} = {name} || 'x'" for name in beliefs.c.keys() if name != "premise"),  # noqa: SIM118
    ],
)
@sqlite_only
def test_beliefs_must_equal_their_replay(db, change):
    sql(db, change)
    assert "belief" in verified(db).faults[0].problem


@sqlite_only
def test_intact_entries_past_a_break_are_not_blamed(db):
    name = anns_chain(db)
    sql(db, "UPDATE entries SET body = '{}' WHERE chain = ? AND position = 1", name)
    assert [(fault.chain, fault.position) for fault in verified(db).faults] == [(name, 1)]


def test_a_snapshot_ignores_what_is_written_meanwhile(db):
    with Store(db) as store, store.snapshot() as connection:
        before = list(read_log(connection))
        store.run(appending())
        assert list(read_log(connection)) == before


def test_a_database_in_memory_verifies():
    with Store(":memory:") as store:
        store.run(appending())
        assert verify_store(store).entries == 1
        store.run(appending())
        assert verify_store(store).entries == 2


@sqlite_only
def test_an_older_database_is_not_migrated(audit, db):
    sql(db, "UPDATE agentgate_version SET version_num = '0001_log'")
    before = db.read_bytes()
    code, _, err = audit("verify", "--db", db)
    assert (code, "older" in err, db.read_bytes()) == (2, True, before)


@pytest.fixture
def signed(audit, db, tmp_path):
    code, out, err = audit("checkpoint", "--db", db)
    assert code == 0 and "never trusted" in err
    path = tmp_path / "checkpoint.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + out.replace("\n", "\r\n").encode())
    return path


def test_a_checkpoint_outlives_appends_erasure_and_retention(audit, db, signed, tmp_path):
    assert stat.S_IMODE((tmp_path / "config/agentgate/checkpoint.key").stat().st_mode) == 0o600
    with Store(db) as store:
        store.run(appending(who=ANN))
    assert audit("forget", "--db", db, "--user", ANN.user, "--yes")[0] == 0
    assert audit("prune", "--db", db, "--older-than", "0s")[0] == 0
    code, out, _ = audit("verify", "--db", db, "--checkpoint", signed)
    assert code == 0 and "agrees with the checkpoint" in out


@pytest.mark.parametrize("damage", ["cut short", "rewritten", "whole chain"])
def test_only_a_checkpoint_exposes_a_consistent_forgery(audit, db, signed, damage):
    [(name, length)] = sql(db, "SELECT id, length FROM chains WHERE owner = ?", chain.owner(GUEST))
    if damage == "whole chain":
        for table, key in (("entries", "chain"), ("links", "chain"), ("chains", "id")):
            sql(db, f"DELETE FROM {table} WHERE {key} = ?", name)
    else:
        cut_back(db, name, length - 1)
    if damage == "rewritten":
        with Store(db) as store:
            store.run(appending(who=GUEST))
    assert verified(db).ok
    code, out, _ = audit("verify", "--db", db, "--checkpoint", signed)
    assert code == 1 and name in out and damage in out


@sqlite_only
def test_any_change_to_a_checkpoint_fails(audit, db, signed):
    lines = signed.read_text("utf-8-sig").splitlines(keepends=True)
    edited = [lines[0].replace('"at":"2', '"at":"1'), *lines[1:]]
    for changed in (lines[:-1], [lines[0], *lines[2:]], [*lines, lines[1]], edited, [lines[0], "[]\n"]):
        signed.write_text("".join(changed))
        code, out, _ = audit("verify", "--db", db, "--checkpoint", signed)
        assert code == 1 and "the checkpoint was" in out


@sqlite_only
def test_the_key_inside_a_checkpoint_is_never_trusted(audit, db, tmp_path):
    path, key = tmp_path / "theirs.jsonl", tmp_path / "theirs.key"
    audit("checkpoint", "--db", db, "--key", key, "--out", path)
    check = ("verify", "--db", db, "--checkpoint", path)
    assert audit(*check)[0] == 2
    audit("checkpoint", "--db", db)
    assert audit(*check)[0] == 1
    assert audit(*check, "--public-key", f"{key}.pub")[0] == 0
    assert audit(*check, "--public-key", json.loads(path.read_text().splitlines()[-1])["public_key"])[0] == 0
    assert audit(*check, "--public-key", path)[0] == 2
