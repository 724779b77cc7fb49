"""What answers and single questions are worth, before any planning."""

from dataclasses import replace
from math import inf

from agentgate.decision.problem import Inquiry, Problem
from agentgate.decision.search import ACT, Search
from agentgate.decision.table import Table, flags


def answer_regrets(problem: Problem) -> dict[str, float]:
    """What each answer loses if given now: expected with a prior, the worst case without."""
    table = Table(problem)
    return dict(zip(table.answers, table.regrets_now, strict=True))


def evpi(problem: Problem) -> float:
    """The value of learning the goal, which equals the regret of the best answer."""
    return min(answer_regrets(problem).values())


def value_of_information(problem: Problem, question: str) -> float:
    """How much regret this question removes if it is the only one asked, before its price."""
    table = Table(replace(problem, questions={question: Inquiry(0.0, problem.questions[question].replies)}))
    loss, choice = Search(table, must_close=False, steps=inf).opening(1)
    return 0.0 if choice == ACT else min(table.regrets_now) - loss


def information_gains(problem: Problem) -> dict[str, tuple[float, float]] | None:
    """Question -> the bits expected about the best answer, and about the goal. None with no prior."""
    if not problem.has_prior:
        return None
    if not problem.questions:
        return {}
    table = Table(problem)
    about_answer, about_goal = table.arrays.gains(flags(table.everyone), table.prior)
    return dict(zip(table.questions, zip(about_answer, about_goal, strict=True), strict=True))
