import json
import stat

import pytest
from sqlalchemy import select

from agentgate.api.documents import load_documents
from agentgate.conversation.messages import Document
from agentgate.store import Store, copying, tables
from tests.audit.story import ANN, verified
from tests.store.helpers import appending, sql, sqlite_only


def contents(db):
    with Store(db, create=False) as store, store.snapshot() as connection:
        return {
            name: set(connection.execute(select(table))) for name, table in tables.metadata.tables.items()
        }


@sqlite_only
def test_a_copy_to_postgresql_has_every_row_and_agrees_with_earlier_checkpoints(command, db, postgres_url):
    with Store(db) as store:
        store.run(appending({"text": "\x00\ud800 語😀\\N\t"}, ANN, subject="\x00"))
        load_documents(store, [Document.versioned("policy.md", "Refunds are accepted within 30 days.")])
    command("audit", "checkpoint", "--db", db, "--out", "signed")
    command("audit", "forget", "--db", db, "--user", "bob", "--yes")
    code, out, err = command("db", "copy", db, postgres_url, "--json")
    assert (code, json.loads(out)["verified"], "hunter2" in out + err) == (0, True, False)
    assert contents(postgres_url) == contents(db)
    assert json.loads(out)["rows"] == {name: len(rows) for name, rows in contents(db).items()}
    with Store(postgres_url) as store:
        store.run(appending(who=ANN))
    assert sql(postgres_url, "SELECT count(*) FROM chains") == sql(db, "SELECT count(*) FROM chains")
    assert command("audit", "verify", "--db", postgres_url, "--checkpoint", "signed")[0] == 0
    before = contents(postgres_url)
    code, _, err = command("db", "copy", "--db", db, "--to", postgres_url)
    assert (code, "not empty" in err, "hunter2" in err, contents(postgres_url)) == (2, True, False, before)


def test_a_backup_of_a_database_in_use_is_one_private_file_that_restores(command, db, tmp_path):
    (tmp_path / "safe").mkdir()
    file = tmp_path / "safe" / "monday.db"
    with Store(db) as proxy:
        proxy.run(appending())
        code, out, _ = command("db", "backup", file, "--db", db)
    assert (code, "verifies" in out, list(file.parent.iterdir())) == (0, True, [file])
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert command("db", "copy", file, "restored.db")[0] == 0
    assert contents("restored.db") == contents(db)


@sqlite_only
@pytest.mark.parametrize("verb", ["backup", "copy"])
def test_a_damaged_log_is_copied_but_fails_the_check(command, db, verb):
    sql(db, "UPDATE entries SET body = '{}' WHERE position = 1")
    code, _, err = command("db", verb, "new.db", "--db", db)
    assert (code, "does not verify" in err, verified("new.db").ok) == (1, True, False)


@sqlite_only
def test_a_copy_that_fails_midway_keeps_nothing(command, db, postgres_url):
    sql(db, "UPDATE questions SET body = char(0)")
    assert command("db", "copy", db, postgres_url)[0] == 2
    assert not any(contents(postgres_url).values())


@sqlite_only
def test_entries_written_during_a_copy_are_reported(command, db, monkeypatch):
    def pages(source, read=copying._pages):
        yield from read(source)
        source.run(appending())

    monkeypatch.setattr(copying, "_pages", pages)
    code, out, err = command("db", "copy", db, "new.db", "--json")
    assert (code, json.loads(out)["left_behind"], "stop its proxies" in err) == (1, 1, True)


@sqlite_only
def test_a_wrong_place_is_refused_and_nothing_is_lost(command, db, story, tmp_path):
    for arguments in (
        ["backup", db, "--db", db],
        ["backup", "--db", db],
        ["backup", "absent/new.db", "--db", db],
        ["backup", "postgresql://ann:hunter2@127.0.0.1/gate", "--db", db],
        ["backup", "new.db", "--db", "absent.db"],
        ["copy", db, db],
        ["copy", db, ":memory:"],
        ["copy", "absent.db", "new.db"],
        ["copy", "--db", db],
        ["copy", db, "new.db", "--db", db],
    ):
        code, out, err = command("db", *arguments)
        assert (code, out, err.count("\n"), "hunter2" in err) == (2, "", 1, False), arguments
    assert (db.read_bytes(), [path.name for path in tmp_path.iterdir()]) == (story, ["data"])


def test_a_url_given_for_a_file_is_shown_without_its_password(audit):
    code, _, err = audit("verify", "postgresql://ann:hunter2@127.0.0.1/gate")
    assert (code, "ann:***@" in err, "hunter2" in err) == (2, True, False)
