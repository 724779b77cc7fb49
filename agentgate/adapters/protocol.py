"""What a way in needs to know of a wire protocol. Each adapter has one, as ``protocol.PROTOCOL``."""

import functools
import importlib
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, cast

from agentgate.adapters.chat.side_requests import Profile
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import AgentgateError
from agentgate.turn.exchange import Exchange, Head, Part

ADAPTERS = {
    "/chat/completions": "chat",
    "/messages": "anthropic",
    "/responses": "responses",
}
"""The package that speaks each gated path, below ``/v1``. It is imported when that path is first used."""

SideRequests: TypeAlias = Callable[[SideCall, str, Profile], Generator[bytes, tuple[Head, bytes], SideResult]]


class _ReadsRequest(Protocol):
    def __call__(
        self, body: bytes, headers: Mapping[str, str], *, tenant: str, stakes: float, parsed: dict[str, Any]
    ) -> Exchange: ...


class _WritesError(Protocol):
    def __call__(self, error: AgentgateError, *, mid_stream: bool) -> list[Part]: ...


@dataclass(frozen=True, slots=True, eq=False)
class WireProtocol:
    path: str
    """Below ``/v1``."""
    exchange: _ReadsRequest
    """Raises ``InputError``, naming the field, if the request is malformed."""
    side_requests: SideRequests
    """Given a side call and its model, yields request bodies and is sent each response."""
    error_parts: _WritesError
    """The error as a whole response or, once a stream has begun, as its last event."""
    refusal_body: Callable[[int, str, str], dict[str, Any]]
    """The body with which the proxy turns a request down, given its status, code and message."""
    stored_object: Callable[[Mapping[str, Any]], str | None]
    """The first field of a request that names something kept in the upstream account, if any does."""
    ruled_out: Callable[[Mapping[str, str]], frozenset[str]] = lambda headers: frozenset()
    """The parameters that a side call must do without, given the headers that go with it."""
    stored_history: Callable[[Mapping[str, Any]], str | None] = lambda request: None
    """Like ``stored_object``, for earlier replies. A gated turn may name those that were its user's own."""
    owner: str = "openai"
    """Whose protocol it is. Traces name it as the provider, since the real one is not known."""


@functools.cache
def protocol_at(path: str) -> WireProtocol:
    module = importlib.import_module(f"agentgate.adapters.{ADAPTERS[path]}.protocol")
    return cast(WireProtocol, module.PROTOCOL)


def names_a_file(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value.get("file_id")) or any(map(names_a_file, value.values()))
    return isinstance(value, list) and any(map(names_a_file, value))
