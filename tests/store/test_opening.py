import os
import shutil
import socket
import sqlite3
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from agentgate.conversation.requests import UseStore
from agentgate.errors import StoreError
from agentgate.store import Store, migrations, tables
from tests.store.helpers import appending, finish, sql, sqlite_only, start_script, verified_links

needs_permissions = pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def test_the_migrations_build_the_declared_tables(store, db):
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == migrations.REVISIONS
    with create_engine(
        store.location.server or f"sqlite:///{db}", poolclass=NullPool
    ).connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, tables.metadata) == []
    assert store.location.server or sql(db, "PRAGMA journal_mode") == [("wal",)]


@sqlite_only
def test_a_current_database_opens_without_alembic(store, db):
    assert finish(start_script(db, "Store(db).run(write); print('alembic' in sys.modules)")) == "False\n"


def test_processes_that_start_together_share_one_chain(db):
    code = """
        import alembic.command
        print(flush=True)
        sys.stdin.readline()
        with Store(db) as store:
            for _ in range(50):
                store.run(write)
    """
    processes = [start_script(db, code) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    for process in processes:
        finish(process)
    assert verified_links(db) == 150
    assert sql(db, "SELECT length FROM chains") == [(150,)]


def test_threads_that_start_together_all_succeed(tmp_path):
    def use(db):
        with Store(db) as store:
            store.run(appending())

    paths = [tmp_path / f"{number}.db" for number in range(4)]
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(use, sorted(paths * 6)))
    assert [verified_links(path) for path in paths] == [6] * 4


@pytest.mark.parametrize("spelling", ["{}", "sqlite:///{}", ":memory:", "sqlite://"])
def test_every_spelling_of_a_database_works(tmp_path, spelling):
    with Store(spelling.format(tmp_path / "é #1.db")) as store:
        entry = store.run(appending())
        with pytest.raises(ZeroDivisionError):
            store.run(UseStore(lambda _: 1 / 0))
        assert list(store.entries()) == [entry]
    assert [path.name for path in tmp_path.iterdir()] == (["é #1.db"] if "{}" in spelling else [])


def test_a_relative_path_survives_a_change_of_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Store("what?.db") as store:
        monkeypatch.chdir("/")
        store.run(appending())
    assert verified_links(tmp_path / "what?.db") == 1


def ours_but(statement):
    return lambda db: (Store(db).close(), sql(db, statement))


def truncated(db):
    Store(db).close()
    os.truncate(db, 8192)


def foreign_after_a_crash(db):
    source = db.with_name("source")
    with closing(sqlite3.connect(source)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE orders (id)")
        shutil.copy(source, db)
        shutil.copy(f"{source}-wal", f"{db}-wal")


@pytest.mark.parametrize("create", [True, False])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda db: db.write_text("my notes\n" * 500), "not a database"),
        (lambda db: db.write_text("\n"), "not a database"),
        (truncated, "malformed"),
        (lambda db: sql(db, "CREATE TABLE entries (id)"), "belongs to another program"),
        (foreign_after_a_crash, "belongs to another program"),
        (ours_but("UPDATE agentgate_version SET version_num = '0999_later'"), "upgrade agentgate"),
        (ours_but("DELETE FROM agentgate_version"), "version is missing"),
        (ours_but("DROP TABLE links"), "'links' is missing"),
    ],
)
@sqlite_only
def test_a_database_that_must_not_be_used_is_named_and_untouched(db, make, cause, create):
    make(db)
    before = snapshot(db.parent)
    with pytest.raises(StoreError, match=cause) as refusal:
        Store(db, create=create)
    assert str(db) in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert snapshot(db.parent) == before


def test_a_wrong_path_is_explained_and_nothing_is_made(tmp_path):
    (tmp_path / "empty.db").touch()
    for db, create, cause in [
        (tmp_path / "no" / "gate.db", True, "there is no folder"),
        (tmp_path, True, "not a file"),
        (tmp_path / ("x" * 300), True, "too long"),
        ("", True, "names no database"),
        (f"sqlite:///{tmp_path}/gate.db", False, "no such file"),
        (tmp_path / "empty.db", False, "holds no log"),
    ]:
        with pytest.raises(StoreError, match=cause):
            Store(db, create=create)
    assert snapshot(tmp_path) == {"empty.db": b""}


@needs_permissions
@pytest.mark.parametrize("locked", ["file", "folder"])
@sqlite_only
def test_a_read_only_copy_can_be_audited_but_not_written(db, locked):
    with Store(db) as store:
        entry = store.run(appending())
    before = snapshot(db.parent)
    (db if locked == "file" else db.parent).chmod(0o500)
    with pytest.raises(StoreError, match="not writable"):
        Store(db)
    with Store(db, create=False) as store:
        assert list(store.entries()) == [entry]
    assert snapshot(db.parent) == before
    db.parent.chmod(0o700)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hunter2@127.0.0.1:{}/gate",
        "postgresql://127.0.0.1:{}/gate?password=hunter2",
        "postgresql://ann:x@hunter2@127.0.0.1:{}/gate",
        "postgresql+nothing://ann:hunter2@127.0.0.1:{}/gate",
        "postgresql://ann:hunter2",
        "postgresql:/ann:hunter2@127.0.0.1/gate",
        "host=127.0.0.1 port={} password=hunter2",
        "postgresql//ann:hunter2@127.0.0.1:{}/gate",
        "jdbc:postgresql://127.0.0.1:{}/gate?password=hunter2",
        "postgresql://127.0.0.1:{}/gate&password=hunter2",
        "postgresql://ann:hunter2@127.0.0.1:{}/gate?nonsense=1",
        "mysql://ann:hunter2@127.0.0.1:{}/gate",
    ],
)
def test_a_password_is_never_shown(url):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        with pytest.raises(StoreError) as refusal:
            Store(url.format(refusing.getsockname()[1]))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@sqlite_only
def test_a_write_ahead_log_left_by_a_deleted_database_is_no_obstacle(db):
    with Store(db) as store:
        store.run(appending())
        left = Path(f"{db}-wal").read_bytes()
    db.unlink()
    Path(f"{db}-wal").write_bytes(left)
    with Store(db) as store:
        assert list(store.entries()) == []
