"""The client's side of one request, over ASGI."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import cast

from starlette.types import Receive, Scope, Send

from agentgate.server.refusals import RefusedError
from agentgate.turn.exchange import Head, Part

_BODILESS = (204, 304)


class CallerLeftError(ConnectionError):
    """The client closed its connection before it had sent the whole request."""


class Caller:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.method: str = scope["method"]
        self.raw_path = _text(scope["raw_path"])
        self.query = _text(scope["query_string"])
        self.header_list = [(name.decode("latin-1"), _text(value)) for name, value in scope["headers"]]
        self.headers = dict(self.header_list)
        self.status: int | None = None
        """None until the head of the response has gone out."""
        self._receive = receive
        self._send = send
        self._body_is_read = asyncio.Event()

    @property
    def has_body(self) -> bool:
        return "transfer-encoding" in self.headers or int(self.headers.get("content-length", 0)) > 0

    @property
    def speaks_anthropic(self) -> bool:
        """Only the header tells on routes that both APIs have, such as the list of models."""
        return "anthropic-version" in self.headers or self.raw_path.startswith("/v1/messages")

    async def chunks(self) -> AsyncIterator[bytes]:
        while not self._body_is_read.is_set():
            message = await self._receive()
            if not message.get("more_body"):
                self._body_is_read.set()
            if message["type"] == "http.disconnect":
                raise CallerLeftError
            yield message["body"]

    async def body(self, limit: int, advice: str = "send less") -> bytes:
        """The whole body. Past ``limit`` bytes it is refused, and no more of it is kept."""
        _check_size(int(self.headers.get("content-length", 0)), limit, advice)
        if not self.has_body:
            return b""
        chunks, size = [], 0
        async for chunk in self.chunks():
            size += len(chunk)
            _check_size(size, limit, advice)
            chunks.append(chunk)
        return b"".join(chunks)

    async def while_present(self, work: Callable[["Caller"], Awaitable[None]]) -> None:
        """Do the work, and cancel it if the client leaves."""
        try:
            # A time-out with no deadline is asyncio's cancel scope: it tells our cancellation from others'.
            async with asyncio.timeout(None) as scope:
                watcher = asyncio.create_task(self._expire_on_leaving(scope))
                try:
                    await work(self)
                finally:
                    watcher.cancel()
        except CallerLeftError:
            pass
        except TimeoutError:
            if not scope.expired():
                raise

    async def write(self, part: Part) -> None:
        if isinstance(part, Head):
            headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in part.headers]
            await self._send({"type": "http.response.start", "status": part.status, "headers": headers})
            self.status = part.status
        elif part:
            await self._send({"type": "http.response.body", "body": part, "more_body": True})

    async def end(self, last: bytes = b"") -> None:
        await self._send({"type": "http.response.body", "body": last})

    async def write_whole(self, parts: Sequence[Part]) -> None:
        head, body = cast(Head, parts[0]), b"".join(cast(Sequence[bytes], parts[1:]))
        length = () if head.status in _BODILESS else (("content-length", str(len(body))),)
        await self.write(Head(head.status, head.headers + length))
        await self.end(body)

    async def _expire_on_leaving(self, scope: asyncio.Timeout) -> None:
        if self.has_body:
            await self._body_is_read.wait()
        while (await self._receive())["type"] != "http.disconnect":
            pass
        scope.reschedule(0)


def _text(value: bytes) -> str:
    """Clients write UTF-8 or Latin-1 in headers, and do not say which."""
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")


def _check_size(size: int, limit: int, advice: str) -> None:
    if size > limit:
        raise RefusedError(
            413,
            "request_too_large",
            f"the body is over the limit of {limit / 2**20:g} MiB; {advice}",
        )
