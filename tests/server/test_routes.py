"""What is relayed, and what is refused."""

import gzip
import json

import openai
import pytest
from openai.types import ErrorObject

from agentgate.api.limits import RequestLimits
from tests.server.talk import HELLO, VAGUE, open_request, saying, send_exactly
from tests.support.proxy import running_proxy
from tests.support.replies import completion, whole


def test_health_needs_no_upstream(proxy, upstream):
    assert send_exactly(proxy, "GET", "/healthz") == (200, {"status": "ok"})
    assert not upstream.requests


def test_the_sdk_lists_models_and_uploads_files(client, upstream):
    upstream.main = whole({"object": "list", "data": [{"id": "m", "object": "model"}]})
    assert [model.id for model in client.models.list()] == ["m"]
    content = bytes(range(256)) * 8000
    client.files.create(file=("data.bin", content), purpose="user_data")
    upload = upstream.requests[-1]
    assert content in upload.body
    assert upload.headers["content-type"].startswith("multipart/form-data; boundary=")
    assert upload.headers["content-length"] == str(len(upload.body))


@pytest.mark.parametrize(
    ("method", "target", "body"),
    [
        ("GET", "/v1/models/org%2Fname:8b", None),
        ("GET", "/v1/files?after=a%20b&x=1&x=2+3&flag", None),
        ("DELETE", "/v1/files/file-1", None),
        ("GET", "/v1/chat/completions/chatcmpl-1/messages?limit=2", None),
        ("GET", "/v1/responses/resp_1/input_items", None),
        ("POST", "/v1/embeddings", b'{"input":  "\xc3\xa9"}'),
        ("POST", "/v1/moderations", b"{}"),
        ("POST", "/v1/batches/batch_1/cancel", None),
    ],
)
def test_routes_that_generate_nothing_keep_their_method_query_and_body(proxy, upstream, method, target, body):
    upstream.main = whole({"ok": True}, 201)
    assert send_exactly(proxy, method, target, body) == (201, {"ok": True})
    (sent,) = upstream.requests
    assert (sent.method, sent.target, sent.body) == (method, target, body or b"")


def test_a_relayed_body_may_be_chunked_and_compressed(http, upstream):
    body = gzip.compress(b'{"input": "a"}')
    http.post("embeddings", content=iter([body[:5], body[5:]]), headers={"Content-Encoding": "gzip"})
    assert (upstream.requests[0].body, upstream.requests[0].headers["content-encoding"]) == (body, "gzip")


REFUSED = {
    "route_not_gated": [
        "/v1/responses/compact",
        "/v1/completions",
        "/v1/batches",
        "/v1/threads/runs",
        "/v1/threads/%72uns",
        "/v1/threads/thread_1/runs",
        "/v1/images/generations",
        "/v1/audio/speech",
        "/v1/responses/",
    ],
    "unknown_route": ["/v1/new_thing", "/api/chat", "/completion", "/v1/Responses", "/v1//chat/completions"],
    "invalid_path": [
        "/v1/files/../responses",
        "/v1/files/%2e%2e/responses",
        "/v1/files/..%2Fchat%2Fcompletions",
        "/v1/files/%252e%252e/responses",
        "/v1/files/..\\responses",
        "/v1/files/..;/responses",
        "/v1/embeddings%0A",
    ],
}


@pytest.mark.parametrize(("code", "path"), [(code, path) for code in REFUSED for path in REFUSED[code]])
def test_other_routes_are_refused_by_name(proxy, upstream, code, path):
    status, body = send_exactly(proxy, "POST", path, json.dumps(HELLO))
    error = ErrorObject.model_validate(body["error"], strict=True)
    assert (status, error.code) == (404 if code == "unknown_route" else 400, code)
    assert f"POST {path}" in error.message
    assert not upstream.requests


@pytest.mark.parametrize(
    ("path", "fix"),
    [
        ("/v1/v1/messages", "take it off the base URL"),
        ("/chat/completions", "end the client's base URL in /v1"),
        ("/responses", "end the client's base URL in /v1"),
        ("/", "/v1/responses, /v1/messages, and its console is at /console"),
    ],
)
def test_a_wrong_base_url_is_told_its_fix(proxy, path, fix):
    status, body = send_exactly(proxy, "POST", path, json.dumps(HELLO))
    assert (status, fix in body["error"]["message"]) == (404, True), body


def test_the_sdk_is_told_what_to_use_instead_of_legacy_completions(client):
    with pytest.raises(openai.BadRequestError, match="use POST /v1/chat/completions"):
        client.completions.create(model="m", prompt="Hello")


def test_mode_off_relays_every_route_and_adds_nothing(upstream):
    with running_proxy(upstream.url, mode="off") as url:
        for path in ("/v1/responses", "/v1/new_thing", "/props", "/v1/chat/completions"):
            assert send_exactly(url, "POST", path, json.dumps(VAGUE)) == (200, completion("Hello there."))
            assert (upstream.requests[-1].target, upstream.requests[-1].json) == (path, VAGUE)
    assert not upstream.side_calls


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b"", "body"),
        (b"{", "body"),
        (b"\xff\xfe\xfd", "body"),
        (b"[]", "body"),
        pytest.param(b"[" * 100_000, "body", id="nested"),
        ({"model": "m"}, "messages"),
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "robot"}]}, "messages[0].role"),
        (saying(7), "messages[0].content"),
        (saying([{"type": "text"}]), "messages[0].content[0].text"),
        (HELLO | {"tools": [{"type": "function", "function": {}}]}, "tools[0].function.name"),
        (HELLO | {"stream": "yes"}, "stream"),
        (HELLO | {"n": 0}, "n"),
        (HELLO | {"n": True}, "n"),
        (HELLO | {"model": 3}, "model"),
        (HELLO | {"agentgate": {"stakes": -1}}, "agentgate.stakes"),
    ],
)
def test_a_malformed_request_is_a_400_that_names_the_field(http, upstream, body, field):
    response = http.post("chat/completions", content=body if isinstance(body, bytes) else json.dumps(body))
    error = ErrorObject.model_validate(response.json()["error"], strict=True)
    assert (response.status_code, error.type, error.param) == (400, "invalid_request_error", field)
    assert not upstream.requests


def test_half_a_surrogate_pair_is_gated_like_any_text(http, upstream):
    response = http.post("chat/completions", content=json.dumps(saying("Explain \ud83d", user="\ud83d")))
    assert response.json()["agentgate"]["degraded"] == []


def test_a_compressed_chat_request_is_a_415(http):
    assert (
        http.post("chat/completions", content=b"x", headers={"Content-Encoding": "gzip"}).status_code == 415
    )


def test_a_body_declared_too_large_is_refused_before_it_is_sent(proxy):
    with open_request(proxy, HELLO, length=RequestLimits().body + 1) as connection:
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_refused_once_it_passes_the_limit(upstream):
    with running_proxy(upstream.url, settings={"limits": {"body": 1000}}) as url:
        status, body = send_exactly(url, "POST", "/v1/chat/completions", iter([b" " * 600] * 3))
    assert (status, body["error"]["code"]) == (413, "request_too_large")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://page.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "page.example:8000"},
        {"Host": "127.0.0.1.page.example"},
    ],
)
@pytest.mark.parametrize(("method", "path"), [("POST", "/v1/chat/completions"), ("GET", "/v1/models")])
def test_a_web_page_cannot_drive_the_proxy(proxy, upstream, headers, method, path):
    assert send_exactly(proxy, method, path, json.dumps(HELLO), headers)[0] == 403
    assert not upstream.requests


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "LOCALHOST"},
        {"Host": "[::1]:8000"},
        {"Host": "host.docker.internal:1"},
        {"Sec-Fetch-Mode": "cors"},
    ],
)
def test_programs_on_this_machine_are_let_in(proxy, upstream, headers):
    assert send_exactly(proxy, "POST", "/v1/chat/completions", json.dumps(HELLO), headers)[0] == 200
