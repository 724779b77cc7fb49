"""A wrapper model for pydantic-ai. A question is the run's output."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, cast

from agentgate.api.engine import Engine
from agentgate.api.settings import load_settings
from agentgate.integrations._extras import needs_extra
from agentgate.integrations._relay import Chunk, Emit, Json, Relay, Released, Whole, request_options
from agentgate.integrations._side_calls import async_side_upstream

with needs_extra("pydantic-ai"):
    from pydantic_ai import RunContext
    from pydantic_ai.messages import (
        ModelMessage,
        ModelRequest,
        ModelResponse,
        ModelResponseStreamEvent,
        PartDeltaEvent,
        PartStartEvent,
        SystemPromptPart,
        TextPart,
        TextPartDelta,
        ToolCallPart,
        UserPromptPart,
    )
    from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse, infer_model
    from pydantic_ai.models.wrapper import WrapperModel
    from pydantic_ai.output import OutputObjectDefinition
    from pydantic_ai.settings import ModelSettings
    from pydantic_ai.usage import RequestUsage

    from agentgate.integrations import _pydantic_ai_messages as translate

__all__ = ["GatedModel", "GatedModelSettings"]

_Event = tuple[str, PartStartEvent | PartDeltaEvent]
"""An event, after the note of the call that it came from: a second try numbers its parts afresh."""


class GatedModelSettings(ModelSettings, total=False):
    agentgate: dict[str, Any]
    """The options of one request, such as ``user`` and ``documents``."""


class GatedModel(WrapperModel):
    """Gates another model. Each response has the report in ``metadata["agentgate"]``.

    ``side_model`` is a model or its name; the other keywords are the usual settings.
    """

    def __init__(
        self, wrapped: Model | str, *, side_model: Model | str | None = None, **settings: Any
    ) -> None:
        super().__init__(wrapped)
        loaded = load_settings(**settings)
        self._side_model = infer_model(side_model or loaded.side_model or self.wrapped)
        self._engine = Engine(loaded)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        parameters = model_request_parameters
        relay, settings = self._begin(messages, model_settings, parameters)

        async def main(note: str, emit: Emit[_Event]) -> Whole[ModelResponse]:
            noted = translate.with_note(messages, note)
            return _whole(await self.wrapped.request(noted, settings, parameters), parameters)

        async for _ in relay.arun(main, async_side_upstream(self._side_call)):
            pass
        return _response(relay, self.wrapped)

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        parameters = model_request_parameters
        relay, settings = self._begin(messages, model_settings, parameters)

        async def main(note: str, emit: Emit[_Event]) -> Whole[ModelResponse]:
            noted = translate.with_note(messages, note)
            async with self.wrapped.request_stream(noted, settings, parameters, run_context) as stream:
                async for event in stream:
                    # The outer stream makes its own end-of-part and final-result events.
                    if isinstance(event, PartStartEvent | PartDeltaEvent):
                        emit(_chunk(note, event, parameters))
                return _whole(stream.get(), parameters)

        async with aclosing(relay.arun(main, async_side_upstream(self._side_call))) as released:
            # FallbackModel moves on only for an error that is raised as the stream opens.
            first = await anext(released, None)
            prepared = self.wrapped.prepare_request(settings, parameters)[1]
            stream = _GatedStream(prepared, self.wrapped, relay, first, released)
            try:
                yield stream
            finally:
                await stream.close_stream()

    def close(self) -> None:
        """Flush the log and close the database."""
        if self._loop and not self._loop.is_closed() and not self._loop.is_running():
            # run_sync stops its loop as soon as it has the output, with shadow turns still to be logged.
            self._loop.run_until_complete(self._engine.aclose())
        else:
            self._engine.close()

    async def aclose(self) -> None:
        await self._engine.aclose()

    def _begin(
        self, messages: list[ModelMessage], settings: ModelSettings | None, parameters: ModelRequestParameters
    ) -> tuple[Relay[_Event, ModelResponse], ModelSettings | None]:
        self._loop = asyncio.get_running_loop()
        theirs: Json = dict(settings or {})
        options = request_options(theirs.pop("agentgate", None), messages[-1].conversation_id)
        prose = parameters.allow_text_output and parameters.output_mode not in ("native", "prompted", "auto")
        choice = theirs.get("tool_choice")
        fields = {
            "model": self.model_name,
            "tools": translate.tools_of(parameters),
            "tool_choice": None
            if prose and choice != "required" and type(choice) is not list
            else "required",
            "agentgate": options,
        }
        relay: Relay[_Event, ModelResponse]
        relay = Relay(self._engine, translate.history_of(messages, parameters), fields)
        return relay, settings and cast(ModelSettings, theirs)

    async def _side_call(self, call: Json) -> Whole[Any]:
        model, parameters = self._side_model, ModelRequestParameters()
        if "response_format" in call and model.profile.get("supports_json_schema_output"):
            wanted = call["response_format"]["json_schema"]
            shape = OutputObjectDefinition(wanted["schema"], name=wanted["name"], strict=True)
            parameters = ModelRequestParameters(output_mode="native", output_object=shape)
        settings: Json = {name: call[name] for name in ("temperature", "seed") if name in call}
        settings["max_tokens"] = call.get("max_tokens") or call["max_completion_tokens"]
        history = model.prepare_messages([_side_message(**message) for message in call["messages"]])
        return _whole(await model.request(history, cast(ModelSettings, settings), parameters), parameters)


class _GatedStream(StreamedResponse):
    def __init__(
        self,
        parameters: ModelRequestParameters,
        model: Model,
        relay: Relay[_Event, ModelResponse],
        first: Released[_Event] | None,
        rest: AsyncGenerator[Released[_Event], None],
    ) -> None:
        super().__init__(parameters)
        self._model, self._relay, self._first, self._rest = model, relay, first, rest
        self._opened = datetime.now(UTC)
        self._reading: asyncio.Future[Released[_Event] | None] | None = None
        self._indexes: dict[object, int] = {}
        self._unplaced = ""
        self._final: ModelResponse | None = None

    async def _get_event_iterator(self) -> AsyncIterator[ModelResponseStreamEvent]:
        released = self._first
        while released and not self.cancelled:
            for event in self._events(*released):
                yield event
            # In a task, so that another task can cancel the stream while this one waits.
            self._reading = asyncio.ensure_future(anext(self._rest, None))
            await asyncio.wait([self._reading])
            released = None if self._reading.cancelled() else self._reading.result()
        if self.cancelled:
            return
        for event in self._events(None, ""):
            yield event
        self._final = final = _response(self._relay, self._model)
        self._usage, self.metadata, self.state = final.usage, final.metadata, final.state
        self.finish_reason, self.provider_details = final.finish_reason, final.provider_details
        self.provider_response_id = final.provider_response_id

    def _events(self, chunk: Chunk[_Event] | None, text: str) -> Iterator[ModelResponseStreamEvent]:
        # Our own words can come with a piece of reasoning. They wait for a piece of text, or for the end.
        self._unplaced += text
        if chunk is None:
            if self._unplaced:
                key = self._open_text_part() or object()
                text, self._unplaced = self._unplaced, ""
                if key in self._indexes:
                    yield self._placed(key, PartDeltaEvent(index=0, delta=TextPartDelta(text)))
                else:
                    yield self._placed(key, PartStartEvent(index=0, part=TextPart(text)))
            return
        note, event = chunk.native
        if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
            event, self._unplaced = replace(event, part=replace(event.part, content=self._unplaced)), ""
        elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
            delta = replace(event.delta, content_delta=self._unplaced)
            event, self._unplaced = replace(event, delta=delta), ""
        yield self._placed((note, event.index), event)

    def _open_text_part(self) -> object:
        parts = self._parts_manager.get_parts()
        return next(reversed(self._indexes)) if parts and isinstance(parts[-1], TextPart) else None

    def _placed(self, key: object, event: PartStartEvent | PartDeltaEvent) -> ModelResponseStreamEvent:
        event = replace(event, index=self._indexes.setdefault(key, len(self._indexes)))
        self._parts_manager.apply_event(event)
        return event

    def get(self) -> ModelResponse:
        return self._final or super().get()

    async def close_stream(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.gather(self._reading, return_exceptions=True)
        await self._rest.aclose()

    @property
    def model_name(self) -> str:
        return self._model.model_name

    @property
    def provider_name(self) -> str:
        return self._model.system

    @property
    def provider_url(self) -> str | None:
        return self._model.base_url

    @property
    def timestamp(self) -> datetime:
        return self._opened


def _runs(part: object, parameters: ModelRequestParameters) -> bool:
    """False for the call that carries structured output, which is an answer and runs nothing."""
    return isinstance(part, ToolCallPart) and all(
        part.tool_name != one.name for one in parameters.output_tools
    )


def _chunk(
    note: str, event: PartStartEvent | PartDeltaEvent, parameters: ModelRequestParameters
) -> Chunk[_Event]:
    if isinstance(event, PartDeltaEvent):
        return Chunk(
            (note, event), event.delta.content_delta if isinstance(event.delta, TextPartDelta) else ""
        )
    part = event.part
    call_id = cast(ToolCallPart, part).tool_call_id if _runs(part, parameters) else None
    return Chunk((note, event), part.content if isinstance(part, TextPart) else "", call_id)


def _whole(response: ModelResponse, parameters: ModelRequestParameters) -> Whole[ModelResponse]:
    calls = [translate.call_of(part) for part in response.tool_calls if _runs(part, parameters)]
    tokens = response.usage.input_tokens, response.usage.output_tokens
    return Whole(response, translate.text_of(response), calls, tokens)


def _response(relay: Relay[_Event, ModelResponse], model: Model) -> ModelResponse:
    if relay.cleared:
        response = relay.cleared.native
        response = translate.with_text(response, relay.text) if relay.reworded else response
    else:
        # Without the provider's response id or reasoning, which would lead it back to the unanswered call.
        response = ModelResponse(
            [TextPart(relay.text)],
            usage=relay.latest.native.usage if relay.latest else RequestUsage(),
            model_name=model.model_name,
            provider_name=model.system,
            finish_reason="stop",
        )
    if not relay.report:
        return response
    return replace(response, metadata=(response.metadata or {}) | {"agentgate": relay.report})


def _side_message(role: str, content: str) -> ModelMessage:
    if role == "assistant":
        return ModelResponse([TextPart(content)])
    return ModelRequest([SystemPromptPart(content) if role == "system" else UserPromptPart(content)])
