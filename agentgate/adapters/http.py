"""What every HTTP hop has in common."""

from collections.abc import Iterable

from agentgate.turn.exchange import Head

JSON = Head(200, (("content-type", "application/json"),))
EVENT_STREAM = Head(
    200, (("content-type", "text/event-stream; charset=utf-8"), ("cache-control", "no-cache"))
)

_HOP_HEADERS = frozenset(
    {
        "connection",
        "content-encoding",
        "content-length",
        "expect",
        "host",
        "keep-alive",
        "proxy-authenticate",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade",
    }
)


def end_to_end(headers: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """The headers that still hold once a body has been decoded, less agentgate's own."""
    kept = []
    per_connection: set[str] = set()
    for written, value in headers:
        name = written.lower()
        if name == "connection":
            per_connection.update(map(str.strip, value.lower().split(",")))
        elif name not in _HOP_HEADERS and not name.startswith("x-agentgate-"):
            kept.append((name, value))
    return tuple([pair for pair in kept if pair[0] not in per_connection] if per_connection else kept)


def is_event_stream(head: Head) -> bool:
    return head.header("content-type").lower().startswith("text/event-stream")


def retyped(head: Head, like: Head) -> Head:
    """The head with another's content type."""
    replaced = {name for name, _ in like.headers}
    return Head(head.status, (*(pair for pair in head.headers if pair[0] not in replaced), *like.headers))
