"""When the gate acts, each side sees what the other sent."""

import json
import threading

import openai
import pytest

from tests.server.talk import HELLO, REFUND_TOOLS, STREAM, VAGUE, data_in, reply_text, saying, text_of
from tests.support.replies import (
    CLOSE,
    DONE,
    USAGE,
    calling,
    chunk,
    chunked,
    completion,
    event,
    head,
    text_events,
    tool_call,
    whole,
)

REFUND = saying("Refund orders A-1001 and A-1002", tools=REFUND_TOOLS)


def test_the_request_reaches_the_upstream_byte_for_byte(http, upstream):
    body = '{ "top_k": 1.50, "é": [null], "messages": [{"role":"user","content":"Hello","z":1}] }'.encode()
    http.post("chat/completions", content=body).raise_for_status()
    assert upstream.main_calls[0].body == body


def test_only_agentgates_own_field_and_headers_are_kept_back(client, upstream):
    client.chat.completions.create(
        **HELLO,
        extra_body={"agentgate": {"user": "ann"}, "top_k": 3},
        extra_headers={"X-Agentgate-Conversation": "c1", "X-Title": "shop"},
    )
    (sent,) = upstream.requests
    assert sent.json == HELLO | {"top_k": 3}
    assert sent.headers["x-title"] == "shop"
    assert "x-agentgate-conversation" not in sent.headers


def test_both_calls_carry_the_callers_keys_but_only_one_its_idempotency_key(client, upstream):
    client.chat.completions.create(**VAGUE, extra_headers={"api-key": "azure", "Idempotency-Key": "once"})
    (side,), (main,) = upstream.side_calls, upstream.main_calls
    for call in (side, main):
        assert (call.headers["authorization"], call.headers["api-key"]) == ("Bearer sk-caller", "azure")
    assert (main.headers["idempotency-key"], side.headers.get("idempotency-key")) == ("once", None)


@pytest.mark.parametrize("stream", [False, True])
def test_opaque_tool_call_signatures_survive_in_both_directions(client, upstream, stream):
    signature = {"google": {"thought_signature": "c2ln"}}
    call = tool_call("refund_order", {"order_id": "A-1001"}, extra_content=signature)
    upstream.main = calling(call)
    reply = client.chat.completions.create(**REFUND, stream=stream)
    message = list(reply)[0].choices[0].delta if stream else reply.choices[0].message  # noqa: RUF015
    assert message.tool_calls[0].extra_content == signature

    history = [
        *REFUND["messages"],
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "call_1", "content": "done"},
    ]
    client.chat.completions.create(**REFUND | {"messages": history}, extra_body={"agentgate": {}})
    assert upstream.main_calls[-1].json["messages"] == history


def test_interleaved_parallel_tool_calls_keep_their_indices(client, upstream):
    def fragment(index, arguments, **fields):
        function = {"arguments": arguments} | ({"name": "refund_order"} if fields else {})
        return event(chunk({"tool_calls": [{"index": index, "function": function, **fields}]}))

    upstream.main = chunked(
        [
            event(chunk({"role": "assistant"})),
            fragment(0, '{"order_id":', id="a", type="function"),
            fragment(1, '{"order_id":', id="b", type="function"),
            fragment(0, '"A-1001"}'),
            fragment(1, '"A-1002"}'),
            event(chunk({}, "tool_calls")),
            DONE,
        ]
    )
    with client.chat.completions.stream(**REFUND) as stream:
        calls = stream.get_final_completion().choices[0].message.tool_calls
    assert [(call.id, json.loads(call.function.arguments)["order_id"]) for call in calls] == [
        ("a", "A-1001"),
        ("b", "A-1002"),
    ]


def test_multi_byte_text_survives_a_split_at_every_byte(client, upstream):
    text = "é日\u2028🙂\u0085"
    opening, split, *rest = text_events("<", text, ">")
    first = split.index("é".encode())
    for cut in [*range(first, first + len(text.encode()) + 1), len(split) - 1]:
        # The first event reaching the client shows that the proxy has read up to the cut.
        seen = threading.Event()
        upstream.main = chunked([opening + split[:cut], seen, split[cut:], *rest])
        chunks = client.chat.completions.create(**HELLO, stream=True)
        assert text_of([next(chunks)]) == "<"
        seen.set()
        assert text_of(chunks) == text + ">"


@pytest.mark.parametrize("content", [{}, {"content": None}, {"content": ""}, {"content": []}])
def test_tool_call_turns_need_no_content(client, upstream, content):
    message = {
        "role": "assistant",
        "tool_calls": [tool_call("refund_order", {"order_id": "A-1001"})],
        **content,
    }
    upstream.main = whole(
        completion("", choices=[{"index": 0, "message": message, "finish_reason": "tool_calls"}])
    )
    history = [
        *REFUND["messages"],
        message,
        {"role": "tool", "tool_call_id": "call_1", "content": "try again"},
    ]
    reply = client.chat.completions.create(**REFUND | {"messages": history})
    assert reply.to_dict(warnings=False)["choices"][0]["message"] == message
    assert reply.agentgate["degraded"] == []


def test_content_arrays_are_read_for_text_and_forwarded_whole(client, upstream):
    parts = [
        {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 3_000_000}},
        {"type": "text", "text": "Refund order A-1001"},
    ]
    upstream.main = calling(tool_call("refund_order", {"order_id": "A-1001"}))
    reply = client.chat.completions.create(**saying(parts, tools=REFUND_TOOLS))
    assert reply.agentgate["arguments"][0]["grounded"]
    assert upstream.main_calls[0].json["messages"][0]["content"] == parts


def test_usage_beside_choices_is_kept_and_side_usage_is_reported_apart(client, upstream):
    usage = {
        "prompt_tokens": 5,
        "completion_tokens": 2,
        "total_tokens": 7,
        "prompt_tokens_details": {"cached_tokens": 4},
    }
    upstream.main = chunked([text_events("Hot.")[0], event(chunk({}, "stop", usage=usage)), DONE])
    *_, last = client.chat.completions.create(**VAGUE, stream=True, stream_options={"include_usage": True})
    assert last.usage.to_dict() == usage
    assert last.agentgate["side_usage"]["prompt_tokens"] == USAGE["prompt_tokens"]


@pytest.mark.parametrize("request_", [HELLO, VAGUE, VAGUE | STREAM])
def test_an_upstream_error_keeps_its_status_body_and_retry_headers(client, upstream, request_):
    body = b'[{"error": {"code": 429, "message": "slow down"}}]'
    retry = {"retry-after": "7", "retry-after-ms": "7000", "x-should-retry": "true"}
    upstream.main = upstream.side = whole(body, 429, retry.items())
    with pytest.raises(openai.RateLimitError) as raised:
        client.chat.completions.create(**request_)
    assert raised.value.response.content == body
    assert {name: raised.value.response.headers[name] for name in retry} == retry
    assert len(upstream.main_calls) == 1


@pytest.mark.parametrize(
    "ending",
    [[CLOSE], [], [b'data: {"choices": [{"del'], [event({"error": {"message": "overloaded"}})]],
    ids=["connection closed", "body ended", "half an event", "error event"],
)
def test_a_broken_stream_ends_in_an_error_and_never_in_stop(client, upstream, ending):
    seen = threading.Event()
    upstream.main = chunked([text_events("Half")[0], seen, *ending])
    chunks = client.chat.completions.create(**HELLO, stream=True)
    assert text_of([next(chunks)]) == "Half"
    seen.set()
    with pytest.raises(openai.APIError, match=r"broke off|overloaded"):
        next(chunks)


@pytest.mark.parametrize(
    ("body", "message"),
    [({"error": {"message": "no credit"}}, "no credit"), (b"<html>Sign in</html>", "no chat")],
)
def test_a_stream_answered_with_200_and_no_reply_is_not_an_empty_success(client, upstream, body, message):
    upstream.main = whole(body)
    with pytest.raises(openai.APIError, match=message):
        reply_text(client, HELLO, stream=True)


def test_a_reply_that_stops_short_of_its_length_is_a_502(http, upstream):
    upstream.main = [head(200, [("Content-Length", 99)]), b'{"choices"', CLOSE]
    response = http.post("chat/completions", json=HELLO)
    assert (response.status_code, response.json()["error"]["code"]) == (502, "upstream_error")


def test_a_stream_differs_only_by_the_report_on_its_finishing_chunk(http, upstream):
    events = [*text_events("One", " two")[:-1], event(chunk({}, choices=[], usage=USAGE)), DONE]
    upstream.main = chunked(events)
    received = data_in(http.post("chat/completions", json=VAGUE | STREAM).content)
    assert received[2].pop("agentgate")["changes"] == []
    assert received == data_in(b"".join(events))
