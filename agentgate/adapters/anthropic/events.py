"""Writing the events of a Messages stream."""

from collections.abc import Mapping, Sequence
from typing import Any

from agentgate.adapters.anthropic.messages import Block
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.sse import json_bytes

Event = dict[str, Any]

STOP: Event = {"type": "message_stop"}
_ENDING = ("stop_reason", "stop_sequence", "stop_details", "container")


def opening(message: Mapping[str, Any]) -> Event:
    """The ``message_start`` of a message, without its content."""
    unfinished: dict[str, Any] = {"content": [], "stop_reason": None, "stop_sequence": None}
    return {"type": "message_start", "message": {**message, **unfinished}}


def ending(message: Mapping[str, Any]) -> Event:
    delta = {"stop_reason": None, "stop_sequence": None} | {
        name: message[name] for name in _ENDING if name in message
    }
    usage = {"output_tokens": 0} | as_object(message.get("usage"))
    return {"type": "message_delta", "delta": delta, "usage": usage}


def content_events(blocks: Sequence[Block], first_index: int = 0) -> list[Event]:
    events: list[Event] = []
    for index, block in enumerate(blocks, first_index):
        emptied, deltas = _in_parts(block)
        events.append({"type": "content_block_start", "index": index, "content_block": block | emptied})
        events += ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        events.append({"type": "content_block_stop", "index": index})
    return events


def _in_parts(block: Block) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The fields that clients expect to start empty, and the deltas that fill them."""
    match block.get("type"):
        case "text":
            cited = [
                {"type": "citations_delta", "citation": one} for one in objects_in(block.get("citations"))
            ]
            emptied: dict[str, Any] = {"text": "", "citations": []} if cited else {"text": ""}
            return emptied, [*cited, {"type": "text_delta", "text": block.get("text", "")}]
        case "thinking":
            return {"thinking": "", "signature": ""}, [
                {"type": "thinking_delta", "thinking": block.get("thinking", "")},
                {"type": "signature_delta", "signature": block.get("signature", "")},
            ]
        case "tool_use" | "server_tool_use":
            arguments = json_bytes(block.get("input", {})).decode()
            return {"input": {}}, [{"type": "input_json_delta", "partial_json": arguments}]
    return {}, []
