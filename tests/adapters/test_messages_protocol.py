"""Seeded properties of the Messages adapter, with no server."""

import json
import random
from types import SimpleNamespace

import pytest

from agentgate.adapters.anthropic.protocol import PROTOCOL
from agentgate.adapters.anthropic.response import MessagesResponse
from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.adapters.sse import EventSplitter, event_data
from agentgate.conversation.report import Report
from agentgate.errors import InputError, UpstreamError
from agentgate.turn.exchange import Kind
from agentgate.turn.outbox import Outbox
from tests.conformance.kits.anthropic import KIT, THINKING, blocks_in, events_of, message

REPORT = Report(turn="t", action="act", enforced=True, reason="clear")
CALL = {"type": "tool_use", "id": "toolu_1", "name": "refund_order", "input": {"order_id": "A-1"}}
BLOCKS = [
    THINKING,
    {"type": "redacted_thinking", "data": "b3BhcXVl"},
    {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {"query": "q"}},
    {"type": "text", "text": "One two."},
    {"type": "text", "text": "Cited words", "citations": [{"type": "char_location", "cited_text": "c"}]},
    CALL,
]
JUNK = [None, True, -1, 1.5, "", "text", [], [None], [{}], {}, {"type": None}, {"type": ["text"]}]


def received(parts):
    outbox = Outbox(MessagesResponse("m"))
    for part in (*parts, None):
        if not outbox.ended:
            outbox.receive(part)
    return outbox


def outbox_of(content, streamed):
    body = message(content)
    return received([EVENT_STREAM, *events_of(body)] if streamed else [JSON, json.dumps(body).encode()])


def content_of(parts, streamed):
    body = b"".join(parts[1:])
    if not streamed:
        return json.loads(body)["content"]
    events = [json.loads(event_data(one)) for one in EventSplitter().feed(body)]
    return blocks_in(
        [SimpleNamespace(to_dict=lambda one=one, **_: one) for one in events if one["type"] != "ping"]
    )


def split(content):
    texts = [block["text"] for block in content if block["type"] == "text"]
    assert all(texts)
    return "".join(texts), [block for block in content if block["type"] != "text"]


def spoiled(value, rng):
    """The value with one part, at any depth, replaced by junk."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.15:
        return rng.choice(JUNK)
    copy = value.copy()
    at = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[at] = spoiled(copy[at], rng)
    return copy


@pytest.mark.parametrize("streamed", [False, True])
def test_rewording_changes_the_text_and_nothing_else(streamed):
    rng = random.Random(1)
    for _ in range(400):
        content = rng.choices(BLOCKS, k=rng.randrange(5))
        text, others = split(content)
        outbox = outbox_of(content, streamed)
        if rng.random() < 0.6:
            text = rng.choice(["", "Other words.", f"Sorry. {text}", f"{text} Or so."])
            outbox.retell(text)
        if rng.random() < 0.6:
            text = f"I assume so.\n\n{text}"
            outbox.lead_with("I assume so.")
        assert split(content_of(outbox.finish(REPORT), streamed)) == (text, others), content


@pytest.mark.parametrize("streamed", [False, True])
def test_a_question_follows_whatever_came_before_the_first_call(streamed):
    rng = random.Random(2)
    for _ in range(200):
        content = [*rng.choices(BLOCKS, k=rng.randrange(4)), CALL, *rng.choices(BLOCKS, k=rng.randrange(2))]
        outbox = outbox_of(content, streamed)
        sent = outbox.release(rng.choice([(), (Kind.FRAMING, Kind.OUTPUT)]))
        text, others = split(content_of([*sent, *outbox.substitute("Which?", REPORT)], streamed))
        assert text == outbox.sent_text + outbox.continuation("Which?")
        assert others == split(content[: content.index(CALL)])[1]


def test_a_second_try_carries_on_the_stream():
    rng = random.Random(3)
    for _ in range(200):
        before, again = rng.choices(BLOCKS[:-1], k=rng.randrange(3)), rng.choices(BLOCKS, k=rng.randrange(3))
        first, second = outbox_of([*before, CALL], True), outbox_of([*again, CALL], True)
        sent = first.release((Kind.FRAMING, Kind.OUTPUT))
        second.take_over_from(first)
        second.retell("")
        expected = (split(before)[0], split([*before, *again, CALL])[1])
        assert split(content_of([*sent, *second.finish(REPORT)], True)) == expected


def test_a_spoiled_request_is_read_or_refused_by_field():
    result = {"type": "tool_result", "tool_use_id": "toolu_1", "content": [BLOCKS[3]]}
    request = KIT.request("Hello", tools=True, forced=True) | {"system": [BLOCKS[3]], "stream": True}
    request["messages"] += [{"role": "assistant", "content": BLOCKS}, {"role": "user", "content": [result]}]
    request |= {"metadata": {"user_id": "ann"}, "output_config": {"format": {"type": "json_schema"}}}
    rng, fields = random.Random(4), set()
    for _ in range(2000):
        parsed = request | {name: spoiled(request[name], rng) for name in rng.sample(list(request), 2)}
        PROTOCOL.stored_object(parsed)
        try:
            exchange = PROTOCOL.exchange(b"{}", {}, tenant="t", stakes=1, parsed=parsed)
        except InputError as error:
            fields.add(error.field)
        else:
            assert b"a note" in exchange.request_body(["a note"])
    assert {"system", "messages[1].role", "messages[1].content[3].text", "tools[0].name"} <= fields


def test_a_spoiled_stream_releases_no_call_and_fails_only_as_the_upstreams_fault():
    events = [json.loads(event_data(one)) for one in events_of(message(BLOCKS, "tool_use"))]
    rng = random.Random(5)
    for _ in range(1500):
        at = rng.randrange(len(events))
        sent = [*events[:at], spoiled(events[at], rng), *events[at + 1 :]]
        try:
            outbox = received([EVENT_STREAM, *(b"data: %b\n\n" % json.dumps(one).encode() for one in sent)])
        except UpstreamError:
            continue
        if rng.random() < 0.5:
            outbox.retell("Other words.")
        else:
            assert b'"tool_use", "id"' not in b"".join(outbox.release((Kind.FRAMING, Kind.OUTPUT))[1:])
        assert b'"agentgate"' in b"".join(outbox.finish(REPORT)[-3:])
        assert b"Which?" in outbox.substitute("Which?", REPORT)[-1]
