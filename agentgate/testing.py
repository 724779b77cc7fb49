"""A scripted model, for testing an application without a key, a network or chance."""

import json
import sys
import threading
import uuid
from collections.abc import Mapping
from typing import Any

from agentgate.conversation.text import words_of
from agentgate.errors import ConfigError
from agentgate.sensors.goals import scripted_side_reply

__all__ = ["ScriptedModel", "tool_call"]


def tool_call(name: str, /, **arguments: Any) -> dict[str, Any]:
    """An assistant message that calls one tool."""
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": f"call_{uuid.uuid4().hex[:12]}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


class ScriptedModel:
    """A model for ``Gate`` that gives its replies in order, and then repeats the last.

    A reply is text, an assistant message (see ``tool_call``) or an exception to raise. ``readings`` says
    which requests are ambiguous: it maps a user's message to its readings and their odds. Every other
    message reads as clear, and lookahead is content with every first draft.
    """

    def __init__(
        self,
        *replies: str | Mapping[str, Any] | Exception,
        readings: Mapping[str, Mapping[str, float]] | None = None,
    ) -> None:
        if not replies:
            raise ConfigError("ScriptedModel needs at least one reply")
        self._replies = replies
        self._readings = {words_of(message): odds for message, odds in (readings or {}).items()}
        self._lock = threading.Lock()
        self.requests: list[dict[str, Any]] = []
        """The main calls so far, each with its ``messages`` and other fields."""
        self.side_requests: list[dict[str, Any]] = []

    def __call__(self, messages: list[dict[str, Any]], **fields: Any) -> str | Mapping[str, Any]:
        request = {"messages": messages, **fields}
        purpose = fields.get("response_format", {}).get("json_schema", {}).get("name")
        if purpose == "slots":
            self.side_requests.append(request)
            return '{"facts": []}'
        if purpose == "restatements":
            self.side_requests.append(request)
            return "{}"
        if purpose == "readings":
            self.side_requests.append(request)
            return self._read(messages[-1]["content"])
        if self._is_lookaheads(messages):
            self.side_requests.append(request)
            return ""
        with self._lock:
            reply = self._replies[min(len(self.requests), len(self._replies) - 1)]
            self.requests.append(request)
        if isinstance(reply, Exception):
            raise reply
        return reply

    @staticmethod
    def _is_lookaheads(messages: list[dict[str, Any]]) -> bool:
        # Its calls have no schema to go by, and its code is loaded only while it is on.
        prompts = sys.modules.get("agentgate.lookahead.prompts")
        known = (prompts.PLAN, prompts.PREDICTION, prompts.CHECK) if prompts else ()
        return messages[0].get("content") in known

    def _read(self, prompt: str) -> str:
        return scripted_side_reply(self._readings.get(words_of(json.loads(prompt)["message"]), {})).text
