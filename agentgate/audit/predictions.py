"""Finding what users really said to the replies for which lookahead predicted an answer.

A turn answers the latest earlier turn of the same tenant, user and conversation whose ``history_key`` equals
its ``follows``. So of a regenerated reply, only the version that stayed in the history is answered. A retried
message counts once, and each different message after the same reply counts as a branch.
"""

import hashlib
import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice

from sqlalchemy import Connection, select

from agentgate.audit.decision import as_turn
from agentgate.audit.drafts import Attempt
from agentgate.audit.reading import stream
from agentgate.conversation.records import Entry
from agentgate.errors import AgentgateError
from agentgate.store import LogFilter, Store
from agentgate.store.search import ORDER, matching, to_entry
from agentgate.store.tables import entries

TURNS_SEARCHED = 200
"""How far past one turn its replies are looked for."""

_SCHEMA = """
CREATE TABLE latest (slot PRIMARY KEY, entry) WITHOUT ROWID;
CREATE TABLE answered (entry, reply, PRIMARY KEY (entry, reply)) WITHOUT ROWID;
"""


@dataclass(frozen=True, slots=True)
class Pair:
    predicted: Entry
    answering: Entry
    request: str
    """What the draft answered."""
    dialogue: list[dict[str, str]]
    draft: str
    prediction: str
    reply: str


class Pairing:
    """It remembers only ids and hashes, in a temporary file, so memory does not grow with the log."""

    def __init__(self) -> None:
        self.predictions = 0
        self.answered = 0
        self._scratch = sqlite3.connect("")
        self._scratch.executescript(_SCHEMA)

    def answers(self, turns: Iterable[Entry]) -> Iterator[tuple[str, Entry]]:
        """Given turns oldest first: the id of an entry with a prediction, and a turn that answers it."""
        try:
            for turn in turns:
                if earlier := self._answered_by(turn):
                    yield earlier, turn
                if sent_with_prediction(turn) and (slot := _slot(turn, "history_key")):
                    self.predictions += 1
                    self._scratch.execute("INSERT OR REPLACE INTO latest VALUES (?, ?)", (slot, turn.id))
        except sqlite3.OperationalError as error:
            raise AgentgateError(f"cannot write a temporary file: {error}; free space in TMPDIR") from error

    def pairs(self, connection: Connection, wanted: LogFilter) -> Generator[Pair, None, None]:
        """Both turns of a pair must match the filter."""
        relevant = entries.c.body.contains('"history_key":') | entries.c.body.contains('"follows":')
        query = select(entries).where(*matching(replace(wanted, kind="turn")), relevant).order_by(*ORDER)
        for id, answering in self.answers(map(to_entry, stream(connection, query))):
            predicted = to_entry(connection.execute(select(entries).where(entries.c.id == id)).one())
            turn, sent = as_turn(predicted), sent_with_prediction(predicted)
            assert turn and turn.lookahead and sent and sent.prediction
            dialogue, reply = turn.lookahead.dialogue, answering.body["request"]
            yield Pair(predicted, answering, turn.request, dialogue, sent.text, sent.prediction, reply)

    def close(self) -> None:
        self._scratch.close()

    def _answered_by(self, turn: Entry) -> str | None:
        run, slot, reply = self._scratch.execute, _slot(turn, "follows"), turn.body.get("request")
        if not (slot and isinstance(reply, str) and reply.strip()):
            return None
        if not (found := run("SELECT entry FROM latest WHERE slot = ?", (slot,)).fetchone()):
            return None
        self.answered += not run("SELECT 1 FROM answered WHERE entry = ?", found).fetchone()
        new = run("INSERT OR IGNORE INTO answered VALUES (?, ?)", (*found, _digest(reply.strip()))).rowcount
        return str(found[0]) if new else None


def sent_with_prediction(entry: Entry) -> Attempt | None:
    """A draft that was changed on its way out does not count, since the user answered other words."""
    turn = as_turn(entry) if "lookahead" in entry.body else None
    return next((one for one in turn.attempts if one.sent and one.prediction), None) if turn else None


def answers_among(turns: Iterable[Entry]) -> list[tuple[str, Entry]]:
    with closing(Pairing()) as pairing:
        return list(pairing.answers(turns))


def real_replies(store: Store, entry: Entry) -> list[Entry]:
    """The turns that answer one entry's prediction. With no user or conversation, they could be anyone's."""
    who = entry.who
    if not (who.user or who.conversation) or not sent_with_prediction(entry):
        return []
    own = LogFilter(
        kind="turn", tenant=who.tenant, user=who.user, conversation=who.conversation, since=entry.at
    )
    later = (one for one in islice(store.entries(own), TURNS_SEARCHED + 1) if one.id != entry.id)
    return [turn for id, turn in answers_among(chain([entry], later)) if id == entry.id]


def _slot(turn: Entry, field: str) -> bytes | None:
    key, who = turn.body.get(field), turn.who
    return _digest((who.tenant, who.user, who.conversation, key)) if key else None


def _digest(value: object) -> bytes:
    return hashlib.sha256(ascii(value).encode()).digest()[:16]
