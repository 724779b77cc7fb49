"""The sums of a large problem, many at a time. Small problems never import this, nor numpy."""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]

_THREADS_PAY_OFF = 20_000_000


class Arrays:
    def __init__(
        self,
        regrets: Sequence[Sequence[float]],
        prices: Sequence[float],
        likelihoods: Sequence[Sequence[Sequence[float]]],
    ) -> None:
        """Takes goal -> answer -> regret, question -> price, and question -> reply -> goal -> likelihood."""
        self._regrets = np.array(regrets, dtype=float)
        self._prices = np.array(prices, dtype=float)
        self._likelihoods = np.array([row for rows in likelihoods for row in rows], dtype=float)
        counts = np.array([len(rows) for rows in likelihoods], dtype=np.intp)
        self._first_reply = np.cumsum(counts) - counts
        self._question_of = np.repeat(np.arange(len(counts)), counts)
        self._ones = np.ones(len(regrets))
        self._latest: tuple[Sequence[float] | None, Floats] = None, self._ones

    def mass(self, members: bytes, weights: Sequence[float]) -> float:
        return float(self._array(weights)[_positions(members)].sum())

    def answer_regrets(self, members: bytes, weights: Sequence[float] | None) -> list[float]:
        live = _positions(members)
        rows = self._regrets[live]
        return _listed(rows.max(axis=0) if weights is None else self._array(weights)[live] @ rows)

    def expected_losses(
        self, members: bytes, weights: Sequence[float], asked: Sequence[bool], depth: int
    ) -> list[float]:
        """The loss of opening with each question, when ``depth`` questions remain in all."""
        live = _positions(members)
        likelihoods, regrets = self._likelihoods[:, live], self._regrets[live].T

        def losses(states: Floats, left: int) -> Floats:
            after = (states[:, None, :] * likelihoods).reshape(-1, len(live))
            loss = _product(regrets, after.T).min(axis=0)
            if left > 1:
                further = losses(after, left - 1)
                further[np.arange(len(after)), np.tile(self._question_of, len(states))] = np.inf
                loss = np.minimum(loss, further.min(axis=1))
            total = np.add.reduceat(loss.reshape(len(states), -1), self._first_reply, axis=1)
            total += states.sum(axis=1)[:, None] * self._prices
            total[:, asked] = np.inf
            return total

        return _listed(losses(self._array(weights)[None, live], depth)[0])

    def opening_losses(self, prior: Sequence[float], depth: int) -> list[float]:
        """The same before any reply, from a grid of every history, which makes depth cheap.

        The grid has an axis for each question: place 0 is "not asked", and the rest are its replies.
        Each sweep allows every history one more question.
        """
        weights = np.array(prior)[:, None]
        axes = []
        for rows in np.split(self._likelihoods, self._first_reply[1:]):
            axes.append((-1, len(rows) + 1, weights.shape[1]))
            factors = np.vstack([np.ones(len(prior)), rows]).T
            weights = (factors[:, :, None] * weights[:, None, :]).reshape(len(prior), -1)
        loss = _product(self._regrets.T, weights).min(axis=0)
        mass = weights.sum(axis=0)
        prices = [price * mass.reshape(axis)[:, 0] for price, axis in zip(self._prices, axes, strict=True)]
        asking: list[Floats] = []
        for _ in range(depth):
            asking = [
                reduce(np.add, loss.reshape(axis).swapaxes(0, 1)[1:], price)
                for price, axis in zip(prices, axes, strict=True)
            ]
            for asked, axis in zip(asking, axes, strict=True):
                unasked = loss.reshape(axis)[:, 0]
                np.minimum(unasked, asked, out=unasked)
        return [float(asked[0, 0]) for asked in asking]

    def gains(self, members: bytes, weights: Sequence[float]) -> tuple[list[float], list[float]]:
        """The bits that each question is expected to give about the best answer, and about the goal."""
        by_outcome, by_goal = self._joint(members, self._array(weights))
        return self._information(by_outcome), self._information(by_goal)

    def sure_gains(self, members: bytes) -> tuple[list[float], list[float]]:
        """The same with no prior: how many halvings of the candidates each question's worst reply makes."""
        by_outcome, by_goal = self._joint(members, self._ones)
        return self._halvings(by_outcome), self._halvings(by_goal)

    def _array(self, weights: Sequence[float]) -> Floats:
        """Exact replies leave the weights as they are, so thousands of states may share one conversion."""
        if self._latest[0] is not weights:
            self._latest = weights, np.array(weights, dtype=float)
        return self._latest[1]

    @cached_property
    def _outcomes(self) -> Positions:
        return np.asarray(self._regrets.argmin(axis=1), dtype=np.intp)

    def _joint(self, members: bytes, weights: Floats) -> tuple[Floats, Floats]:
        """The chances of (reply, outcome) and of (reply, goal)."""
        live = _positions(members)
        live = live[np.argsort(self._outcomes[live], kind="stable")]
        by_goal = self._likelihoods[:, live] * (weights[live] / (weights[live].sum() or 1.0))
        starts = np.flatnonzero(np.diff(self._outcomes[live], prepend=-1))
        return np.add.reduceat(by_goal, starts, axis=1), by_goal

    def _information(self, joint: Floats) -> list[float]:
        first_question = joint[self._question_of == 0]
        before = _surprise(first_question.sum(axis=0)).sum()
        remaining = _surprise(joint).sum(axis=1) - _surprise(joint.sum(axis=1))
        return _listed(np.maximum(before - np.add.reduceat(remaining, self._first_reply), 0.0))

    def _halvings(self, joint: Floats) -> list[float]:
        most_left = np.maximum.reduceat((joint > 0).sum(axis=1), self._first_reply)
        return _listed(np.log2(joint.shape[1] / most_left))


def _product(left: Floats, right: Floats) -> Floats:
    """A matrix product. ``@`` wakes a pool of threads, which on a busy machine costs more than small work."""
    if left.size * right.shape[1] > _THREADS_PAY_OFF:
        return left @ right
    product: Floats = np.einsum("ij,jk->ik", left, np.ascontiguousarray(right))
    return product


def _positions(members: bytes) -> Positions:
    return np.frombuffer(members, dtype=np.bool_).nonzero()[0]


def _surprise(chances: Floats) -> Floats:
    return -chances * np.log2(np.where(chances > 0, chances, 1.0))


def _listed(values: Floats) -> list[float]:
    listed: list[float] = values.tolist()
    return listed
