"""A framework's model as the upstream of side calls."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.http import JSON
from agentgate.adapters.sse import json_bytes
from agentgate.integrations._relay import Json, Whole
from agentgate.turn.exchange import AsyncUpstream, Head, Part, Upstream


def side_upstream(call: Callable[[Json], Whole[Any]]) -> Upstream:
    def send(body: bytes) -> Generator[Part, None, None]:
        try:
            parts = _answered(call(json.loads(body)))
        except Exception as error:
            parts = as_refusal(error)
        yield from parts

    return send


def async_side_upstream(call: Callable[[Json], Awaitable[Whole[Any]]]) -> AsyncUpstream:
    async def send(body: bytes) -> AsyncGenerator[Part, None]:
        try:
            parts = _answered(await call(json.loads(body)))
        except Exception as error:
            parts = as_refusal(error)
        for part in parts:
            yield part

    return send


def _answered(reply: Whole[Any]) -> list[Part]:
    usage = {"prompt_tokens": reply.tokens[0], "completion_tokens": reply.tokens[1]}
    completion = Envelope().completion({"content": reply.text}, usage)
    if not reply.text.strip():
        # Nearly always a model that spent its tokens on thinking. The engine then allows it more.
        completion["choices"][0]["finish_reason"] = "length"
    return [JSON, json_bytes(completion)]


def as_refusal(error: Exception) -> list[Part]:
    """As a status, from which the engine learns what the model does not accept."""
    status = getattr(error, "status_code", None)
    if not isinstance(status, int) or status < 400:
        raise error
    return [Head(status), json_bytes({"error": {"message": str(error)}})]
