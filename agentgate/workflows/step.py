"""What a workflow does next, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from agentgate.workflows.model import Outcome, Rule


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
