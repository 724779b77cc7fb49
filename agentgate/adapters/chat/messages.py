"""Reading the messages and tools of a chat request, and naming the field that is wrong."""

import json
from collections.abc import Mapping
from typing import Any

from agentgate.adapters.json_fields import as_object, expect, objects_in, optional
from agentgate.conversation.messages import Message, Role, Tool, ToolCall
from agentgate.errors import InputError

_ROLES: Mapping[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
_MEDIA = ("image_url", "input_audio", "file", "image", "video_url", "audio_url")


def read_messages(messages: Any) -> tuple[Message, ...]:
    if not expect(messages, list, "messages"):
        raise InputError("messages must hold at least one message", field="messages")
    return tuple(
        _plain_message(message) or read_message(message, f"messages[{index}]")
        for index, message in enumerate(messages)
    )


def _plain_message(message: Any) -> Message | None:
    """A short cut for the bulk of a history: a role and a text."""
    if type(message) is dict and len(message) == 2:
        role, content = message.get("role"), message.get("content")
        if type(role) is str and type(content) is str and role in _ROLES:
            return Message(_ROLES[role], content)
    return None


def read_message(message: Any, field: str) -> Message:
    role = _ROLES.get(expect(expect(message, dict, field).get("role"), str, f"{field}.role"))
    if role is None:
        raise InputError(f"{field}.role must be one of {', '.join(_ROLES)}", field=f"{field}.role")
    content = message.get("content")
    if isinstance(content, list):
        for index, part in enumerate(content):
            expect(part, dict, f"{field}.content[{index}]")
            if part.get("type") == "text":
                expect(part.get("text"), str, f"{field}.content[{index}].text")
    elif not isinstance(content, str | None):
        raise InputError(f"{field}.content must be a string or an array of parts", field=f"{field}.content")
    for index, call in enumerate(optional(message.get("tool_calls"), list, f"{field}.tool_calls")):
        expect(call, dict, f"{field}.tool_calls[{index}]")
    return Message(
        role,
        text_of(content),
        calls_of(message),
        optional(message.get("tool_call_id"), str, f"{field}.tool_call_id") or None,
        has_media=isinstance(content, list) and any(part.get("type") in _MEDIA for part in content),
    )


def read_tools(request: Mapping[str, Any]) -> tuple[Tool, ...]:
    tools = []
    for index, tool in enumerate(optional(request.get("tools"), list, "tools")):
        field = f"tools[{index}]"
        kind = expect(tool, dict, field).get("type", "function")
        if kind in ("function", "custom"):
            tools.append(read_tool(tool.get(kind), f"{field}.{kind}", tool.get("annotations")))
    for index, function in enumerate(optional(request.get("functions"), list, "functions")):
        tools.append(read_tool(function, f"functions[{index}]", None))
    return tuple(tools)


def read_tool(function: Any, field: str, outer_annotations: Any) -> Tool:
    expect(function, dict, field)
    name, description, schema = function.get("name"), function.get("description"), function.get("parameters")
    return Tool(
        name if type(name) is str else expect(name, str, f"{field}.name"),
        description if type(description) is str else optional(description, str, f"{field}.description"),
        schema if type(schema) is dict else optional(schema, dict, f"{field}.parameters"),
        as_object(function.get("annotations") or outer_annotations),
    )


def text_of(content: Any) -> str:
    if isinstance(content, str):
        return content
    texts = (part.get("text") for part in objects_in(content) if part.get("type", "text") == "text")
    return "\n".join(text for text in texts if isinstance(text, str))


def wire_calls(message: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The calls in a message or a delta, the deprecated ``function_call`` included."""
    calls = objects_in(message.get("tool_calls"))
    if legacy := as_object(message.get("function_call")):
        calls.append({"function": legacy})
    return calls


def calls_of(message: Mapping[str, Any]) -> tuple[ToolCall, ...]:
    return tuple(read_call(call) for call in wire_calls(message))


def read_call(call: Mapping[str, Any]) -> ToolCall:
    """A whole call, or a fragment of a streamed one."""
    custom = as_object(call.get("custom"))
    function = as_object(call.get("function")) or custom
    free_form = bool(custom) and function is custom
    arguments = function.get("input" if free_form else "arguments")
    if not isinstance(arguments, str):
        # Some servers send the arguments as an object.
        arguments = "" if arguments is None else json.dumps(arguments, ensure_ascii=False)
    return ToolCall(str(call.get("id") or ""), str(function.get("name") or ""), arguments, free_form)
