"""Totals over time, and what another price would have done in shadow mode."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from pydantic import computed_field
from sqlalchemy import Connection

from agentgate.audit.measures import LAST_STEP, STEPS_PER_UNIT, asks_by_price
from agentgate.audit.scan import Sieve
from agentgate.audit.totals import Counted
from agentgate.audit.watch import Integrity
from agentgate.server.console.audited import Audited
from agentgate.server.console.conversation import TurnView, with_related
from agentgate.server.console.entries import SHADOW, STOPPED, Results, View, results
from agentgate.server.console.queries import OverviewQuery, Period, Query, ShadowQuery
from agentgate.store import LogFilter

_LATEST = 10


class Counts(View):
    turns: int = 0
    """Shadow turns included."""
    asked: int = 0
    held: int = 0
    """Tool calls that were not released."""
    accepted: int = 0
    """Users' corrections that changed a belief."""
    resisted: int = 0
    side_calls: int = 0
    side_tokens: int = 0
    shadow_turns: int = 0
    would_ask: int = 0
    would_hold: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ask_rate(self) -> float | None:
        """The share of enforced turns that had a question."""
        enforced = self.turns - self.shadow_turns
        return self.asked / enforced if enforced else None


class Interval(Counts):
    start: datetime


class Coverage(View):
    counted_until: str | None
    """If counting is behind, the time that it has reached."""
    counted_since: str | None
    """If only a user's newest entries were counted, the time of the oldest."""


class Overview(Coverage):
    integrity: Integrity
    total: Counts
    intervals: list[Interval]
    """Hours for a period of 24h, and otherwise days, in UTC."""
    latest: Results


class Shadow(Coverage):
    total: Counts
    price: float
    ask_rate: float | None
    """The share of shadow turns that would have had a question at `price`."""
    asks_by_price: list[int]
    """How many would have had one at a price of 0, 0.01, 0.02 and so on, up to 2."""
    turns: list[TurnView]
    older: str | None


def overview(audited: Audited, query: OverviewQuery) -> Overview:
    """Read the totals over time, the latest entries and whether the log verifies."""
    integrity = audited.watch.integrity()
    with audited.store.snapshot() as connection:
        counted, by_start = _count(audited, connection, query)
        latest = results(connection, LogFilter(user=query.user, tenant=query.tenant), Sieve(), None, _LATEST)
    return Overview(
        integrity=integrity,
        total=Counts(**_sum(by_start)),
        intervals=[Interval(start=start, **counts) for start, counts in by_start.items()],
        latest=latest,
        counted_until=counted.only_until,
        counted_since=counted.only_since,
    )


def verify(audited: Audited, _: Query) -> Integrity:
    """Verify the log again. A large one is checked in the background; the overview gives the result."""
    return audited.watch.integrity(afresh=True)


def shadow(audited: Audited, query: ShadowQuery) -> Shadow:
    """See what shadow mode would have done, and how often it would ask at another price."""
    wanted = LogFilter(kind="turn", user=query.user, tenant=query.tenant, since=_starts(query.period)[0])
    with audited.store.snapshot() as connection:
        counted, by_start = _count(audited, connection, query)
        found = results(
            connection, wanted, SHADOW & STOPPED if query.show == "stopped" else SHADOW, query.before
        )
        turns = with_related(connection, found.entries)
    total = _sum(by_start)
    curve = asks_by_price(total)
    step = min(round(_price(audited, query, found) * STEPS_PER_UNIT), LAST_STEP)
    return Shadow(
        total=Counts(**total),
        price=step / STEPS_PER_UNIT,
        ask_rate=curve[step] / total["shadow_turns"] if total["shadow_turns"] else None,
        asks_by_price=curve,
        turns=turns,
        older=found.older,
        counted_until=counted.only_until,
        counted_since=counted.only_since,
    )


def _price(audited: Audited, query: ShadowQuery, found: Results) -> float:
    logged = [entry.logged_turn.settings.get("price") for entry in found.entries if entry.logged_turn]
    known = (one for one in (query.price, *logged) if isinstance(one, int | float) and one >= 0)
    return next(known, audited.settings.price)


def _count(
    audited: Audited, connection: Connection, query: OverviewQuery
) -> tuple[Counted, dict[datetime, Counter[str]]]:
    span, form = ("hour", "%Y-%m-%dT%H") if query.period == "24h" else ("day", "%Y-%m-%d")
    starts = _starts(query.period)
    counted = audited.totals.read(connection, span, starts[0], tenant=query.tenant, user=query.user)
    return counted, {start: counted.by_start.get(start.strftime(form), Counter()) for start in starts}


def _sum(by_start: dict[datetime, Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for counts in by_start.values():
        total.update(counts)
    return total


def _starts(period: Period) -> list[datetime]:
    last, step = datetime.now(UTC).replace(minute=0, second=0, microsecond=0), timedelta(hours=1)
    if period.endswith("d"):
        last, step = last.replace(hour=0), timedelta(days=1)
    return [last - step * back for back in reversed(range(int(period[:-1])))]
