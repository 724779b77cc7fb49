"""What needs a model: how each method ranks requests, and how often the gate asks."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from agentgate.evals.goals.readers import METHODS, Reader
from agentgate.evals.goals.rules import bare
from agentgate.evals.goals.sets import Request
from agentgate.evals.progress import in_parallel
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import Estimate, Floats, auroc, bootstrap, rate
from agentgate.turn.verdict import Verdict

BASELINE = "is this ambiguous?"


def ranking_table(sets: Mapping[str, Sequence[Request]], methods: Sequence[str], reader: Reader) -> Table:
    scorers = {BASELINE: Reader.asked_outright} | {name: METHODS[name] for name in methods}
    rows: list[dict[str, Cell]] = []
    for name, requests in sets.items():
        labels, groups = [one.ambiguous for one in requests], [one.group for one in requests]
        texts = [one.request for one in requests]
        ranked: dict[str, list[float]] = {}
        for method, score in scorers.items():
            scores = list(in_parallel(partial(score, reader), texts, f"{name}, {method}", reader.concurrency))
            # A request with no score ranks as clear, as the gate would treat it.
            ranked[method] = [value or 0.0 for value in scores]
            compared = method != BASELINE and scores.count(None) < len(scores)
            rows.append(
                {
                    "set": name,
                    "method": method,
                    "AUROC": auroc(ranked[method], labels, groups)
                    if compared or method == BASELINE
                    else None,
                    "lead": auroc_lead(ranked[method], ranked[BASELINE], labels, groups)
                    if compared
                    else None,
                    "unscored": scores.count(None),
                }
            )
    return Table("Ranking ambiguous requests above clear ones (lead: over asking the model outright)", rows)


def auroc_lead(
    first: Sequence[float], second: Sequence[float], labels: Sequence[bool], groups: Sequence[str]
) -> Estimate:
    """The difference between two AUROCs on the same rows."""
    if len(set(labels)) < 2:
        return Estimate(None, None, None, len(labels))
    positive = np.array(labels, dtype=float)
    ours, theirs = (np.unique(scores, return_inverse=True)[1] for scores in (first, second))

    def lead(weights: Floats) -> float:
        areas = []
        for ranks in (ours, theirs):
            true, false = np.bincount(ranks, weights * positive), np.bincount(ranks, weights * (1 - positive))
            areas.append((true * (false.cumsum() - false / 2)).sum() / (true.sum() * false.sum()))
        return float(areas[0] - areas[1])

    return bootstrap(lead, len(labels), groups)


def asks_table(sets: Mapping[str, Sequence[Request]], reader: Reader) -> Table:
    rows: list[dict[str, Cell]] = []
    for name, requests in sets.items():
        for label in sorted({one.ambiguous for one in requests}):
            chosen = [one for one in requests if one.ambiguous == label]
            groups = [one.group for one in chosen]
            verdicts = list(
                in_parallel(partial(_both_ways, reader), chosen, f"{name}, asks", reader.concurrency)
            )
            asks = [[one is not None and one.action == "ask" for one in pair] for pair in verdicts]
            rows.append(
                {
                    "set": name,
                    "requests": "ambiguous" if label else "clear",
                    "with_capitals_and_punctuation": rate([pair[1] for pair in asks], groups),
                    "without": rate([pair[0] for pair in asks], groups),
                    "unreadable": sum(None in pair for pair in verdicts),
                }
            )
    return Table("Requests that get a question", rows)


def _both_ways(reader: Reader, row: Request) -> list[Verdict | None]:
    return [reader.verdict(text) for text in (bare(row.request), _tidy(row.request))]


def _tidy(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("?" if text[-1:].isalnum() else "")
