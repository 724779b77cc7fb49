"""The one rule: loss = min(regret of the best answer now, price + loss after the reply)."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from agentgate.decision.problem import TIE, Decision, Problem
from agentgate.decision.search import ACT, GreedySearch, Search, TooLargeError
from agentgate.decision.table import Table

EXACT_STEPS = 12_000_000
"""The effort allowed to the exact search. A step is about one multiplication in Python."""
HEURISTIC_STEPS = 3_000_000
"""The effort allowed to each of the two heuristics."""
MAX_DEPTH = 150
"""The longest line of questions that is followed, which keeps recursion within Python's limit."""


class Found(NamedTuple):
    loss: float
    question: int
    exact: bool
    search: Search
    depth: int
    """With ``search``, where to read the rest of the policy."""


def solve(problem: Problem) -> Decision:
    """Ask or act, whichever loses least. The same problem always gets the same decision."""
    table = Table(problem)
    regrets = table.regrets_now
    regret = min(regrets)
    answer = table.answers[[each <= regret + TIE for each in regrets].index(True)]
    if not problem.questions and not problem.must_close:
        return Decision("act", answer, regret, regret, True, answer)
    found = find(table, problem.max_questions, must_close=problem.must_close)
    closes = found.loss < inf if problem.must_close else None
    exact = found.exact
    if closes is False:
        found = find(table, problem.max_questions)
    if found.question == ACT:
        return Decision("act", answer, regret, regret, exact and found.exact, answer, closes)
    question = table.questions[found.question]
    return Decision("ask", question, regret, found.loss, exact and found.exact, answer, closes)


def find(table: Table, cap: int | None, *, must_close: bool = False, must_ask: bool = False) -> Found:
    """The best opening: exact if the search fits its steps, or else the best that two heuristics find."""
    depth, complete = _depth(table, cap)
    # Looking one question ahead costs no more than reading the problem for each answer.
    search = Search(table, must_close=must_close, steps=EXACT_STEPS if depth > 1 else inf)
    with suppress(TooLargeError):
        return Found(*search.opening(depth, must_ask=must_ask), complete, search, depth)
    shallow = _deepen(search, depth - 1, must_ask)
    greedy = find_greedily(table, cap, must_close=must_close, must_ask=must_ask)
    return greedy if greedy.loss < shallow.loss - TIE else shallow


def find_greedily(table: Table, cap: int | None, *, must_close: bool, must_ask: bool = False) -> Found:
    depth, _ = _depth(table, cap)
    search = GreedySearch(table, must_close=must_close, steps=inf)
    if table.partitions:  # The tree has at most one leaf a goal, so it needs no limit.
        return Found(*search.opening(depth, must_ask=must_ask), False, search, depth)
    return _deepen(search, depth, must_ask)


def _depth(table: Table, cap: int | None) -> tuple[int, bool]:
    """How many questions to look ahead, and whether that covers every policy that the cap allows."""
    questions, goals = len(table.questions), len(table.goals)
    longest = questions if any(table.noise) else min(questions, goals - 1)
    if cap is not None and cap < longest:
        return min(cap, MAX_DEPTH), cap <= MAX_DEPTH
    if longest > MAX_DEPTH:
        return MAX_DEPTH, False
    # A cap of one a goal never binds, and makes states that differ only in the cap coincide.
    return (longest if longest < 2 or any(table.noise) else goals), True


def _deepen(search: Search, deepest: int, must_ask: bool) -> Found:
    """The result of the deepest search that fits the steps; one question ahead is always searched."""
    first = min(1, deepest)
    search.steps = inf
    found = Found(*search.opening(first, must_ask=must_ask), False, search, first)
    search.steps = HEURISTIC_STEPS
    with suppress(TooLargeError):
        for depth in range(2, min(deepest, len(search.table.questions)) + 1):
            found = Found(*search.opening(depth, must_ask=must_ask), False, search, depth)
    return found
