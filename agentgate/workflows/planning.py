"""Choosing a workflow's next step."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from agentgate.decision.problem import TIE
from agentgate.workflows.model import STANDARD_PRICE, Evidence, Outcome, Rule, Workflow
from agentgate.workflows.posterior import EXACT_STEPS, in_order, values_in
from agentgate.workflows.residual import Residuals, TooLargeError
from agentgate.workflows.sample import Sample
from agentgate.workflows.search import Answer, Answers, Objective, Search, Space
from agentgate.workflows.step import Step


@dataclass(frozen=True, slots=True)
class _Terms:
    prices: dict[str, float]
    """Of the slots that may be asked."""
    price: float
    stakes: float
    questions_left: int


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
    until then. With no rules every outcome is undefined.
    """
    prices = {name: slot.price_at(price) for name, slot in workflow.slots.items() if name not in retired}
    terms = _Terms(prices, price, stakes, questions_left)
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    chances = None
    with suppress(TooLargeError):
        chances = residuals.chances(residuals.root)
        return _plan(workflow, residuals, residuals, chances, terms)
    sample = Sample(residuals)
    if chances is None:
        # An outcome that was never drawn is not thereby ruled out.
        chances = dict.fromkeys(map(residuals.outcome, residuals.root), 0.0) | sample.chances(sample.root)
    return replace(_plan(workflow, residuals, sample, chances, terms), exact=len(chances) == 1)


def _plan(
    workflow: Workflow, residuals: Residuals, space: Space[Any], chances: dict[Outcome, float], terms: _Terms
) -> Step:
    open_slots = space.slots(space.root) if len(chances) > 1 else []
    if space is residuals:
        open_slots = [slot for slot in open_slots if residuals.matters(residuals.root, slot)]
    weighted = all(workflow.slots[slot].prior for slot in open_slots)
    prices = {slot: terms.prices[slot] for slot in open_slots if slot in terms.prices}
    answers = Answers(workflow, terms.stakes, weighted=weighted)
    answer = answers.best(chances)
    step = Step(
        action="ask",
        reason="",
        regret=answer.regret,
        loss=answer.regret,
        price=terms.price,
        uncertainty=max(0.0, 1 - max(chances.values())) if weighted else None,
        posterior=in_order(workflow, chances) if weighted else None,
        possible=tuple(outcome for outcome in residuals.outcomes if outcome in chances),
        exact=True,
    )

    def search(objective: Objective) -> tuple[float, str | None]:
        return Search(space, answers, prices, objective).opening(answer.regret, terms.questions_left)

    loss, slot = search("expected" if weighted else "worst")
    if slot is not None:
        return replace(step, slot=slot, loss=loss, price=prices[slot], reason=f"{slot} can change the route")
    return replace(step, action="route", route=answer.guess, certain=len(chances) == 1)
