"""An HTTP client that gates the model requests sent through it.

Gating beneath the SDK keeps all that the SDK does above it: its types, helpers, retries and errors.
The SDK runs on either httpx or httpx2, so the classes are made for whichever the caller's client uses.
"""

import functools
import sys
from collections.abc import AsyncGenerator, Generator
from concurrent.futures import Future
from contextlib import aclosing, closing
from dataclasses import dataclass
from typing import Any, cast

from agentgate.adapters.http import end_to_end
from agentgate.adapters.protocol import WireProtocol, protocol_at
from agentgate.api.engine import Engine
from agentgate.api.stored_responses import (
    COMPLETION_NOT_GATED,
    fetches_unchecked_completion,
    stored_response_work,
)
from agentgate.conversation.requests import UseStore
from agentgate.errors import AgentgateError, ConfigError, InputError
from agentgate.turn.async_driver import result_of
from agentgate.turn.exchange import AsyncUpstream, Head, Part


@dataclass(frozen=True, slots=True)
class Routes:
    """The endings of the paths on which one SDK asks for a reply."""

    gated: tuple[str, ...]
    """The first is the protocol in which the others are refused."""
    refused: tuple[str, ...]
    instead: str
    """What a refused caller can use."""


OPENAI = Routes(
    ("/chat/completions", "/responses"),
    ("/responses/compact", "/completions"),
    "chat.completions or responses.create",
)
ANTHROPIC = Routes(("/messages",), ("/messages/batches", "/v1/complete", "/v1/sessions"), "messages.create")


def gated_http_client(inner: Any, engine: Engine, routes: Routes = OPENAI) -> Any:
    """A client that sends through ``inner``, which it never changes or closes."""
    for base in type(inner).__mro__:
        library = base.__module__.partition(".")[0]
        if library in ("httpx", "httpx2") and base.__name__ in ("Client", "AsyncClient"):
            build = _sync_client if base.__name__ == "Client" else _async_client
            return build(sys.modules[library])(inner, engine, routes)
    raise ConfigError("wrap needs a client that sends its requests through httpx or httpx2")


class _Gating:
    """The part that the two clients share. Each is its own transport for the requests it intercepts."""

    def __init__(self, inner: Any, engine: Engine, routes: Routes) -> None:
        super().__init__(transport=self, trust_env=False, timeout=inner.timeout)  # type: ignore[call-arg]
        self._inner = inner
        self.engine = engine
        self._routes = routes

    def build_request(self, *arguments: Any, **keywords: Any) -> Any:
        return self._inner.build_request(*arguments, **keywords)

    def _intercepts(self, request: Any) -> bool:
        routes = self._routes.gated + (() if self.engine.settings.mode == "off" else self._routes.refused)
        generates = request.method == "POST" and request.url.path.rstrip("/").endswith(routes)
        return (
            generates
            or fetches_unchecked_completion(request.method, request.url.path, self.engine.settings.mode)
            or self._stored_response_work(request) is not None
        )

    def _stored_response_work(self, request: Any) -> UseStore[list[Part] | None] | None:
        url, settings = request.url, self.engine.settings
        return stored_response_work(
            request.method, url.path, url.query.decode(), tenant=settings.tenant, mode=settings.mode
        )

    def _protocol(self, request: Any) -> WireProtocol:
        gated = self._routes.gated
        return protocol_at(next(filter(request.url.path.rstrip("/").endswith, gated), gated[0]))

    def _gated_body(self, request: Any) -> bytes:
        path = request.url.path
        if fetches_unchecked_completion(request.method, path, self.engine.settings.mode):
            raise InputError(COMPLETION_NOT_GATED)
        if not path.rstrip("/").endswith(self._routes.gated):
            raise InputError(
                f"agentgate does not gate {path}; use {self._routes.instead}, "
                "or call it on the client that you wrapped"
            )
        return cast(bytes, request.content)

    def _arespond(
        self, request: Any, upstream: AsyncUpstream, protocol: WireProtocol
    ) -> AsyncGenerator[Part, None]:
        if work := self._stored_response_work(request):
            return _answered_or_relayed(self.engine.store.submit(work), upstream)
        return self.engine.arespond(
            self._gated_body(request), upstream, headers=request.headers, protocol=protocol
        )

    @staticmethod
    def _resent(request: Any, body: bytes) -> Any:
        headers = end_to_end(request.headers.multi_items())
        return type(request)(
            request.method, request.url, headers=headers, content=body, extensions=request.extensions
        )


async def _answered_or_relayed(
    answering: Future[list[Part] | None], upstream: AsyncUpstream
) -> AsyncGenerator[Part, None]:
    for part in await result_of(answering) or [part async for part in upstream(b"")]:
        yield part


def _head(response: Any) -> Head:
    return Head(response.status_code, end_to_end(response.headers.multi_items()))


@functools.cache
def _sync_client(http: Any) -> Any:
    class Body(http.SyncByteStream):  # type: ignore[misc]
        def __init__(self, parts: Generator[Part, None, None]) -> None:
            self._parts = parts

        def __iter__(self) -> Generator[Part, None, None]:
            return self._parts

        def close(self) -> None:
            self._parts.close()

    class GatedClient(_Gating, http.Client):  # type: ignore[misc]
        def send(self, request: Any, **keywords: Any) -> Any:
            send = super().send if self._intercepts(request) else self._inner.send
            return send(request, **keywords)

        def handle_request(self, request: Any) -> Any:
            parts = self._respond(request)
            head = cast(Head, next(parts))
            return http.Response(head.status, headers=head.headers, stream=Body(parts))

        def close(self) -> None:
            if not self.is_closed:
                super().close()
                self.engine.close()

        def _respond(self, request: Any) -> Generator[Part, None, None]:
            def upstream(body: bytes) -> Generator[Part, None, None]:
                with closing(self._inner.send(self._resent(request, body), stream=True)) as response:
                    yield _head(response)
                    yield from response.iter_bytes()

            started, protocol = False, self._protocol(request)
            try:
                if work := self._stored_response_work(request):
                    yield from self.engine.store.run(work) or upstream(b"")
                    return
                body = self._gated_body(request)
                parts = self.engine.respond(body, upstream, headers=request.headers, protocol=protocol)
                with closing(parts):
                    for part in parts:
                        started = True
                        yield part
            except AgentgateError as error:
                yield from protocol.error_parts(error, mid_stream=started)

    return GatedClient


@functools.cache
def _async_client(http: Any) -> Any:
    class Body(http.AsyncByteStream):  # type: ignore[misc]
        def __init__(self, parts: AsyncGenerator[Part, None]) -> None:
            self._parts = parts

        def __aiter__(self) -> AsyncGenerator[Part, None]:
            return self._parts

        async def aclose(self) -> None:
            await self._parts.aclose()

    class GatedClient(_Gating, http.AsyncClient):  # type: ignore[misc]
        async def send(self, request: Any, **keywords: Any) -> Any:
            send = super().send if self._intercepts(request) else self._inner.send
            return await send(request, **keywords)

        async def handle_async_request(self, request: Any) -> Any:
            parts = self._respond(request)
            head = cast(Head, await anext(parts))
            return http.Response(head.status, headers=head.headers, stream=Body(parts))

        async def aclose(self) -> None:
            if not self.is_closed:
                await super().aclose()
                await self.engine.aclose()

        async def _respond(self, request: Any) -> AsyncGenerator[Part, None]:
            async def upstream(body: bytes) -> AsyncGenerator[Part, None]:
                async with aclosing(
                    await self._inner.send(self._resent(request, body), stream=True)
                ) as response:
                    yield _head(response)
                    async for data in response.aiter_bytes():
                        yield data

            started, protocol = False, self._protocol(request)
            try:
                parts = self._arespond(request, upstream, protocol)
                async with aclosing(parts):
                    async for part in parts:
                        started = True
                        yield part
            except AgentgateError as error:
                for part in protocol.error_parts(error, mid_stream=started):
                    yield part

    return GatedClient
