"""A response, whole or streamed. Pieces that we do not alter keep their exact bytes."""

import codecs
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agentgate.adapters.chat.choices import read_token
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.response_reader import BROKE_OFF, ResponseReader
from agentgate.adapters.responses import authoring
from agentgate.adapters.responses.authoring import Event, item_events, numbered, our_message
from agentgate.adapters.responses.items import Item, call_of, is_call, kind_of, output_text
from agentgate.adapters.responses.stream import Seen, Stream
from agentgate.adapters.responses.wording import number_in
from agentgate.adapters.sse import event_data, json_bytes, named_event, parse_object
from agentgate.conversation.messages import Reply
from agentgate.conversation.report import Report
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Kind, Part, Piece

_ENDINGS = ("response.completed", "response.incomplete")


class ResponsesResponse(ResponseReader):
    CALL_MARKS = (b'"call_id"', b"function_call", b"custom_tool_call", b"mcp_approval_request")

    def __init__(
        self,
        request: Mapping[str, Any] | None = None,
        deliver: Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]] = lambda ours, _: ours,
    ) -> None:
        """``deliver`` is given the response as it will go out and as it came, and has the last word on it."""
        self._request = request or {}
        super().__init__(streamed=bool(self._request.get("stream")))
        self._deliver = deliver
        self._stream = Stream()
        self._final: dict[str, Any] = {}
        """The whole response, once it has come."""
        self._late_text = ""
        """Words of ours that found no message to join."""

    @property
    def replies(self) -> tuple[Reply, ...]:
        if not (self._final or self._stream.items):
            return ()
        output = self._output()
        if self._splitter:
            text, calls = self._stream.text(), self._stream.calls()
        else:
            text, calls = "".join(map(output_text, output)), tuple(map(call_of, filter(is_call, output)))
        parts = (part for item in output if output_text(item) for part in objects_in(item["content"]))
        tokens = (read_token(entry) for part in parts for entry in objects_in(part.get("logprobs")))
        cut_by = as_object(self._final.get("incomplete_details")).get("reason")
        reason = "length" if cut_by == "max_output_tokens" else str(cut_by or "stop")
        return (Reply(text, calls, reason if self._final else None, tuple(filter(None, tokens))),)

    @property
    def tokens_used(self) -> tuple[int, int]:
        usage = as_object(self._final.get("usage"))
        return number_in(usage, "input_tokens"), number_in(usage, "output_tokens")

    def with_text(self, piece: Piece, text: str) -> Piece:
        if not self._streamed:
            output = authoring.reworded(objects_in(piece.parsed["output"]), text)
            return Piece(piece.kind, b"", text, piece.parsed | {"output": output})
        if piece.kind is not Kind.FINISH:
            return self._stream.with_text(piece, text)
        self._late_text = text
        return Piece(piece.kind, piece.part, text, piece.parsed)

    def as_sequel(self, piece: Piece) -> Piece:
        if piece.kind is Kind.FINISH:
            piece.parsed.stream.follows = self._stream.sent()
        return piece

    def finish(self, unsent: Sequence[Piece], report: Report) -> list[Part]:
        *pieces, last = unsent
        if not self._streamed:
            return [*(piece.part for piece in pieces), json_bytes(self._with_report(last.parsed, report))]
        stream, sent = self._stream, self._stream.follows
        output = [stream.wording.item(item, index) for index, item in enumerate(self._output())]
        events = item_events(our_message(self._late_text), len(output)) if self._late_text else []
        response = self._final | {"output": output + [event["item"] for event in events[-1:]]}
        if sent:
            response |= {"id": sent.response.get("id"), "output": sent.items + response["output"]}
        ending = last.parsed.event | {"response": self._with_report(response, report)}
        if sent:
            delivered = filter(None, map(stream.delivered, pieces))
            shifted = [
                event | {"output_index": number_in(event) + len(sent.items)}
                for event in (*delivered, *events)
                if "output_index" in event
            ]
            return [*map(named_event, numbered([*sent.closing, *shifted, ending], sent.next_number))]
        changed = stream.wording.changed
        parts = [stream.rendered(one) if changed and one.parsed else one.part for one in pieces]
        rest = numbered([*events, ending], number_in(ending, "sequence_number")) if events else [ending]
        return [*parts, *map(named_event, rest)]

    def substitute(self, text: str, report: Report, sent: frozenset[Kind]) -> list[Part]:
        response, message = authoring.our_response(self._request), our_message(text)
        response |= {name: self._final[name] for name in ("model", "usage") if self._final.get(name)}
        if sent:
            earlier = self._stream.follows or self._stream.sent()
            response |= {"id": earlier.response.get("id"), "output": [*earlier.items, message]}
            events = [*earlier.closing, *item_events(message, len(earlier.items))]
            events.append(authoring.ending(self._with_report(response, report)))
            return [b"".join(map(named_event, numbered(events, earlier.next_number)))]
        head = self._our_head()
        response["output"] = [*self._work_before_calls(), message]
        events = authoring.opening(response)
        response = self._with_report(response, report)
        if not self._streamed:
            return [head, json_bytes(response)]
        events += (
            event for index, item in enumerate(response["output"]) for event in item_events(item, index)
        )
        return [head, b"".join(map(named_event, numbered([*events, authoring.ending(response)], 0)))]

    def _output(self) -> list[Item]:
        """Some servers leave it out of the last event."""
        return objects_in(self._final.get("output")) or [
            item for _, item in sorted(self._stream.items.items())
        ]

    def _work_before_calls(self) -> list[Item]:
        """The reasoning and the provider's own work that led up to a held call."""
        output = self._output() if self._final else []
        first = next((index for index, item in enumerate(output) if is_call(item)), 0)
        return [item for item in output[:first] if kind_of(item) != "message"]

    def _with_report(self, response: dict[str, Any], report: Report) -> dict[str, Any]:
        original = self._final | {"output": self._output()}
        if "output_text" in response and response["output"] != original["output"]:
            # Some servers repeat the text here.
            response = response | {"output_text": "".join(map(output_text, response["output"]))}
        return self._deliver(response | {"agentgate": report.model_dump()}, original)

    def _read_body(self, head: Head, body: bytes) -> list[Piece]:
        response = self._parse(body) if head.status < 300 else {}
        has_reply = isinstance(response.get("output"), list)
        if head.status == 200 and self._streamed:
            if not (has_reply or response.get("error")):
                raise UpstreamError("the upstream answered 200 with no response; check its URL")
            events = [*authoring.opening(response), authoring.ending(response)]
            events = numbered(events if has_reply else [response | {"type": "error"}], 0)
            return self._open_stream(head) + self._read_events([*map(named_event, events)])
        self.ended = True
        if not has_reply or response.get("status") == "failed":
            failure = json_bytes(response | {"output": []}) if has_reply and response["output"] else body
            return [Piece(Kind.FRAMING, head), Piece(Kind.FAILURE, failure)]
        self._final, self._streamed = response, False
        text = "".join(map(output_text, self._output()))
        # The head waits with the body, since a held call may yet change the status.
        return [Piece(Kind.CALLS, head), Piece(Kind.FINISH, body, text, response)]

    def _read_events(self, raws: Sequence[bytes]) -> list[Piece]:
        pieces: list[Piece] = []
        for raw in raws:
            # The SDK skips an event behind a byte order mark, and crashes on one with no data.
            raw = raw.removeprefix(codecs.BOM_UTF8)
            event = self._parse(event_data(raw) or b"")
            kind = event.get("type")
            if event.get("error") or kind in ("error", "response.failed"):
                self.ended = True
                return [*pieces, Piece(Kind.FAILURE, _without_output(event, raw))]
            if kind in _ENDINGS:
                return pieces + self._read_ending(event)
            if isinstance(kind, str):
                pieces += self._stream.add(event, raw)
            elif event and any(mark in raw for mark in self.CALL_MARKS):
                raise UpstreamError("the upstream sent a tool call in an event with no type")
            elif event or (raw.startswith(b":") and event_data(raw) is None):
                pieces.append(Piece(Kind.FRAMING, raw))
        return pieces

    def _read_ending(self, event: Event) -> list[Piece]:
        """Items that come only here are streamed first, so that they are read and reworded as usual."""
        stream, final = self._stream, as_object(event.get("response"))
        output = objects_in(final.get("output"))
        late = [
            one
            for index, item in enumerate(output)
            if index >= len(stream.items)
            for one in item_events(item, index)
        ]
        if late:
            *late, event = numbered([*late, event], number_in(event, "sequence_number"))
        pieces = [piece for one in late for piece in stream.add(one, named_event(one))]
        stream.note_calls(output)
        self.ended, self._final = True, final or {"status": "completed"}
        return pieces + stream.append(Piece(Kind.FINISH, b"", "", Seen(event, stream)))

    def _end_stream(self, rest: bytes) -> list[Piece]:
        pieces = self._read_events([rest.rstrip() + b"\n\n"]) if parse_object(event_data(rest) or b"") else []
        if not self.ended:
            raise UpstreamError(BROKE_OFF)
        return pieces


def _without_output(failure: Event, raw: bytes) -> bytes:
    """A failed response lists what it had so far, which nothing has checked."""
    response = as_object(failure.get("response"))
    return named_event(failure | {"response": response | {"output": []}}) if response.get("output") else raw
