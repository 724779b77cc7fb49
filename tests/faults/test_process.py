"""Faults on either side of the real proxy process."""

import signal
import sys
import threading
import time
from http.client import HTTPResponse
from urllib.parse import urlsplit

import httpx
import openai
import pytest

from agentgate.server.limits import Limits
from agentgate.store import Store
from tests.faults.rig import RESET, SocketUpstream, is_alive, proxy_process
from tests.server.talk import HELLO, REFUND_TOOLS, STREAM, data_in, open_request, send_exactly, text_of
from tests.server.test_serve import is_listening
from tests.support.proxy import running_proxy
from tests.support.replies import chunk, chunked, completion, event, head, text_events, tool_call, whole
from tests.support.upstream import eventually

# Each connection serves one call, and says so.
LAST = [("Connection", "close")]
HEALTHY = whole(completion("Hi"), headers=LAST)
FLOOD_BYTES = 24 * 2**20


@pytest.fixture(scope="module")
def source():
    with SocketUpstream() as upstream:
        yield upstream


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("proxy")


@pytest.fixture(scope="module")
def url(source, folder):
    with proxy_process(source.url, folder) as (_, url):
        yield url


@pytest.fixture(scope="module")
def client(url):
    with openai.OpenAI(base_url=url, api_key="k", max_retries=0, timeout=30) as sdk:
        yield sdk


@pytest.fixture
def logged(folder, url):
    """Gives a function that waits for the test's first turn in the log, and gives its outcome."""
    with Store(folder / "log.db") as store:
        before = len(outcomes(store))
        yield lambda: eventually(lambda: outcomes(store)[before:])[0]


def outcomes(store):
    return [entry.body["outcome"] for entry in store.entries() if entry.kind == "turn"]


def still_serves(client, source):
    source.play(HEALTHY)
    return client.chat.completions.create(**HELLO).choices[0].message.content == "Hi"


@pytest.mark.parametrize(
    "sent", [b"", b"HTTP/1.1 200 O", HEALTHY[0][:-20]], ids=["at once", "in the head", "in the body"]
)
def test_a_reset_is_a_502_and_the_call_is_not_repeated(client, source, logged, sent):
    source.play([sent, RESET])
    with pytest.raises(openai.InternalServerError) as failure:
        client.chat.completions.create(**HELLO)
    assert (failure.value.status_code, failure.value.code, len(source.calls)) == (502, "upstream_error", 1)
    assert (logged(), still_serves(client, source)) == ("failed", True)


def test_a_reset_mid_stream_ends_in_an_error_and_half_a_tool_call_never_goes_out(url, source, logged):
    seen = threading.Event()
    call = event(chunk({"tool_calls": [tool_call("refund_order", {"order_id": "A-1"}) | {"index": 0}]}))
    source.play(chunked([text_events("On it")[0] + call, seen, RESET], LAST))
    request = HELLO | STREAM | {"tools": REFUND_TOOLS}
    with httpx.stream("POST", f"{url}/chat/completions", json=request) as response:
        parts = response.iter_bytes()
        first = next(parts)
        seen.set()
        text, error = data_in(first + b"".join(parts))
    assert text["choices"][0]["delta"]["content"] == "On it"
    assert (error["error"]["code"], logged()) == ("upstream_error", "failed")


def test_a_rate_limit_reaches_a_streaming_caller_once_with_its_pause(client, source, logged):
    source.play(whole({"error": {"message": "slow down"}}, 429, [("Retry-After", 7), *LAST]))
    with pytest.raises(openai.RateLimitError, match="slow down") as failure:
        client.chat.completions.create(**HELLO, stream=True)
    assert (failure.value.response.headers["retry-after"], len(source.calls), logged()) == ("7", 1, "failed")


def test_calls_that_hang_hold_up_nobody_and_are_logged_if_abandoned(client, url, source, logged):
    over = threading.Event()
    source.play([over])
    waiting = [open_request(url, HELLO) for _ in range(20)]
    eventually(lambda: len(source.calls) == 20)
    waiting.pop().close()
    assert (logged(), still_serves(client, source)) == ("interrupted", True)
    over.set()
    for connection in waiting:
        with connection:
            assert connection.recv(12) == b"HTTP/1.1 502"


def flood(source, url, path):
    """A long stream that its caller has not begun to read, once the upstream can write no more."""
    first, word, *last = text_events("Go", "x" * 2**17)
    opening = head(200, [("Content-Type", "text/event-stream"), *LAST])
    source.play([opening, first, *[word] * (FLOOD_BYTES // 2**17), *last])
    connection = open_request(url, HELLO | STREAM, path)

    def is_stalled():
        before = source.written
        time.sleep(0.2)
        return before and source.written == before

    eventually(is_stalled)
    return connection


@pytest.mark.parametrize("path", ["/v1/chat/completions", "/v1/embeddings"], ids=["gated", "relayed"])
def test_a_slow_reader_slows_the_upstream_and_loses_nothing(url, source, path):
    with flood(source, url, path) as connection:
        # What did get through sits in the kernel's socket buffers.
        assert source.written < FLOOD_BYTES / 2
        assert send_exactly(url, "GET", "/healthz")[0] == 200
        response = HTTPResponse(connection)
        response.begin()
        *chunks, terminator = data_in(response.read())
    texts = [one["choices"][0]["delta"].get("content", "") for one in chunks]
    assert (sum(map(len, texts)), terminator) == (len("Go") + FLOOD_BYTES, "[DONE]")


def test_a_stalled_reader_that_leaves_frees_the_upstream(url, source, logged):
    flood(source, url, "/v1/chat/completions").close()
    assert (source.abandoned.wait(20), logged()) == (True, "interrupted")


@pytest.mark.skipif(sys.platform != "linux", reason="the kernel enforces the limit")
def test_a_reader_that_never_reads_again_is_dropped(source):
    with running_proxy(source.url, Limits(silence_seconds=1)) as url, flood(source, url, "/v1/embeddings"):
        assert source.abandoned.wait(20)


def test_an_upstream_that_falls_silent_mid_stream_ends_in_an_error(source):
    over = threading.Event()
    source.play(chunked([text_events("Half")[0], over], LAST))
    with running_proxy(source.url, Limits(silence_seconds=1)) as url:
        text, error = data_in(httpx.post(f"{url}/chat/completions", json=HELLO | STREAM, timeout=20).content)
    over.set()
    assert text["choices"][0]["delta"]["content"] == "Half"
    assert "TimeoutError" in error["error"]["message"]


def test_workers_drain_and_free_the_port_when_their_supervisor_is_killed(source, tmp_path):
    killed = threading.Event()
    first, *rest = text_events("Before", " and after")
    source.play(chunked([first, killed, *rest], LAST))
    with proxy_process(source.url, tmp_path, "--workers", "2") as (process, url):
        client = openai.OpenAI(base_url=url, api_key="k", max_retries=0, timeout=60)
        stream, workers = client.chat.completions.create(**HELLO, stream=True), process.children()
        try:
            process.kill()
            eventually(lambda: not is_listening(url), 60)
            killed.set()
            assert text_of(stream) == "Before and after"
            eventually(lambda: not any(map(is_alive, workers)), 60)
        finally:
            for worker in filter(is_alive, workers):
                worker.kill()
    with Store(tmp_path / "log.db") as store:
        assert outcomes(store) == ["delivered"]


def test_a_killed_worker_is_replaced_and_sigterm_then_drains_every_worker(source, tmp_path):
    stopping = threading.Event()
    first, *rest = text_events("Before", " and after")
    source.play(chunked([first, stopping, *rest], LAST))
    with proxy_process(source.url, tmp_path, "--workers", "2") as (process, url):
        client = openai.OpenAI(base_url=url, api_key="k", max_retries=0, timeout=60)
        streams = []

        def busy_workers():
            """Opens one more stream, and gives the workers that have any."""
            streams.append(client.chat.completions.create(**HELLO, stream=True))
            time.sleep(0.2)
            return [
                worker
                for worker in process.children()
                if any(one.raddr and one.laddr.port == urlsplit(url).port for one in worker.net_connections())
            ]

        (victim,) = busy_workers()
        victim.kill()
        with pytest.raises((openai.APIError, httpx.HTTPError, OSError)):
            text_of(streams.pop())
        eventually(lambda: not victim.is_running())
        eventually(lambda: len(busy_workers()) == 2, 90)
        workers = process.children()
        process.send_signal(signal.SIGTERM)
        eventually(lambda: not is_listening(url))
        stopping.set()
        assert {text_of(stream) for stream in streams} == {"Before and after"}
        assert process.wait(30) == 0
        eventually(lambda: not any(map(is_alive, workers)))
    with Store(tmp_path / "log.db") as store:
        assert outcomes(store) == ["delivered"] * len(streams)
