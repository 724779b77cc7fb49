"""Metrics, readiness, the overhead header and the logs."""

import logging
import socket
import threading
from collections import Counter
from concurrent.futures import Future
from urllib.parse import urlsplit

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from agentgate.errors import StoreError
from agentgate.server.metrics import Metrics
from agentgate.server.upgrades import MAX_HEAD_BYTES
from agentgate.store import Store
from tests.server.talk import (
    ACME,
    AUDIT,
    HELLO,
    REFUND_TOOLS,
    VAGUE,
    WHICH_MERCURY,
    bearer,
    open_request,
    saying,
)
from tests.server.test_serve import serving
from tests.support.proxy import running_proxy
from tests.support.replies import CLOSE, HANG, calling, clear, completion, tool_call, whole
from tests.support.upstream import eventually


def samples_in(page):
    return {
        (sample.name.removeprefix("agentgate_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


def scrape(url):
    return samples_in(httpx.get(url.removesuffix("/v1") + "/metrics", timeout=60).text)


def test_metrics_count_what_happened_and_no_request_adds_a_series(proxy, http, upstream):
    before = scrape(proxy)
    upstream.side = WHICH_MERCURY
    for request in (VAGUE, HELLO | {"model": "never-seen"}, {}):
        http.post("chat/completions", json=request)
    upstream.side = whole(b"", 403)
    http.post("chat/completions", json=VAGUE)
    http.get("never-seen")
    upstream.reset()
    upstream.main = [HANG]
    with open_request(proxy, HELLO):
        eventually(lambda: upstream.requests)
        assert scrape(proxy)["requests_open",] == 1
    eventually(lambda: not scrape(proxy)["requests_open",])
    after = scrape(proxy)
    assert after.keys() == before.keys()
    grown = {name: value - before[name] for name, value in after.items() if value != before[name]}
    assert {name: value for name, value in grown.items() if not name[0].endswith(("bucket", "sum"))} == {
        ("requests_total", "gated", "2xx"): 3,
        ("requests_total", "gated", "400"): 1,
        ("requests_total", "gated", "499"): 1,
        ("requests_total", "relayed", "404"): 1,
        ("turns_total", "ask", "delivered"): 1,
        ("turns_total", "act", "delivered"): 2,
        ("turns_total", "act", "interrupted"): 1,
        ("degraded_total", "goals"): 1,
        ("side_calls_total",): 2,
        ("side_tokens_total", "input"): 11,
        ("side_tokens_total", "output"): 7,
        ("request_duration_seconds_count",): 5,
        ("overhead_seconds_count",): 3,
    }


def test_a_dead_workers_counts_stay_but_its_gauges_go(tmp_path, monkeypatch):
    dead, living = Metrics(tmp_path), Metrics(tmp_path)
    with Store(":memory:") as store:
        for now, worker in ((100, dead), (200, living)):
            monkeypatch.setattr("agentgate.server.metrics.time.monotonic", lambda now=now: now)
            worker.request_began()
            worker.note_overhead(0.001)
            worker.sample(store)
        found = samples_in(living.page().decode())
        monkeypatch.undo()
    assert (found["workers",], found["requests_open",]) == (1, 1)
    assert [found["overhead_seconds_bucket", bound] for bound in ("0.0005", "0.001", "+Inf")] == [0, 2, 2]


def test_workers_share_metrics_and_budgets_and_each_exports_spans(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("AGENTGATE_KEYS__acme__KEY", ACME)
    monkeypatch.setenv("AGENTGATE_KEYS__acme__REQUESTS_PER_MINUTE", "1")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", upstream.url.removesuffix("/v1"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving("--upstream", upstream.url, "--db", tmp_path / "log.db", "--workers", 2) as (
        process,
        url,
        _,
    ):
        eventually(lambda: scrape(url)["workers",] == 2, seconds=60)
        statuses = Counter()

        def both_have_served():
            statuses[
                httpx.post(
                    f"{url}/chat/completions", json=HELLO, headers=bearer(ACME), timeout=60
                ).status_code
            ] += 1
            # A worker's row opens with its counts of requests.
            return all(any(row.read_bytes()[:200]) for row in tmp_path.glob("agentgate-*/*.metrics"))

        eventually(both_have_served)
        eventually(lambda: scrape(url)["requests_total", "gated", "429"] == statuses[429])
        assert scrape(url)["requests_total", "gated", "2xx"] == statuses[200] == 1
        process.terminate()
        assert process.wait(30) == 0
    (exported,) = [sent.body for sent in upstream.requests if sent.target == "/v1/traces"]
    assert b"gen_ai.request.model" in exported
    assert not list(tmp_path.glob("agentgate-*"))


@pytest.mark.parametrize("error", [StoreError("cannot write to /private/gate.db"), None])
def test_a_failed_or_silent_database_is_not_ready_but_alive(http, monkeypatch, error):
    assert http.get(http.base_url.join("/readyz")).json() == {"status": "ready"}
    probe = Future()
    if error:
        probe.set_exception(error)
    monkeypatch.setattr(Store, "probe", lambda _: probe)
    monkeypatch.setattr("agentgate.server.monitoring._PROBE_SECONDS", 0.01)
    response = http.get(http.base_url.join("/readyz"))
    assert (response.status_code, "private" in response.text) == (503, False)
    assert http.get(http.base_url.join("/healthz")).status_code == 200


@pytest.mark.parametrize(("slow", "request_", "overhead"), [("main", HELLO, 0), ("side", VAGUE, 5000)])
def test_overhead_counts_waiting_for_a_side_call_but_not_for_the_model(
    http, upstream, monkeypatch, slow, request_, overhead
):
    now, main_ended = [0.0], threading.Event()
    for module in ("proxy", "upstream"):
        monkeypatch.setattr(f"agentgate.server.{module}.perf_counter", lambda: now[0])
    if slow == "side":
        upstream.main, upstream.side = [HANG], [main_ended, *WHICH_MERCURY]
    else:
        upstream.main = [main_ended, *whole(completion("Hello."))]

    def let_time_pass():
        eventually(lambda: upstream.main_calls)
        now[0] += 5
        main_ended.set()

    threading.Thread(target=let_time_pass).start()
    assert float(http.post("chat/completions", json=request_).headers["x-agentgate-overhead-ms"]) == overhead


def test_a_stream_has_the_overhead_header_too(http, upstream):
    response = http.post("chat/completions", json=HELLO | {"stream": True})
    assert float(response.headers["x-agentgate-overhead-ms"]) > 0


def test_endless_headers_are_refused(proxy):
    with socket.create_connection(("127.0.0.1", urlsplit(proxy).port), timeout=20) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nx-long: ".ljust(MAX_HEAD_BYTES + 1, b"y"))
        assert b"over the limit of 128 KiB" in connection.recv(1000)


def test_no_log_line_holds_text_or_a_key_whatever_fails(upstream, caplog):
    caplog.set_level(logging.DEBUG, "agentgate")
    said = saying("Tell me about Mercury CANARY", agentgate={"user": "CANARY"})
    quoting = {"error": {"message": f"CANARY {ACME} sk-CANARY"}}
    settings = {"keys": {"acme": ACME}, "upstream_key": "sk-CANARY", "audit_key": AUDIT, "verdict_wait": None}
    with running_proxy(upstream.url, settings=settings) as url, httpx.Client(base_url=url) as http:
        for upstream.main, upstream.side, request in [
            (whole(completion("CANARY")), whole(completion("CANARY")), said),
            (whole(completion("CANARY")), whole(quoting, 500), said),
            (whole(quoting, 401), whole(quoting, 400), said),
            ([b"CANARY\r\n\r\n", CLOSE], [b"CANARY\r\n\r\n", CLOSE], said),
            (
                calling(tool_call("refund_order", {"order_id": "CANARY-7"})),
                clear(),
                said | {"tools": REFUND_TOOLS},
            ),
            ([], [], said | {"agentgate": {"CANARY": 1}}),
        ]:
            http.post("chat/completions?CANARY", json=request, headers=bearer(ACME))
        http.get("CANARY", headers=bearer("CANARY"))
    lines = "\n".join(record.getMessage() for record in caplog.records)
    assert all(
        f"event={event}" in lines for event in ("turn", "degraded", "upstream_failed", "request_refused")
    )
    assert "CANARY" not in lines and ACME not in lines
