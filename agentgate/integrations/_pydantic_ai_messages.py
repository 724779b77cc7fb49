"""pydantic-ai's messages and tools as the engine reads them, and its messages with other words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ModelResponsePart,
    TextPart,
    ToolCallPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters

from agentgate.integrations._relay import Json, chat_call, chat_tool


def history_of(messages: Sequence[ModelMessage], parameters: ModelRequestParameters) -> list[Json]:
    instructions = "\n\n".join(part.content for part in parameters.instruction_parts or ())
    instructions = instructions or getattr(messages[-1], "instructions", None) or ""
    history: list[Json] = [{"role": "system", "content": instructions}] if instructions else []
    for message in messages:
        if isinstance(message, ModelResponse):
            history.extend(_provider_results(message))
            calls = [call_of(part) for part in message.tool_calls]
            history.append({"role": "assistant", "content": text_of(message), "tool_calls": calls})
        else:
            history.extend(filter(None, map(_digest, message.parts)))
    return history


def _provider_results(response: ModelResponse) -> Iterator[Json]:
    for call, result in response.native_tool_calls:
        yield {"role": "tool", "tool_call_id": call.tool_call_id, "content": result.model_response_str()}


def _digest(part: Any) -> Json | None:
    if isinstance(part, UserPromptPart):
        items = [part.content] if isinstance(part.content, str) else part.content
        return {"role": "user", "content": [block for item in items if (block := _block(item))]}
    if part.part_kind in ("system-prompt", "instruction-delta"):
        return {"role": "system", "content": part.content or ""}
    if part.part_kind == "speech":
        return {"role": part.speaker, "content": part.transcript or ""}
    if hasattr(part, "model_response_str"):
        return {"role": "tool", "tool_call_id": part.tool_call_id, "content": part.model_response_str()}
    if hasattr(part, "model_response"):
        # A complaint about the last reply. It quotes the model's own values, so it must not be their source.
        return {"role": "tool", "tool_call_id": getattr(part, "tool_call_id", None), "content": "Try again."}
    return None


def _block(item: Any) -> Json | None:
    if isinstance(item, str) or item.kind == "text-content":
        return {"type": "text", "text": item if isinstance(item, str) else item.content}
    return None if item.kind == "cache-point" else {"type": "file"}


def text_of(response: ModelResponse) -> str:
    return "".join(part.content for part in response.parts if isinstance(part, TextPart))


def call_of(part: ToolCallPart) -> Json:
    return chat_call(part.tool_call_id, part.tool_name, part.args or {})


def tools_of(parameters: ModelRequestParameters) -> list[Json]:
    tools = []
    for tool in parameters.function_tools:
        given = tool.annotations
        hints = {"readOnlyHint": given.read_only, "destructiveHint": given.destructive} if given else None
        tools.append(chat_tool(tool.name, tool.description, tool.parameters_json_schema, hints))
    return tools + [{"type": "native"} for _ in parameters.native_tools]


def with_note(messages: list[ModelMessage], note: str) -> list[ModelMessage]:
    if not note:
        return messages
    last = messages[-1]
    if not isinstance(last, ModelRequest):
        return [*messages, ModelRequest([UserPromptPart(note)])]
    parts = list(last.parts)
    # Some chat templates refuse two user messages in a row.
    if parts and isinstance(prompt := parts[-1], UserPromptPart):
        said = prompt.content
        parts[-1] = replace(prompt, content=f"{said}\n\n{note}" if isinstance(said, str) else [*said, note])
    else:
        parts.append(UserPromptPart(note))
    return [*messages[:-1], replace(last, parts=parts)]


def with_text(response: ModelResponse, text: str) -> ModelResponse:
    """The text stands where the first text part stood, or else before the calls. Other parts stay."""
    parts: list[ModelResponsePart] = []
    for part in response.parts:
        if text and isinstance(part, TextPart | ToolCallPart):
            parts.append(replace(part, content=text) if isinstance(part, TextPart) else TextPart(text))
            text = ""
        if not isinstance(part, TextPart):
            parts.append(part)
    return replace(response, parts=[*parts, TextPart(text)] if text else parts)
