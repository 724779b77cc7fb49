"""Assembling the content of a message, whether it comes whole or in events."""

from dataclasses import dataclass, field
from typing import Any

from agentgate.adapters.anthropic.messages import Block, read_call, text_in
from agentgate.adapters.json_fields import as_object
from agentgate.adapters.sse import parse_object
from agentgate.conversation.messages import ToolCall


@dataclass(slots=True)
class Growing:
    """One block."""

    start: Block
    deltas: list[dict[str, Any]] = field(default_factory=list)

    @property
    def is_call(self) -> bool:
        """Only a call that the caller is to run. The provider's own have run by the time they are seen."""
        return self.start.get("type") == "tool_use"

    @property
    def text(self) -> str:
        return text_in(self.start) + "".join(map(text_in, self.deltas))

    def call(self) -> ToolCall:
        return read_call(self.start, self._joined("partial_json"))

    def whole(self) -> Block:
        """For any block but text."""
        block = dict(self.start)
        if thinking := self._joined("thinking"):
            block["thinking"] = f"{block.get('thinking') or ''}{thinking}"
        if arguments := self._joined("partial_json"):
            block["input"] = parse_object(arguments.encode(errors="replace"))
        for delta in self.deltas:
            # A signature or a compaction comes in one piece.
            block |= {name: delta[name] for name in delta.keys() - {"type", "thinking", "partial_json"}}
        return block

    def _joined(self, name: str) -> str:
        return "".join(part for delta in self.deltas if isinstance(part := delta.get(name), str))


class Content:
    def __init__(self) -> None:
        self.blocks: list[Growing] = []
        self._at: dict[str, Growing] = {}

    def add(self, event: dict[str, Any]) -> Growing | None:
        """Take a ``content_block`` event, and give the block that it is about."""
        index = str(event.get("index"))
        if event["type"] == "content_block_start":
            self._at[index] = Growing(as_object(event.get("content_block")))
            self.blocks.append(self._at[index])
        block = self._at.get(index)
        if block and event["type"] == "content_block_delta":
            block.deltas.append(as_object(event.get("delta")))
        return block

    def before_calls(self) -> list[Growing] | None:
        """The blocks ahead of the first call, or None if there is no call."""
        first = next((index for index, block in enumerate(self.blocks) if block.is_call), None)
        return None if first is None else self.blocks[:first]
