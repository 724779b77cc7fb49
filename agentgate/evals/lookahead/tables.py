"""The figures of ``eval lookahead``. Every interval is over groups of tasks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from agentgate.evals.lookahead.arms import LOOKAHEAD, NONE, RESAMPLING, Played
from agentgate.evals.lookahead.conversation import Conversation, Round
from agentgate.evals.results import Cell, Table, cell_text
from agentgate.evals.statistics import Estimate, bootstrap, mean, paired_difference, rate
from agentgate.lookahead.measures import reply_f1
from agentgate.simulation.tasks import DOMAINS

_PAIRS = ((LOOKAHEAD, NONE), (LOOKAHEAD, RESAMPLING), (RESAMPLING, NONE))
_SHARE = (0, 1)

Conversations = Sequence[Conversation]
Row = dict[str, Cell]


def lookahead_tables(played: Played) -> list[Table]:
    tables = [
        Table("Each conversation", [{"arm": arm, **_outcome(found)} for arm, found in played.items()]),
        Table("Paired gains", [*_gains(played)]),
        Table("Task score by domain", [*_by_domain(played)]),
        Table(
            "What was shown in place of first drafts",
            [{"arm": arm, **_revision(found)} for arm, found in played.items() if arm != NONE],
        ),
    ]
    if found := played.get(LOOKAHEAD):
        endings = Counter(one.said.ending for each in found for one in each.rounds)
        rows: list[Row] = [
            {"ending": text or "it did not run", "rounds": n} for text, n in endings.most_common()
        ]
        tables += [Table("Predictions", [_predictions(found)]), Table("Why lookahead's rounds ended", rows)]
    return [table for table in tables if table.rows]


def lookahead_notes(played: Played) -> list[str]:
    notes = []
    for row in _gains(played):
        gain = row["score_difference"]
        if isinstance(gain, Estimate) and (gain.low or 0) <= 0 <= (gain.high or 0):
            notes.append(f"The interval for {row['comparison']} includes zero: {cell_text(gain)}.")
    for arm, found in played.items():
        failures = Counter(part for each in found for one in each.rounds for part in one.said.degraded)
        notes += [f"{arm}: {count} rounds were degraded: {part}" for part, count in failures.items()]
    return notes


def relative_gain(scores: Sequence[float], baseline: Sequence[float], groups: Sequence[str]) -> Estimate:
    """The ratio of the means, less 1. An imaginary win and loss keep a run of ties from looking certain."""
    if not any(baseline):
        return Estimate(None, None, None, len(scores))
    ours, theirs = np.array([*scores, 0, 1]), np.array([*baseline, 1, 0])
    return bootstrap(
        lambda weights: weights @ ours / (weights @ theirs) - 1, len(scores), groups, imaginary=2
    )


def _outcome(found: Conversations) -> Row:
    groups = _groups(found)
    tokens = [each.spent.tokens for each in found if each.spent.tokens is not None]
    return {
        "task_score": mean([each.score for each in found], groups, bounds=_SHARE),
        "first_round_score": mean([each.rounds[0].score for each in found], groups, bounds=_SHARE),
        "effort": mean([each.effort for each in found], groups),
        "replies": mean([len(each.rounds) - 1 for each in found], groups),
        "hidden_calls": mean([each.hidden_calls for each in found], groups),
        "tokens": round(sum(tokens) / len(found)) if len(tokens) == len(found) else None,
    }


def _gains(played: Played) -> Iterator[Row]:
    for arm, baseline in _PAIRS:
        if arm in played and baseline in played:
            both, groups = (played[arm], played[baseline]), _groups(played[arm])
            ours, theirs = ([each.score for each in found] for found in both)
            our_effort, their_effort = ([each.effort for each in found] for found in both)
            differences = [one - other for one, other in zip(ours, theirs, strict=True)]
            yield {
                "comparison": f"{arm} over {baseline}",
                "relative_gain": relative_gain(ours, theirs, groups),
                "score_difference": mean(differences, groups, bounds=(-1, 1)),
                "effort_difference": paired_difference(our_effort, their_effort, groups),
            }


def _by_domain(played: Played) -> Iterator[Row]:
    for domain in DOMAINS:
        row: Row = {}
        for arm, found in played.items():
            if some := [each for each in found if each.task.domain == domain]:
                row[arm] = mean([each.score for each in some], _groups(some), bounds=_SHARE)
        if row:
            yield {"domain": domain, **row}


def _revision(found: Conversations) -> Row:
    revised, groups = _rounds(found, lambda one: len(one.draft_scores) > 1 and one.said.shown is not None)
    right, right_groups = _rounds(found, lambda one: one.draft_scores[0] == 1)
    wrong, wrong_groups = _rounds(found, lambda one: one.draft_scores[0] < 1)
    return {
        "self_revision_gain": mean(
            [one.score - one.draft_scores[0] for one in revised], groups, bounds=(-1, 1)
        ),
        "spoiled": rate([one.score < 1 for one in right], right_groups),
        "fixed": rate([one.score == 1 for one in wrong], wrong_groups),
        "questions": sum(one.said.shown is None for one in (*right, *wrong)),
    }


def _predictions(found: Conversations) -> Row:
    rounds, groups = _rounds(found, lambda one: _prediction(one) is not None)
    return {
        "reply_f1": mean(
            [reply_f1(_prediction(one) or "", one.reply) for one in rounds], groups, bounds=_SHARE
        ),
        "f1_of_repeating_the_user": mean(
            [reply_f1(one.heard, one.reply) for one in rounds], groups, bounds=_SHARE
        ),
        "wrong_first_drafts_flagged": _flagged(found, right=False),
        "right_first_drafts_flagged": _flagged(found, right=True),
    }


def _flagged(found: Conversations, *, right: bool) -> Estimate:
    rounds, groups = _rounds(
        found, lambda one: any(one.said.moods[:1]) and (one.draft_scores[0] == 1) == right
    )
    return rate([one.said.moods[0] != "satisfied" for one in rounds], groups)


def _prediction(played: Round) -> str | None:
    """For the draft that was shown."""
    said = played.said
    return said.predictions[said.shown] if said.predictions and said.shown is not None else None


def _rounds(found: Conversations, wanted: Callable[[Round], bool]) -> tuple[list[Round], list[str]]:
    kept = [(one, each.task.group) for each in found for one in each.rounds if wanted(one)]
    return [one for one, _ in kept], [group for _, group in kept]


def _groups(found: Conversations) -> list[str]:
    return [each.task.group for each in found]
