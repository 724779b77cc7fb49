"""Pausing side calls while the side model is down, so that turns stop waiting for it.

Each caller (tenant, upstream credentials and model) has a circuit of its own. A rate limit belongs to one
key, and one caller's requests can provoke errors and time-outs, so no kind of failure is shared.
"""

import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import SideCallSkippedError, UpstreamError
from agentgate.events import log

_CREDENTIALS = (
    "authorization",
    "api-key",
    "x-api-key",
    "x-goog-api-key",
    "openai-organization",
    "openai-project",
    "anthropic-workspace-id",
)
# By name, since a model may run on httpx, httpx2, aiohttp or an SDK, and none of them need be imported.
_TRANSPORT_ERRORS = frozenset({"TransportError", "APIConnectionError", "ClientConnectionError"})
_REMEMBERED_CALLERS = 4096
_TIME_OUT = "a time-out"
# The driver's timer starts a little before ours.
_TIMER_SLACK = 0.9


@dataclass(frozen=True, slots=True)
class SideCaller:
    tenant: str
    model: str
    headers: Mapping[str, str] = field(repr=False)

    def digest(self) -> bytes:
        """Of a fixed size, and no key is kept."""
        named = (self.tenant, self.model, *map(self.headers.get, _CREDENTIALS))
        return hashlib.blake2b(ascii(named).encode(), digest_size=16).digest()


@dataclass(slots=True)
class _Circuit:
    failures: int = 0
    """In a row."""
    cause: str = ""
    paused_until: float | None = None
    """None while calls flow. Once it has passed, one call at a time goes through as a probe."""
    under_way: OrderedDict[object, float] = field(default_factory=OrderedDict)
    """When each call that still counts began, oldest first."""


class Breaker:
    """Safe to share between threads and tasks."""

    def __init__(
        self,
        *,
        failures: int,
        pause: float,
        timeout: float,
        patience: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """``failures`` in a row stop calls for ``pause`` seconds; 0 never does.

        A call has failed once it has run for ``timeout`` seconds, or if it is cancelled after ``patience``.
        """
        self._failures = failures
        self._pause = pause
        self._timeout = timeout
        self._patience = min(patience or timeout, timeout) * _TIMER_SLACK
        self._clock = clock
        self._circuits: OrderedDict[bytes, _Circuit] = OrderedDict()
        self._lock = threading.Lock()

    def call(
        self, caller: SideCaller, side_model: Callable[[SideCall], SideResult], call: SideCall
    ) -> SideResult:
        with self.attempt(caller):
            return side_model(call)

    async def acall(
        self, caller: SideCaller, side_model: Callable[[SideCall], Awaitable[SideResult]], call: SideCall
    ) -> SideResult:
        with self.attempt(caller):
            return await side_model(call)

    @contextmanager
    def attempt(self, caller: SideCaller) -> Iterator[None]:
        """Raises ``SideCallSkippedError`` while the caller's side calls are paused."""
        ticket, started = object(), self._clock()
        with self._lock:
            circuit = self._circuit(caller.digest())
            self._admit(circuit, started)
            circuit.under_way[ticket] = started
        outage, conclusive = None, True
        try:
            yield
        except SideCallSkippedError:
            conclusive = False
            raise
        except Exception as error:
            outage = _outage_in(error)
            raise
        except BaseException:
            # A caller who leaves early says nothing about the model.
            outage, conclusive = _TIME_OUT, self._clock() - started >= self._patience
            raise
        finally:
            with self._lock:
                now = self._clock()
                self._expire(circuit, now)
                if circuit.under_way.pop(ticket, None) is not None and conclusive:
                    self._settle(circuit, outage, now)

    def _circuit(self, key: bytes) -> _Circuit:
        circuit = self._circuits.setdefault(key, _Circuit())
        self._circuits.move_to_end(key)
        if len(self._circuits) > _REMEMBERED_CALLERS:
            self._circuits.popitem(last=False)
        return circuit

    def _admit(self, circuit: _Circuit, now: float) -> None:
        self._expire(circuit, now)
        if circuit.paused_until is not None and (now < circuit.paused_until or circuit.under_way):
            raise SideCallSkippedError(
                f"the breaker is open: side calls are paused after {circuit.failures} failures in a row "
                f"(the last was {circuit.cause}), and are tried again every {self._pause:g} s"
            )

    def _expire(self, circuit: _Circuit, now: float) -> None:
        """A blocking call cannot be cancelled, so one that hangs is counted without waiting for its end."""
        while circuit.under_way and now - next(iter(circuit.under_way.values())) >= self._timeout:
            _, started = circuit.under_way.popitem(last=False)
            self._settle(circuit, _TIME_OUT, started + self._timeout)

    def _settle(self, circuit: _Circuit, outage: str | None, when: float) -> None:
        if outage is None:
            if circuit.paused_until is not None:
                log.info("breaker_closed")
            circuit.failures, circuit.paused_until = 0, None
            return
        circuit.failures += 1
        circuit.cause = outage
        if 0 < self._failures <= circuit.failures:
            if circuit.paused_until is None:
                log.warning("breaker_opened", cause=outage, seconds=self._pause)
            circuit.paused_until = when + self._pause
            # Calls from before the pause are old news: they neither end it nor lengthen it.
            circuit.under_way.clear()


def _outage_in(error: Exception) -> str | None:
    """What shows that the model is unavailable. None if it answered, even with a refusal or nonsense."""
    for holder in (error, getattr(error, "response", None)):
        status = getattr(holder, "status", None) or getattr(holder, "status_code", None)
        if isinstance(status, int):
            return f"HTTP {status}" if status in (408, 429) or status >= 500 else None
    if isinstance(error, TimeoutError):
        return _TIME_OUT
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if isinstance(error, UpstreamError | OSError) or kinds & _TRANSPORT_ERRORS:
        return "a failed connection"
    return None
