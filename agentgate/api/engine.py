"""Settings, a store and the drivers, put together. Every way in hands its requests to an ``Engine``."""

import asyncio
import concurrent.futures
import functools
from collections.abc import AsyncGenerator, Generator, Mapping
from pathlib import Path
from typing import Any

from agentgate.adapters.breaker import Breaker, SideCaller
from agentgate.adapters.chat.request import ChatExchange, forwarded_body, parse_body
from agentgate.adapters.chat.side_model import acall_side_model, call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.api.calibration import load_calibration
from agentgate.api.documents import load_documents, read_documents
from agentgate.api.settings import Settings
from agentgate.errors import ConfigError
from agentgate.store import Store
from agentgate.store.retention import Retention
from agentgate.turn.async_driver import AsyncDriver
from agentgate.turn.conductor import Conductor, Routing
from agentgate.turn.enforcing import EnforcingConductor
from agentgate.turn.exchange import AsyncUpstream, Part, Upstream
from agentgate.turn.shadowing import ShadowingConductor
from agentgate.turn.sync_driver import SyncDriver

_REMEMBERED_MODELS = 256


class Engine:
    """Gates chat completions for one upstream. Safe to share between threads and tasks.

    A malformed request raises ``InputError`` at once. While the response is read, a held call that cannot
    become a question raises ``CallHeldError``, and whatever the upstream raises passes through.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        documents = read_documents(Path(settings.documents)) if settings.documents else None
        self._routing: Routing | None = None
        if settings.estimator and not settings.workflow:
            raise ConfigError("the estimator needs a workflow; name its file in the workflow setting")
        if settings.workflow and settings.mode != "off":
            from agentgate.api.routing import load_router

            self._routing = load_router(settings.workflow, settings)
        self._calibration = load_calibration(settings)
        self.store = Store(":memory:" if settings.mode == "off" else settings.db)
        if documents:
            load_documents(self.store, documents, withdraw_others=True)
        self._retention = Retention(self.store, settings.retention) if settings.retention else None
        # Callers choose the model names, so the memory of what each accepts is bounded.
        self._profile = functools.lru_cache(_REMEMBERED_MODELS)(lambda model: Profile())
        self._breaker = Breaker(
            failures=settings.breaker_failures,
            pause=settings.breaker_pause,
            timeout=settings.side_timeout,
            patience=settings.verdict_wait,
        )
        self._unfinished_threads: set[concurrent.futures.Future[Any]] = set()
        self._unfinished_tasks: set[asyncio.Task[Any]] = set()

    def respond(
        self,
        body: bytes,
        upstream: Upstream,
        *,
        headers: Mapping[str, str] | None = None,
        side_upstream: Upstream | None = None,
    ) -> Generator[Part, None, None]:
        """``headers`` has lower-case names."""
        if self.settings.mode == "off":
            return upstream(forwarded_body(body, parse_body(body)))
        conductor, caller = self._begin(body, headers)
        side_model = functools.partial(
            call_side_model, side_upstream or upstream, caller.model, self._profile(caller.model)
        )
        side_model = functools.partial(self._breaker.call, caller, side_model)
        timeout, unfinished = self.settings.side_timeout, self._unfinished_threads
        driver = SyncDriver(upstream, side_model, self.store, side_timeout=timeout, unfinished=unfinished)
        return driver.drive(conductor)

    def arespond(
        self,
        body: bytes,
        upstream: AsyncUpstream,
        *,
        headers: Mapping[str, str] | None = None,
        side_upstream: AsyncUpstream | None = None,
    ) -> AsyncGenerator[Part, None]:
        if self.settings.mode == "off":
            return upstream(forwarded_body(body, parse_body(body)))
        conductor, caller = self._begin(body, headers)
        side_model = functools.partial(
            acall_side_model, side_upstream or upstream, caller.model, self._profile(caller.model)
        )
        side_model = functools.partial(self._breaker.acall, caller, side_model)
        timeout, unfinished = self.settings.side_timeout, self._unfinished_tasks
        driver = AsyncDriver(upstream, side_model, self.store, side_timeout=timeout, unfinished=unfinished)
        return driver.drive(conductor)

    def close(self) -> None:
        """Wait for shadow turns that are still being decided, and flush the log."""
        concurrent.futures.wait(list(self._unfinished_threads))
        if self._retention:
            self._retention.stop()
        self.store.close()

    async def aclose(self) -> None:
        await asyncio.gather(*self._unfinished_tasks, return_exceptions=True)
        await asyncio.to_thread(self.close)

    def _begin(self, body: bytes, headers: Mapping[str, str] | None) -> tuple[Conductor, SideCaller]:
        exchange = ChatExchange(body, headers or {}, tenant="default", stakes=self.settings.stakes)
        conductor = ShadowingConductor if self.settings.mode == "shadow" else EnforcingConductor
        model = self.settings.side_model or exchange.turn.model
        caller = SideCaller(exchange.turn.who.tenant, model, headers or {})
        return conductor(exchange, self.settings, self._routing, self._calibration), caller
