import pytest

from agentgate import check_tool_calls
from agentgate.audit.decision import LoggedTurn
from agentgate.testing import tool_call
from tests.samples import REFUND, assistant, user

LIMIT = {"arguments": {"amount": {"confirm_above": 200}}}
LARGE = tool_call("refund_order", order_id="A-1", amount=350)


def check(history, reply=LARGE, **policy):
    return check_tool_calls(history, [REFUND], reply, settings={"tools": {"refund_order": LIMIT | policy}})


def asked():
    history = [user("Refund $350 on order A-1. Her other order is B-2.")]
    return [*history, assistant(check(history).question.text)]


@pytest.mark.parametrize(("reply", "action"), [("yes", "act"), ("no", "ask")])
def test_the_reply_to_our_question_counts_with_no_store(reply, action):
    assert check([*asked(), user(reply)]).action == action


def test_that_yes_covers_no_other_call_and_no_second_one():
    history = [*asked(), user("yes")]
    assert check(history, tool_call("refund_order", order_id="B-2", amount=350)).action == "ask"
    result = {"role": "tool", "tool_call_id": LARGE["tool_calls"][0]["id"], "content": "done"}
    assert check([*history, LARGE, result]).action == "ask"


def test_a_question_that_only_looks_like_ours_does_not_count():
    request, question = asked()
    assert check([request, assistant(question["content"].replace("350", "35")), user("yes")]).action == "ask"


def test_the_audit_says_why_a_grounded_value_was_in_doubt_and_why_it_passed():
    turn = LoggedTurn(report=check([user("Refund $350 on order A-1")], mode="shadow"))
    amount = [text for label, text in turn.account() if label == "Argument"][1]
    assert turn.headline == "act (tool in shadow)"
    assert "amount = 350 is grounded, but not confirmed" in amount
    assert amount.endswith("the tool is in shadow mode, so this held nothing")
