"""Running one turn for a fuzz target.

A turn survives a sensor's crash and only names it in ``degraded``, so those are raised again here.
"""

import functools
import json
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from unittest.mock import patch

import agentgate
from agentgate.adapters.http import JSON
from agentgate.api.engine import Engine
from agentgate.api.settings import Settings
from agentgate.errors import AgentgateError, CallHeldError, InputError, StoreError, UpstreamError
from agentgate.turn.account import Account
from agentgate.turn.exchange import Head, Part, Upstream
from tests.support.replies import tool_call

NOW = "2026-03-02T09:00:00+01:00"
CALL = tool_call("book", {"order_id": "A-17"})


@functools.cache
def _engine(**settings: Any) -> Engine:
    fixed = {
        "db": ":memory:",
        "effort": "local",
        "verdict_wait": None,
        "encoder": False,
        "breaker_failures": 0,
    }
    return Engine(Settings(**fixed | settings))


def tools_with(schema: Any) -> list[dict[str, Any]]:
    return [{"type": "function", "function": {"name": "book", "parameters": schema}}]


def request_of(*said: str, **fields: Any) -> dict[str, Any]:
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(said)]
    return {"model": "m", "messages": messages, **fields}


def playing(head: Head, parts: Sequence[bytes]) -> Upstream:
    def upstream(_: bytes) -> Generator[Part, None, None]:
        yield from (head, *parts)

    return upstream


def saying(reply: dict[str, Any]) -> Upstream:
    return playing(JSON, [json.dumps(reply).encode()])


def run_turn(request: Any, main: Upstream, side: Upstream | None = None, **settings: Any) -> bytes:
    parts: list[Part] = []
    with _no_hidden_crash():
        for part in _engine(**settings).respond(json.dumps(request).encode(), main, side_upstream=side):
            parts.append(part)
        assert [isinstance(part, Head) for part in parts] == [True] + [False] * (len(parts) - 1)
    return b"".join(part for part in parts if isinstance(part, bytes))


def check_call(history: list[Any], schema: Any, arguments: str) -> None:
    call = CALL | {"function": {"name": "book", "arguments": arguments}}
    with _no_hidden_crash():
        reply = {"role": "assistant", "tool_calls": [call]}
        agentgate.check_tool_calls(history, tools_with(schema), reply, NOW, settings={"encoder": False})


@contextmanager
def _no_hidden_crash() -> Iterator[None]:
    with patch.object(Account, "note_failure", lambda _, part, error: noted.append(error)):
        noted: list[Exception] = []
        with suppress(InputError, UpstreamError, CallHeldError):
            yield
    for error in noted:
        # Nothing is wrong with the database, so its error means that a value could not be stored.
        if isinstance(error, StoreError) or not isinstance(error, AgentgateError):
            raise error
