"""From cases to a calibration, with what it would have said of each case had it never seen its label."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from agentgate.calibration.curve import LEAST_SLOPE, Curve, logit, tempered
from agentgate.calibration.features import Encoder, Features
from agentgate.calibration.fitted import Calibration, GateFit
from agentgate.calibration.screen import Screen
from agentgate.errors import InputError
from agentgate.learn.calibration.cases import Case
from agentgate.learn.calibration.folds import LEAST_GROUPS, Numbers, grouped
from agentgate.learn.calibration.labels import Label
from agentgate.learn.calibration.logistic import Reals, Truths, curves_without, fit_curve
from agentgate.learn.calibration.screen import MAX_EXAMPLES, fit_screen
from agentgate.turn.policy import Policy

LEAST_OF_EACH = 10

Progress = Callable[[Sequence[int], str], Iterable[int]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A probability for each labelled row: as it was, and as held out."""

    truths: Truths
    groups: Numbers
    before: Reals
    after: Reals


@dataclass
class Fit:
    calibration: Calibration = field(default_factory=Calibration)
    comparisons: dict[str, Comparison] = field(default_factory=dict)
    """By the name of the report's field."""
    regrets: Reals | None = None
    """Each case's held-out regret."""
    unfitted: dict[str, str] = field(default_factory=dict)
    """What each part that was left out needs."""


def fit_calibration(
    cases: Sequence[Case],
    labels: Sequence[Label],
    encoder: Encoder | None,
    policy: Policy,
    progress: Progress,
) -> Fit:
    """Fits every part that has enough labels. Raises ``InputError`` if none has."""
    fit, price = Fit(), policy.price
    confidence = _fit_confidence(labels, fit)
    truths = np.array([case.should_ask for case in cases], bool)
    groups = grouped([case.text for case in cases], [case.group for case in cases])
    if lack := _lack(truths, groups, "requests"):
        if confidence is None:
            answers = any(label.answer_right is not None for label in labels)
            also = f"; confidence {fit.unfitted['confidence']}" if answers else ""
            raise InputError(f"too few labels: a calibration {lack}{also}")
        fit.unfitted["the screen, the readings and the gate"] = lack
        fit.calibration = Calibration(confidence=confidence)
        return fit
    screen, chances = _fit_screen(cases, truths, groups, encoder, fit, progress)
    if policy.effort == "thorough":
        chances = {row: chance for row, chance in chances.items() if not cases[row].was_read}
    readings, doubts = _fit_readings(cases, truths, groups, fit)
    outcomes = [_outcome(case, chances.get(row), doubts.get(row), price) for row, case in enumerate(cases)]
    uncertainties, regrets = map(np.array, zip(*outcomes, strict=True))
    before = np.array([case.report.uncertainty or 0.0 for case in cases])
    fit.comparisons["uncertainty"] = Comparison(truths, groups, before, uncertainties)
    fit.regrets = regrets
    gate = _fit_gate(cases, regrets, truths, groups, price, fit)
    fit.calibration = Calibration(screen, readings, confidence, gate)
    return fit


def _lack(truths: Truths, groups: Numbers, rows: str, names: tuple[str, str] = ("ask", "act")) -> str | None:
    true, false, different = int(truths.sum()), int((~truths).sum()), len(set(groups.tolist()))
    if min(true, false) < LEAST_OF_EACH:
        return (
            f"needs at least {LEAST_OF_EACH} {rows} labelled {names[0]} and {LEAST_OF_EACH} labelled "
            f"{names[1]}, and there are {true} and {false}"
        )
    if different < LEAST_GROUPS:
        return f"needs at least {LEAST_GROUPS} different {rows}, and there are {different}"
    return None


def _fit_screen(
    cases: Sequence[Case],
    truths: Truths,
    groups: Numbers,
    encoder: Encoder | None,
    fit: Fit,
    progress: Progress,
) -> tuple[Screen | None, dict[int, float]]:
    rows = np.flatnonzero([case.is_screened and case.is_open for case in cases])
    rows = rows[np.argsort(groups[rows], kind="stable")][:MAX_EXAMPLES]
    if lack := _lack(truths[rows], groups[rows], "open requests"):
        fit.unfitted["the screen"] = lack
        return None, {}
    features = [Features.of(cases[row].text, encoder) for row in progress(rows.tolist(), "Reading")]
    screen, held_out = fit_screen(features, truths[rows], groups[rows], encoder)
    chances = dict(zip(rows.tolist(), held_out.tolist(), strict=True))
    others = [row for row, case in enumerate(cases) if case.is_screened and row not in chances]
    return screen, chances | {row: screen.chance(cases[row].text) for row in progress(others, "Screening")}


def _fit_readings(
    cases: Sequence[Case], truths: Truths, groups: Numbers, fit: Fit
) -> tuple[Curve | None, dict[int, float]]:
    rows = [row for row, case in enumerate(cases) if case.odds]
    stated = {row: 1 - max(cases[row].odds.values()) for row in rows}
    if lack := _lack(truths[rows], groups[rows], "requests with several readings"):
        fit.unfitted["the readings' odds"] = f"{lack}; readings come from the log, or with --upstream"
        return None, stated
    scores = np.array([logit(doubt) for doubt in stated.values()])
    curves = zip(rows, curves_without(scores, truths[rows], groups[rows]), strict=True)
    doubts = {row: 1 - max(tempered(cases[row].odds, curve).values()) for row, curve in curves}
    return fit_curve(scores, truths[rows]), doubts


def _outcome(case: Case, chance: float | None, doubt: float | None, price: float) -> tuple[float, float]:
    """The uncertainty that the turn would report, and the price below which it would ask."""
    report = case.report
    uncertainty, regret = report.uncertainty or 0.0, report.regret or 0.0
    if doubt is not None:
        ceiling = 1.0 if report.answer_cost is None else report.answer_cost
        # The regret is the stakes, as the sensor judged them, times the lesser of doubt and answer cost.
        share = min(uncertainty, ceiling)
        uncertainty, regret = doubt, (regret / share if share else case.stakes) * min(doubt, ceiling)
    if chance is None:
        return uncertainty, regret
    screened = case.stakes * chance
    if case.was_read:
        # The screen and the readings must both find a question worth its price.
        return uncertainty if screened > price else chance, min(screened, regret)
    return (chance, screened) if case.is_open or screened > regret else (uncertainty, regret)


def _fit_gate(
    cases: Sequence[Case], regrets: Reals, truths: Truths, groups: Numbers, price: float, fit: Fit
) -> GateFit | None:
    curve = fit_curve(regrets, truths)
    if curve.slope == LEAST_SLOPE:
        fit.unfitted["the gate"] = "needs requests labelled ask to have more regret than those labelled act"
        return None
    usual = Calibration().fitted_gate(price, price)
    before = [
        usual.p_ask(case.report.regret or 0) if case.report.p_ask is None else case.report.p_ask
        for case in cases
    ]
    after = [
        one.at(regret) for one, regret in zip(curves_without(regrets, truths, groups), regrets, strict=True)
    ]
    fit.comparisons["p_ask"] = Comparison(truths, groups, np.array(before), np.array(after))
    return GateFit(tau=curve.slope, c=-curve.intercept / curve.slope)


def _fit_confidence(labels: Sequence[Label], fit: Fit) -> Curve | None:
    judged = [one for one in labels if one.answer_right is not None and one.confidence is not None]
    truths = np.array([one.answer_right for one in judged], bool)
    groups = grouped([str(row) for row in range(len(judged))], [one.group for one in judged])
    if lack := _lack(truths, groups, "answers with a measured confidence", ("right", "wrong")):
        fit.unfitted["confidence"] = lack
        return None
    before = np.array([one.confidence for one in judged], float)
    scores = np.array([logit(one) for one in before])
    after = [one.at(score) for one, score in zip(curves_without(scores, truths, groups), scores, strict=True)]
    fit.comparisons["confidence"] = Comparison(truths, groups, before, np.array(after))
    return fit_curve(scores, truths)
