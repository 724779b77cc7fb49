import pytest

from agentgate import CallHeldError, StoreError
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import AMBIGUOUS, READINGS, REFUND, logged, user

REQUEST = "Please refund part of order A-1042."
INVENTED = tool_call("refund_order", order_id="A-1042", amount=35)


def test_an_invented_amount_is_held_and_the_given_one_released(gated):
    given = tool_call("refund_order", order_id="A-1042", amount=20)
    gate = gated(ScriptedModel(INVENTED, given), effort="local")
    held = gate(REQUEST, tools=[REFUND])
    assert (held.agentgate.action, held.tool_calls) == ("ask", [])
    assert (held.agentgate.question.about, held.agentgate.changes) == (["amount"], ["held refund_order"])

    released = gate([user(REQUEST), held.message, user("$20")], tools=[REFUND])
    assert released.tool_calls == given["tool_calls"]
    first, second = logged()
    assert (first["reply"]["tool_calls"], first["held_calls"][0]["name"]) == ([], "refund_order")
    assert second["reply"]["tool_calls"][0]["arguments"] == given["tool_calls"][0]["function"]["arguments"]


def test_holding_one_call_of_a_batch_holds_all(gated):
    good = tool_call("refund_order", order_id="A-7", amount=5)
    batch = {**good, "tool_calls": good["tool_calls"] + INVENTED["tool_calls"]}
    answer = gated(ScriptedModel(batch), effort="local")(f"Refund $5 on order A-7. {REQUEST}", tools=[REFUND])
    assert (answer.tool_calls, answer.agentgate.changes) == ([], ["held refund_order"] * 2)


def test_questions_stop_at_the_cap_with_a_handoff(gated):
    gate = gated(ScriptedModel(INVENTED), effort="local")
    history, answers = [user(REQUEST)], []
    for _ in range(4):
        answers.append(gate(history, tools=[REFUND]))
        history += [answers[-1].message, user("Hmm, the lamp was scratched.")]
    assert [answer.agentgate.action for answer in answers] == ["ask", "ask", "ask", "handoff"]
    assert len({answer.text for answer in answers}) == 4


@pytest.mark.parametrize(
    ("settings", "options"), [({"on_ask": "error"}, {}), ({}, {"tool_choice": "required"})]
)
def test_where_no_question_can_be_put_a_held_call_is_an_error(gated, settings, options):
    with pytest.raises(CallHeldError) as raised:
        gated(ScriptedModel(INVENTED), effort="local", **settings)(REQUEST, tools=[REFUND], **options)
    assert raised.value.report["question"]["about"] == ["amount"]
    assert [entry["outcome"] for entry in logged()] == ["refused"]


def test_a_background_prompt_does_not_escape_the_tool_check(gated):
    assert (
        gated(ScriptedModel(INVENTED), effort="local")(REQUEST, tools=[REFUND], background=True).tool_calls
        == []
    )


@pytest.mark.parametrize(("risk", "action"), [("read", "act"), ("write", "handoff")])
def test_a_check_that_fails_withholds_all_but_reads(gated, monkeypatch, risk, action):
    monkeypatch.setattr("agentgate.turn.review.sense_tool_calls", lambda *arguments: 1 / 0)
    gate = gated(ScriptedModel(INVENTED), effort="local", tools={"refund_order": {"risk": risk}})
    answer = gate(REQUEST, tools=[REFUND])
    assert (answer.agentgate.action, answer.agentgate.degraded) == (action, ["tools: ZeroDivisionError"])
    assert bool(answer.tool_calls) == (risk == "read")


def test_a_store_that_fails_is_named_and_the_turn_goes_on(gated, monkeypatch):
    def full(*arguments):
        raise StoreError("the disk is full")

    gate = gated(ScriptedModel(INVENTED), effort="local")
    monkeypatch.setattr("agentgate.store.Store.submit", full)
    report = gate(REQUEST, tools=[REFUND]).agentgate
    assert (report.action, report.degraded) == (
        "ask",
        ["store: the disk is full", "beliefs: the disk is full"],
    )


def test_shadow_says_what_would_have_happened_and_changes_nothing(gated):
    gate = gated(ScriptedModel(INVENTED, "It is small.", readings=READINGS), mode="shadow", verdict_wait=None)
    call, text = gate(REQUEST, tools=[REFUND]), gate(AMBIGUOUS)
    assert (call.tool_calls, text.text) == (INVENTED["tool_calls"], "It is small.")
    for report in (call.agentgate, text.agentgate):
        assert (report.action, report.enforced, report.changes) == ("ask", False, [])
    gate.gate.close()
    assert [entry["report"]["action"] for entry in logged()] == ["ask", "ask"]


def test_off_only_relays(gated, tmp_path):
    model = ScriptedModel(INVENTED)
    assert gated(model, mode="off")(REQUEST, tools=[REFUND], user="ann").tool_calls == INVENTED["tool_calls"]
    assert "agentgate" not in model.requests[0]
    assert (model.side_requests, list(tmp_path.iterdir())) == ([], [])
