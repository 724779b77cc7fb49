"""Whether a claim replaces a belief. Pure functions of the two, and of any document that bears on them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from agentgate.beliefs.confidence import CORRECTED, TOLD
from agentgate.beliefs.values import is_personal, same_value
from agentgate.beliefs.wording import state_of, worded_as
from agentgate.conversation.beliefs import Belief, Claim, Reason, Trigger

_ORDERED = re.compile(r"[vV]?\d{1,8}([.-]\d{1,8})*")


class Ruling(NamedTuple):
    reason: Reason
    adopted: Claim | None = None
    """What is held from now on; None leaves the belief as it is."""
    basis: Claim | None = None
    """The document's claim that decided it, if one did."""


Rule = Callable[[Belief | None, Claim, Trigger, Sequence[Claim]], Ruling]


def paper(held: Belief | None, claim: Claim, trigger: Trigger, evidence: Sequence[Claim]) -> Ruling:
    """The published rules, holes included."""
    if held and same_value(held.value, claim.value):
        return Ruling("already_held", claim if trigger == "insert_conflict" else None)
    if trigger == "user_correction":
        claim = replace(claim, confidence=CORRECTED)
    if held is None:
        return Ruling("nothing_held", claim)
    if trigger == "insert_conflict":
        return _by_confidence(held, claim)
    if state_of(held) != "confident":
        return Ruling("weak_belief", claim)
    if trigger == "user_correction" and (support := _supporting(claim, evidence)):
        return Ruling("document", claim, support)
    return Ruling("confident_belief")


def default(held: Belief | None, claim: Claim, trigger: Trigger, evidence: Sequence[Claim]) -> Ruling:
    """Authority first: the user on themselves, then the operator, then documents. Confidence comes last."""
    if claim.provenance == "told" and is_personal(claim):
        return Ruling("already_held" if held and same_value(held.value, claim.value) else "own_fact", claim)
    support = claim if claim.provenance == "retrieved" else _supporting(claim, evidence)
    if held and same_value(held.value, claim.value):
        return Ruling("already_held", _reinforced(held, support or claim))
    if held and held.shared:
        return Ruling("operator", basis=held)
    if held and held.provenance == "told" and is_personal(held):
        return Ruling("own_fact")
    if support:
        if held and _is_older(support, held):
            return Ruling("older_version", basis=held)
        adopted = replace(support, subject=claim.subject, attribute=claim.attribute, provenance="retrieved")
        return Ruling("document", replace(adopted, exclusive=claim.exclusive), support)
    if evidence and claim.exclusive:
        return Ruling("contradicted", basis=evidence[0])
    return _without_documents(held, claim, trigger)


RULES: dict[str, Rule] = {"default": default, "paper": paper}


def _without_documents(held: Belief | None, claim: Claim, trigger: Trigger) -> Ruling:
    if claim.provenance == "told":
        # However sure the user sounds, their word alone is weak, and so the next correction can undo it.
        claim = replace(claim, confidence=min(TOLD, claim.confidence if claim.confidence is not None else 1))
    if held is None:
        return Ruling("nothing_held", claim)
    if worded_as(held) == "retrieved":
        return Ruling("contradicted", basis=held)
    if held.provenance == claim.provenance == "told":
        return Ruling("weak_belief", claim)
    if held.confidence is None and claim.provenance == "told":
        return Ruling("unmeasured")
    if trigger == "user_correction":
        return Ruling("confident_belief") if state_of(held) == "confident" else Ruling("weak_belief", claim)
    return _by_confidence(held, claim)


def _by_confidence(held: Belief, claim: Claim) -> Ruling:
    stronger = (claim.confidence or 0) > (held.confidence or 0)
    return Ruling("stronger_claim", claim) if stronger else Ruling("weaker_claim")


def _supporting(claim: Claim, evidence: Sequence[Claim]) -> Claim | None:
    current = (one for one in evidence if not any(_is_older(one, other) for other in evidence))
    return next((one for one in current if same_value(one.value, claim.value)), None)


def _is_older(one: Claim, other: Claim) -> bool:
    """Only numbers and dates have an order. Of two hashes, the one that was seen last is the newer."""
    first, second = _ordinal(one.version), _ordinal(other.version)
    return one.source == other.source and len(first) > 0 and first < second


def _ordinal(version: str | None) -> list[int]:
    return (
        [int(part) for part in re.findall(r"\d+", version)] if version and _ORDERED.fullmatch(version) else []
    )


def _reinforced(held: Belief, agreeing: Claim) -> Claim | None:
    """Agreement never lowers confidence, and only a document's raises it: repetition is no evidence."""
    if held.shared or (held.provenance == "told" and is_personal(held)) or _is_older(agreeing, held):
        return None
    if agreeing.provenance == "retrieved":
        measured = [one.confidence for one in (held, agreeing) if one.confidence is not None]
        return replace(
            held,
            provenance="retrieved",
            confidence=max(measured, default=None),
            source=agreeing.source or held.source,
            version=agreeing.version if agreeing.source else held.version,
            sentence=agreeing.sentence or held.sentence,
            premise=None,
        )
    if held.confidence is None and held.provenance == agreeing.provenance:
        return replace(held, confidence=agreeing.confidence)
    return None
