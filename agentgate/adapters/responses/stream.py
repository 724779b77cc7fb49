"""Sorting the events of one streamed response. A call is checked in every form in which it came."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.responses.authoring import Event, item_events, text_part
from agentgate.adapters.responses.items import Item, call_of, is_call, kind_of, output_text
from agentgate.adapters.responses.wording import (
    DELTA,
    ITEM_ADDED,
    ITEM_DONE,
    REPETITIONS,
    Wording,
    Words,
    number_in,
)
from agentgate.adapters.sse import named_event
from agentgate.conversation.messages import ToolCall
from agentgate.turn.exchange import Kind, Piece

_ARGUMENTS = ("response.function_call_arguments.", "response.custom_tool_call_input.")


@dataclass(slots=True)
class Seen:
    """A piece's ``parsed``. A second try's pieces are handed to the first try, and ``stream`` leads back."""

    event: Event
    stream: "Stream"
    words: Words | None = None


@dataclass(frozen=True, slots=True)
class Sent:
    """What a caller has of a stream that is cut off before its first call."""

    response: dict[str, Any]
    items: list[Item]
    closing: list[Event]
    """The events that finish any item which was left open."""
    next_number: int


class Stream:
    def __init__(self) -> None:
        self.items: dict[int, Item] = {}
        """The latest form of each, by its index."""
        self.response: dict[str, Any] = {}
        """As in the opening event."""
        self.follows: Sent | None = None
        self.wording = Wording()
        self._pieces: list[Piece] = []
        self._calls: list[ToolCall] = []
        self._arguments: defaultdict[int, list[str]] = defaultdict(list)
        self._repetitions: defaultdict[int, list[Piece]] = defaultdict(list)
        self._began = False

    def add(self, event: Event, raw: bytes) -> list[Piece]:
        """Take any event but the last."""
        kind, index = str(event.get("type")), number_in(event)
        piece = Piece(Kind.OUTPUT, raw, None, Seen(event, self))
        if kind == DELTA:
            self._note_text(piece, number_in(event, "content_index"), str(event.get("delta") or ""))
        elif "response" in event:
            self.response = self.response or as_object(event["response"])
            if self.note_calls(objects_in(as_object(event["response"]).get("output"))):
                # The opening cannot wait for the check, and the last event will list these again.
                event = event | {"response": event["response"] | {"output": []}}
                piece = Piece(Kind.FRAMING, named_event(event), None, Seen(event, self))
            piece.kind = Kind.FRAMING
        elif kind.startswith(_ARGUMENTS):
            piece.kind = Kind.CALLS
            self._note_arguments(event, index)
        elif item := as_object(event.get("item")):
            self._note_item(piece, index, item, done=kind != ITEM_ADDED)
        elif "output_index" not in event:
            piece.kind = Kind.FRAMING
        elif is_call(self.items.get(index, {})):
            piece.kind = Kind.CALLS
        if kind in REPETITIONS:
            self._repetitions[index].append(piece)
            if index in self.wording.changed:
                piece.part = self.rendered(piece)
        return self.append(piece)

    def append(self, piece: Piece) -> list[Piece]:
        self._pieces.append(piece)
        if piece.kind is Kind.FRAMING or self._began:
            return [piece]
        self._began = True
        # The opening is no first token, but once it has gone out a second try must carry on from it.
        return [Piece(Kind.OUTPUT, b""), piece]

    def note_calls(self, items: Iterable[Item]) -> bool:
        calls = [call_of(item) for item in items if is_call(item)]
        self._calls += calls
        return bool(calls)

    def calls(self) -> tuple[ToolCall, ...]:
        """Each once, unless its forms disagree."""
        calls = []
        for index, item in self.items.items():
            if is_call(item):
                call, streamed = call_of(item), "".join(self._arguments[index])
                calls.append(replace(call, arguments=streamed) if streamed else call)
        # Some servers give a call a new id in the last event.
        ids = {(call.name, call.arguments) for call in calls}
        others = {(call.name, call.arguments): call for call in self._calls}
        return (*calls, *(call for form, call in others.items() if form not in ids))

    def text(self) -> str:
        """As the model wrote it."""
        return "".join(piece.text or "" for piece in self._pieces)

    def with_text(self, piece: Piece, text: str) -> Piece:
        index = number_in(piece.parsed.event)
        piece.parsed.words.delivered = text
        self.wording.changed.add(index)
        # These may be read already, and about to go out. Text is emptied only while the whole reply is held.
        for repetition in self._repetitions[index] if text else ():
            repetition.part = self.rendered(repetition)
        return Piece(piece.kind, self.rendered(piece), text, piece.parsed)

    def delivered(self, piece: Piece) -> Event | None:
        return self.wording.event(piece.parsed.event, piece.parsed.words) if piece.parsed else None

    def rendered(self, piece: Piece) -> bytes:
        event = self.delivered(piece)
        return named_event(event) if event else b""

    def sent(self) -> Sent:
        pieces = list(takewhile(lambda piece: piece.kind in (Kind.FRAMING, Kind.OUTPUT), self._pieces))
        by_item: defaultdict[int, list[Event]] = defaultdict(list)
        for event in filter(None, map(self.delivered, pieces)):
            if "output_index" in event:
                by_item[number_in(event)].append(event)
        items: list[Item] = []
        closing: list[Event] = []
        for index, events in sorted(by_item.items()):
            done = [as_object(event.get("item")) for event in events if event["type"] == ITEM_DONE]
            item = done[-1] if done else self._closed(index, events)
            items.append(item)
            had = {(event["type"], number_in(event, "content_index")) for event in events}
            endings = (one for one in item_events(item, index) if not done and one["type"].endswith(".done"))
            closing += (one for one in endings if (one["type"], number_in(one, "content_index")) not in had)
        last = max((number_in(piece.parsed.event, "sequence_number") for piece in pieces), default=-1)
        return Sent(self.response, items, closing, last + 1)

    def _closed(self, index: int, events: list[Event]) -> Item:
        item = self.items.get(index, {"type": "message", "role": "assistant"})
        if is_call(item):
            item = as_object(events[0].get("item"))
        if kind_of(item) != "message":
            return item
        text = "".join(str(event.get("delta") or "") for event in events if event["type"] == DELTA)
        return item | {"status": "completed", "content": [text_part(text)]}

    def _note_text(self, piece: Piece, position: int, text: str) -> None:
        piece.text = text
        piece.parsed.words = self.wording.add(number_in(piece.parsed.event), position, text)

    def _note_item(self, piece: Piece, index: int, item: Item, *, done: bool) -> None:
        earlier = self.items.get(index, {})
        if is_call(earlier) and (not is_call(item) or earlier.get("name") != item.get("name")):
            self.note_calls([earlier | {"arguments": "".join(self._arguments[index])}])
        self.items[index] = item
        if is_call(item):
            piece.kind = Kind.CALLS
            if done or (kind_of(item) == "function_call" and call_of(item).arguments not in ("", "{}")):
                self.note_calls([item])
        elif not done and kind_of(item) == "reasoning" and not self._began:
            piece.kind = Kind.FRAMING  # The model has only begun to think.
        elif done and not self.wording.has_text(index) and (text := output_text(item)):
            kinds = [part.get("type") for part in objects_in(item["content"])]
            self._note_text(piece, kinds.index("output_text") if "output_text" in kinds else 0, text)

    def _note_arguments(self, event: Event, index: int) -> None:
        if not is_call(self.items.get(index, {})):
            self.items[index] = {"type": "function_call", "name": event.get("name")}
        if event["type"].endswith(".delta"):
            self._arguments[index].append(str(event.get("delta") or ""))
        elif whole := {name: event[name] for name in ("arguments", "input") if name in event}:
            self.note_calls([self.items[index] | whole])
