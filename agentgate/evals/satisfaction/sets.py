"""Replies with a known mood, each beside the assistant's message that it answers."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from agentgate.errors import InputError
from agentgate.evals.datasets import Row, read_rows, seeded_number
from agentgate.evals.goals.rules import DISSATISFIED
from agentgate.evals.goals.sets import load_dialogues
from agentgate.lookahead.rounds import Mood


class Case(Row):
    draft: str
    reply: str
    mood: Mood


def multilingual_cases() -> list[Case]:
    """Model-written and model-labelled. A group is a language."""
    return read_rows(Path(__file__).with_name("replies.jsonl"), Case)


def rated_cases(data: Path, split: str, limit: int | None) -> list[Case]:
    """Each rated turn of ``uss`` that follows the assistant's."""
    cases = [
        Case(
            id=f"{row.id}/{number}",
            group=row.group,
            draft=before.text,
            reply=turn.text,
            mood="unsatisfied" if fmean(turn.ratings) < DISSATISFIED else "satisfied",
        )
        for row in load_dialogues(data, "uss", split, limit)
        for number, (before, turn) in enumerate(pairwise(row.turns))
        if turn.ratings and turn.speaker == "user" and before.speaker != "user"
    ]
    if not cases:
        raise InputError(f"{data / 'uss'} has no user's turn with ratings after an assistant's turn")
    return cases


def balanced(cases: Sequence[Case], each: int) -> list[Case]:
    """A seeded sample of each mood. A larger sample contains every smaller one, and reuses its calls."""
    shuffled = sorted(cases, key=lambda case: seeded_number(case.id))
    moods = sorted({case.mood for case in cases})
    return [case for mood in moods for case in [one for one in shuffled if one.mood == mood][:each]]
