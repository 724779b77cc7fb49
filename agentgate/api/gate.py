"""``Gate``: the pipeline around any callable from messages to a reply."""

from collections.abc import Callable
from typing import Any, Self

from agentgate.adapters.endpoint import Endpoint
from agentgate.adapters.function_model import FunctionModel, in_threads
from agentgate.api.answer import Answer, AsyncTextStream, TextStream
from agentgate.api.engine import Engine
from agentgate.api.request_body import Messages, request_body
from agentgate.api.settings import load_settings
from agentgate.errors import ConfigError
from agentgate.turn.exchange import AsyncUpstream, Upstream


class Gate:
    """Gates a model that is a Python callable, blocking or asynchronous.

    The callable gets a list of OpenAI-style messages, plus any request fields (such as ``tools``) that its
    signature accepts. It returns text, an assistant message or a completion, or it yields pieces of text.
    It also serves the side calls, unless ``side_model`` is another callable. Its exceptions pass through.

    Each method takes the whole history, or one string as the user's only message. The keywords ``user``,
    ``conversation``, ``stakes``, ``now``, ``documents``, ``facts`` and ``background`` are for agentgate; any
    other is a field of the request.
    """

    def __init__(self, model: Callable[..., Any], **settings: Any) -> None:
        side_model = settings.pop("side_model") if callable(settings.get("side_model")) else model
        self._main, self._async_main = _upstreams(model)
        self._side, self._async_side = _upstreams(side_model)
        self._endpoint = model if isinstance(model, Endpoint) else None
        loaded = load_settings(**settings)
        if not self._endpoint and "overlap" not in loaded.model_fields_set:
            # A plain function may not be safe to call twice at once, and cannot be cancelled.
            loaded = loaded.model_copy(update={"overlap": False})
        self._engine = Engine(loaded)

    def chat(self, messages: Messages, **options: Any) -> Answer:
        return self._respond(self._body(messages, options)).read_to_end()

    __call__ = chat

    async def achat(self, messages: Messages, **options: Any) -> Answer:
        return await self._arespond(self._body(messages, options)).read_to_end()

    def stream(self, messages: Messages, **options: Any) -> TextStream:
        """Pieces of text; afterwards, the stream's ``answer`` has the report and any tool calls."""
        return self._respond(self._body(messages, options | {"stream": True}))

    def astream(self, messages: Messages, **options: Any) -> AsyncTextStream:
        return self._arespond(self._body(messages, options | {"stream": True}))

    def close(self) -> None:
        """Flush the log and close the database."""
        self._engine.close()
        if self._endpoint:
            self._endpoint.close()

    async def aclose(self) -> None:
        await self._engine.aclose()
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    def _respond(self, body: bytes) -> TextStream:
        return TextStream(self._engine.respond(body, self._main, side_upstream=self._side))

    def _arespond(self, body: bytes) -> AsyncTextStream:
        return AsyncTextStream(self._engine.arespond(body, self._async_main, side_upstream=self._async_side))

    def _body(self, messages: Messages, options: dict[str, Any]) -> bytes:
        model = {"model": self._endpoint.model} if self._endpoint and self._endpoint.model else {}
        return request_body(messages, model | options)


def _upstreams(model: Callable[..., Any]) -> tuple[Upstream, AsyncUpstream]:
    if isinstance(model, Endpoint):
        return model, in_threads(model)
    if not callable(model):
        raise ConfigError(
            "Gate takes a callable from messages to a reply; for an SDK client, use agentgate.wrap"
        )
    function = FunctionModel(model)
    return function, function.asynchronously
