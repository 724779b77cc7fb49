"""Any Python callable from messages to a reply, made to look like a chat completions upstream."""

import asyncio
import inspect
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator, Mapping
from contextlib import aclosing
from typing import Any

from agentgate.adapters.chat.authoring import DONE, Envelope
from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.adapters.sse import json_bytes, json_event
from agentgate.errors import ConfigError, InputError
from agentgate.turn.exchange import AsyncUpstream, Part, Upstream


def plain(value: Any) -> Any:
    """For ``json.dumps``: an SDK's model object, or any mapping, as plain data."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True)
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(f"a {type(value).__name__} cannot go in a chat message; use plain JSON values")


class FunctionModel:
    """The callable gets the messages, and as keywords those request fields that its signature accepts.

    It returns text, an assistant message or a whole completion, or yields text or chunks.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.is_async = any(
            inspect.iscoroutinefunction(one) or inspect.isasyncgenfunction(one)
            for one in (function, type(function).__call__)
        )
        parameters = list(inspect.signature(function).parameters.values())
        self._takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
        self._keywords = {parameter.name for parameter in parameters[1:]}

    def __call__(self, body: bytes) -> Generator[Part, None, None]:
        result = self._call(body)
        if inspect.isawaitable(result) or isinstance(result, AsyncIterator):
            if inspect.iscoroutine(result):
                result.close()
            raise ConfigError("the model is asynchronous, so use the gate's achat or astream")
        yield from _parts(result)

    async def asynchronously(self, body: bytes) -> AsyncGenerator[Part, None]:
        result = self._call(body) if self.is_async else await asyncio.to_thread(self._call, body)
        if inspect.isawaitable(result):
            result = await result
        if not isinstance(result, AsyncIterator):
            async with aclosing(in_threads(lambda _: _parts(result))(body)) as parts:
                async for part in parts:
                    yield part
            return
        framer = _Framer()
        try:
            yield EVENT_STREAM
            async for item in result:
                yield framer.event(item)
            yield framer.end()
        finally:
            if hasattr(result, "aclose"):
                await result.aclose()

    def _call(self, body: bytes) -> Any:
        request = json.loads(body)
        messages = request.pop("messages")
        fields = {name: value for name, value in request.items() if self._takes_all or name in self._keywords}
        return self._function(messages, **fields)


def in_threads(upstream: Upstream) -> AsyncUpstream:
    """A blocking upstream for an event loop."""

    async def send(body: bytes) -> AsyncGenerator[Part, None]:
        parts = upstream(body)
        try:
            while (part := await asyncio.to_thread(next, parts, None)) is not None:
                yield part
        finally:
            # A read that is still blocked cannot be closed; it is dropped when its thread returns.
            if inspect.getgeneratorstate(parts) != inspect.GEN_RUNNING:
                parts.close()

    return send


class _Framer:
    def __init__(self) -> None:
        self._envelope = Envelope()
        self._wrote_text = False
        self._passed_chunks = False

    def event(self, item: Any) -> bytes:
        if not isinstance(item, str):
            self._passed_chunks = True
            return json_event(plain(item))
        delta = {"content": item} if self._wrote_text else {"role": "assistant", "content": item}
        self._wrote_text = True
        return json_event(self._envelope.chunk(delta))

    def end(self) -> bytes:
        return DONE if self._passed_chunks else json_event(self._envelope.chunk({}, "stop")) + DONE


def _parts(result: Any) -> Generator[Part, None, None]:
    if not isinstance(result, Iterator):
        body = json_bytes(as_completion(result))
        yield from (JSON, body)
        return
    framer = _Framer()
    try:
        yield EVENT_STREAM
        yield from map(framer.event, result)
        yield framer.end()
    finally:
        if hasattr(result, "close"):
            result.close()


def as_completion(result: Any) -> Any:
    """Text, an assistant message or a completion, as a completion in plain data."""
    if isinstance(result, str):
        return Envelope().completion({"content": result})
    if not isinstance(result, Mapping) and not hasattr(result, "model_dump"):
        raise ConfigError(
            f"a reply is text, an assistant message or a completion, not a {type(result).__name__}"
        )
    data = json.loads(json.dumps(result, default=plain))
    return data if "choices" in data else Envelope().completion(data)
