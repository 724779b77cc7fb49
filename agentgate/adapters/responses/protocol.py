"""OpenAI's Responses, as a wire protocol."""

from agentgate.adapters.chat.failures import refusal_body, status_and_body
from agentgate.adapters.http import JSON
from agentgate.adapters.protocol import WireProtocol
from agentgate.adapters.responses.history import UnknownResponseError
from agentgate.adapters.responses.request import ResponsesExchange, stored_history, stored_object
from agentgate.adapters.responses.side_requests import side_requests
from agentgate.adapters.sse import json_bytes, named_event
from agentgate.errors import AgentgateError
from agentgate.turn.exchange import Head, Part


def error_parts(error: AgentgateError, *, mid_stream: bool) -> list[Part]:
    status, body = status_and_body(error)
    if isinstance(error, UnknownResponseError):
        body["error"]["code"] = "previous_response_not_found"
    if not mid_stream:
        return [Head(status, JSON.headers), json_bytes(body)]
    # The documented event is flat, but the SDKs raise only on an inner error.
    flat = {name: body["error"][name] for name in ("code", "message", "param")}
    return [named_event({"type": "error", "sequence_number": 0} | flat | body)]


PROTOCOL = WireProtocol(
    "/responses",
    ResponsesExchange,
    side_requests,
    error_parts,
    refusal_body,
    stored_object,
    stored_history=stored_history,
)
