"""The operations on beliefs, within one transaction.

Invariants:

- A belief changes only together with the log entry that holds its new state.
- A user's ledger writes that user's slots alone. It reads the shared scope and never changes it.
- An anonymous ledger logs revisions and acknowledgments, and stores no belief.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from agentgate.beliefs.acknowledgment import acknowledgment
from agentgate.beliefs.confidence import RETRIEVED, TOLD
from agentgate.beliefs.inference import inferred
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.replay import ACKNOWLEDGMENT, BELIEF, REVISION
from agentgate.beliefs.rules import RULES, Ruling
from agentgate.beliefs.values import belief_key, digest, is_personal, key_of, normalise, same_value
from agentgate.conversation.beliefs import Belief, Claim, Revision, Scope, Slot, Trigger
from agentgate.conversation.records import Entry, Records
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError

SHARED_TURN = "shared-beliefs"
"""The turn of every entry about a shared belief, which keeps them all in one chain, in order."""

_UNCHANGED: Any = object()


@dataclass(frozen=True, slots=True)
class Ledger:
    """One user's beliefs. Nothing that it returns may be spoken before the transaction is committed.

    Each operation returns its ``Revision``, whose ``id`` is None when no value was challenged.
    """

    records: Records
    who: Identity
    policy: BeliefPolicy
    turn: str | None = None
    key: str | None = None
    """The same for a retry or a regenerate. An operation repeated under it returns its first revision."""
    scope: Scope = "own"
    language: str = "en"
    """The language of acknowledgments."""

    def get(self, subject: str, attribute: str) -> Belief | None:
        """The user's own belief, or the operator's shared one."""
        key = belief_key(subject, attribute)
        return self._in_force(key, self._own(key))

    def all(self) -> list[Belief]:
        """What is in force for each belief that this scope stores, the least recently changed first."""
        stored = self.records.beliefs(self._author, self.scope) if self._stores else []
        return [held for own in stored if (held := self._in_force(key_of(own), own))]

    def recall(self, terms: Collection[str], limit: int) -> list[Belief]:
        """What ``get`` gives for the beliefs that share most terms with a message, best first."""
        found = self.records.recall(self._author, terms, limit, shadow=self.scope == "shadow")
        in_force = []
        for key, belief in {key_of(belief): belief for belief in found}.items():
            in_force.append(self._in_force(key, self._own(key) if belief.shared else belief))
        return [belief for belief in in_force if belief]

    def hold(self, claim: Claim, *, evidence: Sequence[Claim] = ()) -> Revision:
        """Record that the assistant said this to the user, even if a stronger belief stands."""
        return self._submit(claim, "insert_conflict", evidence, spoken=self.scope != "shared")

    def tell(self, claim: Claim, *, evidence: Sequence[Claim] = ()) -> Revision:
        """The user states something. ``evidence`` is what documents give for the same attribute."""
        return self._submit(_from_the_user(claim), "insert_conflict", evidence)

    def correct(self, claim: Claim, *, evidence: Sequence[Claim] = (), said: Claim | None = None) -> Revision:
        """The user disputes a value.

        ``said`` is the assistant's earlier claim as the conversation shows it. It stands in when nothing
        is stored, as for an anonymous user.
        """
        return self._submit(_from_the_user(claim), "user_correction", evidence, said=said)

    def observe(self, claim: Claim, *, said: Claim | None = None) -> Revision:
        """A document or a tool gives a value. ``said`` is as for ``correct``."""
        confidence = RETRIEVED if claim.confidence is None else claim.confidence
        claim = replace(claim, provenance="retrieved", confidence=confidence)
        return self._submit(claim, "retrieval_conflict", (), said=said)

    def infer(
        self, premise: Claim, subject: str, attribute: str, value: str, *, certain: bool = False
    ) -> Revision:
        """Hold a conclusion that has not been said yet. ``certain``: the rule has no exceptions."""
        claim = inferred(premise, subject, attribute, value, certain=certain)
        return self._submit(claim, "insert_conflict", ())

    def retract(self, subject: str, attribute: str, value: str | None = None) -> bool:
        """Drop a belief of this scope, if it has one. ``value`` picks one of several that coexist."""
        key = belief_key(subject, attribute, value)
        if self._own(key) is None or self._outcome(name := self._name("retract", key)) is not None:
            return False
        self._log(BELIEF, {"attribute": attribute}, subject, key, None)
        self._keep(name, {})
        self._retract_inferences(key, None, "insert_conflict")
        return True

    def acknowledge(self, revision: Revision) -> bool:
        """Record that the acknowledgment was delivered. False if that is already on record."""
        kept = self.records.outcome(self._author, f"owed:{revision.id}")
        if kept is None:
            raise InputError(f"revision {revision.id} has no error for the assistant to admit to this user")
        if kept["delivered"]:
            return False
        key, held = kept["key"], self._own(kept["key"])
        body = {"revision": revision.id, "attribute": kept["attribute"], "text": kept["text"]}
        after = replace(held, said=kept["new"]) if held else _UNCHANGED
        self._log(ACKNOWLEDGMENT, body, kept["subject"], key, after)
        self.records.keep_outcome(self._author, f"owed:{revision.id}", {"delivered": True})
        return True

    def _submit(
        self,
        claim: Claim,
        trigger: Trigger,
        evidence: Sequence[Claim],
        *,
        spoken: bool = False,
        said: Claim | None = None,
    ) -> Revision:
        key = key_of(claim)
        own = self._own(key)
        values = (normalise(one.value) for one in (claim, *evidence))
        name = self._name(trigger, claim.provenance, str(spoken), key, *values)
        if (earlier := self._outcome(name)) is not None:
            return Revision(**earlier)
        held = self._in_force(key, own)
        if said and (own is None or own.said is None):
            held = replace(held, said=said.value) if held else Belief.of(said, said=said.value)
        error = self._wrongly_said(held, claim, trigger, spoken) if held else None
        ruling = self._rule(held, claim, trigger, evidence)
        if error and ruling.reason == "already_held":
            # The belief is right, but the user was last told something else.
            ruling = Ruling("misstated", ruling.adopted or held, ruling.adopted or held)
        revision = self._revision(held, claim, trigger, ruling, error)
        after = self._after(held, claim, ruling, spoken=spoken)
        change = _UNCHANGED if after is None or after == own else after
        plain_addition = held is None and revision.accepted and trigger != "user_correction"
        if ruling.reason != "already_held" and not plain_addition:
            revision = self._log_revision(revision, key, change)
        elif change is not _UNCHANGED and self._stores:
            self._log(BELIEF, {"attribute": claim.attribute}, claim.subject, key, change)
        if revision.accepted:
            self._retract_inferences(key, claim.value, trigger)
        if revision.id or self._stores:
            self._keep(name, asdict(revision))
        return revision

    def _rule(self, held: Belief | None, claim: Claim, trigger: Trigger, evidence: Sequence[Claim]) -> Ruling:
        if self.scope == "shared":
            same = held is not None and same_value(held.value, claim.value)
            return Ruling("already_held" if same else "operator", claim)
        return RULES[self.policy.rules](held, claim, trigger, evidence)

    def _wrongly_said(self, held: Belief, claim: Claim, trigger: Trigger, spoken: bool) -> str | None:
        """The value to apologise for, if the claim is right."""
        if trigger == "insert_conflict" and (spoken or claim.provenance != "told" or is_personal(claim)):
            return None
        wrong = held.value if self.policy.rules == "paper" else held.said
        return None if wrong is None or same_value(wrong, claim.value) else wrong

    def _revision(
        self, held: Belief | None, claim: Claim, trigger: Trigger, ruling: Ruling, error: str | None
    ) -> Revision:
        accepted = ruling.adopted is not None and ruling.reason != "already_held"
        revision = Revision(
            id=None,
            trigger=trigger,
            subject=claim.subject,
            attribute=claim.attribute,
            old=held.value if held else None,
            new=ruling.adopted.value if accepted and ruling.adopted else claim.value,
            accepted=accepted,
            reason=ruling.reason,
            said=error if accepted else None,
            source=ruling.basis.source if ruling.basis else None,
            version=ruling.basis.version if ruling.basis else None,
        )
        if self.scope != "own":
            return revision
        return replace(revision, acknowledgment=acknowledgment(revision, self.language))

    def _after(self, held: Belief | None, claim: Claim, ruling: Ruling, *, spoken: bool) -> Belief | None:
        """What this scope stores from now on; None leaves it as it is."""
        kept = ruling.adopted or (held if spoken else None)
        if kept is None and spoken and ruling.basis:
            kept = replace(ruling.basis, subject=claim.subject, attribute=claim.attribute)
        if kept is None:
            return None
        # A user who moves house has not been misinformed.
        outdated = ruling.reason == "own_fact" and ruling.adopted is not None
        said = claim.value if spoken else held.said if held and not outdated else None
        return Belief.of(kept, said=said, shared=self.scope == "shared" or (kept is held and held.shared))

    def _retract_inferences(self, key: str, value: str | None, trigger: Trigger) -> None:
        """Drop whatever was inferred, directly or not, from another value than this one."""
        pending = [(key, value)] if self._stores and self.policy.rules == "default" else []
        while pending:
            key, value = pending.pop()
            for belief in self.records.inferred_from(self._slot(key)):
                if value is None or (belief.premise and not same_value(belief.premise.value, value)):
                    fallen = Revision(
                        None, trigger, belief.subject, belief.attribute, belief.value, None, True,
                        "premise_revised",
                    )  # fmt: skip
                    self._log_revision(fallen, key_of(belief), None)
                    pending.append((key_of(belief), None))

    def _log_revision(self, revision: Revision, key: str, change: Belief | None) -> Revision:
        body = {name: value for name, value in asdict(revision).items() if name != "id"}
        entry = self._log(REVISION, {**body, "rules": self.policy.rules}, revision.subject, key, change)
        if revision.acknowledgment:
            owed = {name: body[name] for name in ("subject", "attribute", "new")}
            owed |= {"key": key, "text": revision.acknowledgment, "delivered": False}
            self.records.keep_outcome(self._author, f"owed:{entry.id}", owed)
        return replace(revision, id=entry.id)

    def _log(self, kind: str, body: dict[str, Any], subject: str, key: str, change: Belief | None) -> Entry:
        changes = self._stores and change is not _UNCHANGED
        body = {**body, "scope": self.scope, "key": key}
        if changes:
            body["belief"] = change.to_json() if change else None
        turn = SHARED_TURN if self.scope == "shared" else self.turn
        entry = self.records.append(self._author, kind, body, turn=turn, subject=subject)
        if changes:
            premise = change.premise if change else None
            premise_key = belief_key(premise.subject, premise.attribute) if premise else None
            self.records.put_belief(self._slot(key), change, entry, premise=premise_key)
        return entry

    def _in_force(self, key: str, own: Belief | None) -> Belief | None:
        if self.scope == "shared":
            return own
        if own and not own.shared and (self.policy.rules == "paper" or is_personal(own)):
            return own
        if shared := self._shared(key):
            return replace(shared, said=own.said) if own else shared
        # The user's copy of a shared belief only records what was said, and lapses with the original.
        return None if own and (own.shared or self._rests_on_an_old_shared_value(own)) else own

    def _rests_on_an_old_shared_value(self, belief: Belief) -> bool:
        # The operator's change cannot reach into every user's beliefs, so it is noticed here.
        seen = set()
        premise = belief.premise
        while premise and (key := belief_key(premise.subject, premise.attribute)) not in seen:
            if shared := self._shared(key):
                return not same_value(shared.value, premise.value)
            seen.add(key)
            parent = self._own(key)
            premise = parent.premise if parent else None
        return False

    def _own(self, key: str) -> Belief | None:
        return self.records.belief(self._slot(key)) if self._stores else None

    def _shared(self, key: str) -> Belief | None:
        return self.records.belief(Slot(self.who.tenant, None, "shared", key))

    def _slot(self, key: str) -> Slot:
        return Slot(self.who.tenant, self._author.user, self.scope, key)

    def _name(self, *operation: str) -> str | None:
        return None if self.key is None else digest(self.key, self.scope, *operation)

    def _outcome(self, name: str | None) -> dict[str, Any] | None:
        return None if name is None else self.records.outcome(self._author, name)

    def _keep(self, name: str | None, outcome: dict[str, Any]) -> None:
        if name is not None:
            self.records.keep_outcome(self._author, name, outcome)

    @property
    def _author(self) -> Identity:
        return Identity(self.who.tenant) if self.scope == "shared" else self.who

    @property
    def _stores(self) -> bool:
        return self.scope == "shared" or bool(self.who.user)


def _from_the_user(claim: Claim) -> Claim:
    """A source that the user cites is no evidence, so it is not kept as one."""
    return Claim(
        claim.subject, claim.attribute, claim.value, "told", TOLD,
        sentence=claim.sentence, exclusive=claim.exclusive,
    )  # fmt: skip
