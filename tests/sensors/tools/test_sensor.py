import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from agentgate.conversation.messages import Tool
from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question
from agentgate.sensors.tools import ToolPolicy, risk_of
from tests.sensors.tools.support import REFUND, Chat, call, refund, tool

REQUEST = "Please refund order 88231"


def test_risk_comes_from_settings_then_annotations_then_the_default():
    destructive = Tool("t", annotations={"destructiveHint": True})
    assert risk_of(destructive, ToolPolicy(risk="read")) == "read"
    assert risk_of(destructive, ToolPolicy()) == "irreversible"
    assert risk_of(Tool("t", annotations={"readOnlyHint": True, "destructiveHint": True}), None) == "read"
    assert risk_of(Tool("t", annotations={"readOnlyHint": "false"}), None) == "write"
    assert risk_of(None, None) == "write"
    with pytest.raises(ValidationError):
        ToolPolicy(rsik="read")


@pytest.mark.parametrize(("risk", "regret"), [("read", 0.45), ("write", 1.8), ("irreversible", 9.0)])
def test_an_invented_amount_is_priced_by_risk(risk, regret):
    outcome = Chat(REQUEST, risk=risk).propose(refund(35))
    assert outcome.action == "ask"
    assert outcome.reason == "amount appears nowhere in the conversation"
    assert outcome.question.about == ["amount"]
    assert outcome.decision.regret == pytest.approx(regret)
    assert 1 - max(outcome.sensed.problem.goals.values()) == pytest.approx(0.9)
    order, amount = outcome.sensed.arguments
    assert (order.source.kind, REQUEST[slice(*order.source.span)]) == ("user", "88231")
    assert (amount.path, amount.grounded, amount.source) == ("amount", False, None)


@settings(derandomize=True, deadline=None)
@given(price=st.floats(0, 1e6), stakes=st.floats(0, 1e6), cap=st.integers(0, 3))
def test_on_an_irreversible_tool_the_source_alone_decides_release(price, stakes, cap):
    chat = Chat("Refund $20 on order 88231", risk="irreversible", price=price, stakes=stakes, cap=cap)
    assert chat.propose(refund(20)).action == "act"
    assert chat.propose(refund(35)).action in ("ask", "handoff")


def test_the_gate_releases_a_doubtful_write_that_is_not_worth_a_question():
    assert Chat(REQUEST, stakes=0.01).propose(refund(35)).action == "act"
    assert Chat(REQUEST, stakes=0.01, risk="irreversible").propose(refund(35)).action == "ask"


def test_one_bad_call_holds_its_batch():
    outcome = Chat("Refund $20 on 88231 and something on 71642").propose(refund(20), refund(15, "71642"))
    assert outcome.action == "ask"
    assert "71642" in outcome.question.text
    assert "88231" not in outcome.question.text


@pytest.mark.parametrize(
    ("risk", "last"), [("read", "act"), ("write", "handoff"), ("irreversible", "handoff")]
)
def test_three_different_questions_then_the_cap(risk, last):
    chat, texts = Chat(REQUEST, risk=risk), set()
    for price in (0.18, 0.27, 0.36):
        outcome = chat.propose(refund(35))
        assert outcome.decision.loss == pytest.approx(price)
        texts.add(outcome.question.text)
        chat.say("I don't know")
    assert len(texts) == 3
    outcome = chat.propose(refund(35))
    assert outcome.action == last
    assert bool(outcome.sensed.moves[outcome.decision.choice].say) == (last == "handoff")


def test_a_high_cap_never_repeats_a_question():
    chat, texts = Chat(REQUEST, cap=20), []
    while question := chat.propose(refund(35)).question:
        texts.append(question.text)
        chat.say("no idea")
    assert len(texts) == len(set(texts)) == 3


def test_a_new_request_starts_the_count_afresh():
    tools = [REFUND, tool("cancel", order_id={})]
    for text, proposal in [
        ("Forget it, cancel my other order", call("cancel", order_id="555")),
        ("Forget it, refund order 71642", refund(12, "71642")),
    ]:
        chat = Chat(REQUEST, tools, cap=1)
        chat.propose(refund(35))
        assert chat.say(text).propose(proposal).action == "ask"


def test_another_sensors_questions_count():
    chat = Chat(REQUEST).say("In full or in part?", "assistant").say("In part")
    chat.asked[1] = Asked("goals", Question(text="In full or in part?"), number=3)
    assert chat.propose(refund(35)).action == "handoff"


def held(text=REQUEST):
    chat = Chat(text, risk="irreversible")
    assert "35" in chat.propose(refund(35)).question.text
    return chat


@pytest.mark.parametrize(
    "reply", ["yes", "Yes, that's right!", "ok go ahead", "Sí", "是的", "はい、お願いします", "35"]
)
def test_a_yes_releases_the_call(reply):
    assert held().say(reply).propose(refund(35.0)).action == "act"


@pytest.mark.parametrize(
    "reply", ["no", "No, not 35", "35 is too much", "why 35?", "yes but less", "yes?", "thanks", "not ok", ""]
)
def test_anything_else_does_not(reply):
    assert held().say(reply).propose(refund(35)).action == "ask"


def test_a_new_value_in_the_reply_is_a_source():
    assert held().say("No, 20").propose(refund(20)).action == "act"


def test_a_yes_covers_only_the_call_that_was_shown():
    request = "Refund order 88231. I also have 71642."
    for other in ([refund(36)], [refund(35, "71642")], [refund(35), refund(35)]):
        assert held(request).say("yes").propose(*other).action == "ask"


def test_a_yes_is_spent_once_the_call_has_run():
    chat = held().say("yes").run(refund(35), '{"refunded": 35}')
    assert chat.propose(refund(35)).action == "ask"


def test_a_yes_outlasts_a_lookup_and_reworded_prose():
    chat = Chat(REQUEST)
    chat.propose(refund(35, note="It was broken", idempotency_key="a1", currency="USD"))
    chat.say("yes").run(call("look", order_id="88231"), "found")
    assert chat.propose(refund(35, note="Broken item", idempotency_key="b2", currency="USD")).action == "act"
    assert chat.propose(refund(35, note="Broken item", idempotency_key="b2", currency="EUR")).action == "ask"


def test_a_yes_does_not_cover_a_value_that_was_not_shown():
    chat = Chat("Refund $5")
    assert "<b>" not in chat.propose(refund(5, "<b>1</b>")).question.text
    assert chat.say("yes").propose(refund(5, "<b>1</b>")).action == "ask"
