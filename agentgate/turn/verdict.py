"""Where the gate decides: from a sensor's problem to what the turn does."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from agentgate.conversation.records import Asked
from agentgate.conversation.report import Action
from agentgate.decision.gate import FittedGate
from agentgate.decision.problem import Decision
from agentgate.decision.solve import solve
from agentgate.sensors.sensed import Sensed

GateAt: TypeAlias = Callable[[float], FittedGate]
"""The fitted gate for a question at this price."""


def _gate(price: float) -> FittedGate:
    return FittedGate(threshold=price)


@dataclass(frozen=True, slots=True)
class Verdict:
    reason: str
    action: Action = "act"
    say: str | None = None
    """Words for the user: ahead of the model's reply when acting, otherwise in its place."""
    note: str | None = None
    asked: Asked | None = None
    uncertainty: float | None = None
    sensed: Sensed | None = None
    decision: Decision | None = None
    route: str | None = None
    sensor: str | None = None
    weighed: Mapping[str, float] = field(default_factory=dict)
    """With ``sensor``, the report's figures where a workflow's step stands in for a problem."""

    def figures(self, gate: GateAt = _gate) -> dict[str, Any]:
        """The report's fields that this verdict settles."""
        figures: dict[str, Any] = {
            "action": self.action,
            "reason": self.reason,
            "uncertainty": _rounded(self.uncertainty),
            "question": self.asked.question if self.asked else None,
            "sensor": self.sensor,
            **{name: _rounded(figure) for name, figure in self.weighed.items()},
        }
        if self.sensed and self.decision:
            questions = self.sensed.problem.questions
            prices = [question.price for question in questions.values()]
            price = questions[self.decision.choice].price if self.asked else min(prices, default=None)
            figures |= {
                "sensor": self.sensed.sensor,
                "answer_cost": _rounded(self.sensed.answer_cost),
                "regret": _rounded(self.decision.regret),
                "price": _rounded(price),
                "p_ask": None if price is None else _rounded(gate(price).p_ask(self.decision.regret)),
            }
        return figures


def decide(sensed: Sensed, *, stochastic: bool = False, gate: GateAt = _gate) -> Verdict:
    problem = sensed.problem
    if stochastic and problem.questions:
        price = min(question.price for question in problem.questions.values())
        decision = gate(price).draw(problem, random.Random())
    else:
        decision = solve(problem)
    odds = [probability for probability in problem.goals.values() if probability is not None]
    basis: dict[str, Any] = {
        "uncertainty": 1 - max(odds) if odds else None,
        "sensed": sensed,
        "decision": decision,
    }
    if decision.action == "ask":
        ask = sensed.asks[decision.choice]
        return Verdict(ask.reason, "ask", ask.asked.question.text, asked=ask.asked, **basis)
    move = sensed.moves[decision.choice]
    return Verdict(move.reason, move.action, move.say, move.note, **basis)


def weightiest(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict that speaks for the turn.

    One that stops the reply beats one that does not. Among questions, the one that saves most wins.
    Among verdicts to act, the closest call is the most telling. Ties go to the last, the latest stage.
    """

    def weight(verdict: Verdict) -> tuple[bool, bool, float, float]:
        regret, loss = (verdict.decision.regret, verdict.decision.loss) if verdict.decision else (-1.0, -1.0)
        if verdict.sensor:
            regret = loss = verdict.weighed.get("regret", 0.0)
        return verdict.action != "act", verdict.action not in ("act", "ask"), regret - loss, regret

    return max(reversed(list(verdicts)), key=weight)


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 6)
