"""Errors in Anthropic's shape."""

from typing import Any

from agentgate.adapters.http import JSON
from agentgate.adapters.sse import json_bytes, named_event
from agentgate.errors import AgentgateError, CallHeldError, InputError
from agentgate.turn.exchange import Head, Part

_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class ThreadRefusedError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "agentgate cannot check a conversation that the upstream holds; "
            "leave out thread, and send all the messages",
            field="thread",
        )


def error_body(status: int, code: str, message: str) -> dict[str, Any]:
    kind = _TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    error = {"type": kind, "message": message, "details": {"error_code": code}}
    return {"type": "error", "error": error, "request_id": None}


def error_parts(error: AgentgateError, *, mid_stream: bool) -> list[Part]:
    """The error as a whole response or, once a stream has begun, as its last event."""
    if isinstance(error, CallHeldError):
        status, code = 422, "tool_call_held"
    elif isinstance(error, ThreadRefusedError):
        # On this code the SDK's tool runner sends the whole history instead.
        status, code = 400, "thread_unsupported_request"
    elif isinstance(error, InputError):
        status, code = 400, "invalid_request"
    else:
        status, code = getattr(error, "status", None) or 502, "upstream_error"
    body = error_body(status, code, str(error))
    if isinstance(error, CallHeldError):
        body["agentgate"] = error.report
    return [named_event(body)] if mid_stream else [Head(status, JSON.headers), json_bytes(body)]
