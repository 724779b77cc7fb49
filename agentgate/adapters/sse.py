"""Server-sent events, split as bytes so that no character and no Unicode line separator is disturbed."""

import codecs
import json
import re
from collections.abc import Mapping
from typing import Any

# Two line ends. Each branch opens with a literal, which lets the search skip ahead.
_EVENT_END = re.compile(rb"\n(?:\r\n?|\n)|\r\n(?:\r\n?|\n)|\r\r\n?")
_LONGEST_END = 4
_EVENT_OPENINGS = (b"data:", b"event:", b"id:", b"retry:", b":")
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class EventSplitter:
    """Cuts a byte stream into whole events. Joined again, they are exactly the bytes that came."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        # Searching only the new bytes keeps one huge event linear.
        resume = max(0, len(self._buffer) - _LONGEST_END + 1)
        self._buffer += data
        if self._buffer.find(b"\r", resume) < 0:
            return self._cut_at_line_feeds(resume)
        events, start = [], 0
        for match in _EVENT_END.finditer(self._buffer, resume):
            if match.end() == len(self._buffer) and match[0] == b"\r\n\r":
                break  # Its line feed is still to come.
            events.append(bytes(self._buffer[start : match.end()]))
            start = match.end()
        del self._buffer[:start]
        return events

    def rest(self) -> bytes:
        """A last event that lacks its blank line."""
        return bytes(self._buffer)

    def _cut_at_line_feeds(self, resume: int) -> list[bytes]:
        if self._buffer.find(b"\n\n", resume) < 0:
            return []
        *events, rest = bytes(self._buffer).split(b"\n\n")
        self._buffer = bytearray(rest)
        return [event + b"\n\n" for event in events]


def event_data(event: bytes) -> bytes | None:
    """The event's data, or None for a comment or keep-alive."""
    lines = event.removeprefix(b"\xef\xbb\xbf").splitlines()
    data = [line[5:].removeprefix(b" ") for line in lines if line.startswith(b"data:")]
    return b"\n".join(data) if data else None


def looks_like_events(body: bytes) -> bool:
    return body.removeprefix(codecs.BOM_UTF8).lstrip().startswith(_EVENT_OPENINGS)


def parse_object(content: bytes) -> dict[str, Any]:
    """Empty for anything but a JSON object."""
    try:
        value = json.loads(content.removeprefix(codecs.BOM_UTF8).decode(errors="replace"))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def json_bytes(value: Any) -> bytes:
    return _to_json(value).encode()


def json_event(value: Any) -> bytes:
    return b"data: " + json_bytes(value) + b"\n\n"


def named_event(event: Mapping[str, Any]) -> bytes:
    """Named after its ``type``, since Anthropic's SDK discards an event that has no name."""
    return b"event: " + json_bytes(str(event.get("type")))[1:-1] + b"\n" + json_event(event)
