"""Scripts for ``MockUpstream``, and the chat completions that go in them."""

import json

from agentgate.sensors.goals import scripted_side_reply

HANG = object()
"""Say no more, and keep the connection open."""
CLOSE = object()
DONE = b"data: [DONE]\n\n"
USAGE = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}

_ENVELOPE = {"id": "chatcmpl-mock", "created": 1, "model": "m"}


def completion(text, tool_calls=None, **fields):
    message = {"role": "assistant", "content": text} | ({"tool_calls": tool_calls} if tool_calls else {})
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if tool_calls else "stop"}
    return _ENVELOPE | {"object": "chat.completion", "choices": [choice], "usage": USAGE} | fields


def chunk(delta, finish_reason=None, **fields):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return _ENVELOPE | {"object": "chat.completion.chunk", "choices": [choice]} | fields


def tool_call(name, arguments, id="call_1", **fields):
    return {
        "id": id,
        "type": "function",
        "function": {"name": name, "arguments": json.dumps(arguments)},
    } | fields


def event(data):
    return b"data: " + json.dumps(data, ensure_ascii=False).encode() + b"\n\n"


def text_events(*texts):
    first = event(chunk({"role": "assistant", "content": texts[0]}))
    return [first, *(event(chunk({"content": text})) for text in texts[1:]), event(chunk({}, "stop")), DONE]


def head(status=200, headers=(), version="1.1"):
    lines = [f"HTTP/{version} {status} Reason", *(f"{name}: {value}" for name, value in headers), "", ""]
    return "\r\n".join(lines).encode("latin-1")


def whole(body, status=200, headers=(), content_type="application/json"):
    """A response with a length. ``body`` is bytes, or anything that JSON can hold."""
    body = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
    return [head(status, [("Content-Type", content_type), ("Content-Length", len(body)), *headers]) + body]


def chunked(steps, headers=(), content_type="text/event-stream"):
    """A response in which each bytes step is one HTTP chunk. ``CLOSE`` among them breaks it off."""
    framed = [b"%x\r\n%b\r\n" % (len(step), step) if isinstance(step, bytes) else step for step in steps]
    opening = head(200, [("Content-Type", content_type), ("Transfer-Encoding", "chunked"), *headers])
    return [opening, *framed, *([] if CLOSE in steps else [b"0\r\n\r\n"])]


def answer(text):
    """The text, streamed if the request asks for that."""

    def script(request):
        return chunked(text_events(text)) if b'"stream":true' in request.body else whole(completion(text))

    return script


def calling(*calls):
    """Tool calls, streamed if the request asks for that."""

    def script(request):
        if not request.json.get("stream"):
            return whole(completion(None, list(calls)))
        deltas = [
            {"role": "assistant", "tool_calls": [call | {"index": at}]} for at, call in enumerate(calls)
        ]
        return chunked([*(event(chunk(delta)) for delta in deltas), event(chunk({}, "tool_calls")), DONE])

    return script


def clear(**options):
    return whole(completion(scripted_side_reply({}, **options).text))


def ambiguous(readings, question, **options):
    return whole(completion(scripted_side_reply(readings, question=question, words=400, **options).text))
