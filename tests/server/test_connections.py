"""How connections open, are shared and close."""

import asyncio
import socket
import threading

import aiohttp
import httpx
import pytest

from agentgate.errors import ConfigError
from agentgate.server.address import UpstreamAddress
from agentgate.server.limits import Limits
from agentgate.store import Store
from tests.server.talk import HELLO, STREAM, VAGUE, open_request, reply_text
from tests.support.proxy import running_proxy
from tests.support.replies import HANG, chunked, completion, text_events, whole
from tests.support.upstream import eventually

STALLED_STREAM = chunked([text_events("Once")[0], HANG])


def post(url, request=HELLO, **options):
    return httpx.post(f"{url}/chat/completions", json=request, trust_env=False, verify=False, **options)


def test_the_upstream_stops_when_a_streaming_client_leaves(client, upstream):
    upstream.main = STALLED_STREAM
    with client.chat.completions.create(**HELLO, stream=True) as chunks:
        next(chunks)
    eventually(lambda: upstream.main_calls[0].abandoned)


@pytest.mark.parametrize("path", ["/v1/chat/completions", "/v1/embeddings"])
def test_the_upstream_stops_when_a_waiting_client_leaves(proxy, upstream, path):
    upstream.main = [HANG]
    with open_request(proxy, HELLO, path):
        eventually(lambda: upstream.requests)
    eventually(lambda: upstream.requests[0].abandoned)


@pytest.mark.parametrize("mode", ["enforce", "shadow"])
@pytest.mark.parametrize(("fields", "main"), [({}, [HANG]), (STREAM, STALLED_STREAM)])
def test_both_calls_stop_and_the_turn_is_logged_when_the_client_leaves_before_the_verdict(
    upstream, tmp_path, mode, fields, main
):
    upstream.main, upstream.side = main, [HANG]
    with running_proxy(upstream.url, mode=mode, side_timeout=600, db=tmp_path / "log.db") as url:
        with open_request(url, VAGUE | fields):
            eventually(lambda: len(upstream.requests) == 2)
        eventually(lambda: all(request.abandoned for request in upstream.requests))
    with Store(tmp_path / "log.db") as store:
        assert [entry.body["outcome"] for entry in store.entries()] == ["interrupted"]


@pytest.mark.parametrize("path", ["/v1/chat/completions", "/v1/files"])
def test_half_a_request_is_never_passed_on_as_a_whole_one(proxy, client, upstream, path):
    open_request(proxy, HELLO, path, length=9999).close()
    assert reply_text(client, HELLO, stream=False) == "Hello there."
    assert len(upstream.requests) == 1


def test_a_stream_that_outlasts_the_drain_is_cut_off_and_logged(upstream, tmp_path, monkeypatch):
    monkeypatch.setattr("agentgate.server.run.DRAIN_SECONDS", 0.1)
    upstream.main = STALLED_STREAM
    with running_proxy(upstream.url, db=tmp_path / "log.db") as url:
        connection = open_request(url, HELLO | STREAM)
        connection.recv(1)
    connection.close()
    with Store(tmp_path / "log.db") as store:
        assert [entry.body["outcome"] for entry in store.entries()] == ["interrupted"]


def test_a_connection_is_reused_when_the_body_ends_after_the_terminator(upstream):
    read = threading.Event()
    upstream.main = chunked([*text_events("Hi"), read])
    with running_proxy(upstream.url) as url:
        post(url, HELLO | STREAM)
        read.set()
        eventually(lambda: upstream.requests[0].finished)
        post(url, HELLO | STREAM)
    first, second = upstream.requests
    assert first.connection == second.connection


def test_a_connection_that_has_been_idle_too_long_is_not_trusted(upstream):
    with running_proxy(upstream.url, Limits(idle_seconds=0)) as url:
        post(url)
        post(url)
    first, second = upstream.requests
    assert first.connection != second.connection


def test_a_body_that_never_ends_delays_nobody_and_is_closed(client, upstream):
    upstream.main = chunked([*text_events("Hi"), HANG])
    assert reply_text(client, HELLO, stream=True) == "Hi"
    eventually(lambda: upstream.requests[0].abandoned)


def test_no_pool_limit_stalls_concurrent_streams(proxy, upstream):
    count, all_open = 150, threading.Event()

    def script(_):
        if len(upstream.requests) == count:
            all_open.set()
        return chunked([all_open, *text_events("Hi")])

    async def read(session):
        async with session.post(f"{proxy}/chat/completions", json=HELLO | STREAM) as response:
            return await response.read()

    async def read_all():
        async with (
            asyncio.timeout(30),
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        ):
            return await asyncio.gather(*(read(session) for _ in range(count)))

    upstream.main = script
    assert all(body.endswith(b"[DONE]\n\n") for body in asyncio.run(read_all()))


def test_one_callers_cookies_never_reach_anothers_request(upstream):
    upstream.main = whole(completion("Hi"), headers=[("Set-Cookie", "session=ann; Path=/")])
    # Cookie jars ignore a bare IP address, so only a name shows the fault.
    with running_proxy(upstream.url.replace("127.0.0.1", "localhost")) as url:
        assert post(url, headers={"Cookie": "own=1"}).cookies["session"] == "ann"
        post(url)
    assert [request.headers.get("cookie") for request in upstream.requests] == ["own=1", None]


def test_the_upstream_url_may_carry_a_path_a_query_and_a_password(upstream):
    base = f"http://ann:p%40ss@127.0.0.1:{upstream.port}/deployments/m/?api-version=2&sig=a%2Fb"
    with running_proxy(base) as url:
        post(url, params={"api-version": "1", "trace": "on"})
    (request,) = upstream.requests
    assert request.target == "/deployments/m/chat/completions?api-version=2&sig=a%2Fb&trace=on"
    assert request.headers["authorization"] == "Basic YW5uOnBAc3M="


def test_the_environments_proxy_is_used_unless_no_proxy_names_the_host(upstream, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://ann:pw@127.0.0.1:{upstream.port}")
    for exempt in ("", "127.0.0.1"):
        monkeypatch.setenv("NO_PROXY", exempt)
        with running_proxy(upstream.url) as url:
            post(url).raise_for_status()
    through, direct = upstream.requests
    assert (through.target, direct.target) == (f"{upstream.url}/chat/completions", "/v1/chat/completions")
    assert through.headers["proxy-authorization"] == "Basic YW5uOnB3"


def test_a_proxy_of_another_kind_is_named(upstream, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{upstream.port}")
    with pytest.raises(ConfigError, match="ALL_PROXY"):
        UpstreamAddress(upstream.url)


def test_an_unreachable_upstream_is_a_502_with_the_fix_and_without_the_key(caplog):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with running_proxy(f"http://127.0.0.1:{unused.getsockname()[1]}/v1?key=secret") as url:
            response = post(url, VAGUE)
    assert response.status_code == 502
    assert "check that it is running" in response.json()["error"]["message"]
    assert "secret" not in response.text + "".join(r.message for r in caplog.records if r.name == "agentgate")


@pytest.mark.parametrize("script", [[HANG], chunked([b"{", HANG], content_type="application/json")])
def test_a_silent_upstream_is_a_504(upstream, script):
    upstream.main = script
    with running_proxy(upstream.url, Limits(silence_seconds=0.1)) as url:
        assert post(url).status_code == 504


def test_a_reply_over_the_limit_is_cut_off(upstream):
    upstream.main = chunked([b"data: " + b"x" * 300_000, HANG])
    with running_proxy(upstream.url, Limits(reply_bytes=2**18)) as url:
        assert "over the limit of 0.25 MiB" in post(url, HELLO | STREAM).text
        eventually(lambda: upstream.requests[0].abandoned)
