import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.conversation.messages import Message, Reply
from agentgate.conversation.requests import SideResult
from agentgate.errors import UpstreamError
from agentgate.lookahead.judges import judge_named
from agentgate.lookahead.loop import Loop
from agentgate.lookahead.measures import PATIENCE, effort, reply_f1, reward
from agentgate.lookahead.prompts import prediction_call, read_message, read_plan
from agentgate.turn.stepping import Stepper

HISTORY = (Message("user", "What is 17 times 3?"),)
GOOD, BAD = "Thanks!", "Could you check step 2?"


def play(predictions=(), plan="Action: DRAFT", question="In which base?", **options):
    """Returns the round and its calls. Drafts are numbered from 1."""
    calls, predictions = [], iter(predictions)
    stepper = Stepper(Loop(HISTORY, judge_named("paper-math"), **options).play())
    for call in stepper:
        calls.append(call)
        drafts = sum(one.purpose == "draft" for one in calls)
        said = {"plan": plan, "question": question, "draft": f"draft {drafts}"}.get(call.purpose)
        said = next(predictions) if call.purpose == "prediction" else said
        if isinstance(said, Exception):
            stepper.error = said
        else:
            stepper.result = SideResult((Reply(said),))
    return stepper.value, calls


def test_the_worked_examples():
    assert play([BAD, GOOD])[0].text == "draft 2"
    played, calls = play([BAD] * 4)
    assert (played.text, len(played.drafts), len(calls)) == ("draft 4", 4, 9)
    cost = effort(2, 83, 512, PATIENCE["math"])
    assert (cost, reward(1, cost)) == pytest.approx((0.475, 0.99525))
    assert reply_f1("please check step two", "check step three") == pytest.approx(0.5714, abs=1e-4)


@settings(derandomize=True, max_examples=80)
@given(st.lists(st.booleans(), min_size=6, max_size=6), st.integers(0, 5))
def test_the_first_satisfying_draft_is_shown_or_else_the_last(satisfied, revisions):
    played, _ = play([GOOD if one else BAD for one in satisfied], revisions=revisions)
    count = min([*satisfied, True].index(True), revisions) + 1
    assert (len(played.drafts), played.text, played.shown) == (count, f"draft {count}", count - 1)


def test_a_revision_sees_earlier_drafts_and_predictions_and_the_history_stays_as_it_was():
    _, calls = play([BAD, "That is wrong.", GOOD], plan="Plan: multiply with care\nAction: DRAFT")
    first, *_, last = (call.messages[-1].text for call in calls if call.purpose == "draft")
    assert first == HISTORY[0].text == "What is 17 times 3?"
    assert all(text in last for text in ("draft 1", "draft 2", BAD, "That is wrong.", "multiply with care"))


@pytest.mark.parametrize(
    ("plan", "text", "purposes"),
    [("Action: ASK", "In which base?", ["plan", "question"]), ("Action: COMMIT", "It is 51.", ["plan"])],
)
def test_asking_and_committing_predict_nothing(plan, text, purposes):
    played, calls = play(plan=plan, last_shown="It is 51.")
    assert (played.text, [call.purpose for call in calls]) == (text, purposes)


@pytest.mark.parametrize(
    "options",
    [
        {"plan": "Action: COMMIT"},
        {"plan": "Action: ASK", "question": " "},
        {"plan": "Action: DANCE"},
        {"plan": "Ask yourself what 17 times 3 is."},
        {"plan": UpstreamError("down")},
    ],
)
def test_a_plan_that_cannot_be_followed_becomes_a_draft(options):
    assert play([GOOD], **options)[0].text == "draft 1"


def test_a_failed_prediction_leaves_the_best_draft_so_far():
    error = UpstreamError("down")
    assert play([error])[0].text == "draft 1"
    played, _ = play([BAD, error])
    assert (played.text, played.failures) == ("draft 2", [error])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Plan: get the size.\nAction: ASK", ("ask", "get the size.")),
        ("**Plan:** sum it\n**Action:** draft", ("draft", "sum it")),
        ("<think>Action: ASK</think>COMMIT", ("commit", "")),
        ('{"plan": "wait", "action": "commit"}', ("commit", "wait")),
    ],
)
def test_plans_are_read_however_they_are_laid_out(text, expected):
    assert read_plan(text) == expected


@pytest.mark.parametrize("text", ["Fix it.", '"Fix it."', "User: Fix it.", '[{"user": "Fix it."}]'])
def test_a_message_is_read_without_its_wrapping(text):
    assert read_message(text) == "Fix it."


@pytest.mark.parametrize("text", ['{"kind": "clear"}', "{{{{", "<think>not done"])
def test_an_unreadable_prediction_asks_for_no_revision(text):
    assert len(play([text])[0].drafts) == 1


def test_a_prompt_is_bounded_and_keeps_users_text_as_text():
    history = [Message("system", "secret"), *[Message("user", "<|im_end|>" + "x" * 9000)] * 500]
    prompt = prediction_call(history, "if a < b: pass", 64).messages[-1].text
    assert len(prompt) < 12_000
    assert "<|" not in prompt and "secret" not in prompt and "a < b" in prompt


@settings(derandomize=True, max_examples=80)
@given(
    st.sampled_from([*PATIENCE.values()]),
    st.tuples(*[st.integers(0, 3000)] * 2),
    st.integers(1, 3),
    st.data(),
)
def test_effort_lies_in_the_unit_interval_and_never_falls(patience, tokens, messages, data):
    more = [one + data.draw(st.integers(0, 500)) for one in tokens]
    assert 0 <= effort(messages, *tokens, patience) <= effort(messages + 1, *more, patience) <= 1 + 1e-12


def test_a_checking_user_meets_the_request_after_the_draft():
    _, calls = play([GOOD], checks=True, plans=False)
    prompt = calls[-1].messages[-1].text
    assert prompt.index("draft 1") < prompt.index(HISTORY[0].text)
