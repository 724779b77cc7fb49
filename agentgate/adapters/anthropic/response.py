"""A Messages response, whole or streamed. Pieces that we do not alter keep their exact bytes.

Only text is ever reworded. Thinking blocks, their signatures and the work of the provider's own tools
pass as they came, because the API checks them when they return in a history.
"""

import codecs
import re
import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agentgate.adapters.anthropic import rewording
from agentgate.adapters.anthropic.content import Content, Growing
from agentgate.adapters.anthropic.events import STOP, Event, content_events, ending, opening
from agentgate.adapters.anthropic.messages import reply_text, text_block, text_in
from agentgate.adapters.anthropic.rewording import Draft
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.response_reader import BROKE_OFF, ResponseReader
from agentgate.adapters.sse import event_data, json_bytes, named_event, parse_object
from agentgate.conversation.messages import Reply
from agentgate.conversation.report import Report
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Kind, Part, Piece

_NAMED_ERROR = re.compile(rb"^event: ?error\s", re.MULTILINE)
_BLOCK_EVENTS = ("content_block_start", "content_block_delta", "content_block_stop")
_PROMPT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_CUT_SHORT = ("max_tokens", "model_context_window_exceeded")


class MessagesResponse(ResponseReader):
    """A piece's ``parsed`` is its event or message as it came, or a ``Draft`` once an event is changed."""

    CALL_MARKS = (b'"tool_use"', b'"input_json_delta"')

    def __init__(self, model: str = "", *, streamed: bool = False) -> None:
        super().__init__(streamed=streamed)
        self._content = Content()
        self._began = self._finished = False
        self._message: dict[str, Any] = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": model,
            "usage": {"input_tokens": 0, "output_tokens": 0},
        }
        """All that is known of the message, but for its content."""

    @property
    def replies(self) -> tuple[Reply, ...]:
        blocks, reason = self._content.blocks, self._message.get("stop_reason")
        if not (self._began or blocks):
            return ()
        text = "".join(block.text for block in blocks)
        calls = tuple(block.call() for block in blocks if block.is_call)
        return (Reply(text, calls, "length" if reason in _CUT_SHORT else str(reason) if reason else None),)

    @property
    def tokens_used(self) -> tuple[int, int]:
        counts = {name: count for name, count in self._message["usage"].items() if isinstance(count, int)}
        return sum(counts.get(name, 0) for name in _PROMPT_COUNTS), counts.get("output_tokens", 0)

    def with_text(self, piece: Piece, text: str) -> Piece:
        if self._streamed:
            draft = rewording.with_text(_draft_of(piece), text)
            return Piece(piece.kind, named_event(draft.event), text, draft)
        message = piece.parsed | {"content": rewording.reworded(objects_in(piece.parsed["content"]), text)}
        return Piece(piece.kind, json_bytes(message), text, message)

    def as_sequel(self, piece: Piece) -> Piece:
        draft = _draft_of(piece)
        event, index = draft.event, draft.event.get("index")
        if event.get("type") == "message_start":
            return Piece(Kind.FRAMING, b"")
        if not isinstance(index, int):
            return piece
        event = event | {"index": index + len(self._content.before_calls() or ())}
        return Piece(piece.kind, named_event(event), piece.text, replace(draft, event=event))

    def finish(self, unsent: Sequence[Piece], report: Report) -> list[Part]:
        pieces = list(unsent)
        carrier = max(index for index, piece in enumerate(pieces) if piece.kind is Kind.FINISH)
        drafts = [_draft_of(piece) for piece in pieces]
        drafts[carrier] = replace(drafts[carrier], event=drafts[carrier].event | _field(report))
        parts = [piece.part for piece in pieces]
        parts[carrier] = (named_event if self._streamed else json_bytes)(drafts[carrier].event)
        if not any(isinstance(piece.parsed, Draft) for piece in pieces):
            return parts
        return [
            parts[at]
            if at is not None and event.get("index") == drafts[at].event.get("index")
            else named_event(event)
            for at, event in rewording.reframed(drafts, len(self._content.blocks))
        ]

    def substitute(self, text: str, report: Report, sent: frozenset[Kind]) -> list[Part]:
        parts: list[Part] = [] if sent else [self._our_head()]
        message = self._message | {"stop_reason": "end_turn", "stop_sequence": None, "stop_details": None}
        # What led up to a held call is whole. Of a reply that was cancelled, nothing is kept.
        earlier = self._content.before_calls() or []
        if Kind.OUTPUT in sent:
            events = content_events([text_block(text)], len(earlier))
        else:
            blocks = [*(one.whole() for one in earlier if one.start.get("type") != "text"), text_block(text)]
            if not self._streamed:
                return [*parts, json_bytes(message | {"content": blocks} | _field(report))]
            events = [opening(message), *content_events(blocks)]
        return [*parts, b"".join(map(named_event, [*events, ending(message) | _field(report), STOP]))]

    def _read_body(self, head: Head, body: bytes) -> list[Piece]:
        message = self._parse(body) if head.status < 300 else {}
        has_reply = isinstance(message.get("content"), list)
        if head.status == 200 and self._streamed:
            if not (has_reply or message.get("error")):
                raise UpstreamError("the upstream answered 200 with no message; check its URL")
            events = [_start_of(message), STOP] if has_reply else [message | {"type": "error"}]
            return self._open_stream(head) + self._read_events([*map(named_event, events)])
        self.ended = True
        if not has_reply:
            return [Piece(Kind.FRAMING, head), Piece(Kind.FAILURE, body)]
        self._began, self._streamed = True, False
        self._note(message)
        blocks = objects_in(message["content"])
        self._content.blocks += map(Growing, blocks)
        # The head waits with the body, since a held call may yet change the status.
        return [Piece(Kind.CALLS, head), Piece(Kind.FINISH, body, reply_text(blocks), message)]

    def _read_events(self, raws: Sequence[bytes]) -> list[Piece]:
        pieces: list[Piece] = []
        for raw in raws:
            # The SDK skips an event behind a byte order mark.
            raw = raw.removeprefix(codecs.BOM_UTF8)
            event = self._parse(event_data(raw) or b"")
            if event.get("error") or (not event.get("type") and _NAMED_ERROR.search(raw)):
                self.ended = True
                return [*pieces, Piece(Kind.FAILURE, raw)]
            pieces += self._read_event(event, raw)
            if self.ended:
                break
        return pieces

    def _read_event(self, event: Event, raw: bytes) -> list[Piece]:
        kind = event.get("type")
        if kind in _BLOCK_EVENTS:
            return [self._read_block_event(event, raw)]
        if kind == "message_start":
            return self._read_start(as_object(event.get("message")), event, raw)
        if kind == "message_delta":
            self._finished = True
            self._note(as_object(event.get("delta")) | {"usage": event.get("usage")})
            return [Piece(Kind.FINISH, raw, "", event)]
        if kind == "message_stop":
            # The report needs an event to ride on, but no stop reason is made up for it.
            carrier = [] if self._finished else self._read_ours([ending(self._message)])
            self.ended = True
            return [*carrier, Piece(Kind.FRAMING, raw)]
        if b'"tool_use"' in raw and (not kind or "content_block" in event):
            # The SDK may go by the event's name, and would then have a call that was never checked.
            raise UpstreamError("the upstream sent a tool call in an event of no known type")
        return [Piece(Kind.FRAMING, raw)]

    def _read_start(self, message: dict[str, Any], event: Event, raw: bytes) -> list[Piece]:
        self._began = True
        self._note(message)
        if not (blocks := objects_in(message.get("content"))):
            return [Piece(Kind.OUTPUT, raw, None, event)]
        # Content can come in the opening event, and a call there must wait like any other.
        start = opening(message)
        return [Piece(Kind.OUTPUT, named_event(start), None, start), *self._read_ours(content_events(blocks))]

    def _read_block_event(self, event: Event, raw: bytes) -> Piece:
        block = self._content.add(event)
        starts = event["type"] == "content_block_start"
        if block is None or block.is_call:
            # Words of ours that have found no text to join can go ahead of a call.
            return Piece(Kind.CALLS, raw, "" if starts else None, event)
        text = text_in(as_object(event.get("content_block" if starts else "delta")))
        return Piece(Kind.OUTPUT, raw, text or None, event)

    def _read_ours(self, events: Sequence[Event]) -> list[Piece]:
        return [piece for event in events for piece in self._read_event(event, named_event(event))]

    def _end_stream(self, rest: bytes) -> list[Piece]:
        pieces = self._read_events([rest.rstrip() + b"\n\n"]) if parse_object(event_data(rest) or b"") else []
        if self.ended:
            return pieces
        if not self._message.get("stop_reason"):
            raise UpstreamError(BROKE_OFF)
        return pieces + self._read_ours([STOP])

    def _note(self, fields: dict[str, Any]) -> None:
        """Usage is cumulative, and a count that is null or left out still stands."""
        counts = {name: count for name, count in as_object(fields.get("usage")).items() if count is not None}
        known = {name: value for name, value in fields.items() if name != "content"}
        self._message |= known | {"usage": self._message["usage"] | counts}


def _start_of(message: dict[str, Any]) -> Event:
    return {"type": "message_start", "message": message}


def _draft_of(piece: Piece) -> Draft:
    return piece.parsed if isinstance(piece.parsed, Draft) else Draft(piece.parsed or {})


def _field(report: Report) -> dict[str, Any]:
    return {"agentgate": report.model_dump()}
