"""The one rule over slots: loss = min(regret of the best answer now, price + loss after the reply)."""

from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import Generic, Literal, Protocol, TypeVar

from agentgate.decision.problem import TIE
from agentgate.workflows.answers import Answers
from agentgate.workflows.model import Outcome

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

    def _regret(self, state: State) -> float:
        if (regret := self._regrets.get(state)) is None:
            self._space.spend(_STATE_STEPS)
            regret = self._regrets[state] = self._answers.regret(self._space.chances(state))
        return regret

    def _solve(self, state: State, depth: int) -> tuple[float, str | None]:
        regret = self._regret(state)
        if depth <= 0 or regret <= self._cheapest + TIE:
            return regret, None
        self._space.spend(_STATE_STEPS)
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
        if self._objective == "worst":
            for _, rest in replies:
                if (loss := max(loss, price + self._solve(rest, depth - 1)[0])) >= to_beat:
                    break
            return loss
        # A reply costs at least its regret or one more question, which often rules a slot out unsearched.
        floors = []
        for chance, rest in replies:
            floors.append(min(self._regret(rest), self._cheapest if depth > 1 else inf))
            if (loss := loss + chance * floors[-1]) >= to_beat:
                return loss
        for (chance, rest), floor in zip(replies, floors, strict=True):
            if (loss := loss + chance * (self._solve(rest, depth - 1)[0] - floor)) >= to_beat:
                break
        return loss
