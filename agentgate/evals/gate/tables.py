"""The figures of a run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from agentgate.evals.gate.arms import Conversation
from agentgate.evals.gate.run import ALWAYS, ARMS, GATE, NEVER, PROMPT, THRESHOLD, Played, Point
from agentgate.evals.gate.savings import questions_saved
from agentgate.evals.plot import Lines
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import Estimate, bootstrap, mean, paired_difference

CLEAR_SHARES = (0.2, 0.5, 0.8, 0.95)
LABELS = {
    NEVER: "never ask",
    ALWAYS: "always ask",
    PROMPT: "prompt only",
    THRESHOLD: "confidence threshold",
    GATE: "agentgate",
}

Arms = Mapping[str, Sequence[Conversation]]


def gate_tables(played: Played, default: Point) -> list[Table]:
    arms = played.at[default]
    tables = [
        _headline(arms, default),
        _against_baselines(played, default),
        _by_kind(arms, default),
        _sweep(played),
        _by_mix(arms, default),
        _check_of_the_judge(played, default),
    ]
    return [table for table in tables if table.rows]


def gate_notes(played: Played, default: Point) -> list[str]:
    """What kept an arm from being measured at its best."""
    failures = Counter(failure for one in played.at[default].get(GATE, ()) for failure in one.degraded)
    notes = [f"Degraded on {count} turns: {failure}" for failure, count in failures.most_common(5)]
    if unrated := sum(rating.confidence is None for rating in played.ratings):
        notes.append(f"The model gave no confidence for {unrated} requests, which count as sure.")
    return notes


def gate_panels(played: Played) -> dict[str, Lines]:
    """Net utility against price, with a panel for each stakes."""
    panels: dict[str, dict[str, list[tuple[float, float]]]] = {}
    for point, arms in sorted(played.at.items()):
        lines = panels.setdefault(f"stakes {point.stakes:g}", {})
        for arm, conversations in arms.items():
            lines.setdefault(LABELS[arm], []).append((point.price, fmean(map(point.utility, conversations))))
    return dict(panels)


def _groups(conversations: Sequence[Conversation]) -> list[str]:
    return [one.case.group for one in conversations]


def _utility(conversations: Sequence[Conversation], point: Point) -> Estimate:
    return mean([point.utility(one) for one in conversations], _groups(conversations))


def _outcomes(conversations: Sequence[Conversation], point: Point) -> dict[str, Cell]:
    groups = _groups(conversations)
    return {
        "success": mean([one.success for one in conversations], groups, bounds=(0, 1)),
        "questions": mean([one.questions for one in conversations], groups, bounds=(0, 1)),
        "net_utility": _utility(conversations, point),
    }


def _headline(arms: Arms, point: Point) -> Table:
    rows = []
    for arm, conversations in arms.items():
        groups = _groups(conversations)
        tokens = [one.spent.tokens for one in conversations if one.spent.tokens is not None]
        costs: dict[str, Cell] = {
            "tokens": mean(tokens, groups) if len(tokens) == len(groups) else None,
            "seconds": mean([one.spent.seconds for one in conversations], groups),
        }
        rows.append({"arm": LABELS[arm], **_outcomes(conversations, point), **costs})
    return Table(f"For each conversation, at price {point.price:g} and stakes {point.stakes:g}", rows)


def _against_baselines(played: Played, point: Point) -> Table:
    arms = played.at[point]
    rows: list[dict[str, Cell]] = []
    for arm in arms if GATE in arms else ():
        if arm != GATE:
            ours, theirs = arms[GATE], arms[arm]
            rows.append(
                {
                    "baseline": LABELS[arm],
                    "net_utility": _gain(ours, theirs, point),
                    "success": _gain(ours, theirs, Point(price=0, stakes=1)),
                    "questions_saved_at_equal_success": questions_saved(
                        [found[GATE] for found in played.at.values()], theirs
                    ),
                }
            )
    return Table("What agentgate gains over each baseline", rows)


def _gain(ours: Sequence[Conversation], theirs: Sequence[Conversation], point: Point) -> Estimate:
    return paired_difference([*map(point.utility, ours)], [*map(point.utility, theirs)], _groups(ours))


def _by_kind(arms: Arms, point: Point) -> Table:
    kinds = dict.fromkeys(one.case.kind for conversations in arms.values() for one in conversations)
    rows = [
        {"requests": kind, "arm": LABELS[arm]}
        | _outcomes([one for one in conversations if one.case.kind == kind], point)
        for kind in kinds
        for arm, conversations in arms.items()
    ]
    return Table("By kind of request", rows if len(kinds) > 1 else [])


def _sweep(played: Played) -> Table:
    rows = []
    for point, arms in played.at.items():
        row: dict[str, Cell] = {"stakes": point.stakes, "price": point.price}
        row |= {arm: _utility(conversations, point) for arm, conversations in arms.items()}
        if GATE in arms:
            row["agentgate_success"] = fmean(one.success for one in arms[GATE])
            row["agentgate_questions"] = fmean(one.questions for one in arms[GATE])
        rows.append(row)
    return Table("Net utility over price and stakes", rows if len(rows) > 1 else [])


def _by_mix(arms: Arms, point: Point) -> Table:
    """Real traffic is mostly clear, and the ranking of the arms depends on how much."""
    clear = np.array([not one.case.details for one in next(iter(arms.values()))])

    def mixed(conversations: Sequence[Conversation], share: float) -> Estimate:
        utilities = np.array([point.utility(one) for one in conversations])
        return bootstrap(
            lambda weights: float(
                share * utilities[clear] @ weights[clear] / weights[clear].sum()
                + (1 - share) * utilities[~clear] @ weights[~clear] / weights[~clear].sum()
            ),
            len(utilities),
            _groups(conversations),
        )

    rows: list[dict[str, Cell]] = [
        {"clear_share": share, **{arm: mixed(arms[arm], share) for arm in ARMS if arm in arms}}
        for share in (CLEAR_SHARES if clear.any() and not clear.all() else ())
    ]
    return Table("Net utility if another share of the requests were clear", rows)


def _check_of_the_judge(played: Played, point: Point) -> Table:
    """Text written for a goal must score higher for it than for its rivals. Blind text must not."""
    arms = played.at[point]
    texts = {
        "by people who had the goal": [
            (case, answer) for case in played.cases for detail in case.details for _, answer in detail.answers
        ],
        "by the model, after asking": [(one.case, one.answer) for one in arms.get(ALWAYS, ())],
        "by the model, without asking": [(one.case, one.answer) for one in arms.get(NEVER, ())],
    }
    rows: list[dict[str, Cell]] = []
    for author, written in texts.items():
        scored = [
            (case.group, one.shares(text, case.request)) for case, text in written for one in case.details
        ]
        if scored:
            groups = [group for group, _ in scored]
            own, other = [shares[0] for _, shares in scored], [fmean(shares[1:]) for _, shares in scored]
            rows.append(
                {
                    "written": author,
                    "for_the_hidden_goal": mean(own, groups, bounds=(0, 1)),
                    "for_another_goal": mean(other, groups, bounds=(0, 1)),
                    "difference": paired_difference(own, other, groups),
                }
            )
    return Table("A check of the judge: what texts score", rows)
