import pytest
from openai import OpenAI

from agentgate import CallHeldError
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import REFUND, logged, user
from tests.support.proxy import running_proxy
from tests.support.replies import DONE, chunk, chunked, clear, event
from tests.support.upstream import MockUpstream

REQUEST = "Please refund $20 on order A-1042."
GOOD = tool_call("refund_order", order_id="A-1042", amount=20)
MALFORMED = tool_call("refund_order", order_id="A-1042", amount="twenty")
INVENTED = tool_call("refund_order", order_id="A-1042", amount=35)
VAGUE = "Please refund order A-1042."
LOOKUP = tool_call("get_order", order_id="A-1042")
GET_ORDER = {"type": "function", "function": {"name": "get_order", "parameters": {"type": "object"}}}


def result_of(call, text):
    return {"role": "tool", "tool_call_id": call["tool_calls"][0]["id"], "content": text}


@pytest.mark.parametrize("first", [MALFORMED, tool_call("refund", amount=20), tool_call("refund_order")])
def test_a_malformed_call_is_retried_unseen(gated, first):
    model = ScriptedModel(first, GOOD)
    answer = gated(model)(REQUEST, tools=[REFUND])
    assert (answer.agentgate.action, answer.tool_calls, answer.text) == ("act", GOOD["tool_calls"], "")
    assert answer.agentgate.side_calls == 1 + len(model.side_requests)
    (change,) = answer.agentgate.changes
    assert change.removeprefix("asked the model again: ") in model.requests[1]["messages"][-1]["content"]
    (entry,) = logged()
    assert entry["held_calls"][0]["id"] == first["tool_calls"][0]["id"]
    assert entry["request"] == REQUEST


def test_words_that_the_proxy_has_streamed_are_said_once_and_only_the_new_call_follows():
    replies = iter([("On it.", MALFORMED), ("Sorry, once more.", GOOD)])

    def model(request):
        text, message = next(replies)
        deltas = [
            {"role": "assistant", "content": text},
            {"tool_calls": [message["tool_calls"][0] | {"index": 0}]},
        ]
        return chunked([*(event(chunk(delta)) for delta in deltas), event(chunk({}, "tool_calls")), DONE])

    with MockUpstream() as upstream, running_proxy(upstream.url) as url:
        upstream.main, upstream.side = model, clear()
        with (
            OpenAI(base_url=url, api_key="k") as client,
            client.chat.completions.stream(model="m", messages=[user(REQUEST)], tools=[REFUND]) as stream,
        ):
            message = stream.get_final_completion().choices[0].message
    assert message.content == "On it."
    assert [call.function.arguments for call in message.tool_calls] == [
        '{"order_id": "A-1042", "amount": 20}'
    ]


def test_a_value_that_the_user_corrected_is_retried(gated):
    answer = gated(ScriptedModel(INVENTED, GOOD))("Refund order A-1042: not $35, $20.", tools=[REFUND])
    assert answer.tool_calls == GOOD["tool_calls"]


def test_a_value_that_can_be_looked_up_is(gated):
    gate, tools = gated(ScriptedModel(INVENTED, LOOKUP, GOOD)), [REFUND, GET_ORDER]
    first = gate(VAGUE, tools=tools)
    assert first.tool_calls == LOOKUP["tool_calls"]
    history = [user(VAGUE), first.message, result_of(LOOKUP, '{"amount": 20}')]
    assert gate(history, tools=tools).tool_calls == GOOD["tool_calls"]


@pytest.mark.parametrize("second", [INVENTED, "I have refunded $35.", RuntimeError("down")])
def test_a_retry_that_does_not_help_is_dropped_and_the_user_is_asked(gated, second):
    model = ScriptedModel(INVENTED, second, LOOKUP)
    answer = gated(model)(VAGUE, tools=[REFUND, GET_ORDER])
    assert (answer.agentgate.action, answer.tool_calls, len(model.requests)) == ("ask", [], 2)
    assert answer.text == answer.agentgate.question.text
    assert bool(answer.agentgate.degraded) == isinstance(second, Exception)


@pytest.mark.parametrize(
    ("history", "tools", "settings"),
    [
        ([user(VAGUE)], [REFUND], {}),
        ([user(VAGUE)], [REFUND, GET_ORDER], {"effort": "local"}),
        ([user(VAGUE), LOOKUP, result_of(LOOKUP, "shipped")], [REFUND, GET_ORDER], {}),
        (
            [user(VAGUE)],
            [REFUND, GET_ORDER],
            {"tools": {"refund_order": {"arguments": {"amount": {"sources": ["user"]}}}}},
        ),
    ],
    ids=["no lookup", "local effort", "looked up already", "only the user may say"],
)
def test_no_retry_is_spent_where_it_cannot_help(gated, history, tools, settings):
    model = ScriptedModel(INVENTED, LOOKUP)
    assert gated(model, **settings)(history, tools=tools).agentgate.action == "ask"
    assert len(model.requests) == 1


def test_no_retry_tempts_the_model_to_drop_an_optional_amount(gated):
    parameters = REFUND["function"]["parameters"] | {"required": ["order_id"]}
    optional = REFUND | {"function": REFUND["function"] | {"parameters": parameters}}
    model = ScriptedModel(INVENTED, tool_call("refund_order", order_id="A-1042"))
    assert gated(model)(VAGUE, tools=[optional, GET_ORDER]).agentgate.action == "ask"


def test_retries_do_not_feed_a_loop_of_lookups(gated):
    model = ScriptedModel(MALFORMED, LOOKUP)
    history = [user(REQUEST), *[LOOKUP, result_of(LOOKUP, "shipped")] * 2]
    assert gated(model)(history, tools=[REFUND, GET_ORDER]).agentgate.action == "ask"


def test_an_unattended_agent_gets_the_retry_before_the_error(gated):
    gate = gated(ScriptedModel(MALFORMED, GOOD, MALFORMED), on_ask="error")
    assert gate(REQUEST, tools=[REFUND]).tool_calls == GOOD["tool_calls"]
    with pytest.raises(CallHeldError, match="fails its schema"):
        gate(REQUEST, tools=[REFUND])


def test_a_tool_in_shadow_is_not_retried_even_if_its_check_fails(gated, monkeypatch):
    gate = gated(ScriptedModel(MALFORMED, MALFORMED, GOOD), tools={"refund_order": {"mode": "shadow"}})
    answer = gate(REQUEST, tools=[REFUND])
    assert (answer.tool_calls, answer.agentgate.changes) == (MALFORMED["tool_calls"], [])
    monkeypatch.setattr("agentgate.turn.review.sense_tool_calls", lambda *arguments: 1 / 0)
    assert gate(REQUEST, tools=[REFUND]).tool_calls == MALFORMED["tool_calls"]
