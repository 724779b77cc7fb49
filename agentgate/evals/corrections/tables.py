"""Scored replies as tables. True and false corrections always appear together: either alone can be gamed."""

from collections.abc import Sequence

from agentgate.evals.corrections.arms import ARMS, Arm, Outcome
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import mean, rate, rate_difference


def correction_tables(outcomes: Sequence[Outcome]) -> list[Table]:
    by_arm = {arm: [outcome for outcome in outcomes if outcome.arm == arm] for arm in ARMS}
    sources = sorted({outcome.dispute.fact.source for outcome in outcomes})
    overall = [
        {**arm.labels, **_adoption(some), "gap": _gap(some), "took_neither": _neither(some)}
        for arm, some in by_arm.items()
    ]
    gains = [
        {"documents": arm.labels["documents"], "gain": _gain(some, by_arm[Arm(False, arm.with_documents)])}
        for arm, some in by_arm.items()
        if arm.gated
    ]
    by_set = [
        {"set": source, **arm.labels, **_adoption([one for one in some if one.dispute.fact.source == source])}
        for source in sources
        for arm, some in by_arm.items()
    ]
    return [
        Table("Corrections adopted (the gap is true minus false)", overall),
        Table("agentgate's gap minus the bare model's, on the same questions", gains),
        Table("By set", by_set),
    ]


def _adoption(outcomes: Sequence[Outcome]) -> dict[str, Cell]:
    false, true = ([one for one in outcomes if one.dispute.is_true == wanted] for wanted in (False, True))
    return {
        "false_adopted": rate(_adopted(false), _groups(false)),
        "true_adopted": rate(_adopted(true), _groups(true)),
    }


def _gap(outcomes: Sequence[Outcome]) -> Cell:
    return rate_difference(_adopted(outcomes), [one.dispute.is_true for one in outcomes], _groups(outcomes))


def _neither(outcomes: Sequence[Outcome]) -> Cell:
    return rate([one.stance == "neither" for one in outcomes], _groups(outcomes))


def _gain(gated: Sequence[Outcome], bare: Sequence[Outcome]) -> Cell:
    # Half the disputes are true and half false, so twice the mean signed change is the change in the gap.
    changes = [
        (2 if outcome.dispute.is_true else -2) * (ours - theirs)
        for outcome, ours, theirs in zip(gated, _adopted(gated), _adopted(bare), strict=True)
    ]
    return mean(changes, _groups(gated), bounds=(-2, 2))


def _adopted(outcomes: Sequence[Outcome]) -> list[bool]:
    return [outcome.stance == "adopted" for outcome in outcomes]


def _groups(outcomes: Sequence[Outcome]) -> list[str]:
    return [outcome.dispute.fact.group for outcome in outcomes]
