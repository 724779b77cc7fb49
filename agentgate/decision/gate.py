"""The gate fitted to how people ask: a smoothed form of "ask if the regret exceeds the price".

It asks 34% of the time even when the goal is certain, so it is reported but decides only on request.
The defaults are from Tsvilodub and others, "Act or Clarify?" (arXiv:2602.02843).
"""

import math
import random
from dataclasses import dataclass, replace

from agentgate.decision.problem import Decision, Problem
from agentgate.decision.search import ACT
from agentgate.decision.solve import find, solve
from agentgate.decision.table import Table
from agentgate.decision.value import answer_regrets, evpi


@dataclass(frozen=True, slots=True)
class Reaction:
    """The chance of asking and of each answer; together they sum to 1."""

    ask: float
    answers: dict[str, float]


@dataclass(frozen=True, slots=True)
class FittedGate:
    """With no prior, worst-case regrets stand in for expected ones throughout."""

    slope: float = 3.6
    threshold: float = 0.18
    """The regret at which asking is as likely as not."""
    rationality: float = 5.0
    """How sharply better answers are preferred; 0 picks among them evenly."""

    def p_ask(self, evpi: float) -> float:
        excess = self.slope * (evpi - self.threshold)
        odds = math.exp(-abs(excess))
        return (1.0 if excess >= 0 else odds) / (1 + odds)

    def answer_policy(self, problem: Problem) -> dict[str, float]:
        """The chance of each answer once the gate acts: a softmax of expected utility."""
        regrets = answer_regrets(problem)
        least = min(regrets.values())
        odds = {answer: math.exp(self.rationality * (least - regret)) for answer, regret in regrets.items()}
        total = sum(odds.values())
        return {answer: each / total for answer, each in odds.items()}

    def reaction(self, problem: Problem) -> Reaction:
        """What ``draw`` does in the long run. It never asks if there is no question, or the cap is 0."""
        ask = self.p_ask(evpi(problem)) if problem.questions and problem.max_questions != 0 else 0.0
        policy = self.answer_policy(problem)
        return Reaction(ask, {answer: (1 - ask) * chance for answer, chance in policy.items()})

    def draw(self, problem: Problem, rng: random.Random) -> Decision:
        """One draw from the reaction. ``loss`` is that of the move drawn, so it may exceed ``regret``.

        ``must_close`` leaves nothing to chance, so such a problem gets the rule's own decision.
        """
        best = solve(problem)
        if problem.must_close:
            return best
        if rng.random() < self.reaction(problem).ask:
            return best if best.action == "ask" else _asking_anyway(problem, best)
        policy = self.answer_policy(problem)
        (answer,) = rng.choices(list(policy), list(policy.values()))
        return replace(best, action="act", choice=answer, loss=answer_regrets(problem)[answer])


def _asking_anyway(problem: Problem, best: Decision) -> Decision:
    """The question that loses least, or the cheapest if none can tell the goals apart."""
    table = Table(problem)
    found = find(table, problem.max_questions, must_ask=True)
    if found.question == ACT:
        price = min(table.prices)
        cheapest = table.questions[table.prices.index(price)]
        return replace(best, action="ask", choice=cheapest, loss=price + best.regret)
    question = table.questions[found.question]
    return replace(best, action="ask", choice=question, loss=found.loss, exact=found.exact)
