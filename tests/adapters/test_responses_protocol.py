"""The Responses adapter on its own: rewording a stream, side calls and malformed requests."""

import copy
import json
import random

import pytest
from openai._models import construct_type
from openai.types.responses import ResponseStreamEvent

from agentgate import InputError, Report
from agentgate.adapters.chat.side_model import call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.adapters.responses.protocol import PROTOCOL
from agentgate.adapters.responses.response import ResponsesResponse
from agentgate.adapters.sse import EventSplitter, event_data
from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Kind
from agentgate.turn.outbox import Outbox
from tests.conformance.kit import Said
from tests.conformance.kits.responses import KIT

REPORT = Report(turn="t", action="act", reason="")
PASSING = (Kind.FRAMING, Kind.OUTPUT)
CALL = {"order_id": "A-1"}
ODD_VALUES = [None, 0, -1, 1.5, True, "", "x", [], [1], [{}], {}, {"type": []}, {"type": "message"}]


def as_read(parts):
    raws = EventSplitter().feed(b"".join(part for part in parts if isinstance(part, bytes)))
    events = [construct_type(type_=ResponseStreamEvent, value=json.loads(event_data(raw))) for raw in raws]
    return KIT.read_events(events)


def exchange_of(request):
    exchange = PROTOCOL.exchange(b"{}", {}, tenant="t", stakes=1, parsed=request)
    exchange.resume({}, enforced=True, stored_objects=True)
    return exchange


def spoiled(value, chance):
    """A copy with one value, at any depth, swapped for something odd."""
    holder = root = [copy.deepcopy(value)]
    key = 0
    while (
        isinstance(inner := holder[key], dict | list) and inner and (holder is root or chance.random() < 0.75)
    ):
        holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    holder[key] = chance.choice(ODD_VALUES)
    return root[0]


@pytest.mark.parametrize("said", [Said("One two three", [CALL], True), Said("One"), Said("", [CALL])])
def test_an_opening_of_ours_is_in_every_repetition_whenever_it_is_added(said):
    parts = [EVENT_STREAM, *KIT.events(said)]
    for received in range(len(parts) + 1):
        outbox, sent = Outbox(ResponsesResponse()), []
        for part in parts[:received]:
            outbox.receive(part)
        outbox.lead_with("I assume so.")
        for part in parts[received:]:
            outbox.receive(part)
            sent += outbox.release(PASSING)
        sent += outbox.release(PASSING) + outbox.finish(REPORT)
        assert as_read(sent) == Said(f"I assume so.\n\n{said.text}", said.calls, said.reasoning)


def test_a_stream_that_is_not_altered_keeps_its_bytes():
    events = KIT.events(Said("Grüß dich", [CALL], True))
    outbox = Outbox(ResponsesResponse())
    outbox.receive(EVENT_STREAM)
    outbox.receive(b"".join(events))
    assert [part for part in outbox.finish(REPORT)[1:-1] if part] == events[:-1]


@pytest.mark.parametrize(("text", "cited"), [("So: See here", [[8, 12]]), ("Other words", [])])
def test_citations_follow_their_words_or_go(text, cited):
    body = KIT.body(Said("See here"))
    body["output"][0]["content"][0]["annotations"] = [{"start_index": 4, "end_index": 8}]
    outbox = Outbox(ResponsesResponse())
    for part in (JSON, json.dumps(body).encode(), None):
        outbox.receive(part)
    outbox.retell(text)
    [part] = json.loads(outbox.finish(REPORT)[-1])["output"][0]["content"]
    assert (part["text"], [list(note.values()) for note in part["annotations"]]) == (text, cited)


def test_a_side_call_does_without_what_a_reasoning_model_refuses():
    sent = []

    def upstream(body):
        sent.append(request := json.loads(body))
        if refused := [name for name in ("temperature", "top_logprobs") if name in request]:
            yield from (Head(400), json.dumps(KIT.error(f"Unsupported parameter: '{refused[0]}'")).encode())
        else:
            yield from (JSON, json.dumps(KIT.body(Said("{}"))).encode())

    call = SideCall("readings", (Message("user", "Hi"),), {"type": "object"}, max_tokens=5, top_logprobs=3)
    result = call_side_model(upstream, "m", Profile(), call, PROTOCOL.side_requests)
    assert [reply.text for reply in result.replies] == ["{}"]
    assert sent[-1].keys() == {"model", "input", "max_output_tokens", "store", "text"}
    assert (sent[0]["max_output_tokens"], sent[-1]["max_output_tokens"]) == (16, 2005)


def test_a_malformed_request_is_read_or_names_its_field():
    chance, refused = random.Random(1), 0
    request = KIT.request("Hello", tools=True) | {
        "instructions": "Be brief",
        "prompt": {"variables": {"a": "b"}},
    }
    request["input"] += KIT.body(Said("On it.", [CALL], True))["output"]
    request["input"] += [
        {"type": "function_call_output", "call_id": "c", "output": [{"type": "input_image"}]},
        {"id": "msg_agentgate1", "role": "assistant", "content": [{"type": "refusal", "text": "a"}]},
        {"role": "user", "content": [{"type": "input_text", "text": "Hi"}]},
    ]
    for _ in range(3000):
        try:
            PROTOCOL.stored_object(odd := spoiled(request, chance))
            exchange = exchange_of(odd)
            exchange.request_body(["a note"])
            exchange.new_response().substitute("Which?", REPORT, frozenset())
        except InputError as error:
            refused += bool(error.field)
    assert 300 < refused < 2700


def test_an_odd_stream_is_read_or_blamed_on_the_upstream():
    chance, finished = random.Random(2), 0
    events = KIT.events_of(KIT.body(Said("On it.", [CALL], True)))
    for _ in range(1500):
        outbox = Outbox(exchange_of(KIT.request("Hello")).new_response())
        content = "".join(f"data: {json.dumps(event)}\n\n" for event in spoiled(events, chance))
        try:
            for part in (EVENT_STREAM, content.encode(), None):
                outbox.receive(part)
        except UpstreamError:
            continue
        outbox.lead_with("So.")
        outbox.release(PASSING)
        finished += bool(outbox.calls and outbox.substitute("Which?", REPORT) and outbox.finish(REPORT))
    assert finished > 1000
