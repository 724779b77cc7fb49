"""The two things that the proxy does with a request: gate it, or relay it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import cast

from agentgate.adapters.http import JSON, is_event_stream
from agentgate.adapters.protocol import WireProtocol, protocol_at
from agentgate.api.engine import Engine
from agentgate.api.settings import Settings
from agentgate.api.stored_responses import (
    COMPLETION_NOT_GATED,
    fetches_unchecked_completion,
    history_unreadable,
    stored_response_work,
)
from agentgate.errors import CallHeldError, StoreError, UpstreamError
from agentgate.events import log
from agentgate.server.access import Access, Grant
from agentgate.server.address import UpstreamAddress
from agentgate.server.caller import Caller
from agentgate.server.console import LazyConsole
from agentgate.server.limits import Limits
from agentgate.server.metrics import SAMPLE_SECONDS, Metrics
from agentgate.server.refusals import RefusedError
from agentgate.server.routes import check_route
from agentgate.server.upstream import Stopwatch, UpstreamClient
from agentgate.turn.async_driver import result_of
from agentgate.turn.exchange import Head, Part

# The body that goes upstream may differ from the caller's, so what describes those bytes stays behind.
_ABOUT_THE_BODY = frozenset({"content-type", "content-md5", "content-digest", "digest"})
_BODY_FRAMING = ("content-length", "content-encoding")


class Proxy:
    """Make it inside the event loop that will use it."""

    def __init__(
        self, settings: Settings, address: UpstreamAddress, limits: Limits, shared: Path | None = None
    ) -> None:
        """``shared`` is a folder in which the workers of one proxy keep their common budgets and metrics."""
        self.access = Access(settings, shared)
        self.metrics = Metrics(shared)
        self._engine = Engine(settings, self.metrics.note_turn)
        self.store = self._engine.store
        self.console = LazyConsole(self.store, settings)
        self._upstream = UpstreamClient(address, limits)
        self._address = address
        self._body_limit = int(settings.limits.body)
        self._is_off = settings.mode == "off"
        self._sample()

    async def gate(self, caller: Caller, grant: Grant, *, path: str) -> None:
        """``path`` is that of a protocol, below ``/v1``."""
        if caller.method != "POST":
            await self.relay(caller, grant)
            return
        if caller.headers.get("content-encoding", "identity").lower() != "identity":
            raise RefusedError(415, "compressed_request", "send the request body without Content-Encoding")
        body = await caller.body(
            self._body_limit, "send large media by URL, or raise the setting limits.body"
        )
        began, stopwatch = perf_counter(), Stopwatch()
        forwarded = self.access.upstream_headers(grant, caller)
        headers = [pair for pair in forwarded if pair[0] not in _ABOUT_THE_BODY]
        headers += JSON.headers
        # Under the main call's idempotency key, a side call would be given the main call's reply.
        side_headers = [pair for pair in headers if pair[0] != "idempotency-key"]
        send = partial(self._upstream.send, "POST", self._address.url_for(f"/v1{path}", caller.query))
        held = grant.upstream_key is not None
        protocol = protocol_at(path)
        parts = self._engine.arespond(
            body,
            partial(send, headers, verbatim=self._is_off, key_is_held=held, stopwatch=stopwatch),
            headers=caller.headers,
            side_upstream=partial(send, side_headers),
            allowance=grant.allowance,
            protocol=protocol,
        )
        if self._is_off:
            await _pass_on(parts, caller)
        else:
            await _deliver(parts, caller, partial(self._with_overhead, began, stopwatch), protocol)

    async def relay(self, caller: Caller, grant: Grant) -> None:
        stored_objects = grant.allowance.stored_objects
        check_route(caller.method, caller.raw_path, relay_all=self._is_off, stored_objects=stored_objects)
        if fetches_unchecked_completion(caller.method, caller.raw_path, self._engine.settings.mode):
            raise RefusedError(400, "route_not_gated", COMPLETION_NOT_GATED)
        if answer := await self._stored_response(caller, grant):
            await caller.write_whole(answer)
            return
        headers = self.access.upstream_headers(grant, caller)
        headers += [(name, caller.headers[name]) for name in _BODY_FRAMING if name in caller.headers]
        url = self._address.url_for(caller.raw_path, caller.query)
        body = caller.chunks() if caller.has_body else None
        held = grant.upstream_key is not None
        parts = self._upstream.send(caller.method, url, headers, body, verbatim=True, key_is_held=held)
        await _pass_on(parts, caller)

    async def aclose(self) -> None:
        await self.console.aclose()
        # The engine goes first, since shadow turns that are still being decided need the upstream.
        await self._engine.aclose()
        await self._upstream.aclose()
        self._sampling.cancel()
        self.metrics.sample(self.store)

    async def _stored_response(self, caller: Caller, grant: Grant) -> list[Part] | None:
        tenant, mode = grant.allowance.tenant, self._engine.settings.mode
        work = stored_response_work(caller.method, caller.raw_path, caller.query, tenant=tenant, mode=mode)
        try:
            return await result_of(self.store.submit(work)) if work else None
        except StoreError as error:
            raise history_unreadable(error) from error

    def _sample(self) -> None:
        self.metrics.sample(self.store)
        self._sampling: asyncio.TimerHandle = asyncio.get_running_loop().call_later(
            SAMPLE_SECONDS, self._sample
        )

    def _with_overhead(self, began: float, stopwatch: Stopwatch, head: Head) -> Head:
        seconds = perf_counter() - began - stopwatch.waited
        self.metrics.note_overhead(seconds)
        return Head(head.status, (*head.headers, ("x-agentgate-overhead-ms", f"{seconds * 1000:.2f}")))


async def _pass_on(parts: AsyncGenerator[Part, None], caller: Caller) -> None:
    async with aclosing(parts):
        async for part in parts:
            await caller.write(part)
    await caller.end()


async def _deliver(
    parts: AsyncGenerator[Part, None], caller: Caller, stamped: Callable[[Head], Head], protocol: WireProtocol
) -> None:
    """Send a gated response. The engine releases whole events only, so an error can follow any of them."""
    async with aclosing(parts):
        head = cast(Head, await anext(parts))
        if 300 <= head.status < 400:
            log.warning(
                "upstream_redirected", fix="set --upstream to the final URL, or clients skip the gate"
            )
        if head.status >= 300 or not is_event_stream(head):
            body = [part async for part in parts]
            await caller.write_whole([stamped(head), *body])
            return
        await caller.write(stamped(head))
        try:
            async for part in parts:
                await caller.write(part)
        except (CallHeldError, UpstreamError) as error:
            for part in protocol.error_parts(error, mid_stream=True):
                await caller.write(part)
    await caller.end()
