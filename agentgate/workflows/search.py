"""The one rule over slots: loss = min(regret of the best answer now, price + loss after the reply)."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic, Literal, Protocol, TypeVar

from agentgate.decision.problem import TIE
from agentgate.workflows.model import Outcome, Workflow

State = TypeVar("State", bound=Hashable)
Objective = Literal["expected", "worst", "best"]
"""Whether replies count by their chances, by the costliest, or by the cheapest."""

_STATE_STEPS = 40


class Space(Protocol[State]):
    """Sets of profiles, and how questions divide them."""

    root: State

    def spend(self, steps: int, /) -> None: ...
    def slots(self, state: State, /) -> list[str]: ...
    def split(self, state: State, slot: str, /) -> Sequence[tuple[float, State]]: ...
    def chances(self, state: State, /) -> dict[Outcome, float]: ...


@dataclass(frozen=True, slots=True)
class Answer:
    kind: Literal["guess", "conditional", "handoff"]
    regret: float
    guess: Outcome
    """The outcome that loses least, whatever the kind."""


class Answers:
    """What can be done without asking, and what each loses."""

    def __init__(self, workflow: Workflow, stakes: float, *, weighted: bool) -> None:
        self._workflow, self._stakes, self._weighted = workflow, stakes, weighted
        self._costs = {
            outcome: stakes * workflow.error_cost(outcome) for outcome in (*workflow.options, None)
        }
        self._rank = {outcome: rank for rank, outcome in enumerate(self._costs)}

    def regret(self, chances: Mapping[Outcome, float]) -> float:
        if len(chances) == 1:
            return 0.0
        return min(self._guessing(chances), self._listing(chances), self._handing_off())

    def best(self, chances: Mapping[Outcome, float]) -> Answer:
        at_stake = self._at_stake(chances)
        most = max(at_stake)
        tied = (outcome for outcome, each in zip(chances, at_stake, strict=True) if each >= most - TIE)
        guess, regret = min(tied, key=self._rank.__getitem__), self.regret(chances)
        if len(chances) == 1 or self._guessing(chances) <= regret + TIE:
            return Answer("guess", regret, guess)
        return Answer("conditional" if self._listing(chances) <= regret + TIE else "handoff", regret, guess)

    def _at_stake(self, chances: Mapping[Outcome, float]) -> list[float]:
        costs = self._costs
        return [costs[o] * p for o, p in chances.items()] if self._weighted else [costs[o] for o in chances]

    def _guessing(self, chances: Mapping[Outcome, float]) -> float:
        at_stake = self._at_stake(chances)
        return sum(at_stake) - max(at_stake) if self._weighted else sorted(at_stake)[-2]

    def _listing(self, chances: Mapping[Outcome, float]) -> float:
        cost = self._workflow.conditional_cost
        if cost is None or len(chances) > self._workflow.max_cases:
            return inf
        return self._stakes * cost * (len(chances) - 1)

    def _handing_off(self) -> float:
        cost = self._workflow.handoff_cost
        return inf if cost is None else self._stakes * cost


def gini_value(space: Space[State], state: State, slot: str) -> float:
    """The expected fall in Gini impurity from learning the slot."""
    after = sum(chance * _purity(space.chances(rest)) for chance, rest in space.split(state, slot))
    value = after - _purity(space.chances(state))
    return value if value > 1e-12 else 0.0


def _purity(chances: Mapping[Outcome, float]) -> float:
    return sum(chance * chance for chance in chances.values())


class Search(Generic[State]):
    """Tries every order of questions. ``prices`` holds the slots that may be asked."""

    def __init__(
        self, space: Space[State], answers: Answers, prices: Mapping[str, float], objective: Objective
    ) -> None:
        self._space, self._answers, self._prices, self._objective = space, answers, prices, objective
        self._cheapest = min(prices.values(), default=inf)
        self._regrets: dict[State, float] = {}
        self._best: dict[tuple[State, int], tuple[float, str | None]] = {}

    def opening(self, regret: float, depth: int) -> tuple[float, str | None]:
        """The least loss with so many questions, and the slot to ask first, or None to answer now."""
        self._regrets[self._space.root] = regret
        return self._solve(self._space.root, depth)

    def _solve(self, state: State, depth: int) -> tuple[float, str | None]:
        self._space.spend(_STATE_STEPS)
        if (regret := self._regrets.get(state)) is None:
            regret = self._regrets[state] = self._answers.regret(self._space.chances(state))
        if depth <= 0 or regret <= self._cheapest + TIE:
            return regret, None
        slots = [slot for slot in self._space.slots(state) if slot in self._prices]
        key = state, min(depth, len(slots))
        if (best := self._best.get(key)) is None:
            best = regret, None
            for slot in slots:
                if (loss := self._asking(state, slot, key[1], best[0] - TIE)) < best[0] - TIE:
                    best = loss, slot
            self._best[key] = best
        return best

    def _asking(self, state: State, slot: str, depth: int, to_beat: float) -> float:
        """The loss of asking; it stops counting once that reaches ``to_beat``."""
        loss = price = self._prices[slot]
        if price >= to_beat or len(replies := self._space.split(state, slot)) < 2:
            return inf
        if self._objective == "best":
            return price + min(self._solve(rest, depth - 1)[0] for _, rest in replies)
        for chance, rest in replies:
            later, _ = self._solve(rest, depth - 1)
            loss = loss + chance * later if self._objective == "expected" else max(loss, price + later)
            if loss >= to_beat:
                break
        return loss
