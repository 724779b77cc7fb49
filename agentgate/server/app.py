"""The proxy as an ASGI application."""

import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from agentgate.adapters.chat.failures import error_parts
from agentgate.adapters.http import JSON
from agentgate.api.settings import Settings
from agentgate.errors import AgentgateError, UpstreamError
from agentgate.events import log
from agentgate.server.address import UpstreamAddress
from agentgate.server.caller import Caller
from agentgate.server.feedback import FEEDBACK, take_feedback
from agentgate.server.limits import Limits
from agentgate.server.loopback import refuse_web_pages
from agentgate.server.proxy import Proxy
from agentgate.server.refusals import RefusedError
from agentgate.server.routes import CHAT
from agentgate.turn.exchange import Part


def create_app(settings: Settings, address: UpstreamAddress, limits: Limits) -> ASGIApp:
    """The server must run its lifespan, which opens the log and flushes it."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[dict[str, Proxy]]:
        proxy = Proxy(settings, address, limits)
        try:
            yield {"proxy": proxy}
        finally:
            await proxy.aclose()

    routes = [Route(CHAT, _Endpoint(Proxy.chat)), Route("/healthz", _Endpoint(_health))]
    routes.append(Route(FEEDBACK, _Endpoint(take_feedback)))
    return Router(routes, redirect_slashes=False, default=_Endpoint(Proxy.relay), lifespan=lifespan)


class _Endpoint:
    """What every route shares: the web-page check, stopping with the client, and errors in OpenAI's shape."""

    def __init__(self, handle: Callable[[Proxy, Caller], Awaitable[None]]) -> None:
        self._handle = handle

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = Caller(scope, receive, send)
        try:
            refuse_web_pages(caller.headers)
            await caller.while_present(partial(self._handle, scope["state"]["proxy"]))
        except Exception as error:
            parts = _response_to(error)
            # A response that has begun is left unfinished, which drops the connection: the client can tell.
            if not caller.answered:
                await caller.write_whole(parts)


async def _health(_: Proxy, caller: Caller) -> None:
    await caller.write_whole([JSON, b'{"status":"ok"}'])


def _response_to(error: Exception) -> list[Part]:
    if isinstance(error, RefusedError):
        log.info("request_refused", code=error.code)
        return error.parts()
    if isinstance(error, UpstreamError):
        log.warning("upstream_failed", cause=str(error))
    if isinstance(error, AgentgateError):
        return error_parts(error, mid_stream=False)
    # The error's own message stays out of the log, since it can quote a key or a prompt.
    frames = traceback.extract_tb(error.__traceback__)
    log.error("request_failed", error=type(error).__name__, at=f"{frames[-1].filename}:{frames[-1].lineno}")
    return RefusedError(500, "internal_error", "agentgate failed on this request; its log says where").parts()
