import asyncio
import json
import threading
from pathlib import Path

import numpy as np
import pytest

import agentgate
from agentgate.calibration.curve import Curve
from agentgate.calibration.features import Features
from agentgate.calibration.file import read_calibration, write_calibration
from agentgate.calibration.fitted import Calibration, GateFit
from agentgate.calibration.screen import Screen
from agentgate.learn.calibration.from_log import labels_in_log
from agentgate.learn.calibration.screen import fit_screen
from agentgate.store import Store
from agentgate.testing import ScriptedModel
from tests.samples import user
from tests.support.labels import ROWS

FILE = Path("calibration.json")
VAGUE, CLEAR = "Paint that thing", "Paint the oak door of the van outside, please"
READINGS = {VAGUE: {"the van": 0.6, "the shop": 0.4}}


def screen(encoder=None):
    features = [Features.of(text, encoder) for text, _ in ROWS]
    truths = np.array([expect == "ask" for _, expect in ROWS])
    return fit_screen(features, truths, np.arange(len(ROWS)), encoder)[0]


def gate(calibration, model=None, **settings):
    write_calibration(calibration, FILE)
    model = model or ScriptedModel("Done.", readings=READINGS)
    return agentgate.Gate(model, calibration=FILE, **{"db": ":memory:"} | settings)


def test_at_balanced_the_screen_chooses_which_turns_get_a_side_call():
    with gate(Calibration(screen())) as gated:
        clear, vague = gated.chat(CLEAR).agentgate, gated.chat(VAGUE, stakes=20).agentgate
    assert (clear.sensor, clear.side_calls, clear.action) == ("screen", 0, "act")
    assert (vague.sensor, vague.side_calls, vague.question.options) == ("goals", 1, ["the van", "the shop"])


def test_at_local_it_asks_once_and_leaves_small_talk_alone():
    with gate(Calibration(screen()), effort="local") as gated:
        first = gated.chat(VAGUE)
        history = [user(VAGUE), {"role": "assistant", "content": first.text}, user("Fix it")]
        actions = [gated.chat(one).agentgate.action for one in (history, "Hello")]
    assert (first.agentgate.action, first.agentgate.side_calls, actions) == ("ask", 0, ["act", "act"])


@pytest.mark.parametrize("settings", [{"max_questions": 0}, {"on_ask": "error"}, {"price": 1.0}])
def test_it_never_asks_where_the_settings_forbid(settings):
    with gate(Calibration(screen()), effort="local", **settings) as gated:
        assert gated.chat(VAGUE).text == "Done."


def test_shadow_reports_the_question_and_changes_nothing():
    with gate(Calibration(screen()), effort="local", mode="shadow", verdict_wait=None) as gated:
        answer = gated.chat(VAGUE)
    assert (answer.text, answer.agentgate.action) == ("Done.", "ask")


def test_the_screen_stays_off_the_event_loop_and_its_failure_spares_the_turn(monkeypatch):
    threads = []

    def failing(self, text):
        threads.append(threading.current_thread())
        raise RuntimeError

    monkeypatch.setattr(Screen, "chance", failing)
    with gate(Calibration(screen()), effort="local") as gated:
        answer = asyncio.run(gated.achat(VAGUE))
    assert (answer.text, answer.agentgate.degraded) == ("Done.", ["goals: RuntimeError"])
    assert threads != [threading.main_thread()]


def test_fitted_odds_change_the_decision_and_tau_and_c_set_p_ask():
    with gate(Calibration()) as gated:
        plain = gated.chat(VAGUE, stakes=20).agentgate
    with gate(Calibration(readings=Curve(slope=1, intercept=-5), gate=GateFit(tau=10, c=0.5))) as gated:
        fitted = gated.chat(VAGUE, stakes=20).agentgate
    assert (plain.action, fitted.action, fitted.readings) == ("ask", "act", plain.readings)
    assert fitted.uncertainty == pytest.approx(
        Curve(slope=1, intercept=-5).corrected(plain.uncertainty), 1e-3
    )
    assert fitted.p_ask == pytest.approx(1 / (1 + np.exp(-10 * (fitted.regret - 0.5))), abs=1e-4)


def test_fitted_confidence_words_the_answer_and_a_refit_sees_it_as_measured():
    tokens = [{"token": "Canberra", "logprob": np.log(0.9).item(), "top_logprobs": []}]
    choice = {"message": {"role": "assistant", "content": "Canberra"}, "logprobs": {"content": tokens}}
    completion = {"choices": [{"index": 0, "finish_reason": "stop", **choice}]}
    documents = [{"id": "travel.md", "text": "Visitors to the capital of Australia should bring a hat."}]
    calibration = Calibration(confidence=Curve(slope=1, intercept=-np.log(9)))
    with gate(calibration, lambda messages: completion, effort="local", db="gate.db") as gated:
        answer = gated.chat("What is the capital of Australia?", documents=documents)
    assert answer.agentgate.confidence == pytest.approx(0.5)
    assert "worded the answer by its confidence" in answer.agentgate.changes
    agentgate.feedback(answer.agentgate.turn, answer="right", db="gate.db")
    with Store("gate.db") as store:
        [label] = labels_in_log(store, [], tenant="default", since=None, infer=False)
    assert (label.answer_right, label.confidence) == (True, pytest.approx(0.9))


class Vowels:
    name = "vowels"

    def __init__(self, letters="aeiou"):
        self.letters = letters

    def encode(self, texts):
        counts = np.array([[text.count(one) + 0.1 for one in self.letters] for text in texts], np.float32)
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def test_the_file_gives_back_the_same_screen_but_only_with_the_same_encoder():
    fitted = screen(Vowels())
    write_calibration(Calibration(fitted), FILE)
    loaded = read_calibration(FILE, lambda name: Vowels()).screen
    for text in (VAGUE, CLEAR, "", "?!", "\ud800 直して", "long " * 100_000):
        assert 0 < loaded.chance(text) == fitted.chance(text) < 1
    with pytest.raises(agentgate.ConfigError, match="another model"):
        read_calibration(FILE, lambda name: Vowels("zeqxj"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stored: stored.update(version=2), "not in version 1"),
        (lambda stored: stored.pop("format"), "is not a calibration"),
        (lambda stored: stored.update(gate={"tau": -1, "c": 0}), "damaged at gate.tau"),
        (lambda stored: stored["screen"]["runs"].pop(), "screen .* is damaged"),
        (lambda stored: stored["screen"].update(trust="AAAAAA=="), "screen .* is damaged"),
        (lambda stored: stored["screen"].update(votes="not base64"), "screen .* is damaged"),
    ],
)
def test_a_damaged_file_stops_the_start(damage, message):
    write_calibration(Calibration(screen()), FILE)
    stored = json.loads(FILE.read_text())
    damage(stored)
    FILE.write_text(json.dumps(stored))
    with pytest.raises(agentgate.ConfigError, match=message):
        agentgate.Gate(ScriptedModel("Done."), calibration=FILE)
