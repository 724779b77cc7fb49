"""Prometheus metrics, summed over all workers.

Every series is listed here, so nothing in a request can add one, and none names a tenant, a key or a model.
That also gives each a fixed place in a row of numbers: a worker adds to its own row, and a scrape sums the
rows. prometheus_client, which is slower to count with and to import, only writes the page.
"""

import time
import uuid
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, count, product
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from agentgate.conversation.report import Action, Report
from agentgate.server.shared import SharedNumbers, read_numbers
from agentgate.store import Store
from agentgate.turn.account import Outcome

if TYPE_CHECKING:
    from prometheus_client.metrics_core import Metric

RouteKind = Literal["gated", "relayed", "feedback", "audit"]
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
SAMPLE_SECONDS = 1.0
_PRESUMED_DEAD_SECONDS = 10

_STATUSES = {status: str(status) for status in (400, 401, 403, 404, 413, 422, 429, 499, 500, 502, 503, 504)}
_CLASSES = {2: "2xx", 3: "3xx", 4: "4xx", 5: "5xx"}
_PARTS = (
    *("goals", "tools", "beliefs", "claims", "facts", "repair"),
    *("store", "upstream", "retriever", "on_handoff", "budget", "other"),
)
_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)

_places = count()


class _Family:
    def __init__(self, name: str, meaning: str, **labels: tuple[str, ...]) -> None:
        self.name, self.meaning, self.labels = f"agentgate_{name}", meaning, list(labels)
        self.places = {values: next(_places) for values in product(*labels.values())}


class _Histogram:
    def __init__(self, name: str, meaning: str) -> None:
        self.name, self.meaning = f"agentgate_{name}", meaning
        self.buckets = [next(_places) for _ in range(len(_BOUNDS) + 1)]
        self.sum = next(_places)


_REQUESTS = _Family(
    "requests_total",
    "Requests finished. 499 means that the client left before any answer.",
    route=get_args(RouteKind),
    status=(*_CLASSES.values(), *_STATUSES.values()),
)
_TURNS = _Family("turns_total", "Gated turns.", action=get_args(Action), outcome=get_args(Outcome))
_DEGRADED = _Family("degraded_total", "Failures that a turn went on without.", part=_PARTS)
_SIDE_CALLS = _Family("side_calls_total", "Extra model calls.")
_SIDE_TOKENS = _Family("side_tokens_total", "Tokens of extra model calls.", type=("input", "output"))
_FAILED_WRITES = _Family("store_failed_writes_total", "Records that could not be written to the log.")
_COUNTERS = (_REQUESTS, _TURNS, _DEGRADED, _SIDE_CALLS, _SIDE_TOKENS, _FAILED_WRITES)

_OPEN = _Family("requests_open", "Requests under way.")
_QUEUED = _Family("store_queue_depth", "Work that is waiting for the database.")
_WORKERS = _Family("workers", "Workers that are running.")
_GAUGES = (_OPEN, _QUEUED, _WORKERS)

_DURATION = _Histogram("request_duration_seconds", "A gated request, from its head to its reply's end.")
_OVERHEAD = _Histogram("overhead_seconds", "What the gate added before a reply began.")
_SAMPLED_AT = next(_places)
_ROW_LENGTH = next(_places)


class Metrics:
    """Count from the event loop's thread only. Any thread may call ``page``."""

    def __init__(self, shared: Path | None = None) -> None:
        self._shared = shared
        self._row = SharedNumbers(shared and shared / f"{uuid.uuid4().hex}.metrics", _ROW_LENGTH).values
        self._row[_WORKERS.places[()]] = 1
        self._open = _OPEN.places[()]

    def request_began(self) -> None:
        self._row[self._open] += 1

    def request_ended(self, route: RouteKind, status: int, seconds: float) -> None:
        self._row[self._open] -= 1
        self._row[_REQUESTS.places[route, _STATUSES.get(status) or _CLASSES[status // 100]]] += 1
        if route == "gated":
            self._observe(_DURATION, seconds)

    def note_overhead(self, seconds: float) -> None:
        self._observe(_OVERHEAD, seconds)

    def note_turn(self, report: Report, outcome: Outcome) -> None:
        row = self._row
        row[_TURNS.places[report.action, outcome]] += 1
        if report.side_calls:
            row[_SIDE_CALLS.places[()]] += report.side_calls
            row[_SIDE_TOKENS.places["input",]] += max(report.side_usage.prompt_tokens, 0)
            row[_SIDE_TOKENS.places["output",]] += max(report.side_usage.completion_tokens, 0)
        for failure in report.degraded:
            part = failure.partition(":")[0]
            row[_DEGRADED.places[part if part in _PARTS else "other",]] += 1

    def sample(self, store: Store) -> None:
        """Call it every ``SAMPLE_SECONDS``, which also shows the other workers that this one lives."""
        self._row[_FAILED_WRITES.places[()]] = store.failed_writes
        self._row[_QUEUED.places[()]] = store.queue_depth
        self._row[_SAMPLED_AT] = time.monotonic()

    def page(self) -> bytes:
        from prometheus_client import generate_latest

        return generate_latest(self)

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

        found = map(read_numbers, self._shared.glob("*.metrics")) if self._shared else [self._row]
        rows = [list(row) for row in found if len(row) == _ROW_LENGTH]
        # What a dead worker counted still happened, but what it had under way is gone.
        living = [row for row in rows if time.monotonic() - row[_SAMPLED_AT] < _PRESUMED_DEAD_SECONDS]
        for kind, families, counted in (
            (CounterMetricFamily, _COUNTERS, rows),
            (GaugeMetricFamily, _GAUGES, living),
        ):
            for family in families:
                metric = kind(family.name, family.meaning, labels=family.labels)
                for values, place in family.places.items():
                    metric.add_metric(values, sum(row[place] for row in counted))
                yield metric
        for histogram in (_DURATION, _OVERHEAD):
            counts = accumulate(sum(row[place] for row in rows) for place in histogram.buckets)
            buckets = list(zip([*(str(float(bound)) for bound in _BOUNDS), "+Inf"], counts, strict=True))
            total = sum(row[histogram.sum] for row in rows)
            yield HistogramMetricFamily(histogram.name, histogram.meaning, buckets, total)

    def _observe(self, histogram: _Histogram, seconds: float) -> None:
        self._row[histogram.buckets[bisect_left(_BOUNDS, seconds)]] += 1
        self._row[histogram.sum] += seconds
