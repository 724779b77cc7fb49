"""Reading the log newest first, within a time budget.

Text has no index, which would tax every write and outlive an erasure. So a search walks an index by time,
stops when its budget is spent, and says where to go on.
"""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

import orjson
from sqlalchemy import ColumnElement, Connection, Row, and_, case, select, true, tuple_

from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError, StoreError
from agentgate.store.search import ORDER, LogFilter, matching, to_entry
from agentgate.store.tables import entries

DAMAGED = "damaged"
"""The kind given to an entry that cannot be read."""

BUDGET_SECONDS = 0.07
_LARGEST_WINDOW = 1500
_PLACE = re.compile(r"([-0-9T:.]{26}Z)_(\w{1,64})_([0-9]{1,18})", re.ASCII)
_MACHINERY = frozenset(
    {"settings", "calibration", "version", "key", "outcome", "scope", "revision"}
    | {"history_key", "follows", "dialogue", "mood"}
)

NEWEST_FIRST = tuple(column.desc() for column in ORDER)
Body = Mapping[str, Any]


class Place(NamedTuple):
    """Where an entry stands in the order of the whole log."""

    at: str
    chain: str
    position: int

    def __str__(self) -> str:
        return f"{self.at}_{self.chain}_{self.position}"

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _PLACE.fullmatch(text)):
            raise InputError("this link to older entries is incomplete; start the search again")
        return cls(match[1], match[2], int(match[3]))

    def earlier(self) -> list[ColumnElement[bool]]:
        return [entries.c.at <= self.at, tuple_(*ORDER) < tuple(self)]

    def later(self) -> list[ColumnElement[bool]]:
        return [entries.c.at >= self.at, tuple_(*ORDER) > tuple(self)]


@dataclass(frozen=True, slots=True)
class Sieve:
    conditions: Sequence[ColumnElement[bool]] = ()
    """Cheap for the database. They may let too much through, but never too little."""
    tests: Sequence[Callable[[Body], bool]] = ()
    """Exact."""

    def __and__(self, other: "Sieve") -> "Sieve":
        return Sieve([*self.conditions, *other.conditions], [*self.tests, *other.tests])


class Found(NamedTuple):
    entries: list[Entry]
    """Newest first."""
    rest: Place | None
    """Where to go on; None if the whole log was searched."""


def scan(
    connection: Connection, wanted: LogFilter, sieve: Sieve, *, limit: int, before: Place | None = None
) -> Found:
    deadline = time.monotonic() + BUDGET_SECONDS
    indexed, others = split_filter(wanted)
    passing = case((and_(true(), *others, *sieve.conditions), entries.c.body))
    ids: list[str] = []
    window = limit + 1
    while True:
        # Given two upper bounds, the database might start from the wrong one.
        bounds = matching(replace(indexed, until=None)) + before.earlier() if before else matching(indexed)
        query = select(*ORDER, entries.c.id, passing).where(*bounds).order_by(*NEWEST_FIRST).limit(window)
        rows = connection.execute(query).all()
        for number, (*_, id, body) in enumerate(rows):
            if body is None:
                continue
            if number and (len(ids) == limit or time.monotonic() > deadline):
                return Found(_read(connection, ids), Place(*rows[number - 1][:3]))
            if not sieve.tests or _passes(parse_body(body), sieve):
                ids.append(id)
        if len(rows) < window:
            return Found(_read(connection, ids), None)
        before, window = Place(*rows[-1][:3]), min(window * 4, _LARGEST_WINDOW)
        if len(ids) == limit or time.monotonic() > deadline:
            return Found(_read(connection, ids), before)


def split_filter(wanted: LogFilter) -> tuple[LogFilter, list[ColumnElement[bool]]]:
    """The part that one index answers, and the conditions for the rest."""
    names = ("id", "turn", "conversation", "user", "kind")
    first = next(({name: getattr(wanted, name)} for name in names if getattr(wanted, name) is not None), {})
    rest = replace(wanted, since=None, until=None, **dict.fromkeys(first))
    return LogFilter(since=wanted.since, until=wanted.until, **first), matching(rest)


def containing(text: str, dialect: str) -> Sieve:
    """Entries in whose words each word of the text occurs, in any letter case."""
    words = text.split()
    folded = [word.lower() for word in words]

    def test(body: Body) -> bool:
        said = "\n".join(_words_in(body)).lower()
        return all(word in said for word in folded)

    return Sieve([_may_contain(word, dialect) for word in words], [test] if words else [])


def parse_body(stored: Any) -> Body:
    """Empty if it is damaged."""
    try:
        body = orjson.loads(stored)
    except orjson.JSONDecodeError:
        try:
            body = json.loads(stored)  # Slower, but it takes lone surrogates.
        except (ValueError, TypeError, RecursionError):
            return {}
    return body if isinstance(body, dict) else {}


def entry_or_damage(row: Row[Any]) -> Entry:
    """An auditor needs the rest of the log most when part of it is damaged."""
    try:
        return to_entry(row)
    except StoreError as error:
        return Entry(str(row.id), DAMAGED, datetime.min.replace(tzinfo=UTC), Identity(), {"text": str(error)})


def _passes(body: Body, sieve: Sieve) -> bool:
    try:
        return all(test(body) for test in sieve.tests)
    except (KeyError, TypeError, AttributeError):
        return False


def _read(connection: Connection, ids: Sequence[str]) -> list[Entry]:
    rows = {row.id: row for row in connection.execute(select(entries).where(entries.c.id.in_(ids)))}
    return [entry_or_damage(rows[id]) for id in ids]


def _may_contain(word: str, dialect: str) -> ColumnElement[bool]:
    stored = json.dumps(word, ensure_ascii=False)[1:-1].encode(errors="backslashreplace").decode()
    if all(letter.isascii() or letter.lower() == letter.upper() for letter in stored):
        if dialect == "sqlite":
            return entries.c.body.contains(stored, autoescape=True)
        return entries.c.body.icontains(stored, autoescape=True)
    # LIKE folds the case of ASCII only, so each letter becomes the class of its cases.
    anything = "?" if dialect == "sqlite" else "."
    cases = ({form for form in (one, one.lower(), one.upper()) if len(form) == 1} for one in stored)
    pattern = "".join(f"[{''.join(sorted(forms))}]" if min(forms).isalnum() else anything for forms in cases)
    if dialect == "sqlite":
        return entries.c.body.bool_op("GLOB")(f"*{pattern}*")
    return entries.c.body.regexp_match(pattern)


def _words_in(value: Any, *, verbatim: bool = False) -> Iterator[str]:
    """What people, models and tools said, without the names of fields or the settings."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _words_in(item, verbatim=verbatim)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name == "report" and not verbatim:
                yield from _words_in([item.get("reason"), item.get("question"), item.get("readings")])
            elif verbatim or name not in _MACHINERY:
                yield from _words_in(item, verbatim=verbatim or name == "arguments")
    elif verbatim and type(value) in (int, float):
        yield str(value)
