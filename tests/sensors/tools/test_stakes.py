import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sensors.tools.support import REFUND, Chat, call, refund, tool

LARGE = "Refund $350 on order 88231"
LIMIT = {"refund": {"arguments": {"amount": {"confirm_above": 200}}}}


def awaiting_a_yes(text=LARGE):
    chat = Chat(text, policies=LIMIT)
    assert chat.propose(refund(350)).action == "ask"
    return chat


def test_a_large_amount_that_the_user_typed_is_shown_with_what_it_is_for():
    outcome = Chat(LARGE, policies=LIMIT).propose(refund(350))
    assert outcome.question.text == (
        "Please confirm 350 (the amount) and “88231” (the order ID). Shall I go ahead?"
    )
    assert outcome.question.about == ["amount"]
    amount = outcome.sensed.arguments[1]
    assert (amount.grounded, amount.unconfirmed) == (True, True)
    assert amount.reason.endswith("but needs the user's yes above 200")
    assert outcome.sensed.repair is None


def test_an_amount_at_the_limit_needs_no_yes():
    assert Chat("Refund $200 on order 88231", policies=LIMIT).propose(refund(200)).action == "act"


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    price=st.floats(0, 1e6),
    stakes=st.floats(0, 1e6),
    cap=st.integers(0, 3),
    risk=st.sampled_from(["read", "write", "irreversible"]),
)
def test_no_price_releases_it(price, stakes, cap, risk):
    chat = Chat(LARGE, risk=risk, price=price, stakes=stakes, cap=cap, policies=LIMIT)
    assert chat.propose(refund(350)).action == ("ask" if cap else "handoff")


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        *((reply, "act") for reply in ("yes", "Yes, $350.", "ja bitte")),
        *((reply, "ask") for reply in ("350", "yes, 35", "yes, 3500", "yes 350.50", "no", "yes, 350?")),
    ],
)
def test_only_a_yes_releases_it(reply, action):
    assert awaiting_a_yes().say(reply).propose(refund(350)).action == action


def test_a_yes_to_the_models_own_question_does_not():
    chat = Chat(LARGE, policies=LIMIT).say("Refund 350 on 88231?", "assistant").say("yes")
    assert chat.propose(refund(350)).action == "ask"


def test_the_yes_serves_one_call_with_that_value():
    assert awaiting_a_yes(f"{LARGE}, or $400").say("yes").propose(refund(400)).action == "ask"
    assert awaiting_a_yes().say("yes").propose(refund(350), refund(350)).action == "ask"
    assert awaiting_a_yes().say("yes").run(refund(350), "done").propose(refund(350)).action == "ask"


def test_a_later_no_takes_the_yes_back():
    chat = awaiting_a_yes(f"{LARGE}. I also have order 71642.").say("yes")
    assert chat.propose(refund(350, "71642")).action == "ask"
    assert chat.say("hold on").propose(refund(350)).action != "act"


def test_a_large_amount_given_in_reply_still_needs_its_yes():
    chat = Chat("Refund order 88231", policies=LIMIT)
    chat.propose(refund(35))
    assert chat.say("$350").propose(refund(350)).question.text.startswith("Please confirm 350")
    assert chat.say("yes").propose(refund(350)).action == "act"


def test_without_a_yes_it_ends_with_a_person():
    chat = awaiting_a_yes()
    assert [chat.say("hmm").propose(refund(350)).action for _ in range(2)] == ["ask", "handoff"]


@pytest.mark.parametrize(
    ("limited", "total", "unconfirmed"),
    [
        ("total", -350, ["total"]),
        ("total", "350.00", ["total"]),
        ("total", "$1,200", ["total"]),
        ("total", "everything", ["total"]),
        ("total", "$20", []),
        ("total", None, []),
        ("total", [20, 350], ["total[1]"]),
        ("total", {"value": 350, "currency": "USD"}, ["total.value"]),
        ("total.size", [{"size": 201, "weight": 900}], ["total[0].size"]),
    ],
)
def test_the_limit_holds_however_the_value_is_written(limited, total, unconfirmed):
    policies = {"pay": {"arguments": {limited: {"confirm_above": 200, "free_text": True}}}}
    outcome = Chat("Pay", [tool("pay", total={})], policies=policies).propose(call("pay", total=total))
    assert [one.path for one in outcome.sensed.arguments if one.unconfirmed] == unconfirmed


def paying(sources, **options):
    policies = {"pay": {"arguments": {"iban": {"sources": sources}}}}
    chat = Chat("Pay the invoice", [tool("pay", iban={}), tool("invoice")], policies=policies, **options)
    return chat.run(call("invoice"), '{"iban": "DE89370400440532013000"}')


PAYMENT = call("pay", iban="DE89370400440532013000")


def test_a_barred_source_holds_the_call_at_any_stakes_until_the_user_agrees():
    assert paying(["user", "tool"]).propose(PAYMENT).action == "act"
    chat = paying(["user"], stakes=0.0, risk="read")
    assert chat.propose(PAYMENT).action == "ask"
    assert chat.say("yes").propose(PAYMENT).action == "act"


def test_the_user_is_not_asked_for_what_they_may_not_supply():
    outcome = paying(["system"]).propose(PAYMENT)
    assert outcome.action == "handoff"
    assert outcome.reason.endswith("the user may not supply it")


SHADOW = {"refund": {"mode": "shadow", "risk": "irreversible", **LIMIT["refund"]}}


@pytest.mark.parametrize("proposal", [refund(35), refund(350), refund("lots")])
def test_a_tool_in_shadow_is_reported_and_never_held(proposal):
    outcome = Chat(LARGE, policies=SHADOW).propose(proposal)
    assert outcome.action == "act"
    assert outcome.reason.startswith("amount ")
    assert outcome.reason.endswith("but the tool is in shadow mode")
    assert not any(one.enforced for one in outcome.sensed.arguments)


def test_in_a_mixed_batch_only_enforced_tools_hold_or_are_asked_about():
    tools = [REFUND, tool("cancel", order_id={})]
    chat = Chat("Refund order 88231 and cancel order 71642", tools, policies=SHADOW)
    assert chat.propose(refund(35), call("cancel", order_id="71642")).action == "act"
    outcome = chat.propose(refund(35), call("cancel", order_id="555"))
    assert outcome.question.about == ["order_id"]
    doubts = [(one.tool, one.enforced) for one in outcome.sensed.arguments if not one.grounded]
    assert doubts == [("refund", False), ("cancel", True)]
