"""A chat completions request. Only a copy is parsed: what goes upstream is what the caller sent."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from agentgate.adapters.background import is_background
from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.messages import read_messages, read_tools
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.json_fields import as_object, objects_in, optional
from agentgate.adapters.request_field import RequestField
from agentgate.adapters.sse import json_bytes
from agentgate.conversation.text import notes_text
from agentgate.conversation.turn import Turn
from agentgate.errors import InputError

MAX_CHOICES = 128


def parse_body(body: bytes) -> dict[str, Any]:
    try:
        request = json.loads(body)
    except RecursionError as error:
        raise InputError("the request body is nested too deeply", field="body") from error
    except ValueError as error:
        raise InputError(f"the request body is not valid JSON: {error}", field="body") from error
    if not isinstance(request, dict):
        raise InputError("the request body must be a JSON object", field="body")
    return request


def forwarded_body(body: bytes, request: Mapping[str, Any], notes: Sequence[str] = ()) -> bytes:
    if "agentgate" not in request and not notes:
        return body
    forwarded = {name: value for name, value in request.items() if name != "agentgate"}
    if notes:
        forwarded["messages"] = _with_notes(request["messages"], notes)
    return json_bytes(forwarded)


def read_turn(request: Mapping[str, Any], headers: Mapping[str, str], tenant: str, stakes: float) -> Turn:
    """Raises ``InputError``, naming the field, if the request is malformed."""
    field = RequestField.read(request.get("agentgate"))
    messages = read_messages(request.get("messages"))
    return Turn(
        messages,
        read_tools(request),
        field.identity(tenant, headers, request.get("safety_identifier") or request.get("user")),
        model=optional(request.get("model"), str, "model"),
        stakes=stakes if field.stakes is None else field.stakes,
        now=field.local_now(),
        documents=field.read_documents(),
        facts=field.facts or {},
        prose_allowed=_prose_allowed(request),
        background=field.background or is_background(messages, headers),
        provider_runs_tools=_provider_runs_tools(request),
    )


class ChatExchange:
    def __init__(
        self, body: bytes, headers: Mapping[str, str], *, tenant: str, stakes: float, parsed: dict[str, Any]
    ) -> None:
        """``headers`` has lower-case names; ``stakes`` applies if the request gives none."""
        self._body = body
        self._request = request = parsed
        self.turn = read_turn(request, headers, tenant, stakes)
        self._streamed = optional(request.get("stream"), bool, "stream")
        options = optional(request.get("stream_options"), dict, "stream_options")
        self._wants_usage = bool(options.get("include_usage"))
        self._choices = 1 if request.get("n") is None else optional(request["n"], int, "n")
        if not 1 <= self._choices <= MAX_CHOICES:
            raise InputError(f"n must be between 1 and {MAX_CHOICES}", field="n")

    def request_body(self, notes: Sequence[str] = ()) -> bytes:
        return forwarded_body(self._body, self._request, notes)

    def new_response(self) -> ChatResponse:
        return ChatResponse(
            Envelope(self.turn.model, self._wants_usage, self._choices), streamed=self._streamed
        )


def _with_notes(messages: list[dict[str, Any]], notes: Sequence[str]) -> list[dict[str, Any]]:
    """Notes go last, where they leave prompt caches intact, and in a role that every template accepts."""
    text = notes_text(notes)
    last = messages[-1]
    if last["role"] != "user":
        return [*messages, {"role": "user", "content": text}]
    content = last.get("content") or ""
    if isinstance(content, list):
        return [*messages[:-1], {**last, "content": [*content, {"type": "text", "text": text}]}]
    return [*messages[:-1], {**last, "content": f"{content}\n\n{text}"}]


def _prose_allowed(request: Mapping[str, Any]) -> bool:
    if as_object(request.get("response_format")).get("type", "text") != "text":
        return False
    # vLLM and llama.cpp have their own ways of demanding a format.
    if any(request.get(name) for name in ("grammar", "json_schema", "guided_json", "structured_outputs")):
        return False
    choice = request.get("tool_choice") or request.get("function_call")
    if isinstance(choice, dict):
        return as_object(choice.get("allowed_tools")).get("mode") == "auto"
    return choice not in ("required", "any")


def _provider_runs_tools(request: Mapping[str, Any]) -> bool:
    kinds = (tool.get("type", "function") for tool in objects_in(request.get("tools")))
    return "web_search_options" in request or any(kind not in ("function", "custom") for kind in kinds)
