"""What a calibration changes, in held-out figures and reliability plots."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from agentgate.evals import statistics
from agentgate.evals.plot import plot_lines
from agentgate.evals.results import Cell, Table
from agentgate.learn.calibration.cases import Case
from agentgate.learn.calibration.fitting import Comparison, Fit
from agentgate.learn.calibration.labels import Label
from agentgate.learn.calibration.logistic import Reals, Truths

_PLOT_WIDTH = 21


def label_table(labels: Sequence[Label]) -> Table:
    asks = Counter((label.source, label.should_ask) for label in labels)
    answers = Counter((label.source, label.answer_right) for label in labels)
    rows: list[dict[str, Cell]] = [
        {"source": source, "ask": asks[source, True], "act": asks[source, False]}
        | {"right_answers": answers[source, True], "wrong_answers": answers[source, False]}
        for source in dict.fromkeys(label.source for label in labels)
    ]
    return Table("Labels", rows)


def probability_table(fit: Fit) -> Table:
    rows = []
    for name, compared in fit.comparisons.items():
        truths, groups = compared.truths.tolist(), compared.groups.tolist()
        for when, chances in (("before", compared.before), ("after", compared.after)):
            row: dict[str, Cell] = {
                "field": name,
                "when": when,
                "auroc": statistics.auroc(chances.tolist(), truths, groups),
                "ece": statistics.ece(chances.tolist(), truths, groups),
                "brier": float(np.square(chances - compared.truths).mean()),
                "brier_of_base_rate": float(compared.truths.var()),
            }
            rows.append(row)
    return Table("Probabilities, held out", rows)


def decision_table(cases: Sequence[Case], fit: Fit, regrets: Reals, prices: dict[str, float]) -> Table:
    """``prices`` names each price at which the calibrated gate is shown."""
    compared = fit.comparisons["uncertainty"]
    truths, groups = compared.truths, compared.groups.tolist()

    def row(when: str, price: float | None, asks: Truths) -> dict[str, Cell]:
        rates = {"ask_rate": asks, "error_rate": truths & ~asks, "needless_asks": asks & ~truths}
        figures = {name: statistics.rate(outcomes.tolist(), groups) for name, outcomes in rates.items()}
        return {"when": when, "price": price, **figures}

    before = row("before", None, np.array([case.report.action != "act" for case in cases]))
    after = [row(when, price, regrets > price) for when, price in prices.items()]
    return Table("Decisions, held out, as shares of all labelled turns", [before, *after])


def reliability_tables(fit: Fit) -> list[Table]:
    """Each is also a plot for a terminal: + is what was stated, and o what the labels show."""
    return [
        Table(
            f"Reliability of {name} (+ stated, o observed)",
            [
                {
                    "when": when,
                    "n": n,
                    "stated": stated,
                    "observed": observed,
                    "plot": _line(stated, observed),
                }
                for when, chances in (("before", compared.before), ("after", compared.after))
                for n, stated, observed in _bins(chances, compared)
            ],
        )
        for name, compared in fit.comparisons.items()
        if name != "p_ask"
    ]


def plot_reliability(fit: Fit, path: Path) -> None:
    panels = {
        name: {
            "perfect": [(0.0, 0.0), (1.0, 1.0)],
            "before": [point[1:] for point in _bins(compared.before, compared)],
            "after, held out": [point[1:] for point in _bins(compared.after, compared)],
        }
        for name, compared in fit.comparisons.items()
    }
    plot_lines(path, panels, "stated probability", "observed share")


def _bins(chances: Reals, compared: Comparison) -> list[tuple[int, float, float]]:
    count = statistics.CALIBRATION_BINS
    bins = np.minimum((chances * count).astype(int), count - 1)
    members = (bins == number for number in np.unique(bins))
    return [
        (int(rows.sum()), float(chances[rows].mean()), float(compared.truths[rows].mean()))
        for rows in members
    ]


def _line(stated: float, observed: float) -> str:
    marks = ["."] * _PLOT_WIDTH
    marks[round(stated * (_PLOT_WIDTH - 1))] = "+"
    marks[round(observed * (_PLOT_WIDTH - 1))] = "o"
    return "".join(marks)
