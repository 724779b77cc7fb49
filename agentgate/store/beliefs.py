"""Keeping beliefs, and finding those that share words with a message.

The SQL goes straight to the driver, because recall runs on every turn. Every statement names an owner.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from agentgate.conversation.beliefs import Belief, Scope, Slot
from agentgate.conversation.records import Entry
from agentgate.conversation.terms import terms_of
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store import chain
from agentgate.store.encoding import encode_body, encode_name, encode_time

NEWEST_PER_TERM = 8
"""How many beliefs one term brings up in one scope, unless more are asked for. This bounds recall's cost."""
MAX_TERMS = 200
"""A message with more is searched by its longest."""
_MAX_TERM_LENGTH = 64

_IN_SCOPE = "owner = :owner AND scope = :scope"
_AT_SLOT = f"{_IN_SCOPE} AND key = :key"
_ADD_BELIEF = (
    "INSERT INTO beliefs (owner, scope, key, tenant, user_id, premise, entry, at, body)"
    " VALUES (:owner, :scope, :key, :tenant, :user_id, :premise, :entry, :at, :body)"
)
_ADD_TERM = "INSERT INTO belief_terms (owner, scope, term, at, key) VALUES (:owner, :scope, :term, :at, :key)"
_KEEP_OUTCOME = (
    "INSERT INTO belief_outcomes (owner, name, at, body) VALUES (:owner, :name, :at, :body)"
    " ON CONFLICT (owner, name) DO UPDATE SET body = excluded.body"
)


class BeliefRecords:
    """The part of ``Records`` that concerns beliefs."""

    connection: Connection

    def lock(self, owner: str) -> None:
        raise NotImplementedError

    def _writing_cursor(self) -> Any:
        raise NotImplementedError

    def belief(self, slot: Slot) -> Belief | None:
        where = _address(slot)
        # Every user reads the shared beliefs, and must not wait for the others.
        if slot.scope != "shared":
            self.lock(where["owner"])
        rows = self._query(f"SELECT body FROM beliefs WHERE {_AT_SLOT}", where)
        return _decode(rows[0][0]) if rows else None

    def beliefs(self, who: Identity, scope: Scope) -> list[Belief]:
        where = {"owner": owner_of(who.tenant, who.user, scope), "scope": scope}
        rows = self._query(f"SELECT body FROM beliefs WHERE {_IN_SCOPE} ORDER BY at, key", where)
        return [_decode(body) for (body,) in rows]

    def inferred_from(self, slot: Slot) -> list[Belief]:
        rows = self._query(f"SELECT body FROM beliefs WHERE {_IN_SCOPE} AND premise = :key", _address(slot))
        return [_decode(body) for (body,) in rows]

    def put_belief(self, slot: Slot, belief: Belief | None, entry: Entry, *, premise: str | None) -> None:
        where = _address(slot)
        self.lock(where["owner"])
        cursor = self._writing_cursor()
        cursor.execute(self._dialect(f"DELETE FROM beliefs WHERE {_AT_SLOT}"), where)
        # Joining "" to the scope keeps SQLite, which has no statistics here, off the primary key.
        by_key = "key = :key AND owner = :owner AND scope || '' = :scope"
        cursor.execute(self._dialect(f"DELETE FROM belief_terms WHERE {by_key}"), where)
        if belief is None:
            return
        where["at"] = encode_time(entry.at)
        names = {"tenant": encode_name(slot.tenant), "user_id": encode_name(slot.user)}
        row = {**where, **names, "premise": premise, "entry": entry.id, "body": encode_body(belief.to_json())}
        cursor.execute(self._dialect(_ADD_BELIEF), row)
        cursor.executemany(self._dialect(_ADD_TERM), [{**where, "term": term} for term in _terms(belief)])

    def recall(
        self, who: Identity, terms: Collection[str], limit: int, *, shadow: bool = False
    ) -> list[Belief]:
        wanted = _searchable(terms)
        if not wanted or limit < 1:
            return []
        scopes: list[Scope] = ["shadow" if shadow else "own", "shared"] if who.user else ["shared"]
        depth = max(limit, NEWEST_PER_TERM)
        values: dict[str, Any] = {f"t{number}": term for number, term in enumerate(wanted)}
        best: list[tuple[float, str, Scope, str]] = []
        for scope in scopes:
            owner = owner_of(who.tenant, who.user, scope)
            rows = self._query(
                _search(len(wanted)), {**values, "owner": owner, "scope": scope, "depth": depth}
            )
            if not rows:
                continue
            # A term that few beliefs have says more about which one is meant.
            weights = {number: 1 + 2 / count for number, count in Counter(row[0] for row in rows).items()}
            scores: dict[str, float] = {}
            for number, key in rows:
                scores[key] = scores.get(key, 0) + weights[number]
            leaders = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
            best += ((scores[key], owner, scope, key) for key in leaders)
        found: list[Belief] = []
        for _, owner, scope, key in sorted(best, key=lambda match: -match[0])[:limit]:
            where = {"owner": owner, "scope": scope, "key": key}
            rows = self._query(f"SELECT body FROM beliefs WHERE {_AT_SLOT}", where)
            found += (_decode(body) for (body,) in rows)
        return found

    def outcome(self, who: Identity, name: str) -> dict[str, Any] | None:
        where = {"owner": chain.owner(who), "name": name}
        self.lock(where["owner"])
        rows = self._query("SELECT body FROM belief_outcomes WHERE owner = :owner AND name = :name", where)
        try:
            return dict(json.loads(rows[0][0])) if rows else None
        except (ValueError, TypeError) as error:
            raise StoreError("a row of belief_outcomes is damaged; delete it, or restore a backup") from error

    def keep_outcome(self, who: Identity, name: str, outcome: Mapping[str, Any]) -> None:
        now = encode_time(datetime.now(UTC))
        row = {"owner": chain.owner(who), "name": name, "at": now, "body": encode_body(outcome)}
        self.lock(row["owner"])
        self._writing_cursor().execute(self._dialect(_KEEP_OUTCOME), row)

    def _query(self, sql: str, values: Mapping[str, Any]) -> Sequence[Any]:
        cursor = self.connection.connection.cursor()
        cursor.execute(self._dialect(sql), values)
        return cursor.fetchall()

    def _dialect(self, sql: str) -> str:
        return sql if self.connection.dialect.name == "sqlite" else _for_postgresql(sql)


def owner_of(tenant: str, user: str | None, scope: Scope) -> str:
    """Shared beliefs have an owner that no user or conversation can be."""
    if scope == "shared":
        return chain.shared_owner(tenant)
    return chain.owner(Identity(tenant, user))


def _address(slot: Slot) -> dict[str, str]:
    return {"owner": owner_of(slot.tenant, slot.user, slot.scope), "scope": slot.scope, "key": slot.key}


def _terms(belief: Belief) -> set[str]:
    texts = (belief.subject, belief.attribute, belief.value, belief.said, belief.sentence)
    return set(_searchable(terms_of(" \n ".join(filter(None, texts)).replace("_", " "))))


def _searchable(terms: Collection[str]) -> list[str]:
    longest = sorted(terms, key=lambda term: (-len(term), term))[:MAX_TERMS]
    return list(dict.fromkeys(encode_name(term[:_MAX_TERM_LENGTH]) or "" for term in longest))


@lru_cache(MAX_TERMS)
def _search(terms: int) -> str:
    return " UNION ALL ".join(
        f"SELECT {number}, key FROM (SELECT key FROM belief_terms WHERE {_IN_SCOPE} AND term = :t{number}"
        " ORDER BY at DESC LIMIT :depth) AS newest"
        for number in range(terms)
    )


@lru_cache(2 * MAX_TERMS)
def _for_postgresql(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql)


def _decode(body: str) -> Belief:
    try:
        return Belief.from_json(json.loads(body))
    except (ValueError, TypeError, AttributeError) as error:
        raise StoreError("a row of the beliefs table is damaged; restore a backup") from error
