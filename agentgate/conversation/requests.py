"""What a stage may ask its driver for.

A stage is a generator that does no I/O. It yields a request and is sent the result, or has the
failure thrown into it: ``UpstreamError`` for a side call and ``StoreError`` for the store.
"""

import math
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, cast

from agentgate.conversation.messages import Message, Reply
from agentgate.conversation.records import Records

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SideCall:
    """A short call to the side model, which the user never sees."""

    purpose: str
    """An identifier such as ``readings``, which also names the schema."""
    messages: tuple[Message, ...]
    schema: Mapping[str, Any] | None = None
    """A strict JSON Schema for the reply. An upstream may ignore it, so the prompt must describe it too."""
    max_tokens: int = 150
    temperature: float = 0.0
    samples: int = 1
    """How many replies are wanted. Fewer may come back."""
    top_logprobs: int | None = None
    """Ask for log-probabilities with this many alternatives. They may not come back."""
    seconds: float = math.inf
    """A time limit, where it is shorter than the ``side_timeout`` setting."""


@dataclass(frozen=True, slots=True)
class SideResult:
    replies: tuple[Reply, ...]
    """At least one."""
    calls: int = 1
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True, slots=True)
class UseStore(Generic[T]):
    """Run ``work`` in one short transaction. It may be run again, so it has no other effects."""

    work: Callable[[Records], T]
    writes: bool = False


@dataclass(frozen=True, slots=True)
class RunHook:
    """Call a function of the operator's, blocking or asynchronous. Whatever it raises is thrown in."""

    function: Callable[..., Any]
    argument: Any


Request: TypeAlias = SideCall | UseStore[Any] | RunHook
Flow: TypeAlias = Generator[Request, Any, T]


def call_side_model(call: SideCall) -> Flow[SideResult]:
    return cast(SideResult, (yield call))


def read_store(work: Callable[[Records], T]) -> Flow[T]:
    return cast(T, (yield UseStore(work)))


def write_store(work: Callable[[Records], T]) -> Flow[T]:
    """The result arrives only after the transaction is committed."""
    return cast(T, (yield UseStore(work, writes=True)))
