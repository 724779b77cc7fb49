"""What was believed, when, and how it came to be."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from heapq import merge

from agentgate.beliefs.ledger import SHARED_TURN
from agentgate.beliefs.replay import ACKNOWLEDGMENT, KINDS, REVISION, change_in
from agentgate.beliefs.values import normalise
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.store import LogFilter, Store


@dataclass(slots=True)
class BeliefHistory:
    subject: str
    attribute: str
    scope: str
    belief: Belief | None = None
    """What was held at the end; None if it was retracted, or never accepted."""
    entries: list[Entry] = field(default_factory=list)
    """Oldest first, with the challenges that failed."""


def belief_histories(
    store: Store, who: Identity, *, subject: str | None = None, until: datetime | None = None
) -> list[BeliefHistory]:
    """A user's beliefs and their tenant's shared ones, from the entries before ``until``."""
    own = store.entries(LogFilter(tenant=who.tenant, user=who.user, until=until))
    shared = store.entries(LogFilter(tenant=who.tenant, turn=SHARED_TURN, until=until))
    return histories_in(merge(own, shared, key=lambda entry: entry.at), subject)


def histories_in(entries: Iterable[Entry], subject: str | None = None) -> list[BeliefHistory]:
    """Give one user's entries and the shared ones, oldest first."""
    histories: dict[tuple[str, str], BeliefHistory] = {}
    for entry in entries:
        about, body = entry.subject or "", entry.body
        if (
            entry.kind not in KINDS
            or "key" not in body
            or (subject and normalise(subject) != normalise(about))
        ):
            continue
        attribute = body.get("attribute") or (body.get("belief") or {}).get("attribute", "")
        scope = body.get("scope", "own")
        history = histories.setdefault((scope, body["key"]), BeliefHistory(about, attribute, scope))
        history.entries.append(entry)
        if change := change_in(entry):
            history.belief = change[1]
    return list(histories.values())


def linked_entries(store: Store, entry: Entry) -> list[Entry]:
    """An acknowledgment's revision, or a revision's acknowledgment."""
    if entry.kind == ACKNOWLEDGMENT:
        return list(store.entries(LogFilter(id=str(entry.body.get("revision")))))
    if entry.kind != REVISION or not entry.body.get("acknowledgment"):
        return []
    later = LogFilter(user=entry.who.user, subject=entry.subject, kind=ACKNOWLEDGMENT, since=entry.at)
    return [other for other in store.entries(later) if other.body.get("revision") == entry.id]
