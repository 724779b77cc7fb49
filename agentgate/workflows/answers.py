"""What can be done without asking, and what each way loses."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal, Self

from agentgate.decision.problem import TIE
from agentgate.workflows.model import Outcome, Workflow


@dataclass(frozen=True, slots=True)
class Answer:
    kind: Literal["guess", "conditional", "handoff"]
    regret: float
    guess: Outcome
    """The outcome that loses least, whatever the kind."""


class Answers:
    """Regrets are expectations if ``weighted``, and otherwise worst cases over the outcomes given."""

    def __init__(
        self, workflow: Workflow, costs: Mapping[Outcome, float], stakes: float, *, weighted: bool
    ) -> None:
        self._workflow, self._costs, self._stakes, self._weighted = workflow, costs, stakes, weighted
        self._handing_off = inf if workflow.handoff_cost is None else workflow.handoff_cost

    @classmethod
    def of(cls, workflow: Workflow, stakes: float, *, weighted: bool) -> Self:
        costs = {outcome: workflow.error_cost(outcome) for outcome in (*workflow.options, None)}
        return cls(workflow, costs, stakes, weighted=weighted)

    def regret(self, chances: Mapping[Outcome, float]) -> float:
        if len(chances) == 1:
            return 0.0
        return self._stakes * min(self._guessing(chances), self._listing(chances), self._handing_off)

    def best(self, chances: Mapping[Outcome, float]) -> Answer:
        guess, regret = self.guess(chances), self.regret(chances)
        if (
            len(chances) == 1
            or self._guessing(chances) <= min(self._listing(chances), self._handing_off) + TIE
        ):
            return Answer("guess", regret, guess)
        return Answer(
            "conditional" if self._listing(chances) <= self._handing_off else "handoff", regret, guess
        )

    def guess(self, chances: Mapping[Outcome, float]) -> Outcome:
        tied = self.safest(chances)
        return next(outcome for outcome in (*self._workflow.options, None) if outcome in tied)

    def safest(self, chances: Mapping[Outcome, float]) -> set[Outcome]:
        """The outcomes that it would lose most to miss."""
        at_stake = self._at_stake(chances)
        most = max(at_stake)
        return {outcome for outcome, each in zip(chances, at_stake, strict=True) if each >= most - TIE}

    def _at_stake(self, chances: Mapping[Outcome, float]) -> list[float]:
        costs = self._costs
        return [costs[o] * p for o, p in chances.items()] if self._weighted else [costs[o] for o in chances]

    def _guessing(self, chances: Mapping[Outcome, float]) -> float:
        at_stake = self._at_stake(chances)
        return sum(at_stake) - max(at_stake) if self._weighted else sorted(at_stake)[-2]

    def _listing(self, chances: Mapping[Outcome, float]) -> float:
        cost = self._workflow.conditional_cost
        return inf if cost is None or len(chances) > self._workflow.max_cases else cost * (len(chances) - 1)
