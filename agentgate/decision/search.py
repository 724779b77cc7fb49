"""The search behind the rule, the planner and their heuristic.

A state is the goals still possible, the noisy replies heard, and the number of questions left.
Exact replies need no record: once given, their question no longer splits the goals, and a question
that splits nothing is never asked. So all orders of the same replies meet in one state.

Effort is counted in steps, not seconds, so a problem gets the same verdict on every machine.
"""

from collections.abc import Iterable
from math import inf, prod
from operator import mul

from agentgate.decision.problem import TIE
from agentgate.decision.table import Reply, Table, Weights, flags

ACT = -1
"""Stands where a question's position would, when the best move is to answer."""

_ROUNDING = 1e-14
"""The share of a loss that may be rounding error, which outgrows TIE when utilities are huge."""
_BATCH_CELLS = 4_000_000
"""The most numbers that a batch may hold at once."""

State = tuple[int, int, int]
Move = tuple[float, int]
"""A loss, and the question that achieves it or ACT."""


class TooLargeError(Exception):
    """The search has used up its steps."""


class Search:
    """Tries every question in every state. With ``must_close``, an unsettled answer loses infinitely."""

    def __init__(self, table: Table, *, must_close: bool, steps: float) -> None:
        self.table = table
        self.steps = steps
        self._must_close = must_close
        self._moves: dict[State, Move] = {}
        self._stops: dict[tuple[int, int], tuple[float, float]] = {}
        if not must_close:
            self._stops[table.everyone, 0] = min(table.regrets_now) * table.total, table.total
        self._cheapest = min(table.prices, default=inf)
        self._noisy = any(table.noise)
        # Exact replies lead to few distinct states, so remembering them beats batching for longer.
        products = table.reply_count * len(table.answers) * len(table.goals)
        large = (products > 500 or table.reply_count > 12) if self._noisy else products > 50_000
        self._batches = large and table.has_prior and not must_close

    def opening(self, depth: int, *, must_ask: bool = False) -> Move:
        """The best first move when ``depth`` questions may be asked, with its loss normalised."""
        table = self.table
        state = self.state(table.everyone, 0, depth)
        if must_ask:
            loss, question = self._best_question(state, table.prior, inf, table.total)
        else:
            loss, question = self._move(state, table.prior)
        return loss / table.total, question

    def state(self, live: int, heard: int, left: int) -> State:
        """Questions that each exclude a goal run out with the goals, so larger caps are all alike."""
        return live, heard, left if self._noisy else min(left, live.bit_count() - 1)

    def question_at(self, state: State) -> int:
        """The move chosen in a state that the search has reached."""
        return self._moves[state][1] if state in self._moves else ACT

    def splits(self, live: int, heard: int, question: int) -> list[Reply]:
        """The question's possible replies; none if it was asked or cannot help."""
        if heard & self.table.noise[question]:
            return []
        possible = []
        for reply in self.table.replies[question]:
            remaining = live & reply[0]
            if remaining == live and not reply[1]:
                return []
            if remaining:
                possible.append(reply)
        return possible

    def _candidates(self, state: State, weights: Weights) -> Iterable[int]:
        return range(len(self.table.prices))

    def _spend(self, steps: float) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLargeError

    def _stop(self, live: int, heard: int, weights: Weights) -> tuple[float, float]:
        """The loss of answering now, and the state's mass."""
        known = self._stops.get((live, heard))
        if known is None:
            table, members = self.table, flags(live)
            products = live.bit_count() * len(table.answers)
            self._spend(100 + 3 * len(table.goals) + min(3 * products, 400 + products // 10))
            if self._must_close:
                loss = 0.0 if table.is_settled(members) else inf
            else:
                loss = min(table.answer_regrets(members, weights))
            known = self._stops[live, heard] = loss, table.mass(members, weights)
        return known

    def _move(self, state: State, weights: Weights) -> Move:
        live, heard, left = state
        stop, mass = self._stop(live, heard, weights)
        if left and stop > (self._cheapest + TIE) * mass:
            move = self._best_question(state, weights, stop, mass)
        else:
            move = stop, ACT
        self._moves[state] = move
        return move

    def _best_question(self, state: State, weights: Weights, stop: float, mass: float) -> Move:
        live, heard, _ = state
        prices = self.table.prices
        self._spend(8 * self.table.reply_count)
        batch = self._batch(state, weights) if self._batches else None
        best, to_beat = (stop, ACT), stop * (1 - _ROUNDING) - TIE * mass
        for question in self._candidates(state, weights):
            loss = batch[question] if batch else prices[question] * mass
            if loss >= to_beat or not (replies := self.splits(live, heard, question)):
                continue
            if not batch:
                loss = self._with_replies(loss, replies, state, weights, to_beat)
            if loss < to_beat:
                best, to_beat = (loss, question), loss * (1 - _ROUNDING) - TIE * mass
        return best

    def _with_replies(
        self, price: float, replies: list[Reply], state: State, weights: Weights, to_beat: float
    ) -> float:
        """The price plus the loss after the reply, abandoned once it reaches ``to_beat``."""
        live, heard, left = state
        loss, expected = price, self.table.has_prior
        for givers, own_bit, likelihoods in replies:
            remaining = live & givers
            if remaining.bit_count() == 1:
                continue
            after = self.state(remaining, heard | own_bit, left - 1)
            move = self._moves.get(after) or self._move(
                after, list(map(mul, weights, likelihoods)) if own_bit else weights
            )
            loss = loss + move[0] if expected else max(loss, price + move[0])
            if loss >= to_beat:
                break
        return loss

    def _batch(self, state: State, weights: Weights) -> list[float] | None:
        """Every question's loss at once, where arrays can hold all the states that follow."""
        live, heard, left = state
        table, goals = self.table, live.bit_count()
        if self._noisy and left > 3 and (live, heard) == (table.everyone, 0):
            histories = prod(len(replies) + 1 for replies in table.replies)
            if (cells := histories * (goals + len(table.answers))) <= _BATCH_CELLS:
                self._spend(cells)
                return table.arrays.opening_losses(weights, left)
        if not 0 < left <= 2:
            return None
        leaves = table.reply_count**left
        cells = leaves * (goals + len(table.answers))
        if left == 2 and cells > _BATCH_CELLS:
            return None
        self._spend(1000 * left + cells // 12 + leaves * goals * len(table.answers) // 80)
        asked = [heard & noise != 0 for noise in table.noise]
        return table.arrays.expected_losses(flags(live), weights, asked, left)


class GreedySearch(Search):
    """Tries one question a state: the one that says most about the best answer for its price.

    If none says anything, as with XOR, it tries the one that says most about the goal. A line of
    questions is kept only if it beats answering, so the loss is that of a real policy.
    """

    def _batch(self, state: State, weights: Weights) -> None:
        return None

    def _candidates(self, state: State, weights: Weights) -> Iterable[int]:
        live, heard, _ = state
        table, members = self.table, flags(live)
        useful = [question for question in range(len(table.prices)) if self.splits(live, heard, question)]
        if len(useful) < 2:
            return useful
        self._spend(3000 + table.reply_count * (10 + live.bit_count() // 2))
        about_answer, about_goal = (
            table.arrays.gains(members, weights) if table.has_prior else table.arrays.sure_gains(members)
        )
        gains = about_answer if max(about_answer[question] for question in useful) > TIE else about_goal
        return [max(useful, key=lambda each: round(gains[each], 12) / (table.prices[each] + TIE))]
