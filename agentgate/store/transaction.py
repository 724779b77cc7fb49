"""What a piece of work can do inside its transaction."""

import json
import secrets
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, cast

from sqlalchemy import Connection

from agentgate.conversation.records import Asked, Entry
from agentgate.conversation.report import Question
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store import chain, postgres
from agentgate.store.documents import DocumentRecords
from agentgate.store.encoding import encode_body, encode_name, encode_time
from agentgate.store.locks import Locks, lock_number
from agentgate.store.responses import ResponseRecords
from agentgate.store.statements import Statements

_KEYS_PER_QUERY = 500


class Transaction(ResponseRecords, DocumentRecords):
    """The store's implementation of ``Records``, over a transaction that has already begun."""

    def __init__(self, connection: Connection, statements: Statements, locks: Locks, *, writes: bool) -> None:
        self.connection = connection
        self._sql = statements
        self._locks = locks
        self._writes = writes
        self.has_written = False

    def lock(self, owner: str) -> None:
        """Keep other writers from this owner's rows until the commit. Call it before reading them."""
        if self._writes and self._sql.takes_locks and owner not in self._locks.held:
            self._lock_chain(owner)

    def append(
        self,
        who: Identity,
        kind: str,
        body: Mapping[str, Any],
        *,
        turn: str | None = None,
        subject: str | None = None,
        owner: str | None = None,
    ) -> Entry:
        """``owner`` chooses the chain for an entry that must not name whose chain it is."""
        entry_id, stored_turn, stored_body = secrets.token_hex(16), encode_name(turn), encode_body(body)
        owner = owner or chain.chain_owner(who, stored_turn or entry_id)
        found = self._lock_chain(owner)
        cursor = self._writing_cursor()
        chain_id, length, head = found or self._start_chain(cursor, owner)
        # Read under the chain's lock, so that time order follows chain order.
        now = datetime.now(UTC)
        row = {
            "id": entry_id,
            "chain": chain_id,
            "position": length + 1,
            "format": chain.FORMAT,
            "at": encode_time(now),
            "kind": encode_name(kind),
            "tenant": encode_name(who.tenant),
            "user_id": encode_name(who.user or None),
            "conversation": encode_name(who.conversation or None),
            "turn": stored_turn,
            "subject": encode_name(subject),
            "body": stored_body,
            "salt": secrets.token_hex(16),
        }
        commitment = chain.commitment(row)
        link = {
            "chain": chain_id,
            "position": length + 1,
            "commitment": commitment,
            "hash": chain.link_hash(head, commitment),
        }
        if self._sql.takes_locks:
            cursor.execute(self._sql.extend_chain, row | link)
        else:
            cursor.execute(self._sql.add_entry, row)
            cursor.execute(self._sql.add_link, link)
            cursor.execute(self._sql.move_head, link)
        return Entry(entry_id, kind, now, who, body, turn, subject)

    def remember_question(self, who: Identity, key: str, asked: Asked) -> None:
        body = {
            "sensor": asked.sensor,
            "question": asked.question.model_dump(),
            "number": asked.number,
            "memo": asked.memo,
        }
        row = {
            "owner": chain.owner(who),
            "history": encode_name(key),
            "at": encode_time(datetime.now(UTC)),
            "body": encode_body(body),
        }
        # Callers with no name share an owner, but are strangers who must not wait for each other.
        if who.user or who.conversation:
            self.lock(chain.owner(who))
        self._writing_cursor().execute(self._sql.keep_question, row)

    def questions(self, who: Identity, keys: Collection[str]) -> Mapping[str, Asked]:
        owner = chain.owner(who)
        originals = {encode_name(key): key for key in keys}
        stored = list(originals)
        found = {}
        for start in range(0, len(stored), _KEYS_PER_QUERY):
            wanted = {f"k{n}": key for n, key in enumerate(stored[start : start + _KEYS_PER_QUERY])}
            names = ", :".join(wanted)
            sql = f"SELECT history, body FROM questions WHERE owner = :owner AND history IN (:{names})"
            for key, body in self._query(sql, wanted | {"owner": owner}):
                found[originals[key]] = _decode_question(body)
        return found

    def _writing_cursor(self) -> Any:
        if not self._writes:
            raise RuntimeError("this work writes to the store, so request it with writes=True")
        self.has_written = True
        return self.connection.connection.cursor()

    def _lock_chain(self, owner: str) -> tuple[str, int, str] | None:
        """The id, length and head of an owner's chain, which nobody else can start or extend meanwhile."""
        cursor: Any = self.connection.connection.cursor()
        if not self._sql.takes_locks:
            found = cursor.execute(self._sql.find_chain, {"owner": owner}).fetchone()
            return cast("tuple[str, int, str] | None", found)
        if owner in self._locks.busy:
            raise self._locks.refusal(owner)
        cursor.execute(postgres.LOCK_CHAIN, {"owner": owner, "lock": lock_number(owner)})
        free, chain_id, length, head = cursor.fetchone()
        if not free:
            raise self._locks.refusal(owner)
        self._locks.held.add(owner)
        return (chain_id, length, head) if chain_id else None

    def _start_chain(self, cursor: Any, owner: str) -> tuple[str, int, str]:
        new = {"id": secrets.token_hex(16), "owner": owner, "length": 0, "head": chain.FIRST_HEAD}
        if not cursor.execute(self._sql.start_chain, new).rowcount:
            # Its last holder committed it between the start of the search and the taking of the lock.
            raise self._locks.refusal(owner)
        return str(new["id"]), 0, chain.FIRST_HEAD


def _decode_question(stored: str) -> Asked:
    try:
        body = json.loads(stored)
        return Asked(body["sensor"], Question(**body["question"]), body["number"], body["memo"])
    except (ValueError, KeyError, TypeError) as error:
        raise StoreError("a row of the questions table is damaged; delete it, or restore a backup") from error
