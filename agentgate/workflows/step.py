"""What a workflow does next, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from agentgate.workflows.answers import Answer
from agentgate.workflows.model import Outcome, Rule, Workflow


@dataclass(frozen=True, slots=True)
class Step:
    action: Literal["ask", "route", "conditional", "undefined", "handoff"]
    reason: str
    regret: float
    """What the best answer loses if given now: expected with priors, the worst case without."""
    loss: float
    """The prices and final regret of this step and the best ones after it; ``regret`` unless it asks."""
    price: float
    """Of the question asked, or else of an ordinary one."""
    uncertainty: float | None
    """1 - the largest probability of an outcome; None without priors."""
    posterior: Mapping[Outcome, float] | None
    """None without priors."""
    possible: tuple[Outcome, ...]
    """The outcomes not ruled out, in the order listed."""
    exact: bool
    """False if a heuristic chose the step, or its figures are estimates."""
    slot: str | None = None
    """The slot to ask about. None when the question is between ``choices``."""
    choices: tuple[str, ...] = ()
    """The options to ask between, likeliest first."""
    route: str | None = None
    """The option, when the action is ``route``."""
    certain: bool = False
    """Whether every profile left has this route, or is undefined. Otherwise that is assumed."""
    cases: tuple[Rule, ...] = ()
    """For a conditional answer: the rules that can still apply, in order, less the conditions already met."""

    def asking(self, slot: str | None, reason: str, loss: float, price: float) -> "Step":
        """The step that asks in place of this one."""
        return replace(
            self, action="ask", slot=slot, reason=reason, loss=loss, price=price, route=None, cases=()
        )


def stopping(
    workflow: Workflow, answer: Answer, chances: Mapping[Outcome, float], price: float, *, weighted: bool
) -> Step:
    """The step that gives an answer now. The ``cases`` of a conditional one are the caller's to add."""
    posterior = workflow.in_order(chances)
    step = Step(
        action="handoff",
        reason=f"{len(chances)} outcomes are still possible, so a person should decide",
        regret=answer.regret,
        loss=answer.regret,
        price=price,
        uncertainty=max(0.0, 1 - max(chances.values())) if weighted else None,
        posterior=posterior if weighted else None,
        possible=tuple(outcome for outcome in posterior if outcome in chances),
        exact=True,
    )
    if answer.kind == "handoff":
        return step
    if answer.kind == "conditional":
        reason = f"{len(chances)} outcomes are still possible, so each case is stated"
        return replace(step, action="conditional", reason=reason)
    name = "an undefined outcome" if answer.guess is None else answer.guess
    if len(chances) == 1:
        reason = f"what is known leads only to {name}"
    elif weighted:
        reason = f"{name} is assumed, with a probability of {chances[answer.guess]:.3g}"
    else:
        reason = f"{name} is assumed, as no other guess loses less in the worst case"
    return replace(
        step,
        action="undefined" if answer.guess is None else "route",
        reason=reason,
        route=answer.guess,
        certain=len(chances) == 1,
    )
