"""``wrap``: an ``openai`` or ``anthropic`` client with the gate inside."""

import copy
import functools
import inspect
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, TypeVar, cast

from agentgate.api.engine import Engine
from agentgate.api.gated_http import ANTHROPIC, OPENAI, gated_http_client
from agentgate.api.settings import load_settings
from agentgate.conversation.report import Report
from agentgate.errors import ConfigError, InputError

ClientT = TypeVar("ClientT")


def wrap(client: ClientT, **settings: Any) -> ClientT:
    """A copy of an ``openai`` or ``anthropic`` client, sync or async, whose replies pass through the gate.

    Each reply has an ``.agentgate`` report. In a stream it is on the chunk that has the finish reason,
    and afterwards on the stream itself. Per-request options go in ``extra_body={"agentgate": {...}}``.
    ``client`` is left as it was, and stays open when the copy is closed.
    """
    libraries = {base.__module__.partition(".")[0] for base in type(client).__mro__}
    if not libraries & {"openai", "anthropic"} or not hasattr(client, "with_options"):
        raise ConfigError(
            f"wrap takes an OpenAI or Anthropic client, sync or async, not {type(client).__name__}; "
            "for any other model, use agentgate.Gate"
        )
    original: Any = client
    if hasattr(original._client, "engine"):
        raise ConfigError("this client is already wrapped; wrap the original to use other settings")
    if "anthropic" in libraries:
        _refuse_cloud_client(original)
        return cast(ClientT, _gated_anthropic(original, Engine(load_settings(**settings))))
    gated = original.copy(http_client=gated_http_client(original._client, Engine(load_settings(**settings))))
    gated.__class__ = _reporting_client(gated.__class__)
    return cast(ClientT, gated)


@functools.cache
def _reporting_client(sdk_client: Any) -> Any:
    """A subclass that turns the ``agentgate`` field, which the SDK reads as a dict, into a ``Report``."""

    class Client(sdk_client):  # type: ignore[misc]
        def post(self, path: str, **keywords: Any) -> Any:
            if path.partition("?")[0].endswith(OPENAI.gated):
                keywords["options"] = _reporting_options(keywords.get("options") or {})
            return super().post(path, **keywords)

        def copy(self, **options: Any) -> Any:
            if http_client := options.get("http_client"):
                # Otherwise a copy with a connection pool of its own would slip past the gate.
                options["http_client"] = gated_http_client(http_client, self._client.engine)
            return super().copy(**options)

        with_options = copy

        @functools.cached_property
        def chat(self) -> Any:
            chat = super().chat
            chat.completions.stream = _reporting_helper(chat.completions.stream)
            return chat

        @functools.cached_property
        def responses(self) -> Any:
            return _gated_responses(super().responses, self._client.engine)

        @functools.cached_property
        def beta(self) -> Any:
            beta = super().beta
            if hasattr(beta, "responses"):
                _gated_responses(beta.responses, self._client.engine)
            return beta

    # The SDK builds its User-Agent from the name.
    Client.__name__ = Client.__qualname__ = sdk_client.__name__
    return Client


def _gated_responses(responses: Any, engine: Engine) -> Any:
    def refuse(*_: Any, **__: Any) -> None:
        raise InputError("agentgate does not gate a WebSocket; use responses.create or responses.stream")

    if hasattr(responses, "stream"):
        responses.stream = _reporting_helper(responses.stream)
    if engine.settings.mode != "off":
        responses.connect = refuse
    return responses


def _refuse_cloud_client(client: Any) -> None:
    """Those clients move the model into the path or sign the body, so their calls would pass unchecked."""
    sdk_client = next(base for base in type(client).__mro__ if base.__module__.startswith("anthropic"))
    if sdk_client.__name__ not in ("Anthropic", "AsyncAnthropic"):
        raise ConfigError(
            f"wrap cannot gate {sdk_client.__name__}; use Anthropic or AsyncAnthropic, or agentgate.Gate"
        )


def _gated_anthropic(plain: Any, engine: Engine, **options: Any) -> Any:
    inner = options.pop("http_client", None)
    http_client = gated_http_client(inner or plain._client, engine, ANTHROPIC)
    gated = plain.copy(http_client=http_client, **options)
    gated.__class__ = _reporting_anthropic(plain.__class__)
    return gated


@functools.cache
def _reporting_anthropic(sdk_client: Any) -> Any:
    class Client(sdk_client):  # type: ignore[misc]
        def post(self, path: str, **keywords: Any) -> Any:
            if path.partition("?")[0].endswith(ANTHROPIC.gated):
                keywords["options"] = _reporting_options(keywords.get("options") or {})
            return super().post(path, **keywords)

        def copy(self, **options: Any) -> Any:
            # The SDK leaves a credentials provider out of the copies of a subclass.
            plain = copy.copy(self)
            plain.__class__ = sdk_client
            if options.get("http_client"):
                return _gated_anthropic(plain, self._client.engine, **options)
            copied = plain.copy(**options)
            copied.__class__ = Client
            return copied

        with_options = copy

        def close(self) -> Any:
            """Unlike the SDK's, it spares the credentials provider, which the original still uses."""
            return self._client.aclose() if hasattr(self._client, "aclose") else self._client.close()

        @functools.cached_property
        def messages(self) -> Any:
            messages = super().messages
            messages.stream = _reporting_helper(messages.stream)
            return messages

        @functools.cached_property
        def beta(self) -> Any:
            beta = super().beta
            beta.messages.stream = _reporting_helper(beta.messages.stream)
            return beta

    Client.__name__ = Client.__qualname__ = sdk_client.__name__
    return Client


def _reporting_options(options: dict[str, Any]) -> dict[str, Any]:
    parse = options.get("post_parser") or (lambda result: result)
    return {**options, "post_parser": lambda result: _with_report(parse(result))}


def _with_report(result: Any) -> Any:
    if isinstance(field := getattr(result, "agentgate", None), dict):
        result.agentgate = Report(**field)
    elif chunks := getattr(result, "_iterator", None):
        result.agentgate = None
        result._iterator = (_anoting if isinstance(chunks, AsyncIterator) else _noting)(chunks, result)
    return result


def _note(chunk: Any, stream: Any) -> Any:
    if chunk.model_extra and "agentgate" in chunk.model_extra:
        stream.agentgate = _with_report(chunk).agentgate
    elif hasattr(response := getattr(chunk, "response", None), "agentgate"):
        stream.agentgate = _with_report(response).agentgate
    return chunk


def _noting(chunks: Any, stream: Any) -> Iterator[Any]:
    for chunk in chunks:
        yield _note(chunk, stream)


async def _anoting(chunks: Any, stream: Any) -> AsyncIterator[Any]:
    async for chunk in chunks:
        yield _note(chunk, stream)


def _reporting_helper(open_stream: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(open_stream)
    def stream(**request: Any) -> Any:
        manager = open_stream(**request)
        manager.__class__ = _reporting_manager(manager.__class__)
        return manager

    return stream


@functools.cache
def _reporting_manager(sdk_manager: Any) -> Any:
    class Manager(sdk_manager):  # type: ignore[misc]
        def __enter__(self) -> Any:
            return _reporting_at_end(super().__enter__())

    class AsyncManager(sdk_manager):  # type: ignore[misc]
        async def __aenter__(self) -> Any:
            return _reporting_at_end(await super().__aenter__())

    return AsyncManager if hasattr(sdk_manager, "__aenter__") else Manager


def _reporting_at_end(helper: Any) -> Any:
    """The SDK's stream helper keeps extra fields only from the first chunk, and the report is on the last."""
    for method in ("get_final_message", "get_final_response"):
        if hasattr(helper, method):
            return _reporting_final(helper, method)
    assemble = helper._state.get_final_completion

    def final_completion() -> Any:
        completion = assemble()
        completion.agentgate = helper._raw_stream.agentgate
        return completion

    helper._state.get_final_completion = final_completion
    return helper


def _reporting_final(helper: Any, method: str) -> Any:
    assemble, stream = getattr(helper, method), helper._raw_stream

    def reported(message: Any) -> Any:
        message.agentgate = stream.agentgate
        return message

    async def awaited() -> Any:
        return reported(await assemble())

    is_async = inspect.iscoroutinefunction(assemble)
    setattr(helper, method, awaited if is_async else lambda: reported(assemble()))
    return helper
