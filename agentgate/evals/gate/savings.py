"""Questions at equal success: how many fewer the gate needs than a baseline, to do at least as well."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from agentgate.evals.gate.arms import Conversation
from agentgate.evals.statistics import Estimate, Floats, bootstrap

_UNREACHED = -1e15


def questions_needed(successes: Floats, questions: Floats, target: float) -> float | None:
    """The fewest questions that reach the target, at one setting or by splitting traffic between two."""
    reach = successes >= target - 1e-9
    if not reach.any():
        return None
    above, below = successes[reach, None], successes[~reach]
    share = np.minimum((target - below) / (above - below), 1)
    mixed = share * questions[reach, None] + (1 - share) * questions[~reach]
    return float(mixed.min(initial=questions[reach].min()))


def questions_saved(settings: Sequence[Sequence[Conversation]], baseline: Sequence[Conversation]) -> Estimate:
    """A share of the baseline's questions.

    It has no value if the baseline asks nothing or no setting matches its success, and no interval if chance
    could make that so.
    """
    successes = np.array([[one.success for one in arm] for arm in (*settings, baseline)])
    questions = np.array([[one.questions for one in arm] for arm in (*settings, baseline)], dtype=float)

    def saved(weights: Floats) -> float:
        won, asked = successes @ weights / weights.sum(), questions @ weights / weights.sum()
        needed = questions_needed(won[:-1], asked[:-1], won[-1])
        return _UNREACHED if needed is None or not asked[-1] else float(1 - needed / asked[-1])

    found = bootstrap(saved, len(baseline), [one.case.group for one in baseline])
    if found.value == _UNREACHED:
        return Estimate(None, None, None, found.n)
    return replace(found, low=None, high=None) if (found.low or 0) < _UNREACHED / 1e6 else found
