"""The measurement itself, checked against figures worked out by hand."""

import json
from itertools import product
from math import prod
from pathlib import Path

import numpy as np
import pytest

from agentgate.conversation.estimates import Estimate
from agentgate.evals.voi import policies as named
from agentgate.evals.voi.curves import Curve
from agentgate.evals.voi.policies import THRESHOLDS, Policies
from agentgate.learn.voi.dialogues import Case, Said
from agentgate.workflows import gini_values, load_workflow, posterior, route_of


class Exact:
    """An estimator that knows the rules, for customers who reply with a value's name."""

    def predict(self, workflow, turns):
        said = {text for _, text in turns}
        evidence = {name: frozenset(said.intersection(slot.values)) for name, slot in workflow.slots.items()}
        return Estimate(posterior(workflow, evidence), gini_values(workflow, evidence))


def every_customer(path):
    """Each policy's curve over all profiles, and the weight of each profile."""
    workflow = load_workflow(path)
    cases, weights = [], []
    for values in product(*(slot.values for slot in workflow.slots.values())):
        profile = dict(zip(workflow.slots, values, strict=True))
        replies = {name: Said(value, frozenset([value])) for name, value in profile.items()}
        cases.append(Case(workflow, str(values), "Hello.", profile, {}, route_of(workflow, profile), replies))
        weights.append(prod(workflow.slots[name].prior[value] for name, value in profile.items()))
    players = Policies(workflow, Exact(), None).players
    return {name: Curve.of([*map(play, cases)]) for name, play in players.items()}, np.array(weights)


def test_the_worked_example(files):
    curves, weights = every_customer(files / "returns.yaml")
    setting = THRESHOLDS.index(0.05)
    for name in (named.LEARNED, named.ORACLE, named.CONFIDENCE, named.PREDICTION_SET):
        assert curves[name].questions[setting] @ weights == pytest.approx(1.70)
        assert curves[name].right[setting] @ weights == pytest.approx(0.86)
    assert curves[named.NEVER].scores(weights) == pytest.approx((0.30, 0.30))
    assert curves[named.RANDOM].scores(weights)[0] < curves[named.ORACLE].scores(weights)[0]
    assert curves[named.READING].scores(weights) == curves[named.TRUE_EVIDENCE].scores(weights)
    for curve in curves.values():
        assert (np.diff(curve.questions @ weights) <= 1e-6).all()
        assert curve.questions[-1].max() == 0 and curve.questions.max() <= 2


def test_planning_solves_xor_and_the_greedy_oracle_does_not(files):
    curves, weights = every_customer(files / "xor.yaml")
    assert curves[named.ORACLE].scores(weights) == pytest.approx((0.5, 0.5))
    assert curves[named.TRUE_EVIDENCE].scores(weights) == pytest.approx((0.75, 0.5))


def test_a_curve_stays_level_after_its_last_point():
    curve = Curve.of([[(1, True), (1, True), (0, False)], [(1, True), (0, False), (0, False)]])
    assert curve.scores(np.ones(2)) == pytest.approx((0.75, 0.5))


def test_without_a_model_only_planning_is_measured_and_drawn(run, files):
    pytest.importorskip("matplotlib")
    code, out, _ = run("eval", "voi", files, "--no-encoder", "--cases", 30, "--plot", "curves.svg", "--json")
    [reading, truth], [gap] = (table["rows"] for table in json.loads(out)["tables"])
    assert code == 0 and (reading["policy"], truth["policy"]) == (named.READING, named.TRUE_EVIDENCE)
    assert gap["auc"]["value"] == pytest.approx(reading["auc"]["value"] - truth["auc"]["value"])
    assert truth["auc"]["n"] == 60 and truth["auc"]["low"] < truth["auc"]["value"] < truth["auc"]["high"]
    assert named.TRUE_EVIDENCE in Path("curves.svg").read_text()
