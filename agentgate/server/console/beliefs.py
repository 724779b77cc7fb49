"""What is believed of a user, and how each belief came to be."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, select

from agentgate.audit.decision import Field
from agentgate.audit.history import histories_in
from agentgate.audit.kinds import belief_fields
from agentgate.audit.scan import Sieve
from agentgate.beliefs.ledger import SHARED_TURN
from agentgate.beliefs.replay import ACKNOWLEDGMENT, KINDS, change_in
from agentgate.conversation.beliefs import Belief
from agentgate.server.console.audited import Audited
from agentgate.server.console.entries import LogEntry, View, results
from agentgate.server.console.queries import BeliefsQuery
from agentgate.store import LogFilter
from agentgate.store.encoding import encode_name
from agentgate.store.tables import entries

_MOST_ENTRIES = 100


class History(View):
    subject: str
    attribute: str
    scope: str
    """`own`, `shadow`, or `shared` for the operator's."""
    belief: dict[str, Any] | None
    """What was held after the last change among `entries`; null if it was retracted or none is a change."""
    changed: bool
    """Whether any of `entries` is a change."""
    entries: list[LogEntry]
    """Oldest first. An acknowledgment's body has the id of its `revision`."""

    @cached_property
    def acknowledgments(self) -> dict[str, str]:
        """The id of each, by its revision's."""
        return {str(one.body.get("revision")): one.id for one in self.entries if one.kind == ACKNOWLEDGMENT}

    @property
    def in_words(self) -> list[Field]:
        return list(belief_fields(Belief.from_json(self.belief) if self.belief else None))


class Histories(View):
    tenant: str
    beliefs: list[History]
    """The most recently touched first."""
    turns: list[str]
    """Which of the entries' turns were logged as part of a conversation."""
    older: str | None


def beliefs(audited: Audited, query: BeliefsQuery) -> Histories:
    """Read the history of a user's beliefs or, with no user, of the operator's shared ones."""
    conditions: list[ColumnElement[bool]] = [entries.c.kind.in_(sorted(KINDS))]
    if query.subject:
        conditions.append(entries.c.subject == encode_name(query.subject))
    wanted = LogFilter(user=query.user) if query.user else LogFilter(turn=SHARED_TURN)
    with audited.store.snapshot() as connection:
        # The same id under two tenants is two people, whose histories must not be merged.
        newest = [] if query.tenant else results(connection, wanted, Sieve(), None, 1).entries
        tenant = query.tenant or (newest[0].tenant if newest else audited.settings.tenant)
        found = results(
            connection, replace(wanted, tenant=tenant), Sieve(conditions), query.before, _MOST_ENTRIES
        )
        ids = {encode_name(entry.turn) for entry in found.entries} - {None, SHARED_TURN}
        written_by = select(entries.c.turn, entries.c.kind).where(entries.c.turn.in_(ids))
        turns = [turn for turn, kind in connection.execute(written_by) if kind == "turn"]
    by_id = {entry.id: entry for entry in found.entries}
    histories = histories_in(entry.record for entry in reversed(found.entries))
    histories.sort(key=lambda history: history.entries[-1].at, reverse=True)
    shown = [
        History(
            subject=history.subject,
            attribute=history.attribute,
            scope=history.scope,
            belief=history.belief.to_json() if history.belief else None,
            changed=any(map(change_in, history.entries)),
            entries=[by_id[entry.id] for entry in history.entries],
        )
        for history in histories
    ]
    return Histories(tenant=tenant, beliefs=shown, turns=turns, older=found.older)
