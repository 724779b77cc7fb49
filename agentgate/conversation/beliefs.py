"""Claims, the beliefs that they become, and the revisions between them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, Self

Provenance = Literal["parametric", "retrieved", "inferred", "told"]
"""From the model's own knowledge, from a document or tool, from another belief, or from the user."""

Trigger = Literal["user_correction", "insert_conflict", "retrieval_conflict"]

Scope = Literal["own", "shadow", "shared"]
"""A user's beliefs, those that shadow mode keeps for that user, or the operator's for the whole tenant."""

Reason = Literal[
    # Why a claim is accepted.
    "nothing_held",
    "weak_belief",
    "stronger_claim",
    "document",
    "own_fact",
    "operator",
    "misstated",
    "premise_revised",
    # Why it is not. "own_fact" and "operator" also defend a belief.
    "already_held",
    "confident_belief",
    "weaker_claim",
    "contradicted",
    "older_version",
    "unmeasured",
]

SPEAKER = "user"
"""The subject of facts about the user who is speaking."""


@dataclass(frozen=True, slots=True)
class Premise:
    """What a claim was inferred from."""

    subject: str
    attribute: str
    value: str
    provenance: Provenance
    """Where the chain of certain inferences that led here began."""
    certain: bool = False
    """Whether the rule that was applied to it has no exceptions."""


@dataclass(frozen=True, slots=True)
class Claim:
    subject: str
    attribute: str
    value: str
    provenance: Provenance = "parametric"
    confidence: float | None = None
    """The estimated chance that it is true; None when nothing measured it."""
    source: str | None = None
    """The id of the document, or the name of the tool."""
    version: str | None = None
    """The version of that document, if it has one."""
    premise: Premise | None = None
    sentence: str | None = None
    """The sentence that it was read from."""
    exclusive: bool = True
    """False for an attribute that can have several values at once, such as an allergy."""

    def to_json(self) -> dict[str, Any]:
        """Without the fields that are None."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        if self.premise:
            values["premise"] = {field.name: getattr(self.premise, field.name) for field in fields(Premise)}
        return {name: value for name, value in values.items() if value is not None}

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> Self:
        premise = values.get("premise")
        return cls(**{**values, "premise": Premise(**premise) if premise else None})


@dataclass(frozen=True, slots=True)
class Belief(Claim):
    said: str | None = None
    """The value that the assistant last gave this user, which may not be the one it now holds."""
    shared: bool = False
    """Whether the operator wrote it for every user."""

    @classmethod
    def of(cls, claim: Claim, *, said: str | None = None, shared: bool = False) -> Self:
        values = {field.name: getattr(claim, field.name) for field in fields(Claim)}
        return cls(**values, said=said, shared=shared)


class Slot(NamedTuple):
    """Where one belief is kept."""

    tenant: str
    user: str | None
    """None in the shared scope, and only there."""
    scope: Scope
    key: str


@dataclass(frozen=True, slots=True)
class Revision:
    """An attempt to change a belief, and what came of it."""

    id: str | None
    """The id of its log entry. None if the value was already held, so that there was nothing to log."""
    trigger: Trigger
    subject: str
    attribute: str
    old: str | None
    """The value that was held, if any."""
    new: str | None
    """The value that was proposed; None when an inference fell with its premise."""
    accepted: bool
    reason: Reason
    said: str | None = None
    """What the assistant wrongly told this user, if there is an error to admit."""
    acknowledgment: str | None = None
    """The words that admit it. Speak them only after the transaction is committed."""
    source: str | None = None
    """The document or tool that decided the matter."""
    version: str | None = None
