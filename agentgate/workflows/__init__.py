"""Workflows: options, the facts that decide between them, and which fact to ask for next."""

from agentgate.workflows.facts import evidence_from_facts
from agentgate.workflows.loading import load_workflow, parse_workflow
from agentgate.workflows.model import Evidence, Option, Outcome, Profile, Rule, Slot, Workflow, route_of
from agentgate.workflows.odds import choice_step, gini_step, impurity
from agentgate.workflows.planning import next_step
from agentgate.workflows.probabilities import gini_values, posterior
from agentgate.workflows.step import Step

__all__ = [
    "Evidence",
    "Option",
    "Outcome",
    "Profile",
    "Rule",
    "Slot",
    "Step",
    "Workflow",
    "choice_step",
    "evidence_from_facts",
    "gini_step",
    "gini_values",
    "impurity",
    "load_workflow",
    "next_step",
    "parse_workflow",
    "posterior",
    "route_of",
]
