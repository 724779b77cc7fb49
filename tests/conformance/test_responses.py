"""What only the Responses protocol has: histories named by id, stored responses and built-in tools."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import openai
import pydantic
import pytest
from openai.types.responses import Response

from agentgate import InputError, Report
from agentgate.conversation.turn import Identity
from agentgate.store import Store
from agentgate.store.erasure import erase
from agentgate.store.retention import prune
from tests.conformance.conftest import way_in
from tests.conformance.kit import ORDER_SCHEMA, SIGNATURE, TOOL, Said
from tests.conformance.kits.responses import KIT
from tests.conformance.test_conformance import GIVEN, INVENTED, QUESTION, RETURNS, VAGUE
from tests.support.proxy import running_proxy
from tests.support.replies import chunked, whole

REFUND = KIT.request("Refund my order", tools=True)
BOTH = pytest.mark.parametrize("style", ["whole", "helper"])


@pytest.fixture(scope="module")
def kit():
    return KIT


def after(reply, text, **more):
    return REFUND | {"input": [KIT.answer(reply, text)], "previous_response_id": reply.id} | more


def as_user(name):
    return {"extra_body": {"agentgate": {"user": name}}}


def rows_in(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("SELECT count(*) FROM responses").fetchone()[0]


@BOTH
def test_an_unchanged_response_is_continued_at_the_upstream_and_read_here(way, model, style):
    first = way.reply(KIT.request("My order is A-1001"), style)
    model.replies = [Said("", [GIVEN], reasoning=True), Said("", [{"order_id": "C-3003"}])]
    second = way.reply(request := after(first, "Refund it, and the linked one"), style)
    assert KIT.read(second).calls == [GIVEN]
    assert {name: model.main_calls[-1].json[name] for name in request} == request
    assert way.say(after(second, '{"linked": "C-3003"}')).calls == [{"order_id": "C-3003"}]


@BOTH
def test_a_held_call_is_never_continued(way, model, style):
    first = way.reply(KIT.request("Hello"), style)
    model.replies = [Said("Let me see.", [INVENTED], reasoning=True), Said("", [GIVEN]), Said("Done.")]
    question = way.reply(after(first, "Refund my order"), style)
    call = way.reply(after(question, "It is A-1001"), style)
    sent = model.main_calls[-1]
    assert (KIT.read(call).calls, call.previous_response_id) == ([GIVEN], question.id)
    assert sent.json["previous_response_id"] == first.id
    assert [item["role"] for item in sent.json["input"][-2:]] == ["assistant", "user"]
    assert (b"Refund my order" in sent.body, b"msg_agentgate" in sent.body) == (True, False)
    way.reply(after(call, "ok"), style)
    assert model.main_calls[-1].json["previous_response_id"] == call.id
    assert len(model.main_calls[-1].json["input"]) == 1


@pytest.mark.parametrize("lead", ["", "Let me see."])
@pytest.mark.parametrize("link", ["id", "reference", "items"])
@BOTH
def test_our_question_is_recognised_however_it_comes_back(way, model, style, link, lead):
    request = REFUND | {"input": [{"role": "user", "content": f"Refund my order, {style} {link}"}]}
    model.replies = [Said(lead, [INVENTED], reasoning=True)]
    question = way.reply(request, style)
    references = [{"type": "item_reference", "id": item.id} for item in question.output]
    following = {
        "id": after(question, "I don't know"),
        "reference": request
        | {"input": [*request["input"], *references, KIT.answer(question, "I don't know")]},
        "items": KIT.followed(request, question, "I don't know"),
    }[link]
    again = way.say(following).report
    assert again["price"] > way.say(request).report["price"]
    sent = model.main_calls[-2]
    assert "previous_response_id" not in sent.json
    assert question.output[0].type == "reasoning"
    # Reasoning returns only with the item that it led to.
    assert (question.output[0].id.encode() in sent.body) == (len(question.output) == 3)
    assert b"msg_agentgate" not in sent.body


def test_a_question_that_no_upstream_saw_is_continued_by_another_worker(entrance, model, _mock, tmp_path):
    model.finds_ambiguous(QUESTION)
    db = str(tmp_path / "gate.db")
    with way_in(entrance, KIT, _mock, db=db) as one, way_in(entrance, KIT, _mock, db=db) as other:
        question = one.reply({"model": "m", "input": VAGUE})
        Response.model_validate(question.to_dict())
        said = other.say({"model": "m", "input": "the planet", "previous_response_id": question.id})
    assert (said.text, said.report["action"]) == ("Hello there.", "act")
    sent = model.main_calls[-1].json
    assert [item["content"].split("\n")[0] for item in sent["input"]] == [
        VAGUE,
        question.output_text.split("\n")[0],
        "the planet",
    ]
    assert "previous_response_id" not in sent


@BOTH
def test_a_reworded_reply_is_continued_as_delivered_with_its_reasoning(way, model, style):
    model.replies = [Said("The return window is 90 days.", reasoning=True)]
    first = way.reply(KIT.request("How long is the return window?") | {"extra_body": RETURNS}, style)
    way.reply(after(first, "Thanks"))
    body = model.main_calls[-1].body
    assert (SIGNATURE.encode() in body, b"30 days" in body, b"90 days" in body) == (True, True, False)


def test_an_id_is_only_its_users(way, model):
    first = way.reply(KIT.request("Hello") | as_user("ann"))
    unstored = way.reply(KIT.request("Hello") | as_user("ann") | {"store": False})
    way.reply(after(first, "More", **as_user("ann")))
    model.main_calls.clear()
    for request in (after(first, "More", **as_user("bob")), after(unstored, "More", **as_user("ann"))):
        with pytest.raises(openai.BadRequestError) as caught:
            way.reply(request)
        assert caught.value.code == "previous_response_not_found"
    with pytest.raises(openai.BadRequestError, match=r"input\[0\] names an item"):
        way.reply({"model": "m", "input": [{"id": first.output[0].id}]} | as_user("bob"))
    assert model.main_calls == []


@pytest.mark.parametrize("mode", ["enforce", "shadow", "off"])
def test_tenants_on_one_account_cannot_name_each_others_objects(model, _mock, mode):
    keys = {"acme": "key-of-acme-0123456789", "globex": "key-of-globex-0123456789"}
    settings = {"db": ":memory:", "keys": keys, "upstream_key": "sk-shared", "effort": "local", "mode": mode}
    model.replies = [Said("Hello.", reasoning=True)]
    with running_proxy(_mock.url, settings=settings) as url, KIT.connect(url) as client:
        acme, globex = (client.with_options(api_key=key).responses for key in keys.values())
        first = acme.create(model="m", input="Hello")
        reasoning, message = first.output
        histories = [
            {"previous_response_id": first.id},
            {"input": [{"type": "item_reference", "id": message.id}]},
            {"input": [{"type": "reasoning", "id": reasoning.id, "summary": []}]},
        ]
        for fields in histories if mode != "off" else ():
            acme.create(**{"model": "m", "input": "More"} | fields)
        model.main_calls.clear()
        for fields in [
            *histories,
            {"conversation": "conv_1"},
            {"prompt": {"id": "pmpt_1"}},
            {"tools": [{"type": "file_search", "vector_store_ids": ["vs_1"]}]},
            {"tools": [{"type": "code_interpreter", "container": "cntr_1"}]},
            {"input": [{"role": "user", "content": [{"type": "input_file", "file_id": "file-1"}]}]},
        ]:
            with pytest.raises(openai.BadRequestError):
                globex.create(**{"model": "m", "input": "More"} | fields)
    assert model.main_calls == []


def test_a_tenant_cannot_retrieve_or_delete_anothers_question(model, _mock):
    keys = {name: {"key": f"key-of-{name}-0123456789", "upstream_key": f"sk-{name}"} for name in ("a", "b")}
    model.replies = [Said("", [INVENTED]), whole({}, 404)]
    settings = {"db": ":memory:", "keys": keys, "effort": "local"}
    with running_proxy(_mock.url, settings=settings) as url, KIT.connect(url) as client:
        one, other = (client.with_options(api_key=key["key"]).responses for key in keys.values())
        question = one.create(**REFUND)
        _mock.main = _mock.side = whole({}, 404)
        for attempt in (other.retrieve, other.delete):
            with pytest.raises(openai.NotFoundError):
                attempt(question.id)
        assert one.retrieve(question.id).output == question.output


@pytest.mark.parametrize("removal", ["erasure", "retention", "delete"])
def test_what_is_kept_can_be_removed(entrance, model, _mock, tmp_path, removal):
    db = str(tmp_path / "gate.db")
    model.replies = [Said("", [INVENTED])]
    with way_in(entrance, KIT, _mock, db=db, effort="local") as way, Store(db) as store:
        question = way.reply(REFUND | as_user("ann"))
        assert rows_in(db) == 2
        if removal == "erasure":
            store.write(lambda transaction: erase(transaction, Identity(user="ann")))
        elif removal == "retention":
            prune(store, datetime.now(UTC) + timedelta(seconds=1))
        else:
            way.resource.delete(question.id)
        assert rows_in(db) == 0
        with pytest.raises(openai.BadRequestError, match="erased or expired"):
            way.reply(after(question, "A-1001", **as_user("ann")))


def test_retrieving_gives_what_was_delivered(way, model, _mock):
    plain = way.reply(KIT.request("Hello"))
    model.replies = [Said("", [INVENTED])]
    question = way.reply(REFUND, "helper")
    _mock.main = _mock.side = whole(KIT.body(Said("The upstream's copy")))

    async def retrieve(id):
        async with way.connect(True) as client:
            return await client.responses.retrieve(id)

    assert way.resource.retrieve(question.id).output_text == question.output_text
    assert way.resource.cancel(question.id).output_text == question.output_text
    assert way.resource.retrieve(plain.id).output_text == "The upstream's copy"
    with pytest.raises(openai.BadRequestError):
        way.resource.retrieve(question.id, stream=True)
    with pytest.raises(openai.NotFoundError):
        way.resource.retrieve("resp_unknown")
    with pytest.raises(openai.NotFoundError):
        asyncio.run(retrieve("resp_unknown"))


@pytest.mark.parametrize("fields", [{"background": True}, {"conversation": "conv_1"}])
def test_what_cannot_be_checked_is_refused_except_in_shadow(entrance, way, model, _mock, fields):
    with pytest.raises(openai.BadRequestError, match=f"cannot gate a request with {next(iter(fields))}"):
        way.reply(REFUND | fields)
    assert model.main_calls == []
    request = REFUND | fields | {"previous_response_id": "resp_from_before"}
    with way_in(entrance, KIT, _mock, mode="shadow") as shadow:
        shadow.reply(request)
    assert model.main_calls[0].json == request


def test_wrap_refuses_the_other_ways_of_generating(model, _mock):
    with way_in("wrap", KIT, _mock) as way:
        for responses in (way.client.responses, way.client.beta.responses):
            with pytest.raises(InputError, match="WebSocket"):
                responses.connect()
            with pytest.raises(openai.BadRequestError, match="does not gate"):
                responses.compact(model="m", input="Hello")
        model.replies = [Said("", [INVENTED])]
        assert way.client.beta.responses.create(**REFUND).agentgate.action == "ask"


def test_wrap_reports_on_parse_and_on_streams(model, _mock):
    class City(pydantic.BaseModel):
        name: str

    async def talk():
        async with way.connect(True) as client:
            async with client.responses.stream(model="m", input="Hello") as stream:
                streamed = await stream.get_final_response()
            return streamed, await client.responses.parse(model="m", input="Hello", text_format=City)

    model.replies = [Said('{"name": "Lyon"}')]
    with way_in("wrap", KIT, _mock) as way:
        parsed = way.resource.parse(model="m", input="Hello", text_format=City)
        stream = way.resource.create(model="m", input="Hello", stream=True)
        *_, last = stream
        replies = [
            parsed,
            stream,
            last.response,
            way.reply(KIT.request("Hello"), "helper"),
            *asyncio.run(talk()),
        ]
    assert parsed.output_parsed == replies[-1].output_parsed == City(name="Lyon")
    assert all(isinstance(reply.agentgate, Report) for reply in replies)


@pytest.mark.parametrize(("arguments", "action"), [(GIVEN, "act"), (INVENTED, "ask")])
@pytest.mark.parametrize("kind", ["namespace", "mcp", "loaded"])
def test_calls_to_tools_declared_in_other_ways_are_checked(way, model, kind, arguments, action):
    function = {"type": "function", "name": TOOL, "parameters": ORDER_SCHEMA}
    request = KIT.request("Refund order A-1001") | {"tools": [function | {"name": "another"}]}
    body = KIT.body(Said("", [arguments]))
    if kind == "namespace":
        request["tools"].append({"type": "namespace", "name": "shop", "description": "", "tools": [function]})
    elif kind == "loaded":
        request["input"].insert(0, {"type": "additional_tools", "role": "developer", "tools": [function]})
    else:
        request["tools"].append({"type": "mcp", "server_label": "shop", "connector_id": "connector_shop"})
        body["output"][0] |= {"type": "mcp_approval_request", "call_id": None}
    model.replies = [whole(body)]
    assert way.say(request).report["action"] == action


def test_the_providers_tools_wait_for_the_verdict(way, model):
    model.finds_ambiguous(QUESTION)
    assert way.say(KIT.request(VAGUE) | {"tools": [{"type": "web_search"}]}).report["action"] == "ask"
    assert model.main_calls == []


def test_a_result_of_the_providers_tool_is_a_source(way, model):
    found = {
        "type": "mcp_call",
        "id": "mcp_1",
        "name": "find",
        "arguments": "{}",
        "output": json.dumps(GIVEN),
    }
    model.replies = [Said("", [GIVEN])]
    items = [{"role": "user", "content": "Find my order"}, found, {"role": "user", "content": "Refund it"}]
    assert way.say(REFUND | {"input": items}).calls == [GIVEN]


@pytest.mark.parametrize("place", ["created", "arguments.delta", "arguments.done", "item.done", "completed"])
def test_a_call_is_checked_in_every_event_that_carries_it(way, model, place):
    body = KIT.body(Said("", [GIVEN]))
    events = KIT.events_of(body)
    events[0] |= {"response": body} if place == "created" else {}
    altered = [
        json.loads(json.dumps(event).replace("A-1001", "ZX-99817"))
        if event["type"].endswith(place)
        else event
        for event in events
    ]
    model.replies = [chunked(KIT.framed(altered))]
    *_, last = seen = list(way.resource.create(**KIT.request("Refund order A-1001", tools=True), stream=True))
    assert (seen[0].type, seen[0].response.id) == ("response.created", last.response.id)
    assert [item.type for item in last.response.output] == ["message"]
    assert not any("function_call" in event.type for event in seen)


@BOTH
def test_a_message_left_open_at_a_held_call_is_closed(way, model, style):
    events = KIT.events_of(KIT.body(Said("Let me see.", [INVENTED])))
    closing = [one for one in events if one["type"].endswith(".done") and one["output_index"] == 0]
    model.replies = [
        chunked(KIT.framed([*(one for one in events[:-1] if one not in closing), *closing, events[-1]]))
    ]
    said = way.say(REFUND, "stream" if style == "whole" else style)
    assert (said.text.startswith("Let me see.\n\n"), said.calls) == (True, [])


def test_a_failed_response_frees_no_call(way, model):
    body = KIT.body(Said("On it.", [INVENTED]))
    failed = body | {"status": "failed", "error": {"code": "server_error", "message": "Oops"}}
    events = [*KIT.events_of(body)[:-1], {"type": "response.failed", "response": failed}]
    model.replies = [chunked(KIT.framed(events))]
    seen = list(way.resource.create(**REFUND, stream=True))
    assert (seen[-1].response.error.message, "ZX-99817" in repr(seen)) == ("Oops", False)
    model.replies = [whole(failed)]
    assert way.reply(REFUND).output == []
