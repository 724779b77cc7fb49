"""What holds in every protocol."""

import json

import pytest

from tests.conformance.conftest import way_in
from tests.conformance.kit import SIGNATURE, Said
from tests.support.replies import CLOSE, HANG, chunked, whole
from tests.support.upstream import eventually

QUESTION = "Which Mercury do you mean?"
VAGUE = "Tell me about Mercury"
INVENTED, GIVEN = {"order_id": "ZX-99817"}, {"order_id": "A-1001"}
RETURNS = {"agentgate": {"documents": [{"id": "returns", "text": "The return window is 30 days."}]}}


def test_a_clear_request_is_relayed_in_its_own_protocol(kit, way, model, style):
    model.replies = [Said("Grüß dich,\u2028 世界.", reasoning=True)]
    request = kit.request("Hello")
    extra = {"vendor_field": {"kept": True}}
    assert way.say(request | {"extra_body": extra | {"agentgate": {"user": "u"}}}, style) == model.replies[0]
    [sent] = model.main_calls
    assert sent.target == f"/v1{kit.path}"
    assert {name: value for name, value in sent.json.items() if name != "stream"} == request | extra


def test_an_ambiguous_request_gets_a_question(kit, way, model, style):
    model.finds_ambiguous(QUESTION)
    said = way.say(kit.request(VAGUE), style)
    assert said.text.startswith(QUESTION)
    assert {call.target for call in model.side_calls} == {f"/v1{kit.path}"}
    assert style == "helper" or (said.report["action"], said.report["degraded"]) == ("ask", [])


def test_the_reply_to_a_question_is_answered(kit, way, model):
    model.finds_ambiguous(QUESTION)
    model.replies = [Said("It is the smallest planet.")]
    request = kit.request(VAGUE)
    said = way.say(kit.followed(request, way.reply(request), "the planet"))
    assert (said, said.report["action"]) == (model.replies[0], "act")


def test_a_grounded_call_passes_whole(kit, way, model, style):
    model.replies = [Said("On it.", [GIVEN, {"order_id": "B-2002"}], reasoning=True)]
    assert way.say(kit.request("Refund orders A-1001 and B-2002", tools=True), style) == model.replies[0]


@pytest.mark.parametrize("lead", ["", "Let me see."])
@pytest.mark.parametrize("reasoning", [False, True])
def test_an_invented_argument_becomes_a_question(kit, way, model, style, lead, reasoning):
    model.replies = [Said(lead, [INVENTED], reasoning)]
    said = way.say(kit.request("Refund my order", tools=True), style)
    assert said.calls == []
    assert "?" in said.text
    assert style == "helper" or said.text.endswith(said.report["question"]["text"])


@pytest.mark.parametrize("style", ["whole", "helper"])
def test_the_call_goes_ahead_once_the_user_gives_the_value(kit, way, model, style):
    model.replies = [Said("Let me see.", [INVENTED], reasoning=True)]
    request = kit.request("Refund my order", tools=True)
    question = way.reply(request, style)
    model.replies = [Said("", [GIVEN])]
    assert way.say(kit.followed(request, question, "It is A-1001"), style).calls == [GIVEN]


def test_a_tool_result_grounds_a_call_and_reasoning_returns_to_the_model(kit, way, model):
    model.replies = [Said("", [GIVEN], reasoning=True), Said("", [{"order_id": "C-3003"}])]
    request = kit.request("Refund order A-1001 and the one linked to it", tools=True)
    second = kit.followed(request, way.reply(request), json.dumps({"linked_order_id": "C-3003"}))
    assert way.say(second).calls == [{"order_id": "C-3003"}]
    assert SIGNATURE.encode() in model.main_calls[-1].body


def test_a_malformed_call_is_repaired_unseen(kit, way, model, style):
    model.replies = [Said("On it.", [{"order": "A-1001"}]), Said("", [GIVEN])]
    said = way.say(kit.request("Refund order A-1001", tools=True), style)
    assert (said.calls, len(model.main_calls)) == ([GIVEN], 2)


def test_a_reply_that_contradicts_a_document_is_not_delivered(kit, way, model, style):
    model.replies = [Said("The return window is 90 days.", reasoning=True)]
    said = way.say(kit.request("How long is the return window?") | {"extra_body": RETURNS}, style)
    assert "30 days" in said.text
    assert "90" not in said.text


@pytest.mark.parametrize("style", ["whole", "stream"])
def test_a_forced_call_is_held_with_an_error(kit, way, model, style):
    model.replies = [Said("", [INVENTED])]
    with pytest.raises(kit.sdk.APIError, match="held a tool call") as caught:
        way.say(kit.request("Refund my order", tools=True, forced=True), style)
    assert style == "stream" or caught.value.status_code == 422


@pytest.mark.parametrize("style", ["whole", "stream"])
def test_the_upstreams_error_comes_back_as_it_was(kit, way, model, style):
    model.replies = [whole(kit.error("Slow down"), 429, [("Retry-After", "7")])]
    with pytest.raises(kit.sdk.RateLimitError) as caught:
        way.say(kit.request("Hello"), style)
    response = caught.value.response
    assert (response.json(), response.headers["retry-after"]) == (kit.error("Slow down"), "7")


@pytest.mark.parametrize("ending", [[], [CLOSE]])
def test_a_stream_that_breaks_off_is_an_error_and_frees_no_call(kit, way, model, ending):
    model.replies = [chunked([*kit.events(Said("On it.", [INVENTED]))[:-2], *ending])]
    seen = []
    with pytest.raises(kit.sdk.APIError):
        seen.extend(way.resource.create(**kit.request("Refund my order", tools=True), stream=True))
    assert "ZX-99817" not in repr(seen)


def test_a_stream_cut_at_every_byte_reads_the_same(kit, way, model):
    said = Said("Grüß 世界", [GIVEN], reasoning=True)
    content = b"".join(kit.events(said)).replace(b"\n", b"\r\n")
    model.replies = [chunked([content[at : at + 1] for at in range(len(content))])]
    assert way.say(kit.request("Refund order A-1001", tools=True), "stream") == said


def test_a_whole_reply_to_a_request_for_a_stream_is_streamed_and_checked(kit, way, model):
    model.replies = [whole(kit.body(Said("On it.", [GIVEN])))]
    assert way.say(kit.request("Refund order A-1001", tools=True), "stream") == Said("On it.", [GIVEN])
    assert way.say(kit.request("Refund my order", tools=True), "stream").calls == []


def test_text_streams_before_the_end_and_leaving_stops_the_model(kit, way, model):
    model.replies = [chunked([*kit.events(Said("One two three four five six"))[:-5], HANG])]
    with way.resource.create(**kit.request("Hello"), stream=True) as stream:
        assert any("One" in repr(event) for event in stream)
    eventually(lambda: model.main_calls[0].abandoned)


def test_a_malformed_request_names_its_field_and_goes_nowhere(kit, way, model):
    with pytest.raises(kit.sdk.BadRequestError, match=r"agentgate\.stakes"):
        way.say(kit.request("Hello") | {"extra_body": {"agentgate": {"stakes": -1}}})
    assert model.main_calls == []


def test_raw_responses_are_gated(kit, way, model):
    model.replies = [Said("", [INVENTED])]
    raw = way.resource.with_raw_response.create(**kit.request("Refund my order", tools=True))
    assert kit.read(raw.parse()).calls == []


@pytest.mark.parametrize("style", ["whole", "stream"])
def test_the_asynchronous_client_is_gated(kit, way, model, style):
    model.replies = [Said("", [INVENTED])]
    said = way.say_async(kit.request("Refund my order", tools=True), style)
    assert (said.calls, said.report["action"]) == ([], "ask")


def test_shadow_mode_reports_and_changes_nothing(entrance, kit, model, _mock):
    model.replies = [Said("On it.", [INVENTED], reasoning=True)]
    with way_in(entrance, kit, _mock, mode="shadow") as way:
        for style in ("whole", "stream"):
            said = way.say(kit.request("Refund my order", tools=True), style)
            assert (said, said.report["action"], said.report["enforced"]) == (model.replies[0], "ask", False)
