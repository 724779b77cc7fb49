"""Beliefs by hand, for applications that already know what was claimed."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Self, TypeVar, get_args

from agentgate.api.settings import load_settings
from agentgate.beliefs.confidence import RETRIEVED, TOLD
from agentgate.beliefs.evidence import evidence_for
from agentgate.beliefs.ledger import SHARED_TURN, Ledger
from agentgate.beliefs.replay import KINDS
from agentgate.beliefs.values import belief_key, is_personal, key_of, same_value
from agentgate.beliefs.wording import Level, level_of
from agentgate.conversation.beliefs import Belief, Claim, Provenance, Revision, Scope
from agentgate.conversation.records import Entry, Records
from agentgate.conversation.requests import UseStore
from agentgate.conversation.terms import terms_of
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError
from agentgate.store import LogFilter, Store

T = TypeVar("T")

MAX_CHARACTERS = 10_000
"""The longest subject, attribute, value or source."""

_USUAL_CONFIDENCE = {"retrieved": RETRIEVED, "told": TOLD}


class Beliefs:
    """One user's beliefs, or with ``shared=True`` the operator's, which hold for every user.

    Each call is one transaction: if the store fails, it raises ``StoreError`` and nothing has changed.
    Repeating a call with the same ``key`` returns its first result. Threads may share an instance.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        user: str | None = None,
        shared: bool = False,
        tenant: str | None = None,
        conversation: str | None = None,
        language: str = "en",
        **settings: Any,
    ) -> None:
        if shared and user is not None:
            raise InputError("shared beliefs belong to no user; pass user= or shared=True, not both")
        if not shared and not (isinstance(user, str) and user.strip()):
            raise InputError(
                "beliefs belong to a user; pass user= with an id as text, or shared=True for the operator's",
                field="user",
            )
        loaded = load_settings(**settings if db is None else {**settings, "db": db})
        self._policy = loaded
        self._who = Identity(tenant or loaded.tenant, user, conversation)
        self._scope: Scope = "shared" if shared else "own"
        self._language = language
        self._store = Store(loaded.db)

    def hold(
        self,
        subject: str,
        attribute: str,
        value: str | float,
        *,
        provenance: Provenance = "parametric",
        confidence: float | None = None,
        source: str | None = None,
        version: str | int | None = None,
        exclusive: bool = True,
        key: str | None = None,
    ) -> Revision:
        """Record a claim as having been said to this user. A stronger belief that differs still stands.

        In the shared scope it replaces what was held, and counts as retrieved: it is the operator's word.
        """
        if provenance not in get_args(Provenance):
            raise InputError(
                f"provenance should be one of {', '.join(get_args(Provenance))}", field="provenance"
            )
        if self._scope == "shared":
            provenance = "retrieved"
        if confidence is None:
            confidence = _USUAL_CONFIDENCE.get(provenance)
        elif not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
            raise InputError("confidence should be from 0 to 1; for 90%, pass 0.9", field="confidence")
        claim = self._claim(subject, attribute, value, source, version)
        claim = replace(claim, provenance=provenance, confidence=confidence, exclusive=exclusive)
        return self._write(lambda ledger: ledger.hold(claim), key)

    def tell(
        self,
        subject: str,
        attribute: str,
        value: str | float,
        *,
        exclusive: bool = True,
        key: str | None = None,
    ) -> Revision:
        """The user states something. The subject ``"user"`` is the speaker."""
        claim = replace(self._users_claim(subject, attribute, value), exclusive=exclusive)
        return self._write(lambda ledger: ledger.tell(claim, evidence=_evidence(ledger, claim)), key)

    def correct(
        self, subject: str, attribute: str, value: str | float, *, key: str | None = None
    ) -> Revision:
        """The user disputes a value. The operator's documents are consulted.

        An acknowledgment that is returned is logged as delivered, so pass it on to the user.
        """
        claim = self._users_claim(subject, attribute, value)
        return self._write(lambda ledger: ledger.correct(claim, evidence=_evidence(ledger, claim)), key)

    def observe(
        self,
        subject: str,
        attribute: str,
        value: str | float,
        *,
        source: str,
        version: str | int | None = None,
        key: str | None = None,
    ) -> Revision:
        """A document or a tool gives a value. An acknowledgment is logged as ``correct``'s is."""
        claim = self._claim(subject, attribute, value, source, version)
        return self._write(lambda ledger: ledger.observe(claim), key)

    def infer(
        self,
        subject: str,
        attribute: str,
        value: str | float,
        *,
        premise: tuple[str, str],
        certain: bool = False,
        key: str | None = None,
    ) -> Revision:
        """Conclude this from the belief with the ``premise``'s subject and attribute.

        ``certain`` says that the rule has no exceptions.
        """
        claim = self._claim(subject, attribute, value)
        if not isinstance(premise, tuple | list) or len(premise) != 2:
            raise InputError("premise should be a pair: (subject, attribute)", field="premise")
        about = _text("premise", premise[0]), _text("premise", premise[1])
        if belief_key(*about) == key_of(claim):
            raise InputError("a belief cannot be its own premise; name another", field="premise")

        def conclude(ledger: Ledger) -> Revision:
            if (basis := ledger.get(*about)) is None:
                raise InputError(f"nothing is held about {about!r}; hold the premise first", field="premise")
            return ledger.infer(basis, claim.subject, claim.attribute, claim.value, certain=certain)

        return self._write(conclude, key)

    def retract(self, subject: str, attribute: str, value: str | None = None) -> bool:
        """Drop a belief and what was inferred from it. Give ``value`` if the attribute is not exclusive."""
        about = _text("subject", subject), _text("attribute", attribute)
        which = None if value is None else _text("value", value)
        return self._run(lambda ledger: ledger.retract(*about, which), writes=True)

    def get(self, subject: str, attribute: str) -> Belief | None:
        about = _text("subject", subject), _text("attribute", attribute)
        return self._run(lambda ledger: ledger.get(*about))

    def wording(self, subject: str, attribute: str) -> Level:
        """How firmly the belief should be said: ``DECLINE`` if there is none."""
        return level_of(self.get(subject, attribute), self._policy)

    def recall(self, text: str, *, limit: int = 10) -> list[Belief]:
        """The beliefs that share words with a text, shared ones included, best match first."""
        return self._run(lambda ledger: ledger.recall(terms_of(text), limit))

    def all(self) -> list[Belief]:
        """Every belief of this user, or every shared one, the least recently changed first."""
        return self._run(Ledger.all)

    def history(self, subject: str | None = None, attribute: str | None = None) -> Iterator[Entry]:
        """The log's entries about beliefs, oldest first: all of them, a subject's, or one belief's."""
        turn = SHARED_TURN if self._scope == "shared" else None
        for entry in self._store.entries(LogFilter(tenant=self._who.tenant, user=self._who.user, turn=turn)):
            if entry.kind in KINDS and entry.body.get("scope") == self._scope:
                about = (subject, entry.subject), (attribute, entry.body.get("attribute"))
                if all(wanted is None or same_value(wanted, found or "") for wanted, found in about):
                    yield entry

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _claim(
        self, subject: object, attribute: object, value: object, source: object = None, version: object = None
    ) -> Claim:
        claim = Claim(
            _text("subject", subject),
            _text("attribute", attribute),
            _text("value", value),
            source=None if source is None else _text("source", source),
            version=None if version is None else _text("version", version),
        )
        if self._scope == "shared" and is_personal(claim):
            raise InputError('the subject "user" is one speaker, so it cannot be shared; pass user= instead')
        return claim

    def _users_claim(self, subject: object, attribute: object, value: object) -> Claim:
        if self._scope == "shared":
            raise InputError("a user's words never change a shared belief; use hold(), or pass user=")
        return self._claim(subject, attribute, value)

    def _write(self, operation: Callable[[Ledger], Revision], key: str | None) -> Revision:
        def settle(ledger: Ledger) -> Revision:
            revision = operation(replace(ledger, key=key))
            if revision.acknowledgment:
                ledger.acknowledge(revision)
            return revision

        return self._run(settle, writes=True)

    def _run(self, work: Callable[[Ledger], T], *, writes: bool = False) -> T:
        def on_ledger(records: Records) -> T:
            return work(Ledger(records, self._who, self._policy, scope=self._scope, language=self._language))

        return self._store.run(UseStore(on_ledger, writes))


def _evidence(ledger: Ledger, claim: Claim) -> list[Claim]:
    return evidence_for(ledger.records, ledger.who.tenant, claim)


def _text(field: str, value: object) -> str:
    if not isinstance(value, str | int | float) or not (text := str(value).strip()):
        raise InputError(f"{field} should be text or a number, and not empty", field=field)
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{field} is longer than {MAX_CHARACTERS:,} characters; load it as a document", field=field
        )
    return text
