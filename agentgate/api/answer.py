"""What a ``Gate`` gives back."""

from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator
from contextlib import aclosing, closing
from dataclasses import dataclass
from typing import Any

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.failures import error_message
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.conversation.messages import Reply
from agentgate.conversation.report import Report
from agentgate.errors import AgentgateError, UpstreamError
from agentgate.turn.exchange import Kind, Part


@dataclass(frozen=True, slots=True)
class Answer:
    """The model's reply, or the question that stands in for it."""

    text: str
    message: dict[str, Any]
    """The assistant message, ready to append to the history."""
    agentgate: Report
    """What was decided, and why."""

    @property
    def tool_calls(self) -> list[dict[str, Any]]:
        """The calls that were cleared to run."""
        return list(self.message.get("tool_calls") or ())

    def __str__(self) -> str:
        return self.text


class _Collector:
    """Reads a gated response back into text and an ``Answer``."""

    def __init__(self) -> None:
        self._response = ChatResponse(Envelope())
        self._whole_message: dict[str, Any] = {}
        self._answer: Answer | None = None

    @property
    def answer(self) -> Answer:
        """The whole answer, once the stream has been read to its end."""
        if self._answer is None:
            raise AgentgateError("the answer is known only after the stream has been read to its end")
        return self._answer

    def _take(self, part: Part | None) -> list[str]:
        response = self._response
        pieces = [] if response.ended else response.read(part)
        for piece in pieces:
            if piece.kind is Kind.FAILURE and response.head and isinstance(piece.part, bytes):
                status = response.head.status
                raise UpstreamError(
                    f"the model answered HTTP {status}: {error_message(piece.part)}", status=status
                )
            if piece.kind is Kind.FINISH:
                self._whole_message = as_object(objects_in(piece.parsed["choices"])[0].get("message"))
        if part is None:
            reply = next(iter(response.replies), Reply())
            report = response.report or {"turn": "", "enforced": False, "reason": "agentgate is off"}
            self._answer = Answer(reply.text, self._whole_message or _message(reply), Report(**report))
        return [piece.text for piece in pieces if piece.text]


class TextStream(_Collector, Iterator[str]):
    """Pieces of text as they are released. Closing it early stops the model."""

    def __init__(self, parts: Generator[Part, None, None]) -> None:
        super().__init__()
        self._texts = self._read(parts)

    def __next__(self) -> str:
        return next(self._texts)

    def read_to_end(self) -> Answer:
        for _ in self:
            pass
        return self.answer

    def close(self) -> None:
        self._texts.close()

    def _read(self, parts: Generator[Part, None, None]) -> Generator[str, None, None]:
        with closing(parts):
            for part in parts:
                yield from self._take(part)
        yield from self._take(None)


class AsyncTextStream(_Collector, AsyncIterator[str]):
    """Pieces of text as they are released. Closing it early stops the model."""

    def __init__(self, parts: AsyncGenerator[Part, None]) -> None:
        super().__init__()
        self._texts = self._read(parts)

    async def __anext__(self) -> str:
        return await anext(self._texts)

    async def read_to_end(self) -> Answer:
        async for _ in self:
            pass
        return self.answer

    async def aclose(self) -> None:
        await self._texts.aclose()

    async def _read(self, parts: AsyncGenerator[Part, None]) -> AsyncGenerator[str, None]:
        async with aclosing(parts):
            async for part in parts:
                for text in self._take(part):
                    yield text
        for text in self._take(None):
            yield text


def _message(reply: Reply) -> dict[str, Any]:
    if not reply.tool_calls:
        return {"role": "assistant", "content": reply.text}
    calls = [
        {"id": call.id, "type": "custom", "custom": {"name": call.name, "input": call.arguments}}
        if call.free_form
        else {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
        for call in reply.tool_calls
    ]
    return {"role": "assistant", "content": reply.text or None, "tool_calls": calls}
