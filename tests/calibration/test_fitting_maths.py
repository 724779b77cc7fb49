import numpy as np
import pytest

from agentgate.calibration.curve import Curve, tempered
from agentgate.learn.calibration.folds import grouped, splits
from agentgate.learn.calibration.logistic import fit_curve
from agentgate.learn.calibration.price import Target, suggest_price


def test_the_gate_s_tau_and_c_are_recovered_from_its_own_draws():
    draw = np.random.default_rng(0)
    regrets = draw.uniform(0, 1, 20_000)
    curve = fit_curve(regrets, draw.random(20_000) < 1 / (1 + np.exp(-3.6 * (regrets - 0.18))))
    assert (curve.slope, -curve.intercept / curve.slope) == pytest.approx((3.6, 0.18), rel=0.06)


@pytest.mark.parametrize("scores", [np.zeros(100), np.linspace(0, 1, 100)])
def test_scores_that_say_nothing_or_point_the_wrong_way_give_the_usual_rate(scores):
    curve = fit_curve(scores, np.arange(100) < 20)
    assert [curve.at(0), curve.at(1)] == pytest.approx([0.2, 0.2], abs=0.02)


@pytest.mark.parametrize("seed", range(20))
def test_no_price_meets_a_target_better_than_the_suggested_one(seed):
    draw = np.random.default_rng(seed)
    regrets, share = draw.integers(1, 300, 60) / 1000, draw.random()
    truths = draw.random(60) < 3 * regrets
    asks = regrets > np.arange(301)[:, None] / 1000
    rates, errors = asks.mean(axis=1), (truths & ~asks).mean(axis=1)
    asked = regrets > suggest_price(regrets, truths, Target(ask_rate=share))
    assert asked.mean() == rates[rates <= share].max()
    asked = regrets > suggest_price(regrets, truths, Target(error_rate=share / 3))
    assert asked.mean() == rates[errors <= share / 3].min()
    asked = regrets > suggest_price(regrets, truths, Target())
    assert (asked != truths).sum() == (asks != truths).sum(axis=1).min()


@pytest.mark.parametrize("intercept", [-4, -1, 0, 1, 4])
def test_tempering_keeps_the_order_and_gets_as_near_as_three_readings_can(intercept):
    curve = Curve(slope=1, intercept=intercept)
    odds = tempered({"a": 0.6, "b": 0.3, "c": 0.1}, curve)
    assert odds["a"] >= odds["b"] >= odds["c"]
    assert sum(odds.values()) == pytest.approx(1)
    assert 1 - odds["a"] == pytest.approx(min(curve.corrected(0.4), 2 / 3), abs=1e-6)


def test_a_conversation_or_a_repeat_never_straddles_a_split():
    texts = [f"request {number}" for number in range(60)] + ["REQUEST 7!"]
    names = [f"c{number // 3}" for number in range(60)] + ["elsewhere"]
    tested = [set(testing.tolist()) for _, testing in splits(grouped(texts, names))]
    assert sorted(row for rows in tested for row in rows) == list(range(61))
    assert [rows & {6, 7, 8, 60} for rows in tested if 7 in rows] == [{6, 7, 8, 60}]
