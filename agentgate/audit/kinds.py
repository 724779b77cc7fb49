"""Entries other than turns, in words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from agentgate.audit.decision import Field, as_text
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.records import Entry

Body = Mapping[str, Any]

SCOPES = {"shadow": "shadow mode only; it changed no reply", "shared": "the operator's, for every user"}
_PROVENANCES = {
    "parametric": "from the model's own knowledge",
    "retrieved": "from a document or tool",
    "inferred": "inferred",
    "told": "told by the user",
}
_TRIGGERS = {
    "user_correction": "the user disputed it",
    "insert_conflict": "a new claim conflicted with it",
    "retrieval_conflict": "a document or tool gave another value",
}
_REASONS = {
    "nothing_held": "nothing was held against it",
    "weak_belief": "the belief was weak",
    "stronger_claim": "the new claim was stronger",
    "document": "a document settles it",
    "own_fact": "users own the facts about themselves",
    "operator": "the operator's belief settles it",
    "misstated": "the belief was right, but the user had been told otherwise",
    "premise_revised": "it was inferred from a belief that changed",
    "confident_belief": "the belief was held with confidence",
    "weaker_claim": "the new claim was weaker",
    "contradicted": "the evidence contradicts it",
    "older_version": "it comes from an older version of the document",
    "unmeasured": "nothing measured the confidence of the claim",
}


def body_fields(entry: Entry) -> list[Field]:
    """A kind or a shape unknown to this version is shown as stored."""
    try:
        return [(label, as_text(text)) for label, text in _KINDS[entry.kind](entry.body)]
    except (KeyError, TypeError, ValueError, AttributeError):
        return [(name, as_text(value)) for name, value in entry.body.items()]


def belief_fields(belief: Belief | None) -> Iterator[Field]:
    if belief is None:
        yield "Belief", "none is held"
        return
    yield "Belief", f"{belief.attribute} = {belief.value}"
    confidence = "not measured" if belief.confidence is None else f"{belief.confidence:.0%}"
    yield "Basis", f"{_PROVENANCES.get(belief.provenance, belief.provenance)}; confidence {confidence}"
    if belief.source:
        yield "Source", _source(belief.source, belief.version)
    if premise := belief.premise:
        yield "Premise", f"{premise.subject} / {premise.attribute} = {premise.value}"
    if belief.sentence:
        yield "Read from", belief.sentence
    if belief.said:
        yield "Last said", belief.said


def _source(name: str, version: Any) -> str:
    return name if version is None else f"{name}, version {version}"


def _belief(body: Body) -> Iterator[Field]:
    yield from belief_fields(body["belief"] and Belief.from_json(body["belief"]))
    yield from _scope(body)


def _scope(body: Body) -> Iterator[Field]:
    if body.get("scope") in SCOPES:
        yield "Scope", SCOPES[body["scope"]]


def _revision(body: Body) -> Iterator[Field]:
    yield "Proposed", f"{body['attribute']}: {body['old'] or '(nothing)'} -> {body['new'] or '(nothing)'}"
    yield "Trigger", _TRIGGERS.get(body["trigger"], str(body["trigger"]))
    reason = _REASONS.get(body["reason"], body["reason"])
    yield "Ruling", f"{'accepted' if body['accepted'] else 'rejected'}: {reason} ({body['rules']} rules)"
    if body.get("source"):
        yield "Decided by", _source(body["source"], body.get("version"))
    if body.get("acknowledgment"):
        yield "To admit", body["acknowledgment"]
    yield from _belief(body) if "belief" in body else _scope(body)


def _acknowledgment(body: Body) -> Iterator[Field]:
    yield "Admitted", body["text"]
    yield "Revision", body["revision"]


def _document(body: Body) -> Iterator[Field]:
    yield "Document", f"{_source(body['id'], body['version'])}: {body['status']}"


def _promise(body: Body) -> Iterator[Field]:
    yield "User claims", body["text"]
    yield from (("Revision", id) for id in body["revisions"])


def _challenge(body: Body) -> Iterator[Field]:
    yield "Doubted", f"{body['attribute']} = {body['old']}"
    if body.get("source"):
        yield "Checked in", body["source"]
    yield from _scope(body)


def _named_fields(body: Body) -> Iterator[Field]:
    yield from (
        (name.replace("_", " ").capitalize(), value) for name, value in body.items() if value is not None
    )


def _removal(body: Body) -> Iterator[Field]:
    count = sum(last - first + 1 for first, last in body["positions"])
    yield "Removed", f"{count:,} of this chain's entries"
    yield "Positions", ", ".join(f"{first}-{last}" for first, last in body["positions"])
    if "before" in body:
        yield "Older than", body["before"]


_KINDS: dict[str, Callable[[Body], Iterator[Field]]] = {
    "belief": _belief,
    "revision": _revision,
    "acknowledgment": _acknowledgment,
    "document": _document,
    "promise": _promise,
    "challenge": _challenge,
    "feedback": _named_fields,
    "hold": _named_fields,
    "erasure": _removal,
    "expiry": _removal,
}
KNOWN_KINDS = ("turn", *_KINDS)
