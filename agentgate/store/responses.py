"""Responses and their items as they were delivered, which a later request may name by id."""

import json
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Any

from agentgate.conversation.records import Kept
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store import chain
from agentgate.store.beliefs import BeliefRecords
from agentgate.store.encoding import decode_name, encode_body, encode_name, encode_time

_IDS_PER_QUERY = 500

# UNION, and not UNION ALL, since an upstream that repeats its ids would make a loop.
_WITH_ANCESTORS = """
WITH RECURSIVE wanted (id, previous) AS (
    SELECT id, previous FROM responses WHERE owner = :owner AND id IN (:{names})
    UNION
    SELECT r.id, r.previous FROM wanted JOIN responses r ON r.owner = :owner AND r.id = wanted.previous
)
SELECT id, previous, (SELECT body FROM responses r WHERE r.owner = :owner AND r.id = wanted.id) FROM wanted
"""
_KEEP = """
INSERT INTO responses (owner, id, tenant, previous, at, body)
VALUES (:owner, :id, :tenant, :previous, :at, :body)
ON CONFLICT (owner, id) DO UPDATE SET previous = excluded.previous, at = excluded.at, body = excluded.body
"""
_OF_TENANT = "SELECT owner, id, previous, body FROM responses WHERE id = :id AND tenant = :tenant ORDER BY at"


class ResponseRecords(BeliefRecords):
    def keep_responses(self, who: Identity, kept: Iterable[Kept]) -> None:
        owner = chain.owner(who)
        # Callers with no name share an owner, but are strangers who must not wait for each other.
        if who.user or who.conversation:
            self.lock(owner)
        shared = {"owner": owner, "tenant": encode_name(who.tenant), "at": encode_time(datetime.now(UTC))}
        for one in kept:
            row = {
                "id": encode_name(one.id),
                "previous": encode_name(one.previous),
                "body": encode_body(one.body),
            }
            self._writing_cursor().execute(self._dialect(_KEEP), shared | row)

    def responses(self, who: Identity, ids: Collection[str]) -> dict[str, Kept]:
        stored, found = [*map(encode_name, ids)], {}
        for start in range(0, len(stored), _IDS_PER_QUERY):
            wanted = {f"k{n}": id for n, id in enumerate(stored[start : start + _IDS_PER_QUERY])}
            sql = _WITH_ANCESTORS.format(names=", :".join(wanted))
            for row in self._query(sql, wanted | {"owner": chain.owner(who)}):
                kept = _decode(*row)
                found[kept.id] = kept
        return found

    def tenants_response(self, tenant: str, id: str) -> tuple[str, Kept] | None:
        """With its owner, whichever of the tenant's users that is."""
        rows = self._query(_OF_TENANT, {"id": encode_name(id), "tenant": encode_name(tenant)})
        return (rows[-1][0], _decode(*rows[-1][1:])) if rows else None

    def forget_responses(self, owner: str, ids: Iterable[str]) -> None:
        sql = self._dialect("DELETE FROM responses WHERE owner = :owner AND id = :id")
        for id in ids:
            self._writing_cursor().execute(sql, {"owner": owner, "id": encode_name(id)})


def _decode(id: str, previous: Any, body: str) -> Kept:
    try:
        return Kept(decode_name(id), dict(json.loads(body)), decode_name(previous))
    except (ValueError, TypeError) as error:
        raise StoreError("a row of the responses table is damaged; delete it, or restore a backup") from error
