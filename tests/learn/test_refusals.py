"""What is refused before any model loads."""

import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "workflows"
BY_EXAMPLES = "name: plain\noptions: {a: {examples: [one]}, b: {examples: [two]}}\n"


@pytest.fixture(autouse=True)
def no_training(monkeypatch):
    """Reaching the module that loads models fails the test."""
    monkeypatch.setitem(sys.modules, "agentgate.learn.voi.training", None)


def refusal(run, *words):
    code, out, err = run(*words)
    assert (code, out) == (2, "")
    return err


def test_a_missing_extra_names_its_install_command(run, files, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install '.[train]'" in refusal(run, "train", "voi", files)
    assert not Path("voi-model").exists()


def test_a_bad_workflow_is_named_with_its_line(run, files):
    Path("bad.yaml").write_text((files / "xor.yaml").read_text().replace("then: different", "then: diferent"))
    message = refusal(run, "train", "voi", "bad.yaml")
    assert "bad.yaml" in message and "9" in message and "different" in message


def test_workflows_that_cannot_be_trained_on(run, files):
    Path("plain.yaml").write_text(BY_EXAMPLES)
    Path("twin.yaml").write_text((files / "xor.yaml").read_text())
    Path("empty").mkdir()
    assert "no slots and rules" in refusal(run, "train", "voi", "plain.yaml")
    assert "both named xor" in refusal(run, "train", "voi", files, "twin.yaml")
    assert "holds no .yaml" in refusal(run, "train", "voi", "empty")
    assert "absent.yaml" in refusal(run, "train", "voi", "absent.yaml")
    assert "no train wording" in refusal(run, "train", "voi", EXAMPLES / "held_out")
    assert "lower --cases" in refusal(run, "train", "voi", files, "--cases", 2_000_000)


def test_other_files_are_never_overwritten(run, files):
    pytest.importorskip("torch")
    Path("notes.txt").write_text("mine")
    assert "holds other files" in refusal(run, "train", "voi", files, "--out", ".")
    assert "as a folder" in refusal(run, "train", "voi", files, "--out", "notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def test_an_evaluation_that_cannot_finish_does_not_start(run, files, monkeypatch):
    assert "name workflow files" in refusal(run, "eval", "voi")
    assert "has no manifest" in refusal(run, "eval", "voi", files, "--no-encoder", "--estimator", ".")
    assert "pass --cases" in refusal(run, "eval", "voi", files, "--limit", 5)
    assert "no set named sdg" in refusal(run, "eval", "voi", "--data", ".", "--set", "sdg")
    assert "has none of banking77" in refusal(run, "eval", "voi", "--data", ".", "--no-encoder")
    assert ".svg" in refusal(run, "eval", "voi", files, "--plot", "curves.txt")
    assert "folder that exists" in refusal(run, "eval", "voi", files, "--plot", "absent/curves.svg")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "pip install '.[plot]'" in refusal(run, "eval", "voi", files, "--plot", "curves.svg")
