"""Advancing a generator of steps, which both drivers do alike."""

from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, Generic, Protocol, TypeVar

from agentgate.conversation.requests import UseStore
from agentgate.errors import UpstreamError

S = TypeVar("S")
T = TypeVar("T")


class Storage(Protocol):
    def submit(self, request: UseStore[T]) -> Future[T]: ...


class Stepper(Generic[S]):
    """Iterate over the steps; before taking the next, set ``result`` or ``error`` for the last."""

    def __init__(self, steps: Generator[S, Any, Any]) -> None:
        self._steps = steps
        self.result: Any = None
        self.error: Exception | None = None
        self.value: Any = None
        """What the generator returned, once it has."""

    def __iter__(self) -> "Stepper[S]":
        return self

    def __next__(self) -> S:
        result, error = self.result, self.error
        self.result = self.error = None
        try:
            return self._steps.throw(error) if error else self._steps.send(result)
        except StopIteration as stop:
            self.value = stop.value
            raise


def timed_out(seconds: float) -> UpstreamError:
    return UpstreamError(f"the call took more than {seconds:g} s; see the side_timeout setting")
