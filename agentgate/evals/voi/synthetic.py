"""Every policy against the simulated customers of workflows, in wording that training never saw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import log

import numpy as np

from agentgate.adapters.estimator import Estimator
from agentgate.evals import statistics
from agentgate.evals.plot import Lines
from agentgate.evals.progress import progress
from agentgate.evals.results import Cell, Table
from agentgate.evals.voi import policies as named
from agentgate.evals.voi.curves import FEW_QUESTIONS, Curve
from agentgate.evals.voi.policies import Policies, likeliest
from agentgate.learn.voi.dialogues import Case
from agentgate.learn.voi.sources import Source
from agentgate.sensors.slots import Encoder

_FEW = f"accuracy_at_{FEW_QUESTIONS}_questions"
_COMPARISONS = (
    (named.LEARNED, named.NEVER),
    (named.LEARNED, named.ORACLE),
    (named.LEARNED, named.TRUE_EVIDENCE),
    (named.READING, named.TRUE_EVIDENCE),
    (named.READING_WITH_ENCODER, named.TRUE_EVIDENCE),
)


@dataclass(frozen=True)
class Findings:
    tables: list[Table]
    panels: dict[str, Lines]
    notes: list[str]


def evaluate_workflows(
    sources: Sequence[Source], estimator: Estimator | None, encoder: Encoder | None, count: int, seed: int
) -> Findings:
    """``count`` customers of each workflow. Those that the estimator was trained on are reported apart."""
    sets: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        kind = "All" if not estimator else "Seen" if estimator.has_seen(source.workflow) else "Unseen"
        sets[f"{kind} workflows"].append(source)
    findings = Findings([], {}, [])
    for title, members in sorted(sets.items()):
        trials = []
        for source in members:
            policies = Policies(source.workflow, estimator, encoder)
            trials += [(policies, case) for case in source.cases("test", count, seed)]
        curves = _play(trials, title.lower())
        groups = [case.group for _, case in trials]
        findings.tables.extend(_curve_tables(title, curves, groups))
        if estimator:
            findings.tables.append(Table(f"{title}: before any question", _openings(trials, groups)))
        even = np.ones(len(trials))
        findings.panels[title] = {
            name: [*zip(*one.points(even), strict=True)] for name, one in curves.items()
        }
    if plain := [source.workflow.name for source in sources if source.wording.sidecar is None]:
        findings.notes.append(
            f"{', '.join(plain)} had no wording file, so customers spoke in templates. "
            "These figures show how well the rules are followed, and little about real text."
        )
    return findings


def _play(trials: Sequence[tuple[Policies, Case]], label: str) -> dict[str, Curve]:
    plays = defaultdict(list)
    for policies, case in progress(trials, label):
        for name, play in policies.players.items():
            plays[name].append(play(case))
    return {name: Curve.of(rows) for name, rows in plays.items()}


def _curve_tables(title: str, curves: dict[str, Curve], groups: Sequence[str]) -> list[Table]:
    # Every interval comes from the same seeded draws, so each curve is scored once for each draw.
    scored: dict[int, dict[str, tuple[float, float]]] = {}

    def score(first: str, second: str | None, column: int, weights: statistics.Floats) -> float:
        if (draw := hash(weights.tobytes())) not in scored:
            scored[draw] = {name: curve.scores(weights) for name, curve in curves.items()}
        return scored[draw][first][column] - (scored[draw][second][column] if second else 0)

    def figures(first: str, second: str | None = None) -> dict[str, Cell]:
        return {
            name: statistics.bootstrap(partial(score, first, second, column), len(groups), groups)
            for column, name in enumerate(("auc", _FEW))
        }

    pairs = [pair for pair in _COMPARISONS if pair[0] in curves]
    return [
        Table(title, [{"policy": name, **figures(name)} for name in curves]),
        Table(
            f"{title}: paired differences",
            [{"policy": first, "minus": second, **figures(first, second)} for first, second in pairs],
        ),
    ]


def _openings(trials: Sequence[tuple[Policies, Case]], groups: Sequence[str]) -> list[dict[str, Cell]]:
    right, ceiling, expected, confidence, divergence = [], [], [], [], []
    agreed, needless = [], []
    for policies, case in trials:
        estimate, truth = policies.estimate(case, ()), policies.posterior(case.evidence)
        choice, slot = likeliest(estimate.options), likeliest(estimate.values)
        right.append(choice == case.gold)
        ceiling.append(max(truth.values()))
        expected.append(truth[choice])
        confidence.append(estimate.options[choice])
        divergence.append(sum(p * log(p / max(estimate.options[o], 1e-9)) for o, p in truth.items() if p))
        values = policies.values(case.evidence)
        if (most := max(values.values())) > 0:
            agreed.append((values[slot] >= most - 1e-9, case.group))
        if estimate.values[slot] > case.workflow.gini_threshold:
            needless.append((values[slot] == 0, case.group))
    figures = {
        "accuracy": statistics.rate(right, groups),
        "Bayes ceiling": statistics.mean(ceiling, groups),
        "accuracy minus ceiling": statistics.paired_difference(right, ceiling, groups),
        "the same, averaged over hidden facts": statistics.paired_difference(expected, ceiling, groups),
        "calibration error": statistics.ece(confidence, right, groups),
        "KL from the true posterior": statistics.mean(divergence, groups),
        "picks the oracle's slot": _rate(agreed),
        "first questions that are needless": _rate(needless),
    }
    return [{"measure": name, "value": figure} for name, figure in figures.items()]


def _rate(rows: Sequence[tuple[bool, str]]) -> statistics.Estimate:
    return statistics.rate([outcome for outcome, _ in rows], [group for _, group in rows])
