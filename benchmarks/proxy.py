"""What the proxy adds to a call, beside a bare relay, on one loopback mock.

    python benchmarks/proxy.py

The proxy runs at ``effort: local`` with the tool check and the log on, and every request is different.
The bare relay is the same server and client with no gate, so it is the floor for this design.
"""

import asyncio
import itertools
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import aiohttp
import uvicorn

CHUNKS = 200
CONNECTIONS = 50
ROUNDS = 5
MEMORY_TARGET_MB = 120

_ENVELOPE = {"id": "chatcmpl-1", "created": 1, "model": "m"}
_ORDER = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
_TOOLS = [
    {"type": "function", "function": {"name": name, "description": "Acts on an order.", "parameters": _ORDER}}
    for name in ("refund_order", "track_order", "cancel_order")
]
_SYSTEM = "You help the customers of a shop with their orders, and you keep your replies short. " * 16
_order_numbers = itertools.count(100_000)


def request_body(*, stream: bool) -> bytes:
    messages = [
        {"role": "system", "content": _SYSTEM},
        {"role": "user", "content": f"Please refund order A-{next(_order_numbers)}"},
    ]
    return json.dumps({"stream": stream, "model": "m", "tools": _TOOLS, "messages": messages}).encode()


def _event(delta: dict[str, str], finish_reason: str | None = None) -> bytes:
    choices = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
    return b"data: %b\n\n" % json.dumps(_ENVELOPE | {"choices": choices}).encode()


_EVENTS = [*[_event({"content": " word"})] * CHUNKS, _event({}, "stop"), b"data: [DONE]\n\n"]


async def _read_body(receive: Any) -> bytes:
    body = b""
    while True:
        message = await receive()
        body += message["body"]
        if not message["more_body"]:
            return body


async def _start(send: Any, content_type: str) -> None:
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-type", content_type.encode())]}
    )


async def mock(scope: Any, receive: Any, send: Any) -> None:
    """Streams text, or calls a tool with the order that the user named."""
    request = json.loads(await _read_body(receive))
    if request["stream"]:
        await _start(send, "text/event-stream")
        for event in _EVENTS:
            await send({"type": "http.response.body", "body": event, "more_body": True})
        await send({"type": "http.response.body"})
        return
    arguments = json.dumps({"order_id": request["messages"][-1]["content"].split()[-1]})
    call = {"id": "call_1", "type": "function", "function": {"name": "refund_order", "arguments": arguments}}
    choice = {
        "index": 0,
        "message": {"role": "assistant", "tool_calls": [call]},
        "finish_reason": "tool_calls",
    }
    await _start(send, "application/json")
    await send({"type": "http.response.body", "body": json.dumps(_ENVELOPE | {"choices": [choice]}).encode()})


class BareRelay:
    def __init__(self, upstream: str) -> None:
        self._url = f"{upstream}/chat/completions"
        self._session: aiohttp.ClientSession | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._session = self._session or aiohttp.ClientSession()
        async with self._session.post(self._url, data=await _read_body(receive)) as response:
            await _start(send, response.content_type)
            async for data in response.content.iter_any():
                await send({"type": "http.response.body", "body": data, "more_body": True})
        await send({"type": "http.response.body"})


@contextmanager
def server(*arguments: str) -> Iterator[tuple[str, int]]:
    """Runs Python with these arguments and a free port. Gives the base URL and the process id."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, *arguments, str(port)]) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    sys.exit(f"{' '.join(arguments)} did not start")
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/v1", process.pid
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def resident_mb(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def call(session: aiohttp.ClientSession, url: str, *, stream: bool = False) -> float:
    """Milliseconds to the last byte."""
    body = request_body(stream=stream)
    start = time.perf_counter()
    async with session.post(f"{url}/chat/completions", data=body) as response:
        content = await response.read()
    elapsed = time.perf_counter() - start
    if not (content.count(b" word") == CHUNKS if stream else b'"tool_calls"' in content):
        sys.exit(f"{url} gave a wrong reply: {content[:300]!r}")
    return elapsed * 1000


async def throughput(session: aiohttp.ClientSession, url: str) -> float:
    each = 8

    async def keep_calling() -> None:
        for _ in range(each):
            await call(session, url)

    start = time.perf_counter()
    await asyncio.gather(*(keep_calling() for _ in range(CONNECTIONS)))
    return CONNECTIONS * each / (time.perf_counter() - start)


async def measure(servers: dict[str, tuple[str, int]]) -> dict[str, dict[str, float]]:
    """Medians. The servers take turns, so that other load on the machine falls on all of them alike."""
    samples: dict[str, dict[str, list[float]]] = {
        name: {"call": [], "stream": [], "rate": [], "memory": []} for name in servers
    }
    async with aiohttp.ClientSession() as session:
        for name, (url, pid) in servers.items():
            await call(session, url)
            samples[name]["memory"].append(resident_mb(pid))
        for _, (name, (url, _)) in itertools.product(range(ROUNDS), servers.items()):
            samples[name]["call"] += [await call(session, url) for _ in range(60)]
            samples[name]["stream"] += [await call(session, url, stream=True) for _ in range(12)]
            samples[name]["rate"].append(await throughput(session, url))
    return {
        name: {kind: statistics.median(one) for kind, one in kinds.items()} for name, kinds in samples.items()
    }


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        direct = stack.enter_context(server(__file__, "mock"))
        relay = stack.enter_context(server(__file__, direct[0]))
        options = ["--upstream", direct[0], "--effort", "local", "--db", f"{folder}/log.db", "--port"]
        gate = stack.enter_context(server("-m", "agentgate", "serve", *options))
        figures = asyncio.run(measure({"direct": direct, "relay": relay, "gate": gate}))
    print(f"{'':38}{'bare relay':>12}{'agentgate':>12}{'ratio':>8}")
    for label, kind, is_added in [
        ("added latency, ms", "call", True),
        (f"added over a {CHUNKS}-chunk stream, ms", "stream", True),
        (f"requests a second, {CONNECTIONS} connections", "rate", False),
        (f"idle memory, MB (target: under {MEMORY_TARGET_MB})", "memory", False),
    ]:
        floor = figures["direct"][kind] if is_added else 0
        bare, ours = figures["relay"][kind] - floor, figures["gate"][kind] - floor
        print(f"{label:38}{bare:12.2f}{ours:12.2f}{ours / bare:8.2f}")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        app = mock if sys.argv[1] == "mock" else BareRelay(sys.argv[1])
        uvicorn.run(
            app,
            port=int(sys.argv[2]),
            interface="asgi3",
            lifespan="off",
            log_level="warning",
            timeout_keep_alive=120,
        )
