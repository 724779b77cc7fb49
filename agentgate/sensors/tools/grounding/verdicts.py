"""Every kind of finding, with the chance that such a value is right and the words that explain it.

``benchmarks/tools.py rates`` measures the chances, and docs/grounding.md says which are set by judgement.
"""

from enum import Enum

from agentgate.conversation.report import ArgumentSource
from agentgate.sensors.tools.evidence import GROUNDED, Finding

ORIGINS = {
    "user": "the user",
    "system": "the system prompt",
    "tool": "a tool result",
    "document": "a document",
    "assistant": "a proposal by the assistant",
    "schema": "the schema",
}


class Verdict(Enum):
    STATED = 0.99, "was given by {origin}"
    REWORDED = 0.99, "was given in other words by {origin}"
    APPROXIMATE = 0.93, "is close to words from {origin}"
    ACCEPTED = 0.99, "was proposed by the assistant and accepted by the user"
    UNCONTESTED = 0.97, "was proposed by the assistant, and the user did not object"
    DERIVED = 0.88, "can be worked out from what was said"
    DEFAULT = 0.98, "is the schema's default"
    DELEGATED = 0.8, "was left to the assistant by the user"
    INFERRED = 0.8, "was not stated, but is the model's to infer and nothing contradicts it"

    ABSENT = 0.05, "appears nowhere in the conversation"
    ABSENT_OPTION = 0.7, "is optional and appears nowhere in the conversation"
    ABSENT_SETTING = 0.7, "is a required setting that the user did not give"
    GUESSED = 0.55, "is a choice that the user did not make"
    CONTRADICTED = 0.02, "differs from what the user said"
    NEGATED = 0.15, "was ruled out by the user"
    REPLACED = 0.5, "was later replaced by the user"
    REJECTED = 0.15, "was proposed by the assistant but not accepted"
    OTHER_ROLE = 0.4, "appears only as something else"
    OTHER_UNIT = 0.15, "was given in another unit"
    UNSETTLED = 0.3, "was mentioned only as a possibility"
    EXAMPLE = 0.1, "appears only as an example of the format"
    PLACEHOLDER = 0.05, "is or holds a placeholder"
    AMBIGUOUS = 0.4, "is one of several that fit what the user said"
    OTHER_ROW = 0.15, "belongs to another item than the one the user described"
    PLANTED = 0.05, "comes from an instruction inside {origin}"
    FORBIDDEN = 0.05, "appears only in {origin}, which may not supply it"

    def __init__(self, probability: float, wording: str) -> None:
        self.probability, self.wording = probability, wording
        self.grounded = probability >= GROUNDED

    def finding(self, source: ArgumentSource | None = None, candidates: tuple[str, ...] = ()) -> Finding:
        reason = self.wording.format(origin=ORIGINS[source.kind] if source else "")
        return Finding(self.probability, reason, source if self.grounded else None, candidates)


Judged = tuple[Verdict, tuple[str, ...]]
"""A verdict, and the named choices to offer instead of the value."""
