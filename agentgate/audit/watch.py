"""Knowing whether the log verifies, without making anyone wait for a large one.

Verifying is all computation, so a large log gets a process of its own, which cannot slow a proxy's turns.
The result stays in memory: in the database, whoever altered the log could alter it too.
"""

import json
import os
import subprocess
import sys
import threading
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import select

from agentgate.audit.verify import verify_store
from agentgate.errors import AgentgateError
from agentgate.store import Store
from agentgate.store.tables import links

SMALL_LOG = 500
"""Up to this many entries, the log is verified afresh for each request."""
GOOD_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Problem:
    problem: str
    entry: str | None = None


@dataclass(frozen=True)
class Integrity:
    state: Literal["unknown", "intact", "altered", "failed"] = "unknown"
    """``failed`` means that the check itself could not be made."""
    at: datetime | None = None
    entries: int = 0
    removed: int = 0
    problems: list[Problem] = field(default_factory=list)
    more_problems: int = 0
    checking: bool = False


class Watch:
    def __init__(self, store: Store, db: str) -> None:
        self._store, self._db = store, db
        self._last = Integrity()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[str] | None = None

    def integrity(self, *, afresh: bool = False) -> Integrity:
        """The latest result. A new check starts if that is old, or if ``afresh``."""
        with self._store.snapshot() as connection:
            large = connection.execute(select(links.c.position).offset(SMALL_LOG).limit(1)).first()
        if not large:
            return _check(self._store)
        with self._lock:
            checking = bool(self._thread and self._thread.is_alive())
            due = afresh or not self._last.at or datetime.now(UTC) - self._last.at > GOOD_FOR
            if due and not checking:
                self._start()
            return replace(self._last, checking=checking or due)

    def stop(self) -> None:
        """End any check under way, and have the next request start another."""
        with self._lock:
            if self._process:
                self._process.kill()
            if self._thread:
                self._thread.join()
            if self._last.state != "altered":
                self._last = Integrity()

    def _start(self) -> None:
        if not self._store.location.in_memory:
            # -P keeps the working folder off the path. The URL goes by stdin: it can hold a password.
            command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
            )
        self._thread = threading.Thread(target=self._wait, name="agentgate-verify", daemon=True)
        self._thread.start()

    def _wait(self) -> None:
        if self._process is None:
            self._last = _check(self._store)
            return
        output, _ = self._process.communicate(json.dumps(self._db))
        if self._process.returncode == 0:
            self._last = TypeAdapter(Integrity).validate_json(output)
        elif self._last.state != "altered":
            self._last = _failure("the check stopped before its end")


def _check(store: Store) -> Integrity:
    began = datetime.now(UTC)
    try:
        found = verify_store(store)
    except AgentgateError as error:
        return _failure(str(error))
    problems = [Problem(fault.problem, fault.entry) for fault in found.faults]
    state: Literal["intact", "altered"] = "intact" if found.ok else "altered"
    return Integrity(state, began, found.entries, found.removed, problems, found.more_faults)


def _failure(cause: str) -> Integrity:
    return Integrity("failed", datetime.now(UTC), problems=[Problem(cause)])


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    try:
        with Store(json.load(sys.stdin), create=False, migrate=False) as opened:
            result = _check(opened)
    except AgentgateError as refusal:
        result = _failure(str(refusal))
    sys.stdout.buffer.write(TypeAdapter(Integrity).dump_json(result))
