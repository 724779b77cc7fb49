"""A framework's model call, taken through the engine without being converted.

The engine reads a digest in the chat protocol: text and tool calls. Each event of the digest is numbered, and
when the engine releases it the framework's own object comes back, with its reasoning, signatures and usage.
The calls that are checked are those of the finished message, since that is what the framework runs.
"""

import asyncio
import contextvars
import functools
import json
import queue
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Iterator, Mapping, Sequence
from contextlib import aclosing, closing
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from agentgate.adapters.chat.authoring import DONE, Envelope
from agentgate.adapters.http import EVENT_STREAM
from agentgate.adapters.sse import EventSplitter, event_data, json_event
from agentgate.api.engine import Engine
from agentgate.api.request_body import request_body
from agentgate.errors import InputError
from agentgate.turn.exchange import AsyncUpstream, Part, Upstream

C = TypeVar("C")
W = TypeVar("W")
Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Chunk(Generic[C]):
    """One piece of a streamed reply."""

    native: C
    text: str = ""
    call_id: str | None = None
    """Not None if the piece starts a tool call."""


@dataclass(frozen=True, slots=True)
class Whole(Generic[W]):
    """A finished reply."""

    native: W
    text: str
    calls: Sequence[Json] = ()
    tokens: tuple[int, int] = (0, 0)


Emit: TypeAlias = Callable[[Chunk[C]], None]
Released: TypeAlias = tuple[Chunk[C] | None, str]
"""A chunk and the text that it may show, or with no chunk, further text."""


def chat_call(id: str | None, name: str | None, arguments: Any) -> Json:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False, default=str)
    return {"id": id or "", "type": "function", "function": {"name": name or "", "arguments": text}}


def chat_tool(name: str, description: str | None, schema: Any, hints: Mapping[str, Any] | None) -> Json:
    function = {"name": name, "description": description or "", "parameters": schema}
    return {"type": "function", "function": function} | ({"annotations": dict(hints)} if hints else {})


def request_options(given: Any, conversation: Any) -> Json:
    """The caller's options. The framework's own id names the conversation, unless they do."""
    if not isinstance(given, Mapping | None):
        raise InputError('agentgate: expected a mapping, such as {"user": "ann"}', field="agentgate")
    return {"conversation": None if conversation is None else str(conversation), **(given or {})}


def stream_events(parts: bytes, splitter: EventSplitter) -> Iterator[Json]:
    for event in splitter.feed(parts):
        if (data := event_data(event)) and data.strip() != b"[DONE]":
            yield json.loads(data)


class Relay(Generic[C, W]):
    """One turn. ``main`` is given a note for the model, or "", and a function to which it hands each chunk.

    The engine may call ``main`` again with another note, or cancel it.
    """

    def __init__(self, engine: Engine, messages: list[Json], fields: Json) -> None:
        self._engine = engine
        self._messages = messages
        self._body = request_body(messages, fields | {"stream": True})
        self._envelope = Envelope()
        self._splitter = EventSplitter()
        self._framed: list[Chunk[C] | tuple[Whole[W], str]] = []
        self._texts: list[str] = []
        self._as_read = ""
        self.cleared: Whole[W] | None = None
        """The model's reply, unless agentgate spoke in its place."""
        self.latest: Whole[W] | None = None
        """The last reply that the model finished, cleared or not: its tokens were spent either way."""
        self.report: Json | None = None

    @property
    def text(self) -> str:
        """All the text that has been released."""
        return "".join(self._texts)

    @property
    def reworded(self) -> bool:
        return self.text != self._as_read

    def run(
        self, main: Callable[[str, Emit[C]], Whole[W]], side: Upstream, *, streamed: bool
    ) -> Generator[Released[C], None, None]:
        def upstream(body: bytes) -> Generator[Part, None, None]:
            note, frame = self._note_in(body), self._framer()
            yield EVENT_STREAM
            if not streamed:
                yield frame(main(note, lambda chunk: None))
                return
            with closing(_from_a_thread(functools.partial(main, note))) as items:
                yield from map(frame, items)

        with closing(self._engine.respond(self._body, upstream, side_upstream=side)) as parts:
            for part in parts:
                yield from self._released(part)

    async def arun(
        self, main: Callable[[str, Emit[C]], Awaitable[Whole[W]]], side: AsyncUpstream
    ) -> AsyncGenerator[Released[C], None]:
        async def upstream(body: bytes) -> AsyncGenerator[Part, None]:
            note, frame = self._note_in(body), self._framer()
            yield EVENT_STREAM
            async with aclosing(_from_a_task(functools.partial(main, note))) as items:
                async for item in items:
                    yield frame(item)

        async with aclosing(self._engine.arespond(self._body, upstream, side_upstream=side)) as parts:
            async for part in parts:
                for released in self._released(part):
                    yield released

    def _note_in(self, body: bytes) -> str:
        sent = json.loads(body)["messages"]
        ours, content = self._messages[-1].get("content"), sent[-1].get("content")
        if len(sent) > len(self._messages):
            return str(content)
        if content == ours:
            return ""
        return str(content[-1]["text"] if isinstance(content, list) else content[len(ours or "") :].strip())

    def _framer(self) -> Callable[[Chunk[C] | Whole[W]], bytes]:
        texts: list[str] = []
        opened = False

        def frame(item: Chunk[C] | Whole[W]) -> bytes:
            nonlocal opened
            if isinstance(item, Chunk):
                texts.append(item.text)
                delta: Json = {"content": item.text}
                if item.call_id is not None and not opened:
                    # The start of a call is enough for the engine to hold all that follows.
                    delta["tool_calls"], opened = [{"index": 0, "id": item.call_id}], True
                return self._event(item, self._envelope.chunk(delta))
            streamed = "".join(texts)
            rest = item.text[len(streamed) :] if item.text.startswith(streamed) else ""
            calls = [call | {"index": index} for index, call in enumerate(item.calls)]
            if opened and calls:
                del calls[0]["id"]
            last = self._envelope.chunk(
                {"content": rest, "tool_calls": calls}, "tool_calls" if calls else "stop"
            )
            last["usage"] = dict(zip(("prompt_tokens", "completion_tokens"), item.tokens, strict=True))
            self.latest = item
            return self._event((item, streamed + rest), last) + DONE

        return frame

    def _event(self, item: Chunk[C] | tuple[Whole[W], str], data: Json) -> bytes:
        with _NUMBERING:  # A cancelled call may still be running in its thread.
            self._framed.append(item)
            number = len(self._framed) - 1
        return json_event(data | {"native": number})

    def _released(self, part: Part) -> Iterator[Released[C]]:
        for data in stream_events(part, self._splitter) if isinstance(part, bytes) else ():
            text = data["choices"][0]["delta"].get("content") or ""
            self._texts.append(text)
            self.report = data.get("agentgate", self.report)
            item = self._framed[data["native"]] if "native" in data else None
            if isinstance(item, tuple):
                self.cleared, self._as_read = item
            if isinstance(item, Chunk):
                yield item, text
            elif text:
                yield None, text


_NUMBERING = threading.Lock()


class _AbandonedError(BaseException):
    """Stops a model's thread at its next chunk. Not an ``Exception``, which a retry loop would catch."""


def _from_a_thread(work: Callable[[Emit[C]], Whole[W]]) -> Generator[Chunk[C] | Whole[W], None, None]:
    items: queue.SimpleQueue[Chunk[C] | Whole[W] | BaseException] = queue.SimpleQueue()
    abandoned = threading.Event()

    def emit(chunk: Chunk[C]) -> None:
        if abandoned.is_set():
            raise _AbandonedError
        items.put(chunk)

    def run() -> None:
        try:
            items.put(work(emit))
        except BaseException as error:
            items.put(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], name="agentgate", daemon=True).start()
    try:
        while isinstance(item := items.get(), Chunk):
            yield item
        if isinstance(item, BaseException):
            raise item
        yield item
    finally:
        abandoned.set()


async def _from_a_task(
    work: Callable[[Emit[C]], Awaitable[Whole[W]]],
) -> AsyncGenerator[Chunk[C] | Whole[W], None]:
    """The driver reads from several tasks, and a framework's cancel scopes must begin and end in one."""
    items: asyncio.Queue[Chunk[C] | None] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def put(item: Chunk[C] | None) -> None:
        loop.call_soon_threadsafe(items.put_nowait, item)

    task = asyncio.ensure_future(work(put))
    task.add_done_callback(lambda _: put(None))
    try:
        while (item := await items.get()) is not None:
            yield item
        yield task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
