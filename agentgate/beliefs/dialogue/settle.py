"""Putting a dispute, the user's statements and a claimed promise on record, in one transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentgate.beliefs.dialogue.briefing import Context
from agentgate.beliefs.dialogue.dispute import Dispute
from agentgate.beliefs.dialogue.facts import Fact, belief_on, key_for, value_of
from agentgate.beliefs.dialogue.verdict import Verdict
from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.reading.statements import Statement
from agentgate.beliefs.reading.values import Value
from agentgate.beliefs.values import digest
from agentgate.conversation.beliefs import SPEAKER, Belief, Claim, Revision, Scope
from agentgate.conversation.records import Records
from agentgate.conversation.report import RevisionReport
from agentgate.conversation.text import clip

PROMISE = "promise"
"""The user says that staff told or promised them something."""
CHALLENGE = "challenge"
"""The user disputed an answer, and offered no value to put in its place."""

_UNDECIDED = ("unmeasured", "nothing_held", "already_held")


@dataclass(slots=True)
class Settled:
    reports: list[RevisionReport] = field(default_factory=list)
    verdict: Verdict | None = None
    promises: tuple[str, ...] = ()


def ledger_for(records: Records, context: Context, language: str = "en") -> Ledger:
    scope: Scope = "shadow" if context.shadow else "own"
    return Ledger(
        records, context.turn.who, context.policy, context.turn_id, context.history_key, scope, language
    )


def settle(
    ledger: Ledger,
    dispute: Dispute | None,
    statements: Sequence[Statement],
    promise: str | None,
    beliefs: Sequence[Belief],
) -> Settled:
    settled = Settled()
    for one in statements:
        claim = Claim(
            SPEAKER, one.attribute, one.value, sentence=clip(one.sentence, 300), exclusive=one.exclusive
        )
        settled.reports += _reports([ledger.tell(claim)])
    if dispute:
        _rule(ledger, dispute, beliefs, settled)
    if promise:
        body = {"text": clip(promise, 500), "revisions": [report.id for report in settled.reports]}
        _, is_new = _log_once(ledger, PROMISE, body, None)
        settled.promises = (clip(promise, 500),) if is_new else ()
    return settled


def verdict_of(dispute: Dispute, truth: Fact | None, owed: Revision | None = None) -> Verdict | None:
    if truth is None:
        return None
    sides = (dispute.proposed, dispute.said)
    right = [bool(side and truth.value and side.agrees(truth.value)) for side in sides]
    wrong = tuple(side for side, is_right in zip(sides, right, strict=True) if side and not is_right)
    if truth.value is None:
        # The assistant's words may be another way to put what the passage says.
        wrong = (dispute.proposed,) if dispute.proposed else ()
    return Verdict(dispute.topic, truth, wrong, right[0], right[1], owed)


def _rule(ledger: Ledger, dispute: Dispute, beliefs: Sequence[Belief], settled: Settled) -> None:
    evidence, proposed, said = dispute.evidence, dispute.proposed, dispute.said
    like = proposed or said
    held = belief_on(beliefs, dispute.topic, like, said) if like else None
    if like is None or not (evidence or held or said):
        return
    key = (held.subject, held.attribute) if held else key_for(dispute.topic, dispute.wording, like)
    known = [value_of(held.value)] if held else []
    spellings = {value: held.value for value in known if held}

    def spelt(value: Value) -> str:
        """The ledger compares spellings, so "a month" and "30 days" must reach it as one."""
        return next(
            (text for one, text in spellings.items() if one.agrees(value)), None
        ) or spellings.setdefault(value, value.text)

    backing = (
        evidence.claim(key, spelt(evidence.value) if evidence.value else clip(evidence.sentence, 200))
        if evidence
        else None
    )
    earlier = Claim(*key, spelt(said)) if said else None
    if backing and earlier and earlier.value == backing.value:
        earlier = backing
    revisions = []
    is_exact = bool(evidence and evidence.value)
    if backing and is_exact and not (proposed and spelt(proposed) == backing.value):
        revisions.append(ledger.observe(backing, said=earlier))
        earlier = backing if said else None
    if proposed:
        claim = Claim(*key, spelt(proposed))
        revisions.append(ledger.correct(claim, evidence=[backing] if backing else [], said=earlier))
    settled.reports += _reports(revisions)
    truth = _truth(evidence, held, revisions[-1] if revisions else None)
    if not settled.reports and not proposed:
        body = {"attribute": key[1], "old": like.text, "source": truth.source if truth else None}
        entry, _ = _log_once(ledger, CHALLENGE, body, key[0])
        reason = "no_alternative"
        settled.reports.append(
            RevisionReport(
                id=entry, accepted=False, subject=key[0], attribute=key[1], old=like.text, reason=reason
            )
        )
    owed = next((one for one in revisions if one.acknowledgment), None)
    settled.verdict = verdict_of(dispute, truth, owed)


def _truth(evidence: Fact | None, held: Belief | None, last: Revision | None) -> Fact | None:
    """What stands after the ruling. None if nothing speaks for either side."""
    if held and last and last.reason == "operator":
        return Fact.held(held)
    if last and last.accepted and last.new and last.reason == "weak_belief":
        return Fact(value_of(last.new))
    if evidence or held is None:
        return evidence
    firm = held.shared or held.provenance == "retrieved"
    decided = last is not None and last.reason not in _UNDECIDED
    return Fact.held(held) if firm or decided else None


def _log_once(ledger: Ledger, kind: str, body: Mapping[str, Any], subject: str | None) -> tuple[str, bool]:
    """The entry's id, and whether it is new. A retry or a regenerate finds the first one."""
    records, name = ledger.records, digest(kind, ledger.key or "", ledger.scope)
    if kept := records.outcome(ledger.who, name):
        return kept["id"], False
    entry = records.append(
        ledger.who, kind, {**body, "scope": ledger.scope}, turn=ledger.turn, subject=subject
    )
    records.keep_outcome(ledger.who, name, {"id": entry.id})
    return entry.id, True


def _reports(revisions: Sequence[Revision]) -> list[RevisionReport]:
    return [
        RevisionReport(
            id=one.id,
            accepted=one.accepted,
            subject=one.subject,
            attribute=one.attribute,
            old=one.old,
            new=one.new,
            reason=one.reason,
        )
        for one in revisions
        if one.id
    ]
