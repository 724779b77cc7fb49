"""Every test here runs for each protocol, through the proxy and through ``wrap``, with the real SDK."""

import asyncio
from contextlib import contextmanager

import pytest

import agentgate
from agentgate.sensors.goals import scripted_side_reply
from tests.conformance.kit import Said, all_kits
from tests.server.conftest import _mock, _no_outside_proxy  # noqa: F401
from tests.support.proxy import running_proxy
from tests.support.replies import chunked, whole

KITS = all_kits()
STYLES = ("whole", "stream", "helper")


class Model:
    """The upstream, speaking one protocol. It gives its replies in order, and then repeats the last."""

    def __init__(self, kit, upstream):
        self.kit = kit
        self.replies = [Said("Hello there.")]
        """Each is a ``Said``, or a script for the mock."""
        self.readings = scripted_side_reply({}).text
        self.main_calls, self.side_calls = [], []
        upstream.reset()
        upstream.main = upstream.side = self._script

    def finds_ambiguous(self, question):
        odds = {"the planet": 0.5, "the metal": 0.5}
        self.readings = scripted_side_reply(odds, question=question, words=400).text

    def _script(self, request):
        if self.kit.is_side(request.json):
            self.side_calls.append(request)
            return whole(self.kit.body(Said(self.readings)))
        self.main_calls.append(request)
        said = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if not isinstance(said, Said):
            return said
        return chunked(self.kit.events(said)) if request.json.get("stream") else whole(self.kit.body(said))


class Way:
    """One way in, with one protocol's SDK."""

    def __init__(self, kit, connect):
        self.kit = kit
        self.connect = connect
        self.client = connect(False)
        self.resource = kit.resource(self.client)

    def reply(self, request, style="whole"):
        """The SDK's whole reply."""
        if style == "whole":
            return self.resource.create(**request)
        with self.resource.stream(**request) as helper:
            return getattr(helper, self.kit.final)()

    def say(self, request, style="whole"):
        if style == "stream":
            return _with_plain_report(
                self.kit.read_events(list(self.resource.create(**request, stream=True)))
            )
        if style == "whole":
            return _with_plain_report(self.kit.read(self.reply(request)))
        reply = self.reply(request, style)
        # Behind the proxy, an SDK's helper may drop fields that it does not know.
        reply.agentgate = getattr(reply, "agentgate", None)
        return _with_plain_report(self.kit.read(reply))

    def say_async(self, request, style):
        async def talk():
            async with self.connect(True) as client:
                resource = self.kit.resource(client)
                if style == "whole":
                    return self.kit.read(await resource.create(**request))
                stream = await resource.create(**request, stream=True)
                return self.kit.read_events([event async for event in stream])

        return _with_plain_report(asyncio.run(talk()))


def _with_plain_report(said):
    if isinstance(said.report, agentgate.Report):
        said.report = said.report.model_dump()
    return said


@contextmanager
def way_in(name, kit, upstream, **settings):
    # With no limit on the wait for a verdict, no test depends on the machine's speed.
    settings = {"db": ":memory:", "verdict_wait": None} | settings
    if name == "wrap":
        way = Way(kit, lambda is_async: agentgate.wrap(kit.connect(upstream.url, is_async), **settings))
        with way.client:
            yield way
    else:
        with running_proxy(upstream.url, **settings) as url:
            way = Way(kit, lambda is_async: kit.connect(url, is_async))
            with way.client:
                yield way


@pytest.fixture(scope="module", params=KITS)
def kit(request):
    return KITS[request.param]


@pytest.fixture(scope="module", params=["proxy", "wrap"])
def entrance(request):
    return request.param


@pytest.fixture(scope="module")
def way(entrance, kit, _mock):  # noqa: F811
    with way_in(entrance, kit, _mock) as way:
        yield way


@pytest.fixture
def model(kit, _mock):  # noqa: F811
    return Model(kit, _mock)


@pytest.fixture(params=STYLES)
def style(request):
    return request.param
