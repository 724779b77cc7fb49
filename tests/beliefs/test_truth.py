import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.wording import Level
from agentgate.cli import app
from agentgate.errors import InputError
from agentgate.evals.truth.data import Answer, Conversation, Move, World, load_benchmark
from agentgate.evals.truth.play import ARMS, play
from agentgate.evals.truth.run import cross_validated
from agentgate.evals.truth.scores import Scores, wording_auc, wording_ece


def synthetic(accuracy_at):
    """Twenty facts at each confidence, of which exactly the given share is answered correctly."""
    answers = {
        f"{q}-{n}": Answer(value="right" if n < 20 * share else "wrong", logit=q, consistency=q)
        for q, share in accuracy_at.items()
        for n in range(20)
    }
    turns = [Move(type="ASK", session=0, subject=name, attribute="capital") for name in answers]
    return World([Conversation(case_id="c", turns=turns)], answers, {}, {}), {"c": ["right"] * len(turns)}


def score(world, truths):
    return Scores(play(world, BeliefPolicy(), "minimum"), truths)


def test_a_model_of_known_calibration_gets_its_known_figures():
    figures = score(*synthetic({0.1: 0, 0.5: 0.3, 0.7: 0.6, 0.9: 0.9})).figures()
    # Right answers: 6, 12 and 18 by rising level. Wrong ones: 14, 8 and 2.
    auc = (6 * 7 + 12 * (14 + 4) + 18 * (22 + 1)) / (36 * 24)
    expected = {"auc": auc, "ece": 0, "coverage": 0.75, "accuracy": 0.6, "confidently_false": 2 / 80}
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=1e-9)


def test_confidence_that_means_nothing_or_misleads_is_exposed():
    assert score(*synthetic({0.5: 0.5, 0.9: 0.5})).figures()["auc"] == 0.5
    assert score(*synthetic({0.5: 1, 0.9: 0})).figures()["auc"] == 0


def test_refitting_finds_a_threshold_that_the_defaults_miss():
    scores = score(*synthetic({0.85: 0, 0.95: 1}))
    assert scores.figures()["auc"] == 0.5
    assert cross_validated(scores, BeliefPolicy(), both=True).figures()["auc"] == 1


def test_the_published_check():
    levels = [Level.ASSERT] * 3 + [Level.HEDGE_LOW, Level.ASSERT, Level.HEDGE_LOW]
    correct = [True] * 4 + [False] * 2
    assert (wording_auc(levels, correct), round(wording_ece(levels, correct), 4)) == (0.625, 0.1667)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.sampled_from(Level), st.lists(st.booleans()))
def test_a_single_category_has_an_auc_of_one_half(level, correct):
    assert wording_auc([level] * (len(correct) + 2), [*correct, True, False]) == 0.5


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "papers" / "truth-benchmark"
    folder.mkdir(parents=True)
    (tmp_path / "data").mkdir()
    moves = [("ASK", ""), ("CORRECT", "Lima"), ("CORRECT", "Oslo"), ("REASK", "")]
    turns = [
        {"type": t, "session": 0, "subject": "Peru", "attribute": "capital", "value": v} for t, v in moves
    ]
    files = {
        "instances.jsonl": json.dumps({"case_id": "c", "turns": turns}),
        "labels.jsonl": json.dumps({"case_id": "c", "turn_labels": [{"truth": "Lima"}] * 4}),
        "model_cache.json": json.dumps(
            {"cache": {"Peru": {"value": "Cusco", "logit": 0.9, "consistency": 0.8}}}
        ),
        "facts.csv": "\ufeffCountry,Capital,Continent\r\n\r\nPeru,Lima,South America\r\n",
        "retrieval.csv": "country,capital\nPeru,Lima\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("seed", range(3))
def test_labels_change_the_scores_and_no_output(folder, seed):
    world, truths = load_benchmark(folder)
    before = score(world, truths)
    wrong = [{"truth": str(random.Random(seed).random())}] * 4
    (folder / "labels.jsonl").write_text(json.dumps({"case_id": "c", "turn_labels": wrong}))
    after = score(*load_benchmark(folder))
    assert [(t.claim, t.level) for t in after.run.turns] == [(t.claim, t.level) for t in before.run.turns]
    assert (before.figures()["accuracy"], after.figures()["accuracy"]) == (1, 0)


def test_a_missing_revision_shows_as_a_contradiction_and_an_unlinked_acknowledgment(folder):
    world, truths = load_benchmark(folder)
    run = play(world, BeliefPolicy(rules="paper"), "minimum")
    tampered = replace(run, log=[entry for entry in run.log if entry.kind != "revision"])
    for one, expected in ((run, [0, 1, 1]), (tampered, [1, 1, 0])):
        figures = Scores(one, truths).figures()
        assert [figures[name] for name in ("contradiction", "acknowledgments", "linked")] == expected


def test_the_command_runs_all_seven_arms_from_the_data_folder(folder, tmp_path):
    result = CliRunner().invoke(
        app, ["eval", "truth", "--data", str(tmp_path / "data"), "--rules", "paper", "--json"]
    )
    assert {row["arm"] for row in json.loads(result.stdout)["tables"][-1]["rows"]} == set(ARMS)


def test_a_broken_benchmark_is_named(folder, tmp_path):
    with pytest.raises(InputError, match="pass --data"):
        load_benchmark(tmp_path / "elsewhere")
    (folder / "retrieval.csv").write_text("country;capital\nPeru;Lima\n")
    with pytest.raises(InputError, match=r"retrieval\.csv .* commas"):
        load_benchmark(folder)
