"""The beliefs that a log implies.

An entry that changes a belief has ``scope``, ``key`` and the whole ``belief`` (null once retracted) in
its body, so the last such entry for a slot settles it.
"""

from collections.abc import Iterable

from agentgate.conversation.beliefs import Belief, Slot
from agentgate.conversation.records import Entry
from agentgate.errors import StoreError

BELIEF = "belief"
"""A belief was first held, reinforced, said or retracted."""
REVISION = "revision"
"""A value was challenged. The body has the fields of ``Revision``."""
ACKNOWLEDGMENT = "acknowledgment"
"""An error was admitted. The body's ``revision`` is the id of the accepted revision's entry."""

KINDS = frozenset({BELIEF, REVISION, ACKNOWLEDGMENT})


def change_in(entry: Entry) -> tuple[Slot, Belief | None] | None:
    """The slot that an entry changed and what it then held, or None if it changed no belief."""
    if entry.kind not in KINDS or "belief" not in entry.body:
        return None
    body = entry.body
    try:
        slot = Slot(entry.who.tenant, entry.who.user, body["scope"], body["key"])
        return slot, None if body["belief"] is None else Belief.from_json(body["belief"])
    except (KeyError, TypeError, AttributeError) as error:
        raise StoreError(f"entry {entry.id} holds no readable belief; compare it with a backup") from error


def replay(entries: Iterable[Entry]) -> dict[Slot, Belief]:
    """Give each chain's entries oldest first. All the changes to one slot lie in one chain."""
    beliefs: dict[Slot, Belief] = {}
    for slot, belief in filter(None, map(change_in, entries)):
        if belief is None:
            beliefs.pop(slot, None)
        else:
            beliefs[slot] = belief
    return beliefs
