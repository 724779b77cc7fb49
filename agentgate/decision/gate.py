"""The gate fitted to how people ask: a smoothed form of "ask if the regret exceeds the price".

It asks 34% of the time even when the goal is certain, so it is reported but decides only on request.
"""

import math
import random
from dataclasses import dataclass, replace

from agentgate.decision.problem import Decision, Problem
from agentgate.decision.solve import solve


@dataclass(frozen=True, slots=True)
class FittedGate:
    slope: float = 3.6
    threshold: float = 0.18
    rationality: float = 5.0

    def p_ask(self, evpi: float) -> float:
        return 0.5 + 0.5 * math.tanh(self.slope * (evpi - self.threshold) / 2)

    def draw(self, problem: Problem, rng: random.Random) -> Decision:
        decision = solve(problem)
        if problem.questions and problem.max_questions != 0 and rng.random() < self.p_ask(decision.regret):
            return replace(decision, action="ask", choice=next(iter(problem.questions)))
        return replace(decision, action="act", choice=decision.answer)
