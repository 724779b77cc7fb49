"""What the conductor asks of a driver, besides the stages' own requests."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from agentgate.conversation.requests import Flow, Request
from agentgate.turn.exchange import Part

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class OpenMain:
    """Start the main call, cancelling any that is under way."""

    body: bytes


class CloseMain:
    """Cancel the main call."""


@dataclass(slots=True)
class ReadMain:
    """Gives the main call's next part, or None at its end. Its failure is thrown in."""

    seconds: float | None = None
    """If the part takes longer, an error is thrown in, and the call can only be closed."""


@dataclass(frozen=True, slots=True)
class StartSensing:
    """Run a stage beside the main call."""

    flow: Flow[Any]


@dataclass(frozen=True, slots=True)
class WaitForSensing:
    """Gives that stage's result, or None if the time runs out or the main call has something first."""

    seconds: float | None = None
    or_main: bool = False


@dataclass(frozen=True, slots=True)
class Afterwards:
    """Once sensing ends, run a flow on its result (None if none started), without holding the caller."""

    flow: Callable[[Any], Flow[None]]


@dataclass(frozen=True, slots=True)
class Send:
    parts: Sequence[Part]


Step: TypeAlias = (
    Request | OpenMain | CloseMain | ReadMain | StartSensing | WaitForSensing | Afterwards | Send
)
Steps: TypeAlias = Generator[Step, Any, T]
