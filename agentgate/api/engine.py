"""Settings, a store and the drivers, put together. Every way in hands its requests to an ``Engine``."""

import asyncio
import concurrent.futures
import functools
import inspect
import math
from collections.abc import AsyncGenerator, Callable, Generator, Mapping
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any, TypeAlias

from agentgate.adapters.breaker import Breaker, SideCaller
from agentgate.adapters.chat.protocol import PROTOCOL as CHAT
from agentgate.adapters.chat.request import forwarded_body, parse_body
from agentgate.adapters.chat.side_model import acall_side_model, call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.adapters.protocol import WireProtocol
from agentgate.api.allowance import (
    BUDGET_SPENT,
    Allowance,
    charge_retry,
    refuse_stored_objects,
    within_budget,
)
from agentgate.api.calibration import load_calibration
from agentgate.api.documents import load_documents, read_documents
from agentgate.api.settings import Settings
from agentgate.api.stored_responses import history_unreadable
from agentgate.api.tracing import Tracing
from agentgate.conversation.records import Kept
from agentgate.conversation.report import Report
from agentgate.conversation.requests import UseStore
from agentgate.errors import ConfigError, StoreError
from agentgate.store import Store
from agentgate.store.retention import Retention
from agentgate.turn.account import Outcome
from agentgate.turn.async_driver import AsyncDriver, result_of
from agentgate.turn.conductor import Conductor, Routing
from agentgate.turn.enforcing import EnforcingConductor
from agentgate.turn.exchange import AsyncUpstream, Continuable, Exchange, Part, Upstream
from agentgate.turn.shadowing import ShadowingConductor
from agentgate.turn.sync_driver import SyncDriver

_REMEMBERED_MODELS = 256
_Lookup: TypeAlias = concurrent.futures.Future[Mapping[str, Kept]]


class Engine:
    """Gates requests for one upstream. Safe to share between threads and tasks.

    A malformed request raises ``InputError`` at once. While the response is read, a held call that cannot
    become a question raises ``CallHeldError``, and whatever the upstream raises passes through.
    """

    def __init__(self, settings: Settings, watcher: Callable[[Report, Outcome], None] | None = None) -> None:
        """``watcher`` is told of each turn as it is logged."""
        self.settings = settings
        self._watcher = watcher
        self._tracing = Tracing()
        self._own_allowance = Allowance(settings.tenant)
        self._policy = functools.cache(functools.partial(_policy_for, settings))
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
            load_documents(self.store, documents, tenant=settings.tenant, withdraw_others=True)
        self._retention = Retention(self.store, settings.retention) if settings.retention else None
        # Callers choose the model names, so the memory of what each accepts is bounded.
        self._profile = functools.lru_cache(_REMEMBERED_MODELS)(
            lambda tenant, model, protocol, ruled_out: Profile(set(ruled_out))
        )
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
        protocol: WireProtocol = CHAT,
    ) -> Generator[Part, None, None]:
        """``headers`` has lower-case names."""
        request = self._read(body, self._own_allowance, protocol)
        if self.settings.mode == "off":
            return upstream(forwarded_body(body, request))
        exchange = self._exchange(body, request, headers or {}, self._own_allowance, protocol)
        lookup = self._look_up(exchange)
        conductor, caller = self._begin(exchange, lookup, headers or {}, self._own_allowance)
        side_model = functools.partial(
            call_side_model,
            side_upstream or upstream,
            caller.model,
            self._profile(caller.tenant, caller.model, protocol, protocol.ruled_out(caller.headers)),
            requests=protocol.side_requests,
        )
        if trace := self._tracing.start(conductor, caller.headers, caller.model, protocol.owner):
            side_model = functools.partial(trace.side_call, side_model)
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
        allowance: Allowance | None = None,
        protocol: WireProtocol = CHAT,
    ) -> AsyncGenerator[Part, None]:
        """Without an ``allowance``, the turn is that of the ``tenant`` setting, and has no budget."""
        allowance = allowance or self._own_allowance
        request = self._read(body, allowance, protocol)
        if self.settings.mode == "off":
            return upstream(forwarded_body(body, request))
        exchange = self._exchange(body, request, headers or {}, allowance, protocol)
        lookup = self._look_up(exchange)
        drive = functools.partial(
            self._adrive, exchange, lookup, headers or {}, allowance, protocol, upstream, side_upstream
        )
        return _after(lookup, drive) if lookup else drive()

    def _adrive(
        self,
        exchange: Exchange,
        lookup: _Lookup | None,
        headers: Mapping[str, str],
        allowance: Allowance,
        protocol: WireProtocol,
        upstream: AsyncUpstream,
        side_upstream: AsyncUpstream | None,
    ) -> AsyncGenerator[Part, None]:
        conductor, caller = self._begin(exchange, lookup, headers, allowance)
        side_model = functools.partial(
            acall_side_model,
            side_upstream or upstream,
            caller.model,
            self._profile(caller.tenant, caller.model, protocol, protocol.ruled_out(caller.headers)),
            requests=protocol.side_requests,
        )
        if trace := self._tracing.start(conductor, caller.headers, caller.model, protocol.owner):
            side_model = functools.partial(trace.aside_call, side_model)
        if allowance.side_calls:
            side_model = functools.partial(within_budget, allowance.side_calls, side_model)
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

    def _read(self, body: bytes, allowance: Allowance, protocol: WireProtocol) -> dict[str, Any]:
        self.settings.limits.check_structure(body)
        request = parse_body(body)
        self.settings.limits.check_counts(request)
        if not allowance.stored_objects:
            refuse_stored_objects(request, protocol, gated=self.settings.mode != "off")
        return request

    def _exchange(
        self,
        body: bytes,
        request: dict[str, Any],
        headers: Mapping[str, str],
        allowance: Allowance,
        protocol: WireProtocol,
    ) -> Exchange:
        stakes = self.settings.stakes
        return protocol.exchange(body, headers, tenant=allowance.tenant, stakes=stakes, parsed=request)

    def _look_up(self, exchange: Exchange) -> _Lookup | None:
        if not (ids := isinstance(exchange, Continuable) and exchange.named_ids()):
            return None
        who = exchange.turn.who
        return self.store.submit(UseStore(lambda records: records.responses(who, ids)))

    def _resume(self, exchange: Continuable, lookup: _Lookup | None, allowance: Allowance) -> list[str]:
        enforced = self.settings.mode == "enforce"
        try:
            kept = lookup.result() if lookup else {}
        except StoreError as error:
            if enforced or not allowance.stored_objects:
                raise history_unreadable(error) from error
            kept = {}
        return exchange.resume(kept, enforced=enforced, stored_objects=allowance.stored_objects)

    def _begin(
        self, exchange: Exchange, lookup: _Lookup | None, headers: Mapping[str, str], allowance: Allowance
    ) -> tuple[Conductor, SideCaller]:
        settings, tenant, budget = self.settings, allowance.tenant, allowance.side_calls
        changes = self._resume(exchange, lookup, allowance) if isinstance(exchange, Continuable) else ()
        wait = budget.wait() if budget and settings.effort != "local" else 0
        kind = ShadowingConductor if settings.mode == "shadow" else EnforcingConductor
        conductor = kind(exchange, self._policy(tenant, wait > 0), self._routing, self._calibration)
        account = conductor.account
        account.changes.extend(changes)
        if 0 < wait < math.inf:
            account.degraded.append(f"budget: {BUDGET_SPENT}, so this turn ran at effort local")
        elif budget:
            charge_retry(budget, account)
        if self._watcher:
            account.watchers.append(self._watcher)
        return conductor, SideCaller(tenant, settings.side_model or exchange.turn.model, headers)


async def _after(
    lookup: _Lookup, drive: Callable[[], AsyncGenerator[Part, None]]
) -> AsyncGenerator[Part, None]:
    with suppress(StoreError):  # It is met again, and dealt with, when the result is used.
        await result_of(lookup)
    async with aclosing(drive()) as parts:
        async for part in parts:
            yield part


def _policy_for(settings: Settings, tenant: str, without_side_calls: bool) -> Settings:
    changed: dict[str, Any] = {"effort": "local"} if without_side_calls else {}
    if settings.retriever and _takes_a_tenant(settings.retriever):
        changed["retriever"] = functools.partial(settings.retriever, tenant=tenant)
    return settings.model_copy(update=changed) if changed else settings


def _takes_a_tenant(function: Callable[..., Any]) -> bool:
    try:
        return "tenant" in inspect.signature(function).parameters
    except ValueError:
        return False  # Some built-in functions have no signature.
