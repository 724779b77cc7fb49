"""Accuracy against questions asked, as a policy's threshold or price is swept."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agentgate.evals.statistics import Floats

MAX_QUESTIONS = 2
FEW_QUESTIONS = 0.5


@dataclass(frozen=True)
class Curve:
    questions: NDArray[np.float32]
    """Settings by cases. Some setting asks nothing."""
    right: NDArray[np.float32]

    @classmethod
    def of(cls, plays: Sequence[Sequence[tuple[int, bool]]]) -> "Curve":
        """From each case's questions and success at each setting."""
        questions, right = np.ascontiguousarray(np.array(plays, np.float32).T)
        return cls(questions, right)

    def points(self, weights: Floats) -> tuple[Floats, Floats]:
        """Mean questions in rising order, and accuracy. It stays level once the policy asks no more."""
        shares = (weights / weights.sum()).astype(np.float32)
        questions, accuracy = self.questions @ shares, self.right @ shares
        order = np.lexsort((accuracy, questions))
        return np.append(questions[order], MAX_QUESTIONS), np.append(accuracy[order], accuracy[order[-1]])

    def scores(self, weights: Floats) -> tuple[float, float]:
        """The mean accuracy over every budget, and the best of a setting within ``FEW_QUESTIONS``."""
        questions, accuracy = self.points(weights)
        area = np.diff(questions) @ (accuracy[1:] + accuracy[:-1]) / 2 / MAX_QUESTIONS
        return float(area), float(accuracy[questions <= FEW_QUESTIONS].max())
