"""The routes for load balancers and monitors. They need no key, so they say nothing of any tenant."""

import asyncio

from agentgate.adapters.http import JSON
from agentgate.errors import StoreError
from agentgate.events import log
from agentgate.server.caller import Caller
from agentgate.server.metrics import CONTENT_TYPE
from agentgate.server.proxy import Proxy
from agentgate.server.refusals import RefusedError
from agentgate.turn.exchange import Head

_PROBE_SECONDS = 2


async def health(_: Proxy, caller: Caller) -> None:
    await caller.write_whole([JSON, b'{"status":"ok"}'])


async def readiness(proxy: Proxy, caller: Caller) -> None:
    """The upstream is not asked: every replica shares it, and clients are better served by its own error."""
    try:
        await asyncio.wait_for(asyncio.wrap_future(proxy.store.probe()), _PROBE_SECONDS)
    except (StoreError, TimeoutError) as error:
        log.warning("not_ready", cause=str(error) or f"the database gave no answer in {_PROBE_SECONDS} s")
        raise RefusedError(
            503, "not_ready", "the database is not usable; agentgate's log says why"
        ) from error
    await caller.write_whole([JSON, b'{"status":"ready"}'])


async def metrics(proxy: Proxy, caller: Caller) -> None:
    proxy.metrics.sample(proxy.store)
    page = await asyncio.to_thread(proxy.metrics.page)
    await caller.write_whole([Head(200, (("content-type", CONTENT_TYPE),)), page])
