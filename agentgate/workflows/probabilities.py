"""How likely each outcome is, and how much each slot would tell, taking slots as independent.

The values of a slot with no prior count equally here. That is a synthetic prior, fit for drawing
training data; ``next_step`` never decides by it. Rules too tangled to follow within the steps allowed
get an estimate from a fixed sample of profiles.
"""

from collections.abc import Mapping

from agentgate.workflows.model import Evidence, Outcome, Workflow
from agentgate.workflows.odds import impurity
from agentgate.workflows.residual import Residuals, TooLargeError
from agentgate.workflows.sample import Sample
from agentgate.workflows.search import Space, State

EXACT_STEPS = 100_000
"""The effort allowed to exact reasoning on one turn."""
_ROUNDING = 1e-12


def posterior(workflow: Workflow, evidence: Evidence) -> Mapping[Outcome, float]:
    """Every option's probability, in the order listed; then None's, if the outcome may be undefined."""
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    try:
        return workflow.in_order(residuals.chances(residuals.root))
    except TooLargeError:
        sample = Sample(residuals)
        return workflow.in_order(sample.chances(sample.root))


def gini_values(workflow: Workflow, evidence: Evidence) -> Mapping[str, float]:
    """For every slot, the expected fall in Gini impurity from learning its value."""
    residuals = Residuals(workflow, evidence, EXACT_STEPS)
    try:
        values = values_in(residuals)
    except TooLargeError:
        values = values_in(Sample(residuals))
    return dict.fromkeys(workflow.slots, 0.0) | values


def values_in(space: Space[State]) -> dict[str, float]:
    before = impurity(space.chances(space.root))
    values = {}
    for slot in space.slots(space.root):
        after = sum(chance * impurity(space.chances(rest)) for chance, rest in space.split(space.root, slot))
        values[slot] = before - after if before - after > _ROUNDING else 0.0
    return values
