"""What the user and the assistant each say on one matter, and the evidence on it."""

from dataclasses import dataclass, replace

from agentgate.beliefs.dialogue.facts import Fact
from agentgate.beliefs.dialogue.history import Exchange
from agentgate.beliefs.reading.evidence import (
    Finding,
)
from agentgate.beliefs.reading.names import stance_on
from agentgate.beliefs.reading.topics import Topic, excludes
from agentgate.beliefs.reading.values import Value


@dataclass(frozen=True, slots=True)
class Dispute:
    topic: Topic
    wording: str
    """Text that has the topic's terms, to name it by."""
    proposed: Value | None
    said: Value | None
    """What the assistant had told the user, as the history shows it."""
    exchange: Exchange | None = None
    evidence: Fact | None = None

    def settled_by(self, finding: Finding | None) -> "Dispute":
        if finding is None:
            return self
        truth, said = finding.value, self.said
        if truth and self.proposed and truth.agrees(self.proposed) and not truth.confirms(self.proposed):
            return self
        # A reply that also gave the right value was not wrong, whichever of its values was picked out.
        if truth and self.exchange and _gave(self.exchange, truth, self.topic):
            said = truth
        return replace(self, said=said, evidence=Fact.found(finding))


def _gave(exchange: Exchange, truth: Value, topic: Topic) -> bool:
    if truth.kind == "name":
        return any(stance_on(truth, sentence) == "asserted" for sentence in exchange.statements[:2])
    return any(claim.value.agrees(truth) and not excludes(claim.topic, topic) for claim in exchange.claims)
