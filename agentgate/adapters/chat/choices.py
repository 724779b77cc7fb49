"""Assembling the choices of a completion, whether it comes whole or in chunks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agentgate.adapters.chat.messages import read_call, text_of, wire_calls
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.conversation.messages import Reply, Token, ToolCall

_NO_LOGPROB = -9999.0


@dataclass(slots=True)
class _Call:
    start: ToolCall
    arguments: list[str] = field(default_factory=list)

    def whole(self) -> ToolCall:
        arguments = "".join(self.arguments)
        return self.start if arguments == self.start.arguments else replace(self.start, arguments=arguments)


@dataclass(slots=True)
class Choice:
    text: list[str] = field(default_factory=list)
    finish_reason: str | None = None
    _calls: list[_Call] = field(default_factory=list)
    _call_at: dict[object, _Call] = field(default_factory=dict)
    _logprobs: list[dict[str, Any]] = field(default_factory=list)

    def add(self, choice: Mapping[str, Any], *, streamed: bool) -> tuple[str, bool]:
        """Take a whole choice or a chunk of one. Gives its text, and whether it has tool calls."""
        # Some upstreams send both fields, and what counts is the one that the client will read.
        whole = "delta" not in choice if streamed else "message" in choice
        content = as_object(choice.get("message" if whole else "delta"))
        text = text_of(content.get("content"))
        self.text.append(text)
        calls = wire_calls(content)
        for position, call in enumerate(calls):
            self._add_call(call, position if whole else call.get("index"))
        if choice.get("logprobs"):
            self._logprobs += objects_in(as_object(choice["logprobs"]).get("content"))
        if choice.get("finish_reason"):
            self.finish_reason = str(choice["finish_reason"])
        return text, bool(calls)

    def reply(self) -> Reply:
        calls = tuple(map(_Call.whole, self._calls))
        tokens = tuple(token for entry in self._logprobs if (token := read_token(entry)))
        return Reply("".join(self.text), calls, self.finish_reason, tokens)

    def _add_call(self, wire: Mapping[str, Any], index: object) -> None:
        fragment = read_call(wire)
        slot = index if isinstance(index, int) else None
        call = self._call_at.get(slot)
        # Some upstreams leave out the index, or give every call the same one.
        if call is None or self._starts_another(call, fragment, indexed=slot is not None):
            call = self._call_at[slot] = _Call(fragment)
            self._calls.append(call)
        elif fragment.name and fragment.name != call.start.name:
            call.start = replace(call.start, name=call.start.name + fragment.name)
        if fragment.arguments:
            call.arguments.append(fragment.arguments)

    @staticmethod
    def _starts_another(call: _Call, fragment: ToolCall, *, indexed: bool) -> bool:
        if not fragment.name:
            return False
        if fragment.id and call.start.id:
            return fragment.id != call.start.id
        return not indexed and bool(call.arguments)


def read_token(entry: Mapping[str, Any]) -> Token | None:
    logprob = _logprob_of(entry)
    if logprob is None or logprob <= _NO_LOGPROB:
        return None
    try:
        data = bytes(list(entry["bytes"]))
    except (KeyError, TypeError, ValueError):
        data = str(entry.get("token", "")).encode("utf-8", "replace")
    alternatives = {
        str(other.get("token")): value
        for other in objects_in(entry.get("top_logprobs"))
        if (value := _logprob_of(other)) is not None
    }
    return Token(data, logprob, alternatives)


def _logprob_of(entry: Mapping[str, Any]) -> float | None:
    """JSON can hold NaN, and whole numbers that no float can."""
    value = entry.get("logprob")
    if not isinstance(value, int | float) or value != value:
        return None
    return float(min(max(value, _NO_LOGPROB), 0))
