"""A problem with its names turned into positions, ready to be searched.

A set of goals is an int with one bit a goal. Weights are never normalised: a state's weights are
the prior times the likelihoods of the replies heard, so losses of sibling states simply add up.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import compress
from operator import and_, mul
from typing import TYPE_CHECKING

from agentgate.decision.problem import TIE, Problem

if TYPE_CHECKING:
    from agentgate.decision.arrays import Arrays

Weights = Sequence[float]
Reply = tuple[int, int, Weights]
"""The goals that can give it; its own bit if it reweights them, or else 0; their likelihoods."""

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\x00\x01")
_ARRAYS_PAY_OFF = 400
"""The number of products above which numpy repays its cost per call."""


def flags(goals: int) -> bytes:
    """One byte a goal, 1 for members, up to the last member."""
    return bin(goals)[:1:-1].encode().translate(_DIGITS_TO_FLAGS)


class Table:
    def __init__(self, problem: Problem) -> None:
        self.has_prior = problem.has_prior
        self.goals = goals = [goal for goal, prior in problem.goals.items() if prior != 0]
        self.everyone = (1 << len(goals)) - 1
        self.prior = [problem.goals[goal] or 1.0 for goal in goals]
        self.answers = list(problem.answers)
        self.questions = list(problem.questions)

        self.regrets: list[list[float]] = []
        """Goal -> answer -> what that answer loses against the goal's best."""
        rows = problem.answers.values()
        for goal in goals:
            utilities = [row.get(goal, 0.0) for row in rows]
            best = max(utilities)
            self.regrets.append([best - utility for utility in utilities])

        self.prices: list[float] = []
        self.replies: list[list[Reply]] = []
        self.noise: list[int] = []
        """For each question, the bits of its replies that reweight goals rather than only exclude them."""
        self.reply_count = 0
        self.partitions = True
        """Whether every goal has just one possible reply to every question."""
        bits = [1 << position for position in range(len(goals))]
        for question in problem.questions.values():
            replies: list[Reply] = []
            noise = 0
            for row in question.replies.values():
                likelihoods = [row.get(goal, 0.0) for goal in goals]
                givers = sum(compress(bits, likelihoods))
                sharp = likelihoods.count(1.0) == givers.bit_count()
                own_bit = 1 << self.reply_count if self.has_prior and not sharp else 0
                replies.append((givers, own_bit, likelihoods))
                noise |= own_bit
                self.partitions &= sharp
                self.reply_count += 1
            self.prices.append(question.price)
            self.replies.append(replies)
            self.noise.append(noise)

        members = b"\x01" * len(goals)
        self.total = total = self.mass(members, self.prior)
        self.regrets_now = [regret / total for regret in self.answer_regrets(members, self.prior)]
        """Each answer's regret before any question."""

    @cached_property
    def arrays(self) -> "Arrays":
        from agentgate.decision.arrays import Arrays

        return Arrays(self.regrets, self.prices, [[row for _, _, row in rows] for rows in self.replies])

    @cached_property
    def _best_answers(self) -> list[int]:
        bits = [1 << position for position in range(len(self.answers))]
        return [sum(compress(bits, map(TIE.__ge__, row))) for row in self.regrets]

    def is_settled(self, members: bytes) -> bool:
        """Whether one answer is best for all of these goals."""
        return reduce(and_, compress(self._best_answers, members)) != 0

    def answer_regrets(self, members: bytes, weights: Weights) -> list[float]:
        """Each answer's regret over these goals: a weighted sum with a prior, the worst case without."""
        if max(members.count(1) * len(self.answers), len(members)) > _ARRAYS_PAY_OFF:
            return self.arrays.answer_regrets(members, weights if self.has_prior else None)
        rows = compress(self.regrets, members)
        if not self.has_prior:
            return list(map(max, zip(*rows, strict=True)))
        kept = list(compress(weights, members))
        return [sum(map(mul, kept, column)) for column in zip(*rows, strict=True)]

    def mass(self, members: bytes, weights: Weights) -> float:
        """What a price is multiplied by in this state, and what a loss is divided by to normalise it."""
        if not self.has_prior:
            return 1.0
        if len(members) > _ARRAYS_PAY_OFF:
            return self.arrays.mass(members, weights)
        return sum(compress(weights, members))
