"""The mock model, and the bare relay: ``python mock.py mock|UPSTREAM PORT``.

A request's model names its pace. ``instant`` answers at once; ``paced`` takes as long as a hosted model,
and ``slow`` ten times as long.
"""

import asyncio
import json
import sys
import time
from typing import Any

import aiohttp
import uvicorn

CHUNKS = 200
FIRST_TOKEN_SECONDS = 0.4
TOKEN_SECONDS = 0.01
SHORT_REPLY_TOKENS = 20
"""The length of a side call's reply, and of a tool call."""

_ENVELOPE = {"id": "chatcmpl-1", "created": 1, "model": "m"}
_USAGE = {"prompt_tokens": 500, "completion_tokens": 20, "total_tokens": 520}
_CLEAR = '{"kind": "clear", "choice": null}'


def _event(delta: dict[str, str], finish_reason: str | None = None) -> bytes:
    choices = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
    chunk = _ENVELOPE | {"object": "chat.completion.chunk", "choices": choices}
    return b"data: %b\n\n" % json.dumps(chunk).encode()


_WORDS = [_event({"content": f" word{number}"}) for number in range(CHUNKS)]
_ENDING = _event({}, "stop") + b"data: [DONE]\n\n"


async def _read_body(receive: Any) -> bytes:
    body = b""
    while True:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            return body


async def _start(send: Any, content_type: str, status: int = 200) -> None:
    headers = [(b"content-type", content_type.encode())]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _complete(send: Any, message: dict[str, Any], finish_reason: str) -> None:
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": finish_reason}
    completion = _ENVELOPE | {"object": "chat.completion", "choices": [choice], "usage": _USAGE}
    await _start(send, "application/json")
    await send({"type": "http.response.body", "body": json.dumps(completion).encode()})


async def _stream(send: Any, *, paced: bool, slowdown: float) -> None:
    began = time.perf_counter()
    await _start(send, "text/event-stream")
    for number, event in enumerate(_WORDS):
        if paced:
            # Against the clock, so that a late wake-up does not delay every later token.
            due = slowdown * (FIRST_TOKEN_SECONDS + number * TOKEN_SECONDS)
            await asyncio.sleep(began + due - time.perf_counter())
        await send({"type": "http.response.body", "body": event, "more_body": True})
    await send({"type": "http.response.body", "body": _ENDING})


async def mock(scope: Any, receive: Any, send: Any) -> None:
    """Streams text, reads a side call as clear, or calls a tool with the order that the user named."""
    if scope["path"] != "/v1/chat/completions":
        await _start(send, "application/json", 404)
        await send({"type": "http.response.body", "body": b"{}"})
        return
    request = json.loads(await _read_body(receive))
    paced = request["model"] != "instant"
    if request.get("stream"):
        await _stream(send, paced=paced, slowdown=10 if request["model"] == "slow" else 1)
        return
    if paced:
        await asyncio.sleep(FIRST_TOKEN_SECONDS + SHORT_REPLY_TOKENS * TOKEN_SECONDS)
    if "response_format" in request:
        await _complete(send, {"content": _CLEAR}, "stop")
    else:
        arguments = json.dumps({"order_id": request["messages"][-1]["content"].split()[-1]})
        call = {
            "id": "call_1",
            "type": "function",
            "function": {"name": "refund_order", "arguments": arguments},
        }
        await _complete(send, {"content": None, "tool_calls": [call]}, "tool_calls")


class BareRelay:
    """agentgate's HTTP server and client with nothing between them, so the floor for its design."""

    def __init__(self, upstream: str) -> None:
        self._url = f"{upstream}/chat/completions"
        self._session: aiohttp.ClientSession | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._session = self._session or aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        async with self._session.post(self._url, data=await _read_body(receive)) as response:
            await _start(send, response.content_type)
            async for data in response.content.iter_any():
                await send({"type": "http.response.body", "body": data, "more_body": True})
        await send({"type": "http.response.body"})


if __name__ == "__main__":
    uvicorn.run(
        mock if sys.argv[1] == "mock" else BareRelay(sys.argv[1]),
        port=int(sys.argv[2]),
        interface="asgi3",
        lifespan="off",
        log_level="error",
        timeout_keep_alive=600,
    )
