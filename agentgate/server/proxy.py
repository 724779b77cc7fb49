"""The two things that the proxy does with a request: gate it, or relay it."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import cast

from agentgate.adapters.chat.failures import error_parts
from agentgate.adapters.http import JSON, end_to_end, is_event_stream
from agentgate.api.engine import Engine
from agentgate.api.settings import Settings
from agentgate.errors import CallHeldError, UpstreamError
from agentgate.events import log
from agentgate.server.address import UpstreamAddress
from agentgate.server.caller import Caller
from agentgate.server.limits import Limits
from agentgate.server.refusals import RefusedError
from agentgate.server.routes import CHAT, check_route
from agentgate.server.upstream import UpstreamClient
from agentgate.turn.exchange import Head, Part

# The body that goes upstream may differ from the caller's, so what describes those bytes stays behind.
_ABOUT_THE_BODY = frozenset({"content-type", "content-md5", "content-digest", "digest"})
_BODY_FRAMING = ("content-length", "content-encoding")


class Proxy:
    """Make it inside the event loop that will use it."""

    def __init__(self, settings: Settings, address: UpstreamAddress, limits: Limits) -> None:
        self._engine = Engine(settings)
        self.store = self._engine.store
        self._upstream = UpstreamClient(address, limits)
        self._address = address
        self._limits = limits
        self._is_off = settings.mode == "off"

    async def chat(self, caller: Caller) -> None:
        if caller.method != "POST":
            await self.relay(caller)
            return
        if caller.headers.get("content-encoding", "identity").lower() != "identity":
            raise RefusedError(415, "compressed_request", "send the request body without Content-Encoding")
        body = await caller.body(self._limits.request_bytes)
        headers = [pair for pair in end_to_end(caller.header_list) if pair[0] not in _ABOUT_THE_BODY]
        headers += JSON.headers
        # Under the main call's idempotency key, a side call would be given the main call's reply.
        side_headers = [pair for pair in headers if pair[0] != "idempotency-key"]
        send = partial(self._upstream.send, "POST", self._address.url_for(CHAT, caller.query))
        parts = self._engine.arespond(
            body,
            partial(send, headers, verbatim=self._is_off),
            headers=caller.headers,
            side_upstream=partial(send, side_headers),
        )
        await (_pass_on if self._is_off else _deliver)(parts, caller)

    async def relay(self, caller: Caller) -> None:
        check_route(caller.method, caller.raw_path, relay_all=self._is_off)
        headers = [*end_to_end(caller.header_list)]
        headers += [(name, caller.headers[name]) for name in _BODY_FRAMING if name in caller.headers]
        url = self._address.url_for(caller.raw_path, caller.query)
        body = caller.chunks() if caller.has_body else None
        await _pass_on(self._upstream.send(caller.method, url, headers, body, verbatim=True), caller)

    async def aclose(self) -> None:
        # The engine goes first, since shadow turns that are still being decided need the upstream.
        await self._engine.aclose()
        await self._upstream.aclose()


async def _pass_on(parts: AsyncGenerator[Part, None], caller: Caller) -> None:
    async with aclosing(parts):
        async for part in parts:
            await caller.write(part)
    await caller.end()


async def _deliver(parts: AsyncGenerator[Part, None], caller: Caller) -> None:
    """Send a gated response. The engine releases whole events only, so an error can follow any of them."""
    async with aclosing(parts):
        head = cast(Head, await anext(parts))
        if 300 <= head.status < 400:
            log.warning(
                "upstream_redirected", fix="set --upstream to the final URL, or clients skip the gate"
            )
        if head.status >= 300 or not is_event_stream(head):
            await caller.write_whole([head, *[part async for part in parts]])
            return
        await caller.write(head)
        try:
            async for part in parts:
                await caller.write(part)
        except (CallHeldError, UpstreamError) as error:
            for part in error_parts(error, mid_stream=True):
                await caller.write(part)
    await caller.end()
