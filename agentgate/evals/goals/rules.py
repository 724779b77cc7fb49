"""What needs no model: how many turns the screen lets through, and whether impatience is noticed."""

import re
import time
from collections.abc import Sequence
from statistics import fmean

from agentgate.conversation.messages import Message
from agentgate.conversation.turn import Turn
from agentgate.evals.datasets import seeded_number
from agentgate.evals.goals.sets import Dialogue, Request
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import auroc, rate
from agentgate.sensors.goals import screen
from agentgate.sensors.impatience import impatience
from agentgate.sensors.sensed import Situation

IMPATIENT = 0.5
DISSATISFIED = 2.5

History = tuple[Message, ...]


def bare(text: str) -> str:
    return re.sub(r"[^\w\s]", "", text.lower())


def screen_table(dialogues: Sequence[Dialogue], requests: Sequence[Request]) -> Table:
    histories = [(row.group, history) for row in dialogues for _, history in row.histories()]
    replies = [history for _, history in histories if history[-1].role == "assistant"] or [()]
    vague = [(row, replies[seeded_number(row.id) % len(replies)]) for row in requests if row.ambiguous]
    placings: dict[str, list[tuple[str, History]]] = {
        "ordinary dialogue": [one for one in histories if one[1][-1].role == "user"],
        "vague, opening": [(row.group, (Message("user", row.request),)) for row, _ in vague],
        "vague, mid-dialogue": [(row.group, (*past, Message("user", row.request))) for row, past in vague],
        "the same, no capitals or punctuation": [
            (row.group, (*past, Message("user", bare(row.request)))) for row, past in vague
        ],
    }
    return Table("Turns that get a side call at balanced", [_screened(*one) for one in placings.items()])


def _screened(name: str, turns: Sequence[tuple[str, History]]) -> dict[str, Cell]:
    read, seconds = [], []
    for _, history in turns:
        situation = Situation(Turn(history))
        started = time.thread_time()
        read.append(screen(situation).worth_reading)
        seconds.append(time.thread_time() - started)
    return {
        "turns": name,
        "read": rate(read, [group for group, _ in turns]),
        "mean_ms": 1000 * fmean(seconds) if seconds else None,
    }


def impatience_table(annoyance: Sequence[Dialogue], satisfaction: Sequence[Dialogue]) -> Table:
    """``annoyance`` is labelled by dialogue, which scores as its worst turn; ``satisfaction`` by turn."""
    annoyed = [
        (
            row.group,
            row.user_annoyed,
            [history for turn, history in row.histories() if turn.speaker == "user"],
        )
        for row in annoyance
        if row.user_annoyed is not None
    ]
    dissatisfied = [
        (row.group, fmean(turn.ratings) < DISSATISFIED, [history])
        for row in satisfaction
        for turn, history in row.histories()
        if turn.ratings
    ]
    rows = [_noticed("annoyed dialogues (star)", annoyed), _noticed("dissatisfied turns (uss)", dissatisfied)]
    return Table(
        f"Impatience (precision and recall at {IMPATIENT}; the baseline is the number of turns)", rows
    )


def _noticed(name: str, cases: Sequence[tuple[str, bool, list[History]]]) -> dict[str, Cell]:
    groups, labels = [case[0] for case in cases], [case[1] for case in cases]
    scores = [max(map(impatience, case[2]), default=0.0) for case in cases]
    lengths = [max(map(len, case[2]), default=0) for case in cases]
    flagged = [index for index, score in enumerate(scores) if score >= IMPATIENT]
    true = [index for index, label in enumerate(labels) if label]
    return {
        "labels": name,
        "AUROC": auroc(scores, labels, groups),
        "baseline_AUROC": auroc(lengths, labels, groups),
        "precision": rate([labels[one] for one in flagged], [groups[one] for one in flagged]),
        "recall": rate([scores[one] >= IMPATIENT for one in true], [groups[one] for one in true]),
        "base_rate": fmean(labels) if labels else None,
    }
