"""A turn whose first main call is made by a gateway, between two of its hooks."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any

from agentgate.turn.exchange import AsyncUpstream, Part

Parts = AsyncGenerator[Part, None]


class Handover:
    """``respond`` starts the engine on an upstream, and ``again`` makes any main call after the first."""

    def __init__(self, respond: Callable[[AsyncUpstream], Parts], again: AsyncUpstream) -> None:
        loop = asyncio.get_running_loop()
        self._again = again
        self._request: asyncio.Future[bytes] = loop.create_future()
        self._reply: asyncio.Future[Parts] = loop.create_future()
        self._parts = respond(self._upstream)
        self._first = asyncio.ensure_future(anext(self._parts))

    async def request(self) -> dict[str, Any] | None:
        """What the gateway is to send. None if agentgate answers without the model."""
        either: list[asyncio.Future[Any]] = [self._request, self._first]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if self._request.done():
            return dict(json.loads(self._request.result()))
        self._first.result()
        return None

    async def respond(self, reply: Parts) -> Parts:
        """The gated response, given the gateway's."""
        if not self._reply.done():
            self._reply.set_result(reply)
        async with aclosing(self._parts):
            yield await self._first
            async for part in self._parts:
                yield part

    def abandon(self) -> None:
        self._first.cancel()

    def _upstream(self, body: bytes) -> Parts:
        if self._request.done():
            return self._again(body)
        self._request.set_result(body)
        return self._awaited_reply()

    async def _awaited_reply(self) -> Parts:
        async with aclosing(await self._reply) as reply:
            async for part in reply:
                yield part
