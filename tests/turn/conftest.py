import asyncio

import pytest

from agentgate import Gate


class Driven:
    """A gate behind one of its four methods, so that a test covers both drivers, streamed and not."""

    def __init__(self, way, model, **settings):
        self.way = way
        self.gate = Gate(model, **settings)
        self.pieces = []

    def __call__(self, messages, **options):
        if self.way == "chat":
            return self.gate.chat(messages, **options)
        if self.way == "achat":
            return asyncio.run(self.gate.achat(messages, **options))
        if self.way == "stream":
            stream = self.gate.stream(messages, **options)
            self.pieces = list(stream)
            return stream.answer
        return asyncio.run(self._astream(messages, options))

    async def _astream(self, messages, options):
        stream = self.gate.astream(messages, **options)
        self.pieces = [piece async for piece in stream]
        return stream.answer


@pytest.fixture(params=["chat", "achat", "stream", "astream"])
def gated(request):
    made = []

    def make(model, **settings):
        made.append(Driven(request.param, model, **settings))
        return made[-1]

    yield make
    for driven in made:
        driven.gate.close()
