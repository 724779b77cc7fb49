"""Totals over time: those that were kept, and the newest entries counted on the spot."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, case, select

from agentgate.audit import measures
from agentgate.audit.scan import NEWEST_FIRST, Place, parse_body
from agentgate.errors import AgentgateError
from agentgate.events import log
from agentgate.store import LogFilter, Store
from agentgate.store.database import is_writable
from agentgate.store.encoding import encode_name, encode_time
from agentgate.store.search import ORDER, matching
from agentgate.store.tables import entries
from agentgate.store.tallies import EVERY_TENANT, Bucket, add_totals, read_mark, read_totals

ON_THE_SPOT = 1000
"""The most entries that one request counts."""
SETTLING = timedelta(minutes=2)
"""An entry is stamped before its commit, so a younger one may still have an earlier one behind it."""

_PER_STEP = 2000
_PAUSE_SECONDS = 0.005
_WIDTHS = {"hour": len("2026-03-02T08"), "day": len("2026-03-02")}


class Counted(NamedTuple):
    by_start: dict[str, Counter[str]]
    only_until: str | None = None
    """The time that counting has reached, if it is behind."""
    only_since: str | None = None
    """The time of the oldest entry counted, if a user has more than are counted on the spot."""


class Totals:
    """A request that finds much uncounted starts a thread, which counts it and keeps the result."""

    def __init__(self, store: Store) -> None:
        self._store = store
        file = store.location.file
        self._home = Store(":memory:") if file and not is_writable(file) else store
        self._stopped = threading.Event()
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None

    def read(
        self, connection: Connection, span: str, since: datetime, *, tenant: str | None, user: str | None
    ) -> Counted:
        """``connection`` is a snapshot of the store, and ``since`` the start of an hour or a day."""
        first = Bucket(span, encode_name(tenant) or EVERY_TENANT, encode_time(since)[: _WIDTHS[span]])
        if user is not None:
            query = _countable().where(*matching(LogFilter(user=user, tenant=tenant, since=since)))
            rows = connection.execute(query.order_by(*NEWEST_FIRST).limit(ON_THE_SPOT + 1)).all()
            oldest = rows[-2].at if rows[ON_THE_SPOT:] else None
            return Counted(_added({}, rows[:ON_THE_SPOT], first), only_since=oldest)

        def kept(home: Connection) -> tuple[str | None, dict[str, Counter[str]]]:
            return read_mark(home), read_totals(home, first)

        mark, totals = kept(connection) if self._home is self._store else self._home.read(kept)
        rows = connection.execute(_uncounted(mark, since).limit(ON_THE_SPOT + 1)).all()
        if len(rows) > ON_THE_SPOT // 2:
            self._start_counting()
        reached = rows[-2].at if rows[ON_THE_SPOT:] else None
        return Counted(_added(totals, rows[:ON_THE_SPOT], first), only_until=reached)

    def catch_up(self) -> None:
        """Count and keep every entry that has settled."""
        while not self._stopped.wait(_PAUSE_SECONDS):
            mark = self._home.read(read_mark)
            settled = entries.c.at < encode_time(datetime.now(UTC) - SETTLING)
            with self._store.snapshot() as connection:
                rows = connection.execute(_uncounted(mark).where(settled).limit(_PER_STEP)).all()
            if not rows:
                return
            reached = str(Place._make(rows[-1][:3]))
            self._home.write(partial(add_totals, totals=_bucketed(rows), after=mark, mark=reached))

    def close(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()
        if self._home is not self._store:
            self._home.close()

    def _start_counting(self) -> None:
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._count, name="agentgate-totals", daemon=True)
                self._thread.start()

    def _count(self) -> None:
        try:
            self.catch_up()
        except AgentgateError as error:
            log.error("counting_failed", cause=str(error))


def _countable() -> Select[Any]:
    body = case((entries.c.kind.in_(("turn", "revision")), entries.c.body))
    return select(*ORDER, entries.c.tenant, entries.c.kind, body)


def _uncounted(mark: str | None, since: datetime | None = None) -> Select[Any]:
    start = encode_time(since) if since else ""
    after = Place.parse(mark).later() if mark and mark >= start else [entries.c.at >= start]
    return _countable().where(*after).order_by(*ORDER)


def _bucketed(rows: Iterable[Any]) -> dict[Bucket, Counter[str]]:
    hourly: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for at, _, _, tenant, kind, body in rows:
        if body is not None:
            measures.count(kind, parse_body(body), hourly[tenant, at[: _WIDTHS["hour"]]])
    totals: defaultdict[Bucket, Counter[str]] = defaultdict(Counter)
    for (tenant, hour), counts in hourly.items():
        for span, width in _WIDTHS.items():
            for whose in {tenant, EVERY_TENANT}:
                totals[Bucket(span, whose, hour[:width])].update(counts)
    return totals


def _added(totals: dict[str, Counter[str]], rows: Iterable[Any], first: Bucket) -> dict[str, Counter[str]]:
    totals = defaultdict(Counter, totals)
    for at, _, _, tenant, kind, body in rows:
        if body is not None and first.tenant in (tenant, EVERY_TENANT):
            measures.count(kind, parse_body(body), totals[at[: _WIDTHS[first.span]]])
    return totals
