"""How likely each outcome is, and how much each slot would tell, taking slots as independent.

The values of a slot with no prior count equally here. That is a synthetic prior, fit for drawing
training data; ``next_step`` never decides by it. Rules too tangled to follow within the steps allowed
get an estimate from a fixed sample of profiles.
"""

from collections.abc import Mapping

from agentgate.workflows.model import Evidence, Outcome, Workflow
from agentgate.workflows.residual import Residuals, TooLargeError
from agentgate.workflows.sample import Sample
from agentgate.workflows.search import Space, State, gini_value

EXACT_STEPS = 300_000
"""The effort allowed to exact reasoning on one turn."""


def posterior(workflow: Workflow, evidence: Evidence) -> Mapping[Outcome, float]:
    """Every option's probability, in the order listed; then None's, if the outcome may be undefined."""
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    try:
        return in_order(workflow, residuals.chances(residuals.root))
    except TooLargeError:
        sample = Sample(residuals)
        return in_order(workflow, sample.chances(sample.root))


def gini_values(workflow: Workflow, evidence: Evidence) -> Mapping[str, float]:
    """For every slot, the expected fall in Gini impurity from learning its value."""
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    try:
        values = values_in(residuals)
    except TooLargeError:
        values = values_in(Sample(residuals))
    return dict.fromkeys(workflow.slots, 0.0) | values


def impurity(chances: Mapping[Outcome, float]) -> float:
    return max(0.0, 1 - sum(chance * chance for chance in chances.values()))


def values_in(space: Space[State]) -> dict[str, float]:
    return {slot: gini_value(space, space.root, slot) for slot in space.slots(space.root)}


def in_order(workflow: Workflow, chances: Mapping[Outcome, float]) -> dict[Outcome, float]:
    ordered: dict[Outcome, float] = dict.fromkeys(workflow.options, 0.0)
    ordered.update(chances)
    return ordered
