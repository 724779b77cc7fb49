"""What the conductor needs from a wire protocol. Adapters translate; they decide and hold nothing."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias

from agentgate.conversation.messages import Reply
from agentgate.conversation.records import Kept
from agentgate.conversation.report import Report
from agentgate.conversation.turn import Turn


@dataclass(frozen=True, slots=True)
class Head:
    """The start of a response. Its headers say nothing of length or encoding, which each hop sets."""

    status: int
    headers: tuple[tuple[str, str], ...] = ()

    def header(self, name: str) -> str:
        for key, value in self.headers:
            if key.lower() == name:
                return value
        return ""


Part: TypeAlias = Head | bytes
"""A response is one ``Head`` and then its body, in any number of pieces."""

Upstream: TypeAlias = Callable[[bytes], Generator[Part, None, None]]
"""Sends a request body. Closing the generator stops the call."""
AsyncUpstream: TypeAlias = Callable[[bytes], AsyncGenerator[Part, None]]


class Kind(Enum):
    __hash__ = object.__hash__  # Enum's own is written in Python, and would run on every chunk.

    FRAMING = auto()
    """Says nothing: the head, a keep-alive, usage or the terminator."""
    OUTPUT = auto()
    """Text, or anything else from the model that can go out unchecked."""
    CALLS = auto()
    """All or part of a tool call."""
    FINISH = auto()
    """Ends the reply, so the report rides on it."""
    FAILURE = auto()
    """The upstream's own error, or a body that is no reply."""


@dataclass(slots=True)
class Piece:
    kind: Kind
    part: Part
    text: str | None = None
    """What it adds to the first choice's text, or None if it is not about that choice."""
    parsed: Any = None
    """The adapter's own reading of ``part``."""


class Response(Protocol):
    """Reads the response to one main call, and writes in its style."""

    @property
    def ended(self) -> bool: ...

    @property
    def replies(self) -> tuple[Reply, ...]: ...

    @property
    def tokens_used(self) -> tuple[int, int]:
        """Prompt and completion tokens; 0 where the upstream does not say."""

    def read(self, part: Part | None) -> list[Piece]:
        """Take the next part, or None at the end. Raises ``UpstreamError`` if the reply broke off."""

    def with_text(self, piece: Piece, text: str) -> Piece:
        """The piece with other text for the first choice."""

    def as_sequel(self, piece: Piece) -> Piece:
        """A piece of a later response, made to read as more of this one."""

    def finish(self, unsent: Sequence[Piece], report: Report) -> list[Part]:
        """The rest of the response, with the report."""

    def substitute(self, text: str, report: Report, sent: frozenset[Kind]) -> list[Part]:
        """End the response with our own words, given the kinds of piece that have gone out."""


class Exchange(Protocol):
    """One request in some protocol."""

    @property
    def turn(self) -> Turn: ...

    def request_body(self, notes: Sequence[str] = ()) -> bytes:
        """The caller's request without agentgate's field, and with any notes for the model."""

    def new_response(self) -> Response: ...


class Continuable(ABC):
    """An exchange whose request can name earlier replies by id. Its turn is whole only after ``resume``."""

    @abstractmethod
    def named_ids(self) -> list[str]: ...

    @abstractmethod
    def resume(self, kept: Mapping[str, Kept], *, enforced: bool, stored_objects: bool) -> list[str]:
        """Take what is kept under those ids. Gives any changes to the request, or raises ``InputError``."""

    @abstractmethod
    def to_keep(self) -> Sequence[Kept]:
        """What a later request could name, once the end of the response has been written."""
