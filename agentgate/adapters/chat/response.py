"""A chat completions response, whole or streamed. Pieces that we do not alter keep their exact bytes."""

import codecs
import json
from collections.abc import Sequence
from typing import Any

import orjson

from agentgate.adapters.chat.authoring import DONE, Envelope, as_chunk
from agentgate.adapters.chat.choices import Choice
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.response_reader import BROKE_OFF, ResponseReader
from agentgate.adapters.sse import event_data, json_bytes, json_event, parse_object
from agentgate.conversation.messages import Reply
from agentgate.conversation.report import Report
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Kind, Part, Piece


class ChatResponse(ResponseReader):
    CALL_MARKS = (b'"tool_calls"', b'"function_call"')

    def __init__(self, envelope: Envelope, *, streamed: bool = False) -> None:
        super().__init__(streamed=streamed)
        self.usage: dict[str, Any] = {}
        self.report: dict[str, Any] = {}
        """The ``agentgate`` field, if the response has one."""
        self._envelope = envelope
        self._choices: dict[int, Choice] = {}
        self._replies: tuple[Reply, ...] | None = None

    @property
    def replies(self) -> tuple[Reply, ...]:
        if self._replies is None:
            self._replies = tuple(choice.reply() for _, choice in sorted(self._choices.items()))
        return self._replies

    @property
    def tokens_used(self) -> tuple[int, int]:
        counts = [self.usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
        prompt, completion = (count if isinstance(count, int) else 0 for count in counts)
        return prompt, completion

    def with_text(self, piece: Piece, text: str) -> Piece:
        data = _copied(piece.parsed)
        choice = next(one for one in objects_in(data["choices"]) if _index(one) == 0)
        key = "delta" if self._streamed else "message"
        choice[key] = as_object(choice.get(key)) | {"content": text}
        choice["logprobs"] = None  # They were those of other words.
        return Piece(piece.kind, self._encode(data), text, data)

    def as_sequel(self, piece: Piece) -> Piece:
        if not piece.parsed:
            return piece
        data = _copied(piece.parsed) | {"id": self._envelope.id}
        for choice in objects_in(data.get("choices")):
            # SDKs join repeated strings, and would end with the role "assistantassistant".
            as_object(choice.get("delta")).pop("role", None)
        return Piece(piece.kind, self._encode(data), piece.text, data)

    def finish(self, unsent: Sequence[Piece], report: Report) -> list[Part]:
        pieces = list(unsent)
        carriers = [index for index, piece in enumerate(pieces) if piece.kind is Kind.FINISH]
        last = pieces[carriers[-1]]
        parts = [piece.part for piece in pieces]
        data = last.parsed | {"agentgate": report.model_dump()}
        parts[carriers[-1]] = self._encode_quickly(data, last.part) or self._encode(data)
        return parts

    def substitute(self, text: str, report: Report, sent: frozenset[Kind]) -> list[Part]:
        envelope, field = self._envelope, {"agentgate": report.model_dump()}
        parts: list[Part] = [] if sent else [self._our_head()]
        if not self._streamed:
            return [*parts, json_bytes(envelope.completion({"content": text}, self.usage) | field)]
        chunks = [] if Kind.OUTPUT in sent else [envelope.chunk({"role": "assistant", "content": ""})]
        chunks += [envelope.chunk({"content": text}), envelope.chunk({}, "stop") | field]
        chunks += [envelope.usage_chunk(self.usage)] if envelope.wants_usage else []
        return [*parts, b"".join(map(json_event, chunks)) + DONE]

    def _encode(self, data: dict[str, Any]) -> bytes:
        return json_event(data) if self._streamed else json_bytes(data)

    def _encode_quickly(self, data: dict[str, Any], source: Part) -> bytes | None:
        """None where orjson would differ: it writes NaN as null, and leaves Unicode line ends unescaped."""
        if not isinstance(source, bytes) or b"NaN" in source or b"Infinity" in source:
            return None
        try:
            text = orjson.dumps(data)
        except orjson.JSONEncodeError:
            return None
        if not text.isascii():
            return None
        return b"data: %b\n\n" % text if self._streamed else text

    def _read_body(self, head: Head, body: bytes) -> list[Piece]:
        self._replies = None
        self.ended = True
        data = self._parse(body) if head.status < 300 else parse_object(body)
        has_reply = bool(objects_in(data.get("choices")))
        if head.status == 200 and self._streamed and not has_reply:
            # Passed on as it is, this would read as a stream that succeeded with no chunks.
            if not data.get("error"):
                raise UpstreamError("the upstream answered 200 with no chat completion; check its URL")
            return self._open_stream(head) + self.read(json_event(data))
        if head.status >= 300 or not has_reply:
            return [Piece(Kind.FRAMING, head), Piece(Kind.FAILURE, body, parsed=data)]
        if self._streamed:
            self.ended = False
            return self._open_stream(head) + self.read(json_event(as_chunk(data)) + DONE)
        piece = self._read_data(data, body)
        piece.kind = Kind.FINISH
        # The head waits with the body, since a held call may yet change the status.
        return [Piece(Kind.CALLS, head), piece]

    def _read_events(self, raws: Sequence[bytes]) -> list[Piece]:
        self._replies = None
        pieces: list[Piece] = []
        for event in raws:
            if piece := self._read_plain_text(event):
                pieces.append(piece)
                continue
            # The OpenAI SDK skips an event behind a byte order mark, and crashes on fields without data.
            event = event.removeprefix(codecs.BOM_UTF8)
            data = event_data(event)
            if data is None:
                if all(line[:1] in (b":", b"") for line in event.splitlines()):
                    pieces.append(Piece(Kind.FRAMING, event))
            elif data.strip() == b"[DONE]":
                return pieces + self._terminate(event)
            elif not data.strip():
                continue  # An empty event crashes the OpenAI SDK.
            elif (parsed := self._parse(data)).get("error"):
                self.ended = True
                return [*pieces, Piece(Kind.FAILURE, event, parsed=parsed)]
            else:
                pieces.append(self._read_data(parsed, event))
        return pieces

    def _read_plain_text(self, event: bytes) -> Piece | None:
        """A short cut for nearly every event: one line, with more text for the first choice and no more."""
        if event[:7] != b"data: {" or event.count(b"\n") != 2 or event[-3:] != b"}\n\n" or b"\r" in event:
            return None
        try:
            data = orjson.loads(event[6:])
            (wire,) = data["choices"]
            delta, first = wire["delta"], self._choices[0]
            text = delta["content"]
        except (ValueError, LookupError, TypeError):
            return None
        if (
            type(text) is not str
            or wire.get("index")
            or (wire.get("finish_reason") or wire.get("logprobs"))
            or (delta.get("tool_calls") or delta.get("function_call"))
            or (data.get("usage") or data.get("error") or data.get("agentgate"))
        ):
            return None
        first.text.append(text)
        return Piece(Kind.OUTPUT, event, text, data)

    def _end_stream(self, rest: bytes) -> list[Piece]:
        data = (event_data(rest) or b"").strip()
        pieces = (
            self._read_events([rest.rstrip() + b"\n\n"]) if data == b"[DONE]" or parse_object(data) else []
        )
        if self.ended:
            return pieces
        if not self._all_finished():
            raise UpstreamError(BROKE_OFF)
        return pieces + self._terminate(DONE)

    def _terminate(self, terminator: bytes) -> list[Piece]:
        self.ended = True
        pieces = [Piece(Kind.FRAMING, terminator)]
        if not self._all_finished():
            # The report needs a chunk to ride on, but no finish reason is made up for it.
            carrier = self._envelope.chunk({})
            pieces.insert(0, Piece(Kind.FINISH, json_event(carrier), "", carrier))
        return pieces

    def _read_data(self, data: dict[str, Any], raw: bytes) -> Piece:
        self.usage = as_object(data.get("usage")) or self.usage
        self.report = as_object(data.get("agentgate")) or self.report
        piece = Piece(Kind.FRAMING, raw, parsed=data)
        finishes = False
        for wire in objects_in(data.get("choices")):
            index = _index(wire)
            if index not in self._choices:
                self._choices[index] = Choice()
                self._adopt_envelope(data)
            text, has_calls = self._choices[index].add(wire, streamed=self._streamed)
            finishes |= bool(wire.get("finish_reason"))
            piece.kind = Kind.CALLS if has_calls or piece.kind is Kind.CALLS else Kind.OUTPUT
            piece.text = text if index == 0 else piece.text
        if finishes:
            # A choice that ends early waits too: its finish reason would close it to our own words.
            piece.kind = Kind.FINISH
        return piece

    def _all_finished(self) -> bool:
        return bool(self._choices) and all(choice.finish_reason for choice in self._choices.values())

    def _adopt_envelope(self, data: dict[str, Any]) -> None:
        for name in ("id", "model", "created"):
            if data.get(name):
                setattr(self._envelope, name, data[name])


def _copied(data: dict[str, Any]) -> dict[str, Any]:
    """``copy.deepcopy`` overflows the stack at half the depth that the parser takes."""
    return as_object(json.loads(json_bytes(data)))


def _index(choice: dict[str, Any]) -> int:
    index = choice.get("index")
    return index if isinstance(index, int) else 0
