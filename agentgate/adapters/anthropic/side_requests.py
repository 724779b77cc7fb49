"""Side calls in the Messages protocol, which has no log-probabilities, no seed and one reply a call."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from agentgate.adapters.anthropic.response import MessagesResponse
from agentgate.adapters.chat import side_requests as shared
from agentgate.conversation.requests import SideCall

_FIRST_VERSION_WITHOUT_SAMPLING = "2026-10-21"
_BOUNDS = ("minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum")


def ruled_out(headers: Mapping[str, str]) -> frozenset[str]:
    newer = headers.get("anthropic-version", "") >= _FIRST_VERSION_WITHOUT_SAMPLING
    return frozenset({"temperature"} if newer else ())


def _request(call: SideCall, model: str, refused: set[str], reasons_first: bool, have: int) -> dict[str, Any]:
    wanted: dict[str, Any] = {"temperature": min(call.temperature, 1.0)}
    if call.schema:
        wanted["output_config"] = {"format": {"type": "json_schema", "schema": _unbounded(call.schema)}}
    system = "\n\n".join(message.text for message in call.messages if message.role == "system")
    return {
        "model": model,
        "max_tokens": call.max_tokens + (shared.REASONING_ALLOWANCE if reasons_first else 0),
        **({"system": system} if system else {}),
        "messages": [
            {"role": one.role, "content": one.text} for one in call.messages if one.role != "system"
        ],
        **{name: value for name, value in wanted.items() if name not in refused},
    }


def _unbounded(schema: Any) -> Any:
    """The API refuses a schema with bounds on a size or a number."""
    if isinstance(schema, Mapping):
        kept = (name for name in schema if name not in _BOUNDS or isinstance(schema[name], Mapping))
        return {name: _unbounded(schema[name]) for name in kept}
    return [_unbounded(item) for item in schema] if isinstance(schema, list) else schema


side_requests = partial(shared.side_requests, write=_request, new_response=MessagesResponse)
