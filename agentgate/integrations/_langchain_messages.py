"""LangChain's messages and tools as the engine reads them, and its messages with other words."""

from collections.abc import Callable
from typing import Any, TypeVar

from langchain.agents.middleware import ModelRequest
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from agentgate.integrations._relay import Json, chat_call, chat_tool

M = TypeVar("M", bound=BaseMessage)

_ROLES = {"human": "user", "ai": "assistant", "AIMessageChunk": "assistant", "HumanMessageChunk": "user"}
_MEDIA = ("image", "image_url", "audio", "input_audio", "video", "file", "document")


def history_of(request: ModelRequest[Any]) -> list[Json]:
    system = [request.system_message] if request.system_message else []
    return [_digest(message) for message in [*system, *request.messages]]


def _digest(message: BaseMessage) -> Json:
    role = getattr(message, "role", None) or _ROLES.get(message.type, message.type)
    digest: Json = {"role": role, "content": str(message.text)}
    if isinstance(message, AIMessage) and (calls := calls_of(message)):
        digest["tool_calls"] = calls
    elif isinstance(message, ToolMessage):
        digest["tool_call_id"] = message.tool_call_id
    if any(block.get("type") in _MEDIA for block in _blocks(message) if isinstance(block, dict)):
        digest["content"] = [{"type": "text", "text": digest["content"]}, {"type": "file"}]
    return digest


def calls_of(message: AIMessage, wanted: Callable[[str | None], bool] = lambda name: True) -> list[Json]:
    calls: list[Any] = [*message.tool_calls, *message.invalid_tool_calls]
    return [chat_call(call["id"], call["name"], call["args"] or {}) for call in calls if wanted(call["name"])]


def tool_of(tool: BaseTool | Json) -> Json:
    converted = convert_to_openai_tool(tool) if isinstance(tool, BaseTool) or "type" not in tool else tool
    if converted["type"] != "function" or not isinstance(tool, BaseTool):
        return converted
    # langchain.mcp nests the hints and spells them in snake case; langchain-mcp-adapters does neither.
    metadata = tool.metadata or {}
    nested = metadata.get("mcp", {}).get("tool", {}).get("annotations", {})
    hints = {
        name: metadata.get(name, nested.get(name, nested.get(snake)))
        for name, snake in (("readOnlyHint", "read_only_hint"), ("destructiveHint", "destructive_hint"))
    }
    return chat_tool(tool.name, tool.description, converted["function"].get("parameters"), hints)


def with_note(messages: list[AnyMessage], note: str) -> list[AnyMessage]:
    if not messages or not isinstance(last := messages[-1], HumanMessage):
        return [*messages, HumanMessage(note)]
    if isinstance(last.content, str):
        return [*messages[:-1], last.model_copy(update={"content": f"{last.content}\n\n{note}"})]
    blocks = [*last.content, {"type": "text", "text": note}]
    return [*messages[:-1], last.model_copy(update={"content": blocks})]


def with_text(message: M, text: str) -> M:
    """The text stands where the first text block stood, or else last. Other blocks stay as they are."""
    if isinstance(message.content, str):
        return message.model_copy(update={"content": text})
    blocks: list[Any] = []
    for block in message.content:
        if isinstance(block, dict) and block.get("type") != "text":
            blocks.append(block)
        elif text:
            kept = {key: block[key] for key in ("id", "index") if isinstance(block, dict) and key in block}
            blocks.append({"type": "text", "text": text, **kept})
            text = ""
    return message.model_copy(update={"content": blocks + [{"type": "text", "text": text}] * bool(text)})


def _blocks(message: BaseMessage) -> list[Any]:
    return message.content if isinstance(message.content, list) else []
