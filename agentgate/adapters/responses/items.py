"""Reading the items of a request or a response as messages, tools and calls."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from agentgate.adapters.chat.messages import read_call, read_tool
from agentgate.adapters.json_fields import as_object, expect, objects_in, optional
from agentgate.conversation.messages import Message, Role, Tool, ToolCall
from agentgate.errors import InputError

Item = dict[str, Any]

OUR_MESSAGE = "msg_agentgate"
"""How the id begins of a message that agentgate wrote, and that no upstream knows."""

_ROLES: Mapping[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
}
_TEXT = ("input_text", "output_text", "text")
_MEDIA = ("input_image", "input_file", "input_audio", "input_video", "computer_screenshot")
_NAMED_CALLS = ("function_call", "custom_tool_call", "mcp_approval_request")
_CALLERS_TOOLS = ("function", "custom", "namespace", "local_shell", "apply_patch", "computer")
_FINDINGS = {"mcp_call": "output", "file_search_call": "results", "code_interpreter_call": "outputs"}


def kind_of(item: Mapping[str, Any]) -> str:
    """Both a message and a reference may leave out their type."""
    return str(item.get("type") or ("message" if "role" in item or "id" not in item else "item_reference"))


def is_ours(item: Mapping[str, Any]) -> bool:
    return str(item.get("id")).startswith(OUR_MESSAGE)


def is_call(item: Mapping[str, Any]) -> bool:
    """Whether the caller is to run or approve it. The provider's own work has no ``call_id``."""
    kind = kind_of(item)
    return kind in _NAMED_CALLS or (kind.endswith("_call") and bool(item.get("call_id")))


def call_of(item: Mapping[str, Any]) -> ToolCall:
    kind, id = kind_of(item), item.get("call_id") or item.get("id")
    if kind not in _NAMED_CALLS:
        action = item.get("action") or item.get("actions") or item.get("operation") or item.get("arguments")
        return ToolCall(str(id), kind.removesuffix("_call"), _as_text(action), free_form=True, built_in=True)
    call = read_call({"id": id, "custom" if kind == "custom_tool_call" else "function": item})
    return replace(call, built_in=True) if kind == "mcp_approval_request" else call


def output_text(item: Mapping[str, Any]) -> str:
    """Joined as the SDK joins it."""
    return "".join(_texts(item.get("content"))) if kind_of(item) == "message" else ""


def input_items(request: Mapping[str, Any]) -> list[Item]:
    """Raises ``InputError``, naming the field, if the input is malformed."""
    given = request.get("input")
    if isinstance(given, str):
        return [{"role": "user", "content": given}]
    if given is None and (request.get("prompt") or request.get("previous_response_id")):
        return []
    if not isinstance(given, list):
        raise InputError("input must be a string or an array of items", field="input")
    for index, item in enumerate(given):
        field = f"input[{index}]"
        if kind_of(expect(item, dict, field)) == "message":
            _check_message(item, field)
    return given


def _check_message(item: Item, field: str) -> None:
    if expect(item.get("role"), str, f"{field}.role") not in _ROLES:
        raise InputError(f"{field}.role must be one of {', '.join(_ROLES)}", field=f"{field}.role")
    content = item.get("content")
    if not isinstance(content, str | list | None):
        raise InputError(f"{field}.content must be a string or an array of parts", field=f"{field}.content")
    for index, part in enumerate(content if isinstance(content, list) else ()):
        if expect(part, dict, f"{field}.content[{index}]").get("type") in _TEXT:
            expect(part.get("text"), str, f"{field}.content[{index}].text")


def read_messages(items: Iterable[Item]) -> list[Message]:
    """The items of one reply become one message, as they were when that reply was logged."""
    messages: list[Message] = []
    for from_model, group in groupby(items, _is_from_model):
        run = list(group)
        messages += _read_reply(run) if from_model else map(_read_input, run)
    return messages


def _is_from_model(item: Item) -> bool:
    kind = kind_of(item)
    return item.get("role", "assistant") == "assistant" if kind == "message" else not kind.endswith("_output")


def _read_input(item: Item) -> Message:
    if kind_of(item) == "message":
        content = item.get("content")
        role = _ROLES.get(str(item.get("role")), "user")
        return Message(role, "\n".join(_texts(content)), has_media=_has_media(content))
    result = item.get("output", item.get("result"))
    text = "\n".join(_texts(result)) or ("" if _has_media(result) else _as_text(result))
    return Message("tool", text, (), str(item.get("call_id") or "") or None, _has_media(result))


def _read_reply(items: Sequence[Item]) -> Iterator[Message]:
    # A question is found again only if it directly follows the history that it was asked about.
    for item in () if is_ours(items[-1]) else items:
        if found := item.get(_FINDINGS.get(kind_of(item), "")):
            id, name = str(item.get("id")), str(item.get("name") or kind_of(item).removesuffix("_call"))
            yield Message("assistant", "", (ToolCall(id, name, _as_text(item.get("arguments") or {})),))
            yield Message("tool", _as_text(found), (), id)
    text, calls = "".join(map(output_text, items)), tuple(map(call_of, filter(is_call, items)))
    if text or calls:
        yield Message("assistant", text, calls)


def _texts(content: Any) -> list[str]:
    if isinstance(content, str):
        return [content]
    texts = (part.get("text") for part in objects_in(content) if part.get("type") in _TEXT)
    return [text for text in texts if isinstance(text, str)]


def _has_media(content: Any) -> bool:
    return any(part.get("type") in _MEDIA for part in objects_in(content) or [as_object(content)])


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def without_bulk(item: Item) -> Item:
    """The item as far as the gate reads it: no media, and no reasoning."""
    if kind_of(item) in ("reasoning", "compaction", "image_generation_call"):
        return {name: item[name] for name in ("type", "id") if name in item}
    slim = {
        name: [{"type": part["type"]} if part.get("type") in _MEDIA else part for part in objects_in(parts)]
        for name in ("content", "output")
        if _has_media(parts := item.get(name))
    }
    return item | slim


def read_tools(request: Mapping[str, Any], items: Iterable[Item]) -> tuple[Tool, ...]:
    """Those of the request, and those that its history has loaded since."""
    tools = list(_tools_in(request.get("tools"), "tools"))
    # Namespaces can share a name, and then neither schema can be held against a call.
    counts = Counter(tool.name for tool in tools)
    known = {tool.name: tool if counts[tool.name] == 1 else Tool(tool.name) for tool in tools}
    for item in items:
        if kind_of(item) in ("additional_tools", "tool_search_output"):
            known = {tool.name: tool for tool in _tools_in(item.get("tools"), "input.tools")} | known
    return tuple(known.values())


def _tools_in(tools: Any, field: str) -> Iterator[Tool]:
    for index, tool in enumerate(optional(tools, list, field)):
        kind = expect(tool, dict, f"{field}[{index}]").get("type", "function")
        if kind == "namespace":
            yield from _tools_in(tool.get("tools"), f"{field}[{index}].tools")
        elif kind in ("function", "custom"):
            yield read_tool(tool, f"{field}[{index}]", None)


def provider_runs_tools(request: Mapping[str, Any]) -> bool:
    """A stored prompt may bring tools that the request does not show."""
    kinds = (tool.get("type", "function") for tool in objects_in(request.get("tools")))
    return bool(request.get("prompt")) or any(kind not in _CALLERS_TOOLS for kind in kinds)
