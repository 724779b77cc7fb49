"""Agent middleware for LangChain and LangGraph. A question is an interrupt."""

import functools
import uuid
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Iterator
from contextlib import aclosing, closing
from dataclasses import replace
from typing import Any

from agentgate.api.engine import Engine
from agentgate.api.settings import load_settings
from agentgate.integrations._extras import needs_extra
from agentgate.integrations._relay import Chunk, Emit, Json, Relay, Whole, request_options
from agentgate.integrations._side_calls import async_side_upstream, side_upstream

with needs_extra("langchain"):
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, hook_config
    from langchain.chat_models import init_chat_model
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage
    from langchain_core.runnables import Runnable, ensure_config
    from langgraph.types import interrupt

    from agentgate.integrations import _langchain_messages as messages
    from agentgate.integrations._langchain_streams import Audience, GatedReply

__all__ = ["GateMiddleware"]

_Request = ModelRequest[Any]
_Response = ModelResponse[Any]


class GateMiddleware(AgentMiddleware[Any, Any, Any]):
    """Gates an agent's model calls. List it last, so that it sees the request as the model will.

    A question interrupts the graph, and ``Command(resume=reply)`` answers it. With ``interrupt=False`` it
    ends the run as an ordinary message. ``side_model`` is a chat model or its name; the other keywords are
    the usual settings. Each reply has the report in ``response_metadata["agentgate"]``.
    """

    def __init__(
        self, *, interrupt: bool = True, side_model: BaseChatModel | str | None = None, **settings: Any
    ) -> None:
        self._interrupts = interrupt
        loaded = load_settings(**settings)
        side_model = side_model or loaded.side_model
        self._side_model = init_chat_model(side_model) if isinstance(side_model, str) else side_model
        self._engine = Engine(loaded)

    def wrap_model_call(self, request: _Request, handler: Callable[[_Request], _Response]) -> _Response:
        turn = _Turn(self._engine, request, self._side_model)

        def main(note: str, emit: Emit[AIMessageChunk]) -> Whole[_Response]:
            with turn.audience.unseen(functools.partial(turn.tap, emit)):
                return turn.whole(handler(turn.request_with(note)))

        def side(call: Json) -> Whole[Any]:
            with turn.audience.unseen():
                return _side_reply(turn.side_model(call).invoke(call["messages"]))

        def chunks() -> Generator[AIMessageChunk, None, None]:
            with closing(turn.relay.run(main, side_upstream(side), streamed=turn.audience.streams)) as run:
                for released in run:
                    yield from turn.shown(*released)
            yield turn.last_chunk()

        with closing(chunks()) as stream:
            if turn.audience.streams:
                GatedReply(chunks=stream, cache=False).invoke(request.messages, turn.audience.config)
            for _ in stream:
                pass
        return turn.response()

    async def awrap_model_call(
        self, request: _Request, handler: Callable[[_Request], Awaitable[_Response]]
    ) -> _Response:
        turn = _Turn(self._engine, request, self._side_model)

        async def main(note: str, emit: Emit[AIMessageChunk]) -> Whole[_Response]:
            with turn.audience.unseen(functools.partial(turn.tap, emit)):
                return turn.whole(await handler(turn.request_with(note)))

        async def side(call: Json) -> Whole[Any]:
            with turn.audience.unseen():
                return _side_reply(await turn.side_model(call).ainvoke(call["messages"]))

        async def chunks() -> AsyncGenerator[AIMessageChunk, None]:
            async with aclosing(turn.relay.arun(main, async_side_upstream(side))) as run:
                async for released in run:
                    for chunk in turn.shown(*released):
                        yield chunk
            yield turn.last_chunk()

        async with aclosing(chunks()) as stream:
            if turn.audience.streams:
                await GatedReply(chunks=stream, cache=False).ainvoke(request.messages, turn.audience.config)
            async for _ in stream:
                pass
        return turn.response()

    @hook_config(can_jump_to=["model"])
    def after_model(self, state: Any, runtime: Any) -> Json | None:
        # A node runs again on resume. This one only reads, so nothing is called or logged twice.
        report = state["messages"][-1].response_metadata.get("agentgate") or {}
        if not (self._interrupts and report.get("enforced") and report["action"] == "ask"):
            return None
        question = (report["question"] or {}) | {"text": str(state["messages"][-1].text), "agentgate": report}
        reply = None
        # Raising would leave the thread stuck, since LangGraph replays the same value on each later resume.
        while not isinstance(reply, str | int | float) or not str(reply).strip():
            reply = interrupt(question)
        text = ("yes" if reply else "no") if isinstance(reply, bool) else str(reply)
        return {"messages": [HumanMessage(text)], "jump_to": "model"}

    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: Any, runtime: Any) -> Json | None:
        return self.after_model(state, runtime)

    def close(self) -> None:
        """Flush the log and close the database."""
        self._engine.close()

    async def aclose(self) -> None:
        await self._engine.aclose()


class _Turn:
    def __init__(self, engine: Engine, request: _Request, side_model: BaseChatModel | None) -> None:
        config = ensure_config()
        configured = config.get("configurable", {})
        tools = [messages.tool_of(tool) for tool in request.tools]
        forced = request.tool_choice not in (None, False, "auto", "none")
        fields = {
            "model": str(getattr(request.model, "model_name", None) or getattr(request.model, "model", "")),
            "tools": tools,
            "tool_choice": "required" if forced or request.response_format else None,
            "agentgate": request_options(configured.get("agentgate"), configured.get("thread_id")),
        }
        self.relay: Relay[AIMessageChunk, _Response] = Relay(engine, messages.history_of(request), fields)
        self.audience = Audience(config)
        self._request = request
        self._side_model = side_model or request.model
        self._tool_names = {tool["function"]["name"] for tool in tools if "function" in tool}
        self._id: str | None = None
        self._streamed_by_the_model = False

    def request_with(self, note: str) -> _Request:
        request = self._request
        return request.override(messages=messages.with_note(request.messages, note)) if note else request

    def side_model(self, call: Json) -> Runnable[Any, Any]:
        """Providers name their parameters differently, so only what the model is known to take is set."""
        model = self._side_model
        if "temperature" in call and getattr(model, "temperature", None) is not None:
            model = model.model_copy(update={"temperature": call["temperature"]})
        if "response_format" not in call or not (getattr(model, "profile", None) or {}).get(
            "structured_output"
        ):
            return model
        wanted = call["response_format"]["json_schema"]
        schema = wanted["schema"] | {"title": wanted["name"]}
        return model.with_structured_output(schema, method="json_schema", include_raw=True)

    def tap(self, emit: Emit[AIMessageChunk], chunk: AIMessageChunk) -> None:
        calls = [call for call in chunk.tool_call_chunks if call["name"] and self._runs(call["name"])]
        emit(Chunk(chunk, str(chunk.text), (calls[0]["id"] or "") if calls else None))

    def whole(self, response: _Response) -> Whole[_Response]:
        reply = _reply_in(response)
        return Whole(response, str(reply.text), messages.calls_of(reply, self._runs), _tokens(reply))

    def shown(self, chunk: Chunk[AIMessageChunk] | None, text: str) -> Iterator[AIMessageChunk]:
        if not self.audience.streams:
            return
        if chunk:
            self._streamed_by_the_model = True
            self._id = self._id or chunk.native.id
            native = chunk.native if text == chunk.text else messages.with_text(chunk.native, text)
            yield native.model_copy(update={"id": self._stream_id(), "chunk_position": None})
        elif self._streamed_by_the_model:
            yield AIMessageChunk(content=text, id=self._stream_id())

    def last_chunk(self) -> AIMessageChunk:
        if self._streamed_by_the_model:
            fields: Json = {"content": "", "response_metadata": self._report()}
        else:
            fields = self._reply().model_dump(exclude={"type", "id"})
        return AIMessageChunk(**fields, id=self._stream_id(), chunk_position="last")

    def response(self) -> _Response:
        reply = self._reply()
        if self.audience.streams:
            # LangGraph streams a node's message once more unless it has seen the id.
            reply.id = self._stream_id()
        if not self.relay.cleared:
            return ModelResponse([reply])
        response = self.relay.cleared.native
        original = _reply_in(response)
        return replace(response, result=[reply if one is original else one for one in response.result])

    def _reply(self) -> AIMessage:
        relay = self.relay
        if not relay.cleared:
            usage = _reply_in(relay.latest.native).usage_metadata if relay.latest else None
            return AIMessage(relay.text, usage_metadata=usage, response_metadata=self._report())
        reply = _reply_in(relay.cleared.native)
        reply = messages.with_text(reply, relay.text) if relay.reworded else reply
        return reply.model_copy(update={"response_metadata": reply.response_metadata | self._report()})

    def _report(self) -> Json:
        return {"agentgate": self.relay.report} if self.relay.report else {}

    def _stream_id(self) -> str:
        self._id = self._id or str(uuid.uuid4())
        return self._id

    def _runs(self, name: str | None) -> bool:
        """False for the call that carries structured output, which is an answer and runs nothing."""
        return not self._request.response_format or name in self._tool_names


def _reply_in(response: _Response) -> AIMessage:
    return next((one for one in response.result if isinstance(one, AIMessage)), None) or AIMessage("")


def _side_reply(result: Any) -> Whole[Any]:
    reply = result["raw"] if isinstance(result, dict) else result
    return Whole(reply, str(reply.text), tokens=_tokens(reply))


def _tokens(reply: AIMessage) -> tuple[int, int]:
    usage = reply.usage_metadata
    return (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
