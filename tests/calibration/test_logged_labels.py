import csv
import json
from pathlib import Path

import pytest

import agentgate
from agentgate.learn.calibration.from_log import labels_in_log
from agentgate.store import Store
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import REFUND, user
from tests.support.labels import CLEAR, ROWS, VAGUE

MERCURY = "Tell me about Mercury"
READINGS = {MERCURY: {"the planet": 0.55, "the element": 0.45}}


def converse(model, *texts, **options):
    history, turns = [], []
    with agentgate.Gate(model, db="gate.db") as gate:
        for text in texts:
            answer = gate.chat([*history, user(text)], stakes=5, **{"conversation": "c"} | options)
            history += [user(text), {"role": "assistant", "content": answer.text}]
            turns.append(answer.agentgate.turn)
    return turns


def found(tenant="default"):
    with Store("gate.db") as store:
        labels = labels_in_log(store, [], tenant=tenant, since=None, infer=True)
    return [(label.turn, label.source, label.should_ask) for label in labels]


@pytest.mark.parametrize(
    ("first", "second", "should_ask"),
    [
        ("How big is Java?", "No, I meant the island", True),
        ("How big is Java?", "Thanks!", False),
        ("How big is Java?", "Thanks, but that is not it", None),
        ("How big is Java?", "And Bali?", None),
        (MERCURY, "the planet", False),
        (MERCURY, "2", True),
        (MERCURY, "What time is it in Lima?", None),
    ],
)
def test_what_the_user_says_next_labels_a_turn(first, second, should_ask):
    turn, _ = converse(ScriptedModel("It is large.", readings=READINGS), first, second)
    assert found() == ([] if should_ask is None else [(turn, "inferred", should_ask)])


@pytest.mark.parametrize(("amount", "should_ask"), [(35, False), (20, True)])
def test_a_held_call_that_is_then_made_unchanged_needed_no_question(monkeypatch, amount, should_ask):
    monkeypatch.setenv("AGENTGATE_EFFORT", "local")
    model = ScriptedModel(*(tool_call("refund_order", order_id="A-1", amount=one) for one in (35, amount)))
    turn, _ = converse(model, "Refund A-1", f"${amount}", tools=[REFUND])
    assert found() == [(turn, "inferred", should_ask)]


def test_strangers_and_other_tenants_label_nothing():
    converse(ScriptedModel("It is large."), "How big is Java?", "No, I meant the island", conversation=None)
    assert found() == []
    converse(ScriptedModel("It is large."), "How big is Java?", "No, I meant the island")
    assert (len(found()), found("another")) == (1, [])


def test_the_latest_feedback_overrides_the_rest():
    turn, _ = converse(ScriptedModel("It is large."), "How big is Java?", "No, I meant the island")
    for fields in ({"expect": "ask"}, {"expect": "act"}, {"answer": "wrong"}):
        agentgate.feedback(turn, db="gate.db", **fields)
    assert found() == [(turn, "feedback", False)]


def test_shadow_label_calibrate_enforce(command, calibrate):
    # This model sees two readings in everything, but is surer where the request is clear.
    readings = {text: {"the van": 0.55, "the shop": 0.45} for text in VAGUE}
    readings |= {text: {"the van": 0.7, "the shop": 0.3} for text in CLEAR}
    model = ScriptedModel("Done.", readings=readings)
    with agentgate.Gate(model, db="gate.db", mode="shadow", effort="thorough", stakes=5) as gate:
        for text, _ in ROWS:
            gate.chat(text)
    command("audit", "export", "--db", "gate.db", "--kind", "turn", "--format", "csv", "--out", "turns.csv")
    with Path("turns.csv").open(encoding="utf-8-sig") as exported, Path("labels.csv").open("w") as file:
        heading, *rows = csv.reader(exported)
        labelled = [[*row, dict(ROWS)[row[heading.index("request")]]] for row in rows]
        csv.writer(file).writerows([[*heading, "expect"], *labelled])

    result = calibrate("labels.csv", "--db", "gate.db")
    assert [row["needless_asks"]["value"] for row in result["Decisions"][::2]] == [0.5, 0]
    assert json.loads(Path("calibration.json").read_text())["readings"]["slope"] > 1
    settings = {"calibration": "calibration.json", "price": result["setup"]["suggested_price"], "stakes": 5}
    with agentgate.Gate(model, db="gate.db", **settings) as gate:
        assert [gate.chat(text).agentgate.action for text in (VAGUE[0], CLEAR[0])] == ["ask", "act"]
