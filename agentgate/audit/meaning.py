"""The checks on what entries say: acknowledgments against revisions, and beliefs against their replay."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, select

from agentgate.audit.items import Fault, as_name, fault_at
from agentgate.audit.reading import stream
from agentgate.audit.scratch import Scratch
from agentgate.beliefs.replay import ACKNOWLEDGMENT, REVISION, change_in
from agentgate.conversation.beliefs import Belief, Slot
from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.store.belief_tables import beliefs
from agentgate.store.beliefs import owner_of
from agentgate.store.encoding import decode_name
from agentgate.store.tables import entries

_ANY_TIME = datetime.min.replace(tzinfo=UTC)

_UNFOUNDED = """
SELECT chain, position, entry FROM acknowledged WHERE NOT EXISTS (
    SELECT 1 FROM accepted WHERE id = revision AND coalesce(accepted.owner = acknowledged.owner, 1))
"""
_DIFFERING = """
SELECT chain, position, replayed.entry, replayed.digest IS NULL, stored.digest IS NULL
FROM replayed LEFT JOIN stored USING (slot) WHERE replayed.digest IS NOT stored.digest
"""
_UNLOGGED = "SELECT entry FROM stored WHERE slot NOT IN (SELECT slot FROM replayed)"


def note_entry(scratch: Scratch, row: dict[str, Any], *, replaying: bool) -> None:
    """Remember an intact entry about a belief."""
    body, place = json.loads(row["body"]), (row["chain"], row["position"], row["id"])
    who = Identity(decode_name(row["tenant"]), decode_name(row["user_id"]))
    if row["kind"] == REVISION and body.get("accepted") is True:
        scratch.put("accepted", row["id"], _digest(who))
    elif row["kind"] == ACKNOWLEDGMENT:
        scratch.put("acknowledged", as_name(body.get("revision")), _digest(who), *place)
    if replaying and (change := change_in(Entry(row["id"], row["kind"], _ANY_TIME, who, body))):
        slot, belief = change
        state = belief and _digest(belief, row["id"], row["at"])
        scratch.put("replayed", _address(slot, owner_of(slot.tenant, slot.user, slot.scope)), state, *place)


def unfounded_acknowledgments(scratch: Scratch) -> Iterator[Fault]:
    for place in scratch.query(_UNFOUNDED):
        yield Fault("the acknowledgment has no accepted revision", *place)


def note_stored_beliefs(scratch: Scratch, connection: Connection) -> int:
    count = 0
    names = ("owner", "scope", "key", "tenant", "user_id", "entry", "at", "body")
    query = select(*(beliefs.c[name] for name in names))
    for owner, scope, key, tenant, user, entry, at, body in stream(connection, query):
        count += 1
        slot = Slot(tenant, user, scope, key)
        try:
            slot = Slot(decode_name(tenant), decode_name(user), scope, key)
            state = _digest(Belief.from_json(json.loads(body)), entry, at)
        except (ValueError, TypeError, AttributeError, RecursionError):
            state = b"unreadable"
        scratch.put("stored", _address(slot, owner), state, as_name(entry))
    return count


def differing_beliefs(scratch: Scratch, connection: Connection) -> Iterator[Fault]:
    for chain, position, entry, retracted, absent in scratch.query(_DIFFERING):
        if retracted:
            problem = "the entry retracts a belief that the beliefs table still holds"
        else:
            problem = "the belief that the entry records " + (
                "is missing from the beliefs table" if absent else "was altered in the beliefs table"
            )
        yield Fault(problem, chain, position, entry)
    for (entry,) in scratch.query(_UNLOGGED):
        # With its chain named, an intact entry that lies past a break is not blamed beside the break.
        query = select(entries.c.chain, entries.c.position).where(entries.c.id == entry)
        chain, position = connection.execute(query).first() or (None, None)
        problem = "the beliefs table holds a belief that the entry it cites does not record"
        yield fault_at(problem, chain, position, entry)


def _address(slot: Slot, owner: str) -> bytes:
    # The owner comes first so that one chain's rows lie together in the scratch file.
    return _digest(owner)[:8] + _digest(*slot)


def _digest(*values: Any) -> bytes:
    return sha256(repr(values).encode()).digest()[:16]
