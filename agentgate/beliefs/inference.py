"""Deriving one claim from another."""

from agentgate.beliefs.wording import worded_as
from agentgate.conversation.beliefs import Claim, Premise


def inferred(premise: Claim, subject: str, attribute: str, value: str, *, certain: bool = False) -> Claim:
    """A claim with its premise's confidence. ``certain`` says that the rule has no exceptions."""
    basis = Premise(premise.subject, premise.attribute, premise.value, worded_as(premise), certain)
    return Claim(
        subject, attribute, value, "inferred", premise.confidence, premise.source, premise.version, basis
    )
