"""What a model really supports. Many upstreams ignore what they lack, so each check reads the reply."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from agentgate.adapters.chat.side_requests import REASONING_ALLOWANCE
from agentgate.api.settings import Settings
from agentgate.cli.doctor.findings import Finding
from agentgate.cli.doctor.probe import Answer, Probe
from agentgate.conversation.messages import Reply
from agentgate.errors import UpstreamError

_GREETING = "Say hello in one word."
_TOKENS = 64


def _holding(name: str, kind: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": {name: kind}, "required": [name], "additionalProperties": False}


# The prompt says nothing of this object, so only an upstream that applies the schema can produce it.
_ONLY_FIT = {"checkup": "schema-applied"}
_SCHEMA = _holding("checkup", {"type": "string", "enum": [_ONLY_FIT["checkup"]]})
_TOOL = {
    "name": "get_weather",
    "description": "Get the current weather in a city.",
    "parameters": _holding("city", {"type": "string"}),
}


class Model:
    def __init__(self, probe: Probe, name: str) -> None:
        self.probe = probe
        self.name = name
        self._limit = {"max_tokens": _TOKENS}

    def greet(self) -> Answer:
        """The first call, which also finds the token limit that suits a reasoning model."""
        answer = self.ask(_GREETING)
        if answer.head.status in (400, 422) and "max_" in answer.said:
            self._limit = {"max_completion_tokens": _TOKENS + REASONING_ALLOWANCE}
            return self.ask(_GREETING)
        if (reply := answer.reply()) and reply.finish_reason == "length":
            self._limit = {"max_tokens": _TOKENS + REASONING_ALLOWANCE}
        return answer

    def ask(self, prompt: str, **fields: Any) -> Answer:
        messages = [{"role": "user", "content": prompt}]
        return self.probe.chat({"model": self.name, "messages": messages, **self._limit, **fields})


def check_abilities(main: Model, side: Model | None, settings: Settings) -> Iterator[Finding]:
    """``side`` is the model of side calls, or None if that one does not answer."""
    checks: list[tuple[str, Model | None, Callable[[Model], str | None], str]] = [
        ("json_schema", side, _json_schema, _WITHOUT_A_SCHEMA),
        ("logprobs", side, _logprobs, _WITHOUT_LOGPROBS),
        ("tools", main, _tools, _WITHOUT_TOOLS),
        ("streaming", main, _streaming, _WITHOUT_STREAMS),
    ]
    for check, model, find_lack, fix in checks:
        if check in ("json_schema", "logprobs") and settings.effort == "local":
            yield Finding(check, "skip", "only side calls use it, and effort local makes none")
        elif model is None:
            yield Finding(check, "skip", "the side model comes first")
        else:
            try:
                lack = find_lack(model)
            except UpstreamError as error:
                yield Finding.failure(check, error)
                continue
            if lack:
                yield Finding(check, "warn", f"{model.name} {lack}", fix)
            else:
                yield Finding(check, "ok", f"works with {model.name}")


_WITHOUT_A_SCHEMA = (
    "side calls will rely on their prompt alone; if reports show them as degraded, "
    "set side_model to a model that follows schemas, or effort: local"
)
_WITHOUT_LOGPROBS = (
    "nothing needs changing, but the odds of a request's readings will be the model's own say; "
    "for measured odds, set side_model to a model that gives log-probabilities"
)
_WITHOUT_TOOLS = (
    "if your application uses tools, choose a model that calls them, or turn them on "
    "(llama.cpp: --jinja; vLLM: --enable-auto-tool-choice); a call written as text is not checked"
)
_WITHOUT_STREAMS = "turn streaming off in your client, or see whether a gateway in between buffers or cuts it"


def _reply_in(answer: Answer) -> Reply | None:
    # Being busy says nothing about what it supports.
    if answer.head.status in (408, 429, 502, 503, 504):
        raise UpstreamError(f"the upstream did not take the call ({answer.said}); try again")
    return answer.reply()


def _json_schema(model: Model) -> str | None:
    schema = {"name": "checkup", "strict": True, "schema": _SCHEMA}
    answer = model.ask(_GREETING, response_format={"type": "json_schema", "json_schema": schema})
    if (reply := _reply_in(answer)) is None:
        return f"refuses it ({answer.said})"
    fits = _parsed(reply.text.rpartition("</think>")[2]) == _ONLY_FIT
    return None if fits else "accepts a schema, but does not follow it"


def _logprobs(model: Model) -> str | None:
    answer = model.ask(_GREETING, logprobs=True, top_logprobs=2)
    if (reply := _reply_in(answer)) is None:
        return f"refuses them ({answer.said})"
    if not reply.tokens:
        return "accepts the request, but sends none"
    return None if any(token.alternatives for token in reply.tokens) else "sends them without alternatives"


def _tools(model: Model) -> str | None:
    prompt = "Call get_weather to find the weather in Lyon."
    answer = model.ask(prompt, tools=[{"type": "function", "function": _TOOL}])
    if (reply := _reply_in(answer)) is None:
        return f"refuses them ({answer.said})"
    if not reply.tool_calls:
        return "was told to call one, and did not"
    call = reply.tool_calls[0]
    is_whole = call.name == _TOOL["name"] and isinstance(_parsed(call.arguments), dict)
    return None if is_whole else "sent a malformed call"


def _streaming(model: Model) -> str | None:
    answer = model.ask(_GREETING, stream=True)
    reply = _reply_in(answer)
    if not answer.is_stream:
        return "answers in one piece" if reply else f"refuses it ({answer.said})"
    return None if reply and reply.finish_reason else "ends its stream without a finish reason"


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
