"""``wrap``: an ``openai`` client with the gate inside."""

import functools
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, TypeVar, cast

from agentgate.api.engine import Engine
from agentgate.api.gated_http import gated_http_client
from agentgate.api.settings import load_settings
from agentgate.conversation.report import Report
from agentgate.errors import ConfigError

ClientT = TypeVar("ClientT")


def wrap(client: ClientT, **settings: Any) -> ClientT:
    """A copy of an ``openai`` client, sync or async, whose chat completions pass through the gate.

    Each completion has an ``.agentgate`` report. In a stream it is on the chunk that has the finish reason,
    and afterwards on the stream itself. Per-request options go in ``extra_body={"agentgate": {...}}``.
    ``client`` is left as it was, and stays open when the copy is closed.
    """
    libraries = {base.__module__.partition(".")[0] for base in type(client).__mro__}
    if "openai" not in libraries or not hasattr(client, "with_options"):
        raise ConfigError(
            f"wrap takes an OpenAI or AsyncOpenAI client, not {type(client).__name__}; "
            "for any other model, use agentgate.Gate"
        )
    original: Any = client
    if hasattr(original._client, "engine"):
        raise ConfigError("this client is already wrapped; wrap the original to use other settings")
    gated = original.copy(http_client=gated_http_client(original._client, Engine(load_settings(**settings))))
    gated.__class__ = _reporting_client(gated.__class__)
    return cast(ClientT, gated)


@functools.cache
def _reporting_client(sdk_client: Any) -> Any:
    """A subclass that turns the ``agentgate`` field, which the SDK reads as a dict, into a ``Report``."""

    class Client(sdk_client):  # type: ignore[misc]
        def post(self, path: str, **keywords: Any) -> Any:
            if path.endswith("/chat/completions"):
                options = keywords.get("options") or {}
                parse = options.get("post_parser") or (lambda result: result)
                keywords["options"] = {**options, "post_parser": lambda result: _with_report(parse(result))}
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

    # The SDK builds its User-Agent from the name.
    Client.__name__ = Client.__qualname__ = sdk_client.__name__
    return Client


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
    assemble = helper._state.get_final_completion

    def final_completion() -> Any:
        completion = assemble()
        completion.agentgate = helper._raw_stream.agentgate
        return completion

    helper._state.get_final_completion = final_completion
    return helper
