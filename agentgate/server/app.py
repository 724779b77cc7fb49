"""The proxy as an ASGI application."""

import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from agentgate.adapters.protocol import ADAPTERS, WireProtocol, protocol_at
from agentgate.api.settings import Settings
from agentgate.errors import AgentgateError, UpstreamError
from agentgate.events import log
from agentgate.server import console, monitoring
from agentgate.server.access import Grant
from agentgate.server.address import UpstreamAddress
from agentgate.server.caller import Caller
from agentgate.server.exporting import exporting_spans
from agentgate.server.feedback import FEEDBACK, take_feedback
from agentgate.server.limits import Limits
from agentgate.server.metrics import RouteKind
from agentgate.server.proxy import Proxy
from agentgate.server.refusals import RefusedError
from agentgate.turn.exchange import Part

_Handler = Callable[[Proxy, Caller], Awaitable[None]]
_CLIENT_LEFT = 499


def create_app(
    settings: Settings, address: UpstreamAddress, limits: Limits, shared: Path | None = None
) -> ASGIApp:
    """The server must run its lifespan, which opens the log and flushes it."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[dict[str, Proxy]]:
        with exporting_spans():
            proxy = Proxy(settings, address, limits, shared)
            try:
                yield {"proxy": proxy}
            finally:
                await proxy.aclose()

    routes = [
        *(Route(f"/v1{path}", for_clients(partial(Proxy.gate, path=path), "gated")) for path in ADAPTERS),
        Route(FEEDBACK, for_clients(take_feedback, "feedback")),
        Route(f"{console.API}/{{name:path}}", for_auditors(_console_json)),
        *(Route(console.ROOT + below, _Endpoint(_console_page, "audit")) for below in ("", "/{page:path}")),
        Route("/healthz", for_monitors(monitoring.health)),
        Route("/readyz", for_monitors(monitoring.readiness)),
        Route("/metrics", for_monitors(monitoring.metrics)),
    ]
    return Router(
        routes, redirect_slashes=False, default=for_clients(Proxy.relay, "relayed"), lifespan=lifespan
    )


def for_clients(handle: Callable[[Proxy, Caller, Grant], Awaitable[None]], kind: RouteKind) -> ASGIApp:
    """A route that takes a proxy key, and acts for that key's tenant."""
    return _Endpoint(lambda proxy, caller: handle(proxy, caller, proxy.access.admit_client(caller)), kind)


def for_auditors(handle: _Handler) -> ASGIApp:
    """A route that takes the audit key, and no other."""

    def admitted(proxy: Proxy, caller: Caller) -> Awaitable[None]:
        proxy.access.admit_auditor(caller)
        return handle(proxy, caller)

    return _Endpoint(admitted, "audit")


def for_monitors(handle: _Handler) -> ASGIApp:
    """A route that takes no key, and is not counted."""

    def admitted(proxy: Proxy, caller: Caller) -> Awaitable[None]:
        proxy.access.admit_monitor(caller)
        return handle(proxy, caller)

    return _Endpoint(admitted, None)


async def _console_json(proxy: Proxy, caller: Caller) -> None:
    await (await proxy.console.opened()).answer_json(caller)


async def _console_page(proxy: Proxy, caller: Caller) -> None:
    """It admits auditors itself, since it answers anyone else with a page to sign in on."""
    await (await proxy.console.opened()).show_page(caller, proxy.access)


class _Endpoint:
    """What every route shares: being counted, stopping with the client, and errors in its protocol."""

    def __init__(self, handle: _Handler, kind: RouteKind | None) -> None:
        self._handle = handle
        self._kind = kind

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, caller = perf_counter(), Caller(scope, receive, send)
        proxy: Proxy = scope["state"]["proxy"]
        if self._kind:
            proxy.metrics.request_began()
        try:
            await answer(caller, partial(self._handle, proxy))
        finally:
            if self._kind:
                proxy.metrics.request_ended(self._kind, caller.status or _CLIENT_LEFT, perf_counter() - began)


async def answer(caller: Caller, handle: Callable[[Caller], Awaitable[None]]) -> None:
    try:
        await caller.while_present(handle)
    except Exception as error:
        parts = _response_to(error, _protocol_of(caller))
        # A response that has begun is left unfinished, which drops the connection: the client can tell.
        if caller.status is None:
            await caller.write_whole(parts)


def _protocol_of(caller: Caller) -> WireProtocol:
    paths = (path for path in ADAPTERS if caller.raw_path.startswith(f"/v1{path}"))
    return protocol_at(next(paths, "/messages" if caller.speaks_anthropic else "/chat/completions"))


def _response_to(error: Exception, protocol: WireProtocol) -> list[Part]:
    if isinstance(error, RefusedError):
        log.info("request_refused", code=error.code)
        return error.parts(protocol)
    if isinstance(error, UpstreamError):
        log.warning("upstream_failed", cause=str(error))
    if isinstance(error, AgentgateError):
        return protocol.error_parts(error, mid_stream=False)
    # The error's own message stays out of the log, since it can quote a key or a prompt.
    frames = traceback.extract_tb(error.__traceback__)
    log.error("request_failed", error=type(error).__name__, at=f"{frames[-1].filename}:{frames[-1].lineno}")
    return RefusedError(500, "internal_error", "agentgate failed on this request; its log says where").parts(
        protocol
    )
