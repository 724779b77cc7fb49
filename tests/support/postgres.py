"""A real PostgreSQL on loopback: one server for each test process, and an empty schema for each test.

Its programs are looked for in POSTGRES_BIN, on the PATH, and where Debian puts them.
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.upstream import eventually

PASSWORD = "hunter2"

_schemas = itertools.count()


class Postgres:
    def __init__(self, programs, folder, **settings):
        self._programs, self._data, self._settings = programs, folder / "data", settings
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": folder, **({"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {})}
        if "user" in self._as:
            shutil.chown(folder, "nobody")
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        options = ["--no-sync", "--encoding=UTF8", "--locale=C", "--auth=password", "--pwfile=password"]
        command = [programs / "initdb", "--username=gate", *options, self._data]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        self.url = f"postgresql://gate:{PASSWORD}@127.0.0.1:{self._port}/postgres"

    def start(self):
        settings = {"listen_addresses": "127.0.0.1", "port": self._port, "unix_socket_directories": ""}
        options = [f"--{name}={value}" for name, value in (settings | self._settings).items()]
        command = [self._programs / "postgres", "-D", self._data, *options]
        with (self._data.parent / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._as)
        eventually(self._answers, seconds=60)

    def crash(self):
        """End at once with no checkpoint, so that the next start must recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_schema(self):
        """The URL of a place that holds no tables."""
        name = f"test_{next(_schemas)}"
        with connect(self.url) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def _answers(self):
        import psycopg

        assert self._process.poll() is None, (self._data.parent / "log").read_text()
        try:
            connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


def connect(url, **options):
    import psycopg

    return psycopg.connect(url, **options)


def find_programs():
    if folder := os.environ.get("POSTGRES_BIN"):
        return Path(folder)
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if not programs:
        missing = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        missing("PostgreSQL is not installed; set POSTGRES_BIN to the folder that holds initdb")
    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="agentgate-postgres-") as folder:
        server = Postgres(programs, Path(folder), fsync="off", autovacuum="off", shared_buffers="16MB")
        server.start()
        yield server
        server.crash()


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_schema()
