"""Writing responses, items and events of our own."""

import time
import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from agentgate.adapters.json_fields import objects_in
from agentgate.adapters.responses.items import OUR_MESSAGE, Item, kind_of, output_text

Event = dict[str, Any]

OUR_RESPONSE = "resp_agentgate"
NO_USAGE = {
    "input_tokens": 0,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens": 0,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": 0,
}
_ECHOED: Mapping[str, Any] = {
    "model": "",
    "instructions": None,
    "metadata": {},
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "temperature": None,
    "tool_choice": "auto",
    "top_p": None,
}
_OFFSETS = ("start_index", "end_index", "index")
_ARGUMENTS = {
    "function_call": ("arguments", "response.function_call_arguments"),
    "custom_tool_call": ("input", "response.custom_tool_call_input"),
}


def numbered(events: Iterable[Event], first: int) -> list[Event]:
    return [event | {"sequence_number": number} for number, event in enumerate(events, first)]


def our_response(request: Mapping[str, Any]) -> dict[str, Any]:
    """A completed response with no output yet."""
    return {
        "id": f"{OUR_RESPONSE}{uuid.uuid4().hex}",
        "object": "response",
        "created_at": int(time.time()),
        "status": "completed",
        "error": None,
        "incomplete_details": None,
        "output": [],
        "usage": NO_USAGE,
        # Other kinds of tool can carry credentials, which an upstream masks in its echo.
        "tools": [tool for tool in objects_in(request.get("tools")) if tool.get("type") == "function"],
        **{name: usual if request.get(name) is None else request[name] for name, usual in _ECHOED.items()},
    }


def text_part(text: str) -> dict[str, Any]:
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}


def our_message(text: str) -> Item:
    id = f"{OUR_MESSAGE}{uuid.uuid4().hex}"
    return {
        "id": id,
        "type": "message",
        "role": "assistant",
        "status": "completed",
        "content": [text_part(text)],
    }


def opening(response: Mapping[str, Any]) -> list[Event]:
    begun: dict[str, Any] = {**response, "status": "in_progress", "output": [], "usage": None}
    return [{"type": kind, "response": begun} for kind in ("response.created", "response.in_progress")]


def ending(response: Mapping[str, Any]) -> Event:
    status = response.get("status")
    return {
        "type": f"response.{status if status in ('failed', 'incomplete') else 'completed'}",
        "response": response,
    }


def item_events(item: Item, index: int) -> list[Event]:
    """From ``output_item.added`` to ``output_item.done``."""
    where = {"item_id": item.get("id"), "output_index": index}
    begun = dict(item)
    filling: list[Event] = []
    if kind_of(item) == "message":
        begun |= {"content": [], "status": "in_progress"}
        for position, part in enumerate(objects_in(item.get("content"))):
            filling += _part_events(part, where | {"content_index": position})
    elif kind_of(item) in _ARGUMENTS:
        field, family = _ARGUMENTS[kind_of(item)]
        if isinstance(arguments := item.get(field), str):
            begun[field] = ""
            filling.append({"type": f"{family}.delta", **where, "delta": arguments})
            filling.append({"type": f"{family}.done", **where, "name": item.get("name"), field: arguments})
    return [
        {"type": "response.output_item.added", "output_index": index, "item": begun},
        *filling,
        {"type": "response.output_item.done", "output_index": index, "item": item},
    ]


def _part_events(part: dict[str, Any], where: Mapping[str, Any]) -> list[Event]:
    begun, filling = part, []
    if part.get("type") == "output_text":
        begun, text = text_part(""), part.get("text", "")
        filling.append({"type": "response.output_text.delta", **where, "delta": text, "logprobs": []})
        filling.append({"type": "response.output_text.done", **where, "text": text, "logprobs": []})
    return [
        {"type": "response.content_part.added", **where, "part": begun},
        *filling,
        {"type": "response.content_part.done", **where, "part": part},
    ]


def reworded_part(part: dict[str, Any], text: str) -> dict[str, Any]:
    """Citations are kept, and moved along, where our words only go ahead of the model's."""
    written = str(part.get("text") or "")
    shift = len(text) - len(written)
    moved = [
        note | {name: at + shift for name in _OFFSETS if isinstance(at := note.get(name), int)}
        for note in objects_in(part.get("annotations"))
        if text.endswith(written)
    ]
    return part | text_part(text) | {"annotations": moved}


def reworded(output: Iterable[Item], text: str) -> list[Item]:
    """The output with other text. Where it only gains an opening, the model's words stay where they were."""
    items = [
        item | {"content": objects_in(item["content"])} if output_text(item) else item for item in output
    ]
    spots = [
        (item["content"], position)
        for item in items
        if output_text(item)
        for position, part in enumerate(item["content"])
        if part.get("type") == "output_text"
    ]
    if not spots:
        return [*items, our_message(text)] if text else items
    texts = [str(parts[position].get("text") or "") for parts, position in spots]
    later = "".join(texts[1:])
    texts = (
        [text.removesuffix(later), *texts[1:]] if text.endswith(later) else [text, *[""] * (len(spots) - 1)]
    )
    for (parts, position), words in zip(spots, texts, strict=True):
        parts[position] = reworded_part(parts[position], words)
    return items
