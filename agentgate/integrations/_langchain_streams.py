"""Putting the gate between a LangChain model and whoever is reading the agent's stream.

Tokens reach a stream through callback handlers. Model calls therefore run without the handlers that stream,
and what the gate releases is played to those handlers alone. Tracers and usage counters see each real call
once.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler, BaseCallbackManager, CallbackManager
from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import agenerate_from_stream, generate_from_stream
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.constants import TAG_NOSTREAM


class Audience:
    """The callback handlers of one run, sorted into those that stream and the rest."""

    def __init__(self, config: RunnableConfig) -> None:
        self._config = config
        given = config.get("callbacks")
        manager = given if isinstance(given, BaseCallbackManager) else CallbackManager.configure(given)
        self._unseen, self._seen = manager.copy(), manager.copy()
        for handler in {*manager.handlers, *manager.inheritable_handlers}:
            (self._unseen if hasattr(handler, "tap_output_iter") else self._seen).remove_handler(handler)
        self.streams = bool(self._seen.handlers)

    @property
    def config(self) -> RunnableConfig:
        return {**self._config, "callbacks": self._seen}

    @contextmanager
    def unseen(self, on_chunk: Callable[[AIMessageChunk], None] | None = None) -> Iterator[None]:
        callbacks = self._unseen.copy()
        if on_chunk and self.streams:
            callbacks.add_handler(_Tap(on_chunk))
        token = var_child_runnable_config.set({**self._config, "callbacks": callbacks})
        try:
            yield
        finally:
            var_child_runnable_config.reset(token)


class _Tap(BaseCallbackHandler):
    """A model streams when one of its handlers has the two ``tap_`` methods."""

    run_inline = True
    raise_error = True

    def __init__(self, on_chunk: Callable[[AIMessageChunk], None]) -> None:
        self._on_chunk = on_chunk

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, tags: Any = None, **_: Any) -> None:
        message = getattr(chunk, "message", None)
        if isinstance(message, AIMessageChunk) and TAG_NOSTREAM not in (tags or ()):
            self._on_chunk(message)

    def tap_output_iter(self, run_id: Any, output: Any) -> Any:
        return output

    tap_output_aiter = tap_output_iter


class GatedReply(BaseChatModel):
    """Plays released chunks as a model would, so that every version of the stream protocol carries them."""

    chunks: Any

    @property
    def _llm_type(self) -> str:
        return "agentgate"

    def _stream(self, *_: Any, **__: Any) -> Iterator[ChatGenerationChunk]:
        for chunk in self.chunks:
            yield ChatGenerationChunk(message=chunk)

    async def _astream(self, *_: Any, **__: Any) -> AsyncIterator[ChatGenerationChunk]:
        async for chunk in self.chunks:
            yield ChatGenerationChunk(message=chunk)

    def _generate(self, *_: Any, **__: Any) -> ChatResult:
        return generate_from_stream(self._stream())

    async def _agenerate(self, *_: Any, **__: Any) -> ChatResult:
        return await agenerate_from_stream(self._astream())
