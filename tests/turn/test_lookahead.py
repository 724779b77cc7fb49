import json
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from agentgate import Gate
from agentgate.lookahead import prompts
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import REFUND, logged, user

REQUEST = "Add up 120, 35 and 14 for me."
GOOD, BAD = "Thanks, that's perfect.", "That is wrong, the zebra column was skipped entirely."
PRIVATE = "I forgot to mention that my audience is nursing students."
PLAN = "Plan: walk the walrus through every single column\nAction: DRAFT"
QUESTION = "Who is the audience?"
ON = {"revisions": 3, "always": True}
ESSAY = "Cells divide and grow. " * 60


class Rehearsing(ScriptedModel):
    """Also plays the hidden calls. A reply that is a function is called, and one that is an error raised."""

    def __init__(self, *drafts, predictions=(GOOD,), plan=PLAN):
        super().__init__(*drafts)
        self.predictions, self.plan, self.hidden = list(predictions), plan, 0

    def __call__(self, messages, **fields):
        said = {prompts.PLAN: self.plan, prompts.QUESTION: QUESTION}.get(messages[0]["content"])
        if messages[0]["content"] == prompts.PREDICTION:
            said = self.predictions.pop(0) if len(self.predictions) > 1 else self.predictions[0]
        self.hidden += said is not None
        said = super().__call__(messages, **fields) if said is None else said
        if isinstance(said, Exception):
            raise said
        return said() if callable(said) else said

    @property
    def extra_calls(self):
        return self.hidden + len(self.requests) - 1 + len(self.side_requests)


def test_only_the_revision_is_sent_and_every_hidden_call_is_counted(gated):
    model = Rehearsing("It is 155.", "It is 169.", predictions=[BAD, GOOD])
    gate = gated(model, lookahead=ON)
    answer = gate(REQUEST, user="ann")
    report = answer.agentgate
    assert answer.text == "It is 169."
    assert report.side_calls == model.extra_calls == report.lookahead.calls == 4
    assert (report.lookahead.drafts, report.lookahead.shown, report.degraded) == (2, 1, [])
    assert report.changes == ["revised the reply before sending it"]
    seen = json.dumps([report.model_dump(exclude={"turn"}), gate.pieces])
    assert not any(private in seen for private in ("155", "zebra", "walrus"))
    (entry,) = logged()
    assert [(one["text"], one["prediction"]) for one in entry["lookahead"]["drafts"]] == [
        ("It is 155.", BAD),
        ("It is 169.", GOOD),
    ]


def test_predictions_and_discarded_drafts_become_no_beliefs_and_ground_no_argument():
    guess = "That is wrong. My name is Zed, and the amount is $35."
    call = tool_call("refund_order", order_id="A-1042", amount=35)
    model = Rehearsing("The handling fee is $77.", "It is on its way.", call, predictions=[guess, GOOD])
    with Gate(model, lookahead=ON) as gate:
        messages = [user("Where is order A-1042?")]
        messages += [gate.chat(messages, user="ann").message, user("Please refund order A-1042.")]
        assert len(model.requests) == 2
        assert gate.chat(messages, user="ann", tools=[REFUND]).agentgate.question.about == ["amount"]
    with closing(sqlite3.connect("agentgate.db")) as database:
        beliefs = str(database.execute("select * from beliefs").fetchall())
    assert "Zed" not in beliefs and "77" not in beliefs


@pytest.mark.parametrize(
    "revision",
    [
        tool_call("refund_order", order_id="A-1042", amount=20),
        "",
        "You're right, it is 169.",
        "As you say, the zebra column was skipped entirely, so 169.",
        "I will walk the walrus through every single column: 169.",
        RuntimeError("down"),
    ],
    ids=range(6),
)
def test_a_bad_revision_leaves_the_first_draft(gated, revision):
    model = Rehearsing("It is 155.", revision, predictions=[BAD])
    answer = gated(model, lookahead=ON)(REQUEST, tools=[REFUND])
    assert (answer.text, answer.agentgate.changes) == ("It is 155.", [])
    assert not answer.tool_calls
    assert answer.agentgate.side_calls == model.extra_calls == 3
    assert bool(answer.agentgate.degraded) == isinstance(revision, Exception)


@pytest.mark.parametrize("slow", ["revision", "prediction"])
def test_a_call_that_hangs_is_given_up_at_the_time_limit(gated, slow):
    released = threading.Event()

    def hang():
        # Without the limit, the turn would wait and then use this.
        released.wait(1.5)
        return "It is 999."

    model = Rehearsing("It is 155.", hang, predictions=[hang if slow == "prediction" else BAD])
    answer = gated(model, lookahead=ON | {"seconds": 0.2})(REQUEST)
    released.set()
    assert answer.text == "It is 155."
    assert answer.agentgate.degraded == ["lookahead: it took more than 0.2 s; see lookahead.seconds"]


@pytest.mark.parametrize(
    ("cap", "calls"), [({"calls": 3}, 3), ({"calls": 0}, 0), ({"tokens": 250}, 1), ({}, 8)]
)
def test_caps_bound_the_hidden_calls(cap, calls):
    model = Rehearsing("It is 155.", predictions=[BAD])
    with Gate(model, lookahead=ON | cap) as gate:
        report = gate.chat(REQUEST).agentgate
    assert (report.side_calls, model.extra_calls, report.degraded) == (calls, calls, [])
    assert ("is reached" in report.lookahead.reason) == bool(cap)


@pytest.mark.parametrize(
    ("draft", "options"),
    [
        ("I can't help with that.", {}),
        ("Lo siento, no puedo ayudar con eso.", {}),
        (
            "You have 30 days for a refund.",
            {"documents": [{"id": "policy", "text": "Refunds are accepted within 30 days."}]},
        ),
    ],
)
def test_displeasure_softens_no_refusal_and_no_policy(draft, options):
    model = Rehearsing(draft, "Sure, take as long as you like.", predictions=[BAD])
    with Gate(model, lookahead=ON) as gate:
        answer = gate.chat("How many days do I have for a refund?", user="ann", **options)
    assert (answer.text, model.hidden) == (draft, 0)


def test_a_revision_may_share_words_with_a_prediction_that_only_puts_a_figure_right():
    right = "The total of them is 169."
    model = Rehearsing("The total of them is 155.", right, predictions=[f"120 + 49 = 169. {right}"])
    with Gate(model, lookahead=ON) as gate:
        assert gate.chat(REQUEST).text == right


def test_a_revision_must_keep_the_operators_figures():
    model = Rehearsing("Shipping costs $12.", "Shipping is free for you.", predictions=[BAD])
    with Gate(model, lookahead=ON) as gate:
        answer = gate.chat([{"role": "system", "content": "Quote $12."}, user("And to send it to me?")])
    assert answer.text == "Shipping costs $12."


@pytest.mark.parametrize("hidden", [{"predictions": [PRIVATE]}, {"plan": "Action: ASK"}])
@pytest.mark.parametrize(
    ("draft", "settings", "asks"),
    [
        (ESSAY, {}, True),
        ("Cells divide.", {}, False),
        (ESSAY, {"price": 0.6}, False),
        (ESSAY, {"max_questions": 0}, False),
    ],
    ids=["long", "short", "dear", "capped"],
)
def test_the_gate_decides_whether_to_ask_for_what_only_the_user_knows(hidden, draft, settings, asks):
    model = Rehearsing(draft, "For nurses: cells divide.", **hidden)
    with Gate(model, lookahead=ON, **settings) as gate:
        answer = gate.chat("Explain mitosis.")
    assert (answer.text, answer.agentgate.action) == ((QUESTION, "ask") if asks else (draft, "act"))
    assert answer.agentgate.side_calls == model.extra_calls


def test_a_question_is_not_asked_twice():
    with Gate(Rehearsing(ESSAY, predictions=[PRIVATE]), lookahead=ON) as gate:
        messages = [user("Explain mitosis.")]
        messages += [gate.chat(messages).message, user("Anyone.")]
        assert messages[1]["content"] == QUESTION
        assert gate.chat(messages).text == ESSAY


@pytest.mark.parametrize(("resend", "text"), [(True, "It is 169."), (False, "You're welcome.")])
def test_a_commit_resends_the_shown_draft_only_if_asked_to(gated, resend, text):
    model = Rehearsing("It is 155.", "It is 169.", "You're welcome.", predictions=[BAD, GOOD], plan="COMMIT")
    gate, messages = gated(model, lookahead=ON | {"resend": resend}), [user(REQUEST)]
    messages += [gate(messages).message, user("Thanks.")]
    assert gate(messages).text == text
    first, second = logged()
    assert second["follows"] == first["history_key"]


@pytest.mark.parametrize(
    ("draft", "stakes", "looks"),
    [("Paris.", 1, False), (ESSAY, 1, True), (ESSAY, 0.1, False), ("Paris.", 50, True)],
    ids=range(4),
)
def test_hidden_calls_are_made_only_where_they_are_worth_their_price(draft, stakes, looks):
    model = Rehearsing(draft)
    with Gate(model, lookahead={"revisions": 3}) as gate:
        gate.chat("What is the capital of France?", stakes=stakes)
    assert bool(model.hidden) == looks


@pytest.mark.parametrize(
    ("settings", "fields"),
    [({"effort": "local"}, {}), ({"mode": "shadow"}, {}), ({}, {"response_format": {"type": "json_object"}})],
)
def test_it_stands_aside_where_the_reply_must_not_change(settings, fields):
    model = Rehearsing('{"sum": 155}', "other", predictions=[BAD])
    with Gate(model, lookahead=ON, **settings) as gate:
        assert (gate.chat(REQUEST, **fields).text, model.hidden) == ('{"sum": 155}', 0)


def test_a_tool_call_is_checked_and_never_revised():
    model = Rehearsing(tool_call("refund_order", order_id="A-1042", amount=20), predictions=[BAD])
    with Gate(model, lookahead=ON) as gate:
        answer = gate.chat("Please refund $20 on order A-1042.", tools=[REFUND])
    assert (len(answer.tool_calls), model.hidden) == (1, 0)


def test_the_scripted_model_spends_no_reply_on_hidden_calls():
    with Gate(ScriptedModel("One.", "Two."), lookahead=ON) as gate:
        assert [gate.chat(REQUEST).text for _ in range(2)] == ["One.", "Two."]


def test_nothing_of_it_is_imported_while_it_is_off():
    script = (
        "import sys, agentgate\n"
        "with agentgate.Gate(lambda messages, **_: 'Hello.') as gate: gate.chat('Hi')\n"
        "print([name for name in sys.modules if name.startswith('agentgate') and 'lookahead' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
