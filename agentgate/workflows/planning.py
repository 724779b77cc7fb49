"""Choosing a workflow's next step: exactly if that fits the steps allowed, and otherwise on a sample."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any, TypeAlias

from agentgate.decision.problem import TIE
from agentgate.workflows.answers import Answers
from agentgate.workflows.model import STANDARD_PRICE, Evidence, Outcome, Workflow
from agentgate.workflows.odds import gini_step
from agentgate.workflows.probabilities import EXACT_STEPS, values_in
from agentgate.workflows.residual import Residuals, TooLargeError
from agentgate.workflows.sample import Sample
from agentgate.workflows.search import Objective, Search, Space
from agentgate.workflows.step import Step, stopping

SAMPLE_STEPS = {"expected": 85_000, "worst": 20_000, "best": 20_000}
"""The effort allowed to looking several questions ahead on a sample. One turn may need the last two."""

_Opening: TypeAlias = tuple[float, str | None]
_Finder: TypeAlias = Callable[[Answers, dict[str, float], Objective, float, int], _Opening]


def next_step(
    workflow: Workflow,
    evidence: Evidence,
    *,
    retired: frozenset[str] = frozenset(),
    price: float = STANDARD_PRICE,
    stakes: float = 1.0,
    questions_left: int = 3,
) -> Step:
    """Ask about one slot, or stop in the way that loses least.

    ``retired`` slots are never asked. ``price`` is what an ordinary question costs on this turn.
    Losses are expectations once every slot that can still change the route has a prior, and worst cases
    until then. With no rules every outcome is undefined; such a workflow takes ``choice_step``.
    """
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    planner = _Planner(workflow, residuals, retired, price, stakes, questions_left)
    chances = None
    with suppress(TooLargeError):
        chances = residuals.chances(residuals.root)
        slots = residuals.slots(residuals.root) if len(chances) > 1 else []
        deciding = [slot for slot in slots if residuals.matters(residuals.root, slot)]
        return planner.step(residuals, chances, deciding, partial(_open, residuals))
    sample = Sample(residuals)
    if chances is None:
        # An outcome that was never drawn is not thereby ruled out.
        unseen = dict.fromkeys(map(residuals.outcome, residuals.root), TIE)
        chances = unseen | sample.chances(sample.root)
    step = planner.step(sample, chances, sample.slots(sample.root), partial(_open_narrowly, sample))
    return replace(step, exact=False)


@dataclass(frozen=True, slots=True)
class _Planner:
    workflow: Workflow
    residuals: Residuals
    retired: frozenset[str]
    price: float
    stakes: float
    questions_left: int

    def step(self, space: Space[Any], chances: dict[Outcome, float], slots: list[str], find: _Finder) -> Step:
        """``slots`` are those that can change the route."""
        workflow, left = self.workflow, self.questions_left
        if workflow.policy == "gini":
            return gini_step(workflow, chances, values_in(space), retired=self.retired, questions_left=left)
        weighted = all(workflow.slots[slot].prior for slot in slots)
        prices = {s: workflow.slots[s].price_at(self.price) for s in slots if s not in self.retired}
        answers = Answers.of(workflow, self.stakes, weighted=weighted)
        answer = answers.best(chances)
        stop = stopping(workflow, answer, chances, self.price, weighted=weighted)
        loss, slot = find(answers, prices, "expected" if weighted else "worst", answer.regret, left)
        if slot is not None:
            reason = (
                f"{slot} can change the route: asking loses {loss:.3g}, and answering now {stop.regret:.3g}"
            )
            return stop.asking(slot, reason, loss, prices[slot])
        if not weighted and answer.kind == "guess" and answer.regret > self.price + TIE:
            # One line of replies that outlasts the cap makes every question worthless in the worst case.
            # That is no ground for a blind guess.
            loss, slot = find(answers, prices, "best", answer.regret, left)
            if slot is not None:
                reason = f"{slot} can change the route, though some replies will leave it open"
                return replace(stop.asking(slot, reason, loss, prices[slot]), exact=False)
            if len(answers.safest(chances)) > 1:
                answer = replace(
                    answer, kind="conditional" if len(chances) <= workflow.max_cases else "handoff"
                )
                stop = stopping(workflow, answer, chances, self.price, weighted=False)
        if stop.action != "conditional":
            return stop
        cases = map(self.residuals.decoded, self.residuals.root)
        return replace(stop, cases=tuple(case for case in cases if case.then in chances))


def _open(
    space: Space[Any],
    answers: Answers,
    prices: dict[str, float],
    objective: Objective,
    regret: float,
    depth: int,
) -> _Opening:
    return Search(space, answers, prices, objective).opening(regret, depth)


def _open_narrowly(
    sample: Sample,
    answers: Answers,
    prices: dict[str, float],
    objective: Objective,
    regret: float,
    depth: int,
) -> _Opening:
    """The best single question, or better: a full search of as many promising slots as the steps allow."""
    sample.steps = inf
    best = _open(sample, answers, prices, objective, regret, min(depth, 1))
    values = values_in(sample)
    promise = {
        slot: (values[slot] + sample.influence[slot]) / (price + TIE) for slot, price in prices.items()
    }
    ranked = sorted(promise, key=promise.__getitem__, reverse=True)
    sample.steps = SAMPLE_STEPS[objective]
    with suppress(TooLargeError):
        for width in range(2, len(ranked) + 1):
            found = _open(sample, answers, {s: prices[s] for s in ranked[:width]}, objective, regret, depth)
            if found[0] < best[0] - TIE:
                best = found
    return best
