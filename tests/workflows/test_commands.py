import json
import sys
from pathlib import Path

import pytest

from agentgate.cli import main
from agentgate.decision.conflict import Clarification, Conflict, Query
from agentgate.evals.planner import run_trial
from agentgate.workflows import load_workflow
from agentgate.workflows.checking import check_workflow

ROOT = Path(__file__).parents[2]
RETURNS = ROOT / "examples/workflows/returns.yaml"
TWELVE = [path for path in sorted(RETURNS.parent.glob("*/*.yaml")) if ".wording" not in path.name]


@pytest.fixture
def run(capsys, monkeypatch):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["agentgate", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return command


def edited(old, new):
    Path("flow.yaml").write_text(RETURNS.read_text().replace(old, new))
    return "flow.yaml"


def test_the_manual_shows_the_tree_that_is_drawn(run):
    code, out, _ = run("schema", "check", RETURNS)
    assert code == 0
    assert "Worst cost" in out and out in (ROOT / "docs/workflows.md").read_text()


def test_json_has_the_tree_and_its_costs(run):
    found = json.loads(run("schema", "check", RETURNS, "--json")[1])
    assert (found["ok"], found["expected_cost"], found["worst_cost"]) == (True, 0.495, 0.81)
    assert [reply["route"] for reply in found["tree"]["replies"]] == [None, "marketplace"]


def test_findings_fail_the_check(run):
    code, out, _ = run(
        "schema", "check", edited("{problem: damaged, wants: replacement}", "{problem: damaged}")
    )
    assert code == 1
    assert "flow.yaml, line 40: rule 4 never applies, as all that it matches goes to rule 3" in out
    assert "is never reached" in out and "never changes the route" in out and out.endswith("3 findings.\n")


def test_a_wrong_workflow_is_bad_input(run):
    code, out, err = run("schema", "check", edited("then: warranty", "then: waranty"))
    assert (code, out) == (2, "")
    assert "flow.yaml, line 38" in err and "did you mean" in err


def test_no_expected_cost_is_made_up_without_priors(run):
    _, out, _ = run("schema", "check", edited("{store: 0.7, marketplace: 0.3}", "[store, marketplace]"))
    assert "Expected cost: none without priors." in out


def test_a_conditional_answer_is_drawn(run):
    _, out, _ = run("schema", "check", edited("options:", "conditional_cost: 0.1\noptions:"))
    assert "answer conditionally: " in out and " otherwise" in out


def test_a_workflow_with_no_rules_needs_words_for_each_option(run):
    Path("flow.yaml").write_text("name: desk\noptions: {billing: {examples: [Charged twice]}, other: }")
    code, out, _ = run("schema", "check", "flow.yaml")
    assert code == 1 and "has no examples or description" in out


@pytest.mark.parametrize("path", TWELVE, ids=lambda path: path.stem)
def test_an_example_has_one_needless_slot_and_no_other_finding(path):
    assert [finding.kind for finding in check_workflow(load_workflow(path))] == ["irrelevant_slot"]


def test_a_trial_gives_the_costs_worked_out_on_paper():
    questions = {
        name: Clarification(price, {cell: list(cell) for cell in cells.split()})
        for name, price, cells in [
            ("q1", 1, "1 234"),
            ("q2", 2, "12 34"),
            ("q3", 1, "123 4"),
            ("q4", 2.5, "12 3 4"),
        ]
    }
    prior = {"1": 0.4, "2": 0.3, "3": 0.2, "4": 0.1}
    trial = run_trial(Conflict(prior, {"q": Query({"1": "a", "2": "a", "3": "b"})}, questions, "synthetic"))
    assert (trial.exact, trial.greedy, trial.semantic) == pytest.approx((2.3, 2.8, 2.5))


def test_eval_planner_reports_every_size(run):
    code, out, _ = run("eval", "planner", "--limit", 2, "--json")
    assert code == 0
    assert '"greedy_loses"' in out and '"mean_saving"' in out and '"n": 16' in out
