"""Every legal way in which an upstream can frame its reply."""

import gzip
import json
import threading
import zlib

import httpx
import pytest

from tests.server.talk import HELLO, STREAM, open_request, reply_text, text_of
from tests.support.replies import CLOSE, chunked, completion, head, text_events, whole

BODIES = {False: json.dumps(completion("né")).encode(), True: b"".join(text_events("n", "é"))}
TYPES = {False: "application/json", True: "text/event-stream"}


def encoded(name, compress):
    return lambda body, kind: whole(compress(body), headers=[("Content-Encoding", name)], content_type=kind)


FORMS = {
    "gzip": encoded("gzip", gzip.compress),
    "gzip in capitals": encoded("GZIP", gzip.compress),
    "gzip in two members": encoded("gzip", lambda body: gzip.compress(body[:9]) + gzip.compress(body[9:])),
    "deflate": encoded("deflate", zlib.compress),
    "raw deflate": encoded("deflate", lambda body: zlib.compress(body, wbits=-15)),
    "identity": encoded("identity", bytes),
    "a chunk a byte": lambda body, kind: chunked([bytes([byte]) for byte in body], content_type=kind),
    "chunk extension and trailer": lambda body, kind: [
        head(200, [("Content-Type", kind), ("Transfer-Encoding", "chunked")]),
        b"%x;a=b\r\n%b\r\n0\r\nX-Sum: 1\r\n\r\n" % (len(body), body),
    ],
    "HTTP/1.0": lambda body, kind: [head(200, [("Content-Type", kind)], "1.0"), body, CLOSE],
    "close-delimited": lambda body, kind: [head(200, [("Content-Type", kind)]), body, CLOSE],
    "after 1xx": lambda body, kind: [
        head(100),
        head(103, [("Link", "</a>")]),
        *whole(body, content_type=kind),
    ],
    "type in capitals": lambda body, kind: whole(body, content_type=kind.upper() + "; charset=UTF-8"),
    "byte order mark": lambda body, kind: whole(b"\xef\xbb\xbf" + body, content_type=kind),
}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_a_reply_reads_the_same_in_any_framing(client, upstream, form, stream):
    upstream.main = FORMS[form](BODIES[stream], TYPES[stream])
    assert reply_text(client, HELLO, stream) == "né"


@pytest.mark.parametrize("form", [form for form in FORMS if form != "byte order mark"])
def test_a_relayed_body_reads_the_same_in_any_framing(http, upstream, form):
    upstream.main = FORMS[form](BODIES[False], TYPES[False])
    assert http.get("models").content == BODIES[False]


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_events_may_end_their_lines_in_any_way(client, upstream, ending):
    body = b": keep-alive\n\ndata:\n\n" + BODIES[True].replace(b', "choices"', b',\ndata:"choices"')
    upstream.main = chunked([body.replace(b"\n", ending)])
    assert reply_text(client, HELLO, stream=True) == "né"


def test_a_compressed_stream_flows_event_by_event(client, upstream):
    packer, seen = zlib.compressobj(wbits=31), threading.Event()
    first, *rest = [packer.compress(one) + packer.flush(zlib.Z_SYNC_FLUSH) for one in text_events("a", "b")]
    upstream.main = chunked([first, seen, *rest, packer.flush()], [("Content-Encoding", "gzip")])
    chunks = client.chat.completions.create(**HELLO, stream=True)
    assert text_of([next(chunks)]) == "a"
    seen.set()
    assert text_of(chunks) == "b"


def test_a_whole_reply_to_a_streaming_request_is_streamed(client, upstream):
    upstream.main = whole(BODIES[False])
    assert reply_text(client, HELLO, stream=True) == "né"


def test_events_that_arrive_together_leave_in_one_write(proxy, upstream):
    upstream.main = chunked([b"".join(text_events(*"abcdef"))])
    received = b""
    with open_request(proxy, HELLO | STREAM) as connection:
        while not received.endswith(b"0\r\n\r\n"):
            received += connection.recv(65536)
    assert b"".join(text_events(*"abcdef")[:6]) in received


def test_one_event_may_be_megabytes_long(client, upstream):
    upstream.main = chunked(text_events("x" * 3_000_000))
    assert reply_text(client, HELLO, stream=True) == "x" * 3_000_000


@pytest.mark.parametrize("coding", ["br", "zstd", "compress"])
def test_an_encoding_that_was_not_asked_for_is_a_502_and_not_garbage(http, upstream, coding):
    upstream.main = whole(b"\x1b\x03", headers=[("Content-Encoding", coding)])
    assert http.get("models", headers={"Accept-Encoding": coding}).status_code == 502
    assert upstream.requests[0].headers["accept-encoding"] == "gzip, deflate"


@pytest.mark.parametrize("route", ["chat/completions", "embeddings"])
def test_headers_keep_their_repeats_bytes_and_length_but_not_their_hop(http, upstream, route):
    kept = [("x-twice", "1"), ("x-twice", "2"), ("x-bytes", "caf\xe9 \xe6\x97\xa5"), ("x-long", "y" * 20_000)]
    upstream.main = whole(BODIES[False], headers=[*kept, ("Connection", "x-hop"), ("x-hop", "1")])
    response = http.post(route, json=HELLO, headers=[("x-name", "Zoë".encode()), ("x-a", "1"), ("x-a", "2")])
    received = [(name.decode(), value.decode("latin-1")) for name, value in response.headers.raw]
    assert [pair for pair in received if pair[0].startswith("x-") and "agentgate" not in pair[0]] == kept
    sent = [pair for pair in upstream.requests[0].header_list if pair[0].startswith("x-")]
    assert sent == [("x-name", "Zoë"), ("x-a", "1"), ("x-a", "2")]


@pytest.mark.parametrize("route", ["chat/completions", "embeddings"])
@pytest.mark.parametrize("status", [204, 304])
def test_a_status_without_a_body_is_relayed(http, upstream, route, status):
    upstream.main = [head(status)]
    response = http.post(route, json=HELLO)
    assert (response.status_code, response.content) == (status, b"")


def test_head_keeps_the_length_of_the_body_it_leaves_out(http, upstream):
    upstream.main = [head(200, [("Content-Length", 1234)])]
    response = http.head("files/file-1/content")
    assert (response.status_code, response.headers["content-length"]) == (200, "1234")


@pytest.mark.parametrize("route", ["chat/completions", "embeddings"])
def test_a_redirect_is_relayed_and_not_followed(http, upstream, route):
    upstream.main = whole(b"", 307, [("Location", f"{upstream.url}/moved")])
    response = http.post(route, json=HELLO | STREAM)
    assert (response.status_code, response.headers["location"]) == (307, f"{upstream.url}/moved")
    assert len(upstream.requests) == 1


def test_a_relayed_body_that_breaks_off_breaks_off_for_the_client_too(http, upstream):
    seen = threading.Event()
    upstream.main = chunked([b"half", seen, CLOSE], content_type="application/octet-stream")
    with http.stream("GET", "files/file-1/content") as response, pytest.raises(httpx.RemoteProtocolError):
        seen.set()
        response.read()


def test_something_that_is_not_http_is_a_502(http, upstream):
    upstream.main = [b"SSH-2.0-OpenSSH\r\n\r\n", CLOSE]
    assert http.post("chat/completions", json=HELLO).status_code == 502


def test_a_client_that_offers_http2_is_answered_in_http1(http, upstream):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}
    assert http.post("chat/completions", json=HELLO, headers=offer).status_code == 200
    assert upstream.requests[0].json == HELLO
