"""Errors in OpenAI's shape: writing ours, and reading an upstream's."""

import json
import re
from typing import Any

from agentgate.adapters.http import JSON
from agentgate.adapters.json_fields import as_object
from agentgate.adapters.sse import json_bytes, json_event
from agentgate.errors import AgentgateError, CallHeldError, InputError
from agentgate.turn.exchange import Head, Part

_KEY = re.compile(r"\b(?:sk|pk|key|gsk|xai|hf)[-_][\w*.-]{4,}|(?<=Bearer )\S+|\bAIza[\w-]+")


def error_body(message: str, kind: str, code: str | None = None, param: str | None = None) -> dict[str, Any]:
    return {"error": {"message": message, "type": kind, "param": param, "code": code}}


def refusal_body(status: int, code: str, message: str) -> dict[str, Any]:
    return error_body(message, "api_error" if status >= 500 else "invalid_request_error", code)


def error_parts(error: AgentgateError, *, mid_stream: bool) -> list[Part]:
    """The error as a whole response or, once a stream has begun, as its last event."""
    status, body = status_and_body(error)
    return [json_event(body)] if mid_stream else [Head(status, JSON.headers), json_bytes(body)]


def status_and_body(error: AgentgateError) -> tuple[int, dict[str, Any]]:
    if isinstance(error, CallHeldError):
        status, body = 422, error_body(str(error), "invalid_request_error", "tool_call_held")
        # SDKs show only the inner object on their exceptions, and plain clients look at the top.
        body["error"]["agentgate"] = body["agentgate"] = error.report
    elif isinstance(error, InputError):
        status, body = 400, error_body(str(error), "invalid_request_error", param=error.field)
    else:
        status = getattr(error, "status", None) or 502
        body = error_body(str(error), "api_error", "upstream_error")
    return status, body


def error_message(body: bytes) -> str:
    """What an upstream's error body says, in any of the known shapes, with anything like a key masked."""
    text = body.decode(errors="replace").strip().removeprefix("data:")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    outer = as_object(data[0] if isinstance(data, list) and data else data)
    inner = outer.get("error", outer)
    message = as_object(inner).get("message") or (inner if isinstance(inner, str) else text)
    return _KEY.sub("[key]", " ".join(str(message).split()))[:300]
