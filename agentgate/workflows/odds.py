"""Steps that need no rules, only the odds of each option, such as an encoder gives."""

from collections.abc import Mapping
from dataclasses import replace

from agentgate.decision.problem import TIE
from agentgate.workflows.answers import Answer, Answers
from agentgate.workflows.model import STANDARD_PRICE, Outcome, Workflow
from agentgate.workflows.step import Step, stopping

MAX_CHOICES = 5
WORTH_LISTING = 0.01
"""A third or later option is offered only if leaving it out would lose this much."""


def impurity(odds: Mapping[Outcome, float]) -> float:
    return max(0.0, 1 - sum(chance * chance for chance in odds.values()))


def gini_step(
    workflow: Workflow,
    odds: Mapping[Outcome, float],
    values: Mapping[str, float],
    *,
    retired: frozenset[str] = frozenset(),
    questions_left: int = 3,
) -> Step:
    """Ask the slot whose value most exceeds its threshold; failing that, hand off or take the likeliest.

    The step's figures are in units of impurity: ``regret`` is the impurity and ``price`` the threshold.
    """
    odds = {outcome: chance for outcome, chance in odds.items() if chance > 0}
    likeliest = Answers(workflow, dict.fromkeys(odds, 1.0), 1.0, weighted=True).guess(odds)
    unsure = workflow.handoff_cost is not None and 1 - odds[likeliest] > workflow.handoff_cost + TIE
    answer = Answer("handoff" if unsure else "guess", impurity(odds), likeliest)
    step = stop = stopping(workflow, answer, odds, workflow.gini_threshold, weighted=True)
    for name, slot in workflow.slots.items():
        price, value = slot.price_at(workflow.gini_threshold), values.get(name, 0.0)
        loss = stop.regret - value + price
        if questions_left > 0 and name not in retired and loss < step.loss - TIE:
            reason = f"{name} has a Gini value of {value:.3g}, above the threshold of {price:.3g}"
            step = stop.asking(name, reason, loss, price)
    return step


def choice_step(
    workflow: Workflow,
    odds: Mapping[Outcome, float],
    *,
    price: float = STANDARD_PRICE,
    stakes: float = 1.0,
    questions_left: int = 3,
) -> Step:
    """For a workflow with no rules: route, hand off, or ask between the likeliest options.

    ``odds`` sum to 1. The question's loss is its price, plus the best answer's after "none of these".
    """
    odds = {outcome: chance for outcome, chance in odds.items() if chance > 0}
    # With no rules there are no cases to state.
    answers = Answers.of(replace(workflow, conditional_cost=None), stakes, weighted=True)
    step = stopping(workflow, answers.best(odds), odds, price, weighted=True)
    at_stake = {o: stakes * workflow.error_cost(o) * odds[o] for o in step.possible if o is not None}
    ranked = sorted(at_stake, key=at_stake.__getitem__, reverse=True)[:MAX_CHOICES]
    choices = ranked[:2] + [option for option in ranked[2:] if at_stake[option] >= WORTH_LISTING]
    others = {outcome: chance for outcome, chance in odds.items() if outcome not in choices}
    left = sum(others.values())
    loss = price + (left * answers.regret({o: chance / left for o, chance in others.items()}) if left else 0)
    if questions_left <= 0 or len(choices) < 2 or loss >= step.regret - TIE:
        return step
    asking = step.asking(None, f"the request may be for {' or '.join(choices)}", loss, price)
    return replace(asking, choices=tuple(sorted(choices, key=odds.__getitem__, reverse=True)))
