"""Writing chat completions of our own, whole or as a stream."""

import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from agentgate.adapters.json_fields import as_object, objects_in

DONE = b"data: [DONE]\n\n"
NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


@dataclass(slots=True)
class Envelope:
    """What the caller asked for, and the fields that every chunk of one response shares."""

    model: str = ""
    wants_usage: bool = False
    choices: int = 1
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid.uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def completion(
        self, message: Mapping[str, Any], usage: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        whole = {"role": "assistant", "content": None, "refusal": None, **message}
        reason = "tool_calls" if message.get("tool_calls") else "stop"
        return self._wrap("chat.completion", "message", whole, reason) | {"usage": usage or NO_USAGE}

    def chunk(self, delta: Mapping[str, Any], finish_reason: str | None = None) -> dict[str, Any]:
        return self._wrap("chat.completion.chunk", "delta", delta, finish_reason)

    def usage_chunk(self, usage: Mapping[str, Any] | None) -> dict[str, Any]:
        return self.chunk({}) | {"choices": [], "usage": usage or NO_USAGE}

    def _wrap(self, kind: str, key: str, content: Mapping[str, Any], reason: str | None) -> dict[str, Any]:
        choices = [
            {"index": index, key: content, "logprobs": None, "finish_reason": reason}
            for index in range(self.choices)
        ]
        return {
            "id": self.id,
            "object": kind,
            "created": self.created,
            "model": self.model,
            "choices": choices,
        }


def as_chunk(completion: Mapping[str, Any]) -> dict[str, Any]:
    """A whole completion as one chunk, for a caller who asked for a stream and was sent none."""
    choices = []
    for choice in objects_in(completion.get("choices")):
        delta = dict(as_object(choice.get("message")))
        if calls := objects_in(delta.get("tool_calls")):
            delta["tool_calls"] = [{**call, "index": index} for index, call in enumerate(calls)]
        choices.append(
            {name: value for name, value in choice.items() if name != "message"} | {"delta": delta}
        )
    return {**completion, "object": "chat.completion.chunk", "choices": choices}
