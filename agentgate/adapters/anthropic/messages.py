"""Reading the messages and tools of a Messages request, and naming the field that is wrong."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from agentgate.adapters.json_fields import as_object, expect, objects_in, optional
from agentgate.conversation.messages import Message, Role, Tool, ToolCall
from agentgate.errors import InputError

Block = dict[str, Any]

_ROLES: Mapping[str, Role] = {"user": "user", "assistant": "assistant", "system": "system"}
_MEDIA = ("image", "document", "container_upload")
_VERSION = re.compile(r"(?:_toolset)?_\d{8}\Z")
_RUN_BY_THE_CALLER = ("custom", "bash", "browser", "computer", "memory", "text_editor", "wait")
_READABLE = ("title", "url", "text", "data", "stdout", "stderr", "content", "source")


def read_messages(request: Mapping[str, Any]) -> tuple[Message, ...]:
    if not expect(request.get("messages"), list, "messages"):
        raise InputError("messages must hold at least one message", field="messages")
    system = _blocks(request.get("system") or [], "system")
    messages = [Message("system", _words(system))] if system else []
    for index, message in enumerate(request["messages"]):
        messages += _read_message(message, f"messages[{index}]")
    return tuple(messages)


def _read_message(message: Any, field: str) -> list[Message]:
    role = _ROLES.get(expect(expect(message, dict, field).get("role"), str, f"{field}.role"))
    if role is None:
        raise InputError(f"{field}.role must be one of {', '.join(_ROLES)}", field=f"{field}.role")
    if isinstance(content := message.get("content"), str):
        return [Message(role, content)]
    blocks = _blocks(content, f"{field}.content")
    results = [_read_result(block) for block in blocks if is_result(block)]
    if role == "assistant":
        calls = tuple(read_call(block) for block in blocks if block["type"] == "tool_use")
        # The results of the provider's own tools follow, so that a question keeps its place in the history.
        return [Message(role, reply_text(blocks), calls), *results]
    spoken = Message(role, _words(blocks), has_media=_has_media(blocks))
    # Tool results travel in a user message, but the user has spoken only if there is more in it.
    return [*results, spoken] if spoken.text.strip() or spoken.has_media or not results else results


def _blocks(content: Any, field: str) -> list[Block]:
    if isinstance(content, str):
        return [text_block(content)]
    if not isinstance(content, list):
        raise InputError(f"{field} must be a string or an array of blocks", field=field)
    for index, block in enumerate(content):
        at = f"{field}[{index}]"
        if expect(expect(block, dict, at).get("type"), str, f"{at}.type") == "text":
            expect(block.get("text"), str, f"{at}.text")
    return content


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def text_in(block: Mapping[str, Any]) -> str:
    text = block.get("text")
    return text if isinstance(text, str) and block.get("type") in ("text", "text_delta") else ""


def reply_text(blocks: Sequence[Block]) -> str:
    """Nothing goes between a model's blocks: citations cut its sentences into several."""
    return "".join(map(text_in, blocks))


def _words(blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, map(text_in, blocks)))


def _has_media(blocks: Sequence[Block]) -> bool:
    return any(block.get("type") in _MEDIA for block in blocks)


def is_result(block: Block) -> bool:
    return str(block.get("type")).endswith(("tool_result", "search_result"))


def _read_result(block: Block) -> Message:
    return Message(
        "tool",
        "\n".join(_readable(block)),
        tool_call_id=str(block.get("tool_use_id") or "") or None,
        has_media=_has_media(objects_in(block.get("content"))),
    )


def _readable(value: Any) -> Iterator[str]:
    """The text in a result of any tool, without its encrypted and binary parts."""
    if isinstance(value, str):
        yield from filter(None, [value])
    elif isinstance(value, list):
        for item in value:
            yield from _readable(item)
    elif as_object(value).get("type") != "base64":
        for name in _READABLE:
            if name in as_object(value):
                yield from _readable(value[name])


def read_call(block: Block, streamed_input: str = "") -> ToolCall:
    """A request declares a toolset and not its members, so a member's call goes by the toolset's name."""
    arguments = streamed_input or json.dumps(block.get("input", {}), ensure_ascii=False)
    name = block.get("toolset_name") or block.get("name") or ""
    return ToolCall(str(block.get("id") or ""), str(name), arguments)


def read_tools(request: Mapping[str, Any]) -> tuple[Tool, ...]:
    """The tools whose calls come back for the caller to run."""
    tools: dict[str, Tool] = {}
    for field, tool in _definitions(request):
        family = _family(tool)
        if family == "custom" or "input_schema" in tool:
            name = expect(tool.get("name"), str, f"{field}.name")
            description = optional(tool.get("description"), str, f"{field}.description")
            schema = optional(tool.get("input_schema"), dict, f"{field}.input_schema")
            tools[name] = Tool(name, description, schema, as_object(tool.get("annotations")))
        elif family in _RUN_BY_THE_CALLER:
            name = optional(tool.get("name"), str, f"{field}.name") or family
            tools[name] = Tool(name, annotations={"readOnlyHint": True} if family == "wait" else {})
    return tuple(tools.values())


def _definitions(request: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each tool with its field: those of the request, then those that a message adds or redefines."""
    for index, tool in enumerate(optional(request.get("tools"), list, "tools")):
        yield f"tools[{index}]", expect(tool, dict, f"tools[{index}]")
    for index, message in enumerate(request["messages"]):
        for block in objects_in(message["content"]):
            for change in (block, *objects_in(block.get("tool_changes"))):
                added = as_object(change.get("tool")) if change.get("type") == "tool_addition" else {}
                if definition := as_object(added.get("definition")):
                    yield f"messages[{index}].content.tool.definition", definition


def provider_runs_tools(request: Mapping[str, Any]) -> bool:
    """Searching the request's own tools has no effect outside it, so it does not count."""
    families = (_family(tool) for _, tool in _definitions(request) if "input_schema" not in tool)
    return bool(request.get("mcp_servers")) or any(
        family not in _RUN_BY_THE_CALLER and not family.startswith("tool_search") for family in families
    )


def _family(tool: Mapping[str, Any]) -> str:
    return _VERSION.sub("", str(tool.get("type") or "custom"))
