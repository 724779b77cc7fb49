"""Reading the ``db`` setting: a path, ``:memory:`` or a PostgreSQL URL."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from agentgate.errors import StoreError

MEMORY = ":memory:"

_URL = re.compile(r"\s*[A-Za-z][\w+]+:/")
_HOLDS_A_PASSWORD = re.compile(r"\b(password|pwd|host|dbname)\s*=|:[^/\\]*@|://", re.IGNORECASE)
_NOT_A_URL = "db is not a valid URL; write it as sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"


@dataclass(frozen=True, slots=True)
class Location:
    """A SQLite file, a database server, or with neither, memory."""

    name: str
    """How messages refer to it. It holds no password."""
    file: Path | None = None
    server: URL | None = field(default=None, repr=False)

    @property
    def in_memory(self) -> bool:
        return self.file is None and self.server is None


def locate(db: str | os.PathLike[str]) -> Location:
    text = os.fspath(db)
    if not text.strip() or "\x00" in text:
        raise StoreError(f"db={text!r} names no database; give a path, a PostgreSQL URL or {MEMORY}")
    if not _URL.match(text):
        if _HOLDS_A_PASSWORD.search(text):
            # Taken for a path, it would be printed, and become the name of a file.
            raise StoreError(_NOT_A_URL)
        return _sqlite(text)
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        # The parser's own message quotes the URL, password and all.
        raise StoreError(_NOT_A_URL) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.host or url.query:
            raise StoreError("a SQLite URL takes no host or options; write it as sqlite:///PATH")
        return _sqlite(url.database or MEMORY)
    if backend not in ("postgresql", "postgres"):
        raise StoreError(f"{backend} databases are not supported; use a SQLite path or a postgresql:// URL")
    if text.count("@") > 1:
        # Part of the password would be taken for the host, and shown in the driver's errors.
        raise StoreError("the db URL has more than one @; write an @ in a name or a password as %40")
    if re.search(r"[=\s]", f"{url.host}{url.database}"):
        # Options that lack their "?" would be shown as part of the name.
        raise StoreError(_NOT_A_URL)
    name = url.set(query={}).render_as_string(hide_password=True)
    # Whatever driver the URL names, so that an application's own URL works.
    return Location(name, server=url.set(drivername="postgresql+psycopg"))


def _sqlite(path: str) -> Location:
    if path == MEMORY:
        return Location(MEMORY)
    # Absolute, because connections are opened later, perhaps after a change of directory.
    return Location(path, file=Path(os.path.realpath(os.path.expanduser(path))))  # noqa: PTH111
