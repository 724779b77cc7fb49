"""Requests, no two alike, and a client that times them and checks each reply."""

import asyncio
import itertools
import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import aiohttp

from serving.mock import CHUNKS

KEY = "sk-benchmark"
HEADERS = {"authorization": f"Bearer {KEY}", "content-type": "application/json"}
CONNECTIONS = 50
USERS = 1000

_ORDER = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
_TOOLS = [
    {"type": "function", "function": {"name": name, "description": "Acts on an order.", "parameters": _ORDER}}
    for name in ("refund_order", "track_order", "cancel_order")
]
_SYSTEM = "You help the customers of a shop with their orders, and you keep your replies short. " * 16
_numbers = itertools.count(100_000)


class WrongReplyError(Exception):
    pass


class Timing(NamedTuple):
    first_token_ms: float
    total_ms: float
    content: bytes


def request_body(
    text: str = "Please refund order", *, named: bool = False, history: int = 0, **fields: Any
) -> bytes:
    """About 2 kB, with three tools. ``history`` is a number of earlier messages."""
    number = next(_numbers)
    messages = [{"role": "system", "content": _SYSTEM}]
    for earlier in range(history // 2):
        order = f"B-{number}-{earlier}"
        messages.append({"role": "user", "content": f"Where is my order {order}? It has not come yet."})
        messages.append({"role": "assistant", "content": f"Order {order} has left our warehouse by post."})
    messages.append({"role": "user", "content": f"{text} A-{number}"})
    user = {"user": f"user-{number % USERS}"} if named else {}
    return json.dumps({"model": "instant", "tools": _TOOLS, "messages": messages} | user | fields).encode()


def open_client() -> aiohttp.ClientSession:
    # Servers drop idle connections after as little as 5 s, and one dropped under a request is an error.
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    return aiohttp.ClientSession(connector=connector, headers=HEADERS)


async def call(client: aiohttp.ClientSession, url: str, body: bytes) -> Timing:
    """Raises ``WrongReplyError`` unless the reply is the mock's, whole, and from an undegraded turn."""
    chunks, first = [], 0.0
    began = time.perf_counter()
    async with client.post(f"{url}/chat/completions", data=body) as response:
        async for chunk in response.content.iter_any():
            chunks.append(chunk)
            if not first and b" word" in chunk:
                first = time.perf_counter()
    ended = time.perf_counter()
    content = b"".join(chunks)
    if response.content_type == "text/event-stream":
        whole = content.count(b" word") == CHUNKS and content.rstrip().endswith(b"[DONE]")
    else:
        whole = response.status == 200 and b'"refund_order"' in content and b'"tool_calls"' in content
    if not whole or b'"degraded":["' in content:
        raise WrongReplyError(f"{url} gave a wrong reply: {content[-600:]!r}")
    return Timing(((first or ended) - began) * 1000, (ended - began) * 1000, content)


async def flood(
    client: aiohttp.ClientSession, url: str, requests: int, body: Callable[[], bytes] = request_body
) -> float:
    """Sends this many over all the connections at once. Gives requests a second."""
    left = iter(range(requests))

    async def keep_calling() -> None:
        for _ in left:
            await call(client, url, body())

    began = time.perf_counter()
    await asyncio.gather(*(keep_calling() for _ in range(CONNECTIONS)))
    return requests / (time.perf_counter() - began)
