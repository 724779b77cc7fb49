"""The console on a database, with no proxy."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.responses import RedirectResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from agentgate.api.settings import Settings
from agentgate.server.access import Access
from agentgate.server.app import answer
from agentgate.server.caller import Caller
from agentgate.server.console import API, ROOT, LazyConsole
from agentgate.store import Store


def console_app(store: Store, settings: Settings, *, loopback: bool) -> ASGIApp:
    access, lazy = Access(settings, loopback_only=loopback), LazyConsole(store, settings)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        await lazy.opened()
        try:
            yield
        finally:
            await lazy.aclose()

    async def handle(caller: Caller) -> None:
        console = await lazy.opened()
        if caller.raw_path.startswith(f"{API}/"):
            access.admit_auditor(caller)
            await console.answer_json(caller)
        else:
            await console.show_page(caller, access)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await answer(Caller(scope, receive, send), handle)

    return Router(
        [Route("/", RedirectResponse(ROOT))], redirect_slashes=False, default=serve, lifespan=lifespan
    )
