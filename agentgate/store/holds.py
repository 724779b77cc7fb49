"""Legal holds. They exist only as log entries, so that none can be placed or lifted off the record."""

from sqlalchemy import Connection, select

from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError
from agentgate.store import chain
from agentgate.store.search import to_entry
from agentgate.store.tables import entries
from agentgate.store.transaction import Transaction

HOLD = "hold"


def holds_in_force(connection: Connection) -> dict[str, Entry]:
    """The entry that placed each hold, by the owner whose rows it keeps."""
    rows = connection.execute(select(entries).where(entries.c.kind == HOLD)).all()
    # By position, because a clock can be set back.
    in_order = map(to_entry, sorted(rows, key=lambda row: row.position))
    latest = {chain.owner(entry.who): entry for entry in in_order}
    return {owner: entry for owner, entry in latest.items() if entry.body.get("status") != "released"}


def place_hold(transaction: Transaction, who: Identity, reason: str | None) -> Entry:
    """Placing it again replaces the reason."""
    return transaction.append(who, HOLD, {"status": "placed", "reason": reason})


def release_hold(transaction: Transaction, who: Identity, reason: str | None) -> Entry:
    transaction.lock(chain.owner(who))
    if chain.owner(who) not in holds_in_force(transaction.connection):
        raise InputError(f"{who.user or who.conversation!r} is under no hold; see agentgate audit hold list")
    return transaction.append(who, HOLD, {"status": "released", "reason": reason})
