"""What reading a response has in common in every protocol: telling a stream from a whole body."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from agentgate.adapters.http import EVENT_STREAM, JSON, is_event_stream, retyped
from agentgate.adapters.sse import EventSplitter, looks_like_events, parse_object
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Kind, Part, Piece

BROKE_OFF = "the upstream's stream broke off before the reply was finished"


class ResponseReader(ABC):
    """Gathers a body or splits a stream, and leaves the meaning of either to a protocol's subclass."""

    CALL_MARKS: ClassVar[tuple[bytes, ...]]
    """Bytes that give a tool call away in JSON that cannot be parsed."""

    def __init__(self, *, streamed: bool) -> None:
        self.ended = False
        self.head: Head | None = None
        self._streamed = streamed
        """Whether the caller gets a stream: it asked for one, or the upstream sent one anyway."""
        self._splitter: EventSplitter | None = None
        self._body: list[bytes] = []

    def read(self, part: Part | None) -> list[Piece]:
        if isinstance(part, Head):
            self.head = part
            if part.status >= 300 or not is_event_stream(part):
                return []
            self._splitter, self._streamed = EventSplitter(), True
            return [Piece(Kind.FRAMING, part)]
        if self._splitter:
            if part is None:
                return self._end_stream(self._splitter.rest())
            return self._read_events(self._splitter.feed(part))
        if part is not None:
            self._body.append(part)
            return []
        if self.head is None:
            raise UpstreamError("the upstream sent no response")
        body = b"".join(self._body)
        if self.head.status < 300 and looks_like_events(body):
            # A stream under the wrong content type, whose tool calls must not slip past unread.
            pieces = self._open_stream(self.head) + self.read(body)
            return pieces if self.ended else pieces + self.read(None)
        return self._read_body(self.head, body)

    @abstractmethod
    def _read_body(self, head: Head, body: bytes) -> list[Piece]: ...

    @abstractmethod
    def _read_events(self, raws: Sequence[bytes]) -> list[Piece]: ...

    @abstractmethod
    def _end_stream(self, rest: bytes) -> list[Piece]:
        """``rest`` is what followed the last whole event."""

    def _open_stream(self, head: Head) -> list[Piece]:
        """Go on as if the head had announced a stream."""
        return self.read(retyped(head, EVENT_STREAM))

    def _our_head(self) -> Head:
        """For a reply in our own words. It keeps the upstream's headers, unless they are an error's."""
        style = EVENT_STREAM if self._streamed else JSON
        return retyped(self.head, style) if self.head and self.head.status == 200 else style

    def _parse(self, content: bytes) -> dict[str, Any]:
        data = parse_object(content)
        # A client's parser may read what ours cannot, and would then run the call.
        if not data and any(mark in content for mark in self.CALL_MARKS):
            raise UpstreamError("the upstream sent a tool call in unreadable JSON, so it cannot be checked")
        return data
