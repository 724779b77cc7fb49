"""The upstream's copy of a chat completion was made before the gate, so it must not come back through it."""

import asyncio

import openai
import pytest

from tests.conformance.conftest import KITS, way_in
from tests.conformance.kit import Said
from tests.support.replies import whole

KIT = KITS["chat"]
HELD = Said("", [{"order_id": "ZX-99817"}])
FETCHES = {
    "retrieve": lambda completions: completions.retrieve("chatcmpl-1"),
    "update": lambda completions: completions.update("chatcmpl-1", metadata={"seen": "yes"}),
    "list": lambda completions: completions.list(),
}


@pytest.fixture(scope="module")
def kit():
    return KIT


@pytest.mark.parametrize("fetch", FETCHES.values(), ids=FETCHES)
def test_a_held_call_cannot_be_fetched_afterwards(way, model, _mock, fetch):
    model.replies = [HELD]
    assert way.say(KIT.request("Refund my order", tools=True) | {"store": True}).calls == []
    assert model.main_calls[0].json["store"] is True
    _mock.reset()

    async def fetch_async():
        async with way.connect(True) as client:
            await fetch(client.chat.completions)

    for attempt in (lambda: fetch(way.resource), lambda: asyncio.run(fetch_async())):
        with pytest.raises(openai.BadRequestError, match="stored chat completion"):
            attempt()
    assert not _mock.requests


def test_what_holds_no_reply_is_relayed(way, _mock):
    _mock.reset()
    _mock.main = whole({"data": [], "deleted": True})
    assert way.resource.messages.list("chatcmpl-1").data == []
    assert way.resource.delete("chatcmpl-1").deleted


@pytest.mark.parametrize("mode", ["shadow", "off"])
def test_a_mode_that_holds_nothing_relays_the_upstreams_copy(entrance, _mock, mode):
    _mock.reset()
    _mock.main = whole(KIT.body(HELD) | {"data": [KIT.body(HELD)]})
    with way_in(entrance, KIT, _mock, mode=mode) as way:
        copies = [fetch(way.resource) for fetch in FETCHES.values()]
    assert all(copy.choices[0].message.tool_calls for copy in (*copies[:2], *copies[2].data))
