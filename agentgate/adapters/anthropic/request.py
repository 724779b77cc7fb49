"""A Messages request. Only a copy is parsed: what goes upstream is what the caller sent."""

from collections.abc import Mapping, Sequence
from typing import Any

from agentgate.adapters.anthropic.failures import ThreadRefusedError
from agentgate.adapters.anthropic.messages import (
    is_result,
    provider_runs_tools,
    read_messages,
    read_tools,
    text_block,
)
from agentgate.adapters.anthropic.response import MessagesResponse
from agentgate.adapters.background import is_background
from agentgate.adapters.chat.request import forwarded_body
from agentgate.adapters.json_fields import as_object, objects_in, optional
from agentgate.adapters.protocol import names_a_file
from agentgate.adapters.request_field import RequestField
from agentgate.adapters.sse import json_bytes
from agentgate.conversation.text import notes_text
from agentgate.conversation.turn import Turn


class MessagesExchange:
    def __init__(
        self, body: bytes, headers: Mapping[str, str], *, tenant: str, stakes: float, parsed: dict[str, Any]
    ) -> None:
        """``headers`` has lower-case names; ``stakes`` applies if the request gives none."""
        if parsed.get("thread"):
            raise ThreadRefusedError
        self._body = body
        self._request = parsed
        self._streamed = optional(parsed.get("stream"), bool, "stream")
        field = RequestField.read(parsed.get("agentgate"))
        messages = read_messages(parsed)
        self.turn = Turn(
            messages,
            read_tools(parsed),
            field.identity(tenant, headers, as_object(parsed.get("metadata")).get("user_id")),
            model=optional(parsed.get("model"), str, "model"),
            stakes=stakes if field.stakes is None else field.stakes,
            now=field.local_now(),
            documents=field.read_documents(),
            facts=field.facts or {},
            prose_allowed=_prose_allowed(parsed),
            background=field.background or is_background(messages, headers),
            provider_runs_tools=provider_runs_tools(parsed),
        )

    def request_body(self, notes: Sequence[str] = ()) -> bytes:
        if not notes:
            return forwarded_body(self._body, self._request)
        forwarded = {name: value for name, value in self._request.items() if name != "agentgate"}
        return json_bytes(forwarded | {"messages": _with_notes(forwarded["messages"], notes)})

    def new_response(self) -> MessagesResponse:
        return MessagesResponse(self.turn.model, streamed=self._streamed)


def stored_object(request: Mapping[str, Any]) -> str | None:
    if request.get("container"):
        return "container"
    for index, message in enumerate(objects_in(request.get("messages"))):
        # A call's input is the tool's own business, and may well have a file_id of another kind.
        if names_a_file([one for one in objects_in(message.get("content")) if one.get("type") != "tool_use"]):
            return f"messages[{index}]"
    return None


def _with_notes(messages: list[dict[str, Any]], notes: Sequence[str]) -> list[dict[str, Any]]:
    """Notes end the last user message: behind its tool results and cache marks, and ahead of any prefill."""
    note = text_block(notes_text(notes))
    last = max((index for index, message in enumerate(messages) if message["role"] == "user"), default=None)
    if last is None:
        return [{"role": "user", "content": [note]}, *messages]
    content = messages[last]["content"]
    if isinstance(content, str):
        content = [text_block(content)] if content else []
    return [*messages[:last], {**messages[last], "content": [*content, note]}, *messages[last + 1 :]]


def _prose_allowed(request: Mapping[str, Any]) -> bool:
    if as_object(request.get("output_config")).get("format") or request.get("output_format"):
        return False
    if as_object(request.get("tool_choice")).get("type") in ("any", "tool"):
        return False
    return not _is_prefill(request["messages"][-1])


def _is_prefill(message: Mapping[str, Any]) -> bool:
    """Whether the caller will join the reply to its own opening words, as opposed to resuming a pause."""
    blocks = objects_in(message["content"])
    paused = any(is_result(block) or block["type"].endswith("tool_use") for block in blocks)
    return message["role"] == "assistant" and bool(message["content"]) and not paused
