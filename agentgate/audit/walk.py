"""Following each chain from its first link to its head."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from agentgate.audit import meaning
from agentgate.audit.items import Fault, Head, Item, Link, as_name, fault_at
from agentgate.audit.scratch import Scratch
from agentgate.beliefs.replay import KINDS
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.store import chain
from agentgate.store.encoding import decode_name

_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, StoreError)

# A missing entry adds 1 over its position, and a removal that names it takes 1 away.
_UNBALANCED = """
SELECT chain, position, balance FROM (
    SELECT chain, position, sum(sum(step)) OVER (PARTITION BY chain ORDER BY position) AS balance
    FROM edges GROUP BY chain, position)
WHERE balance != 0
"""


class Walk:
    """``live`` is for a database, which unlike an export also has owners and beliefs to compare."""

    def __init__(self, scratch: Scratch, *, live: bool, signed: bool, withholding: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._scratch = scratch
        self._live = live
        self._signed = signed
        self._withholding = withholding
        self._head: Head | None = None
        self._signed_head: tuple[int, str] | None = None
        self._position = 0
        self._hash = chain.FIRST_HEAD
        self._missing_from: int | None = None
        self._readable = False
        self._broken = False

    def faults(self, items: Iterable[Item]) -> Iterator[Fault]:
        for item in items:
            if isinstance(item, Link):
                # Past a break nothing can be trusted, and every later link would be blamed too.
                if not self._broken and (fault := self._follow(item)):
                    self._broken = True
                    yield fault
            elif isinstance(item, Head):
                yield from self._finish()
                self._start(item)
            else:
                yield item
        yield from self._finish()
        self._scratch.flush()
        for name, position, balance in self._scratch.query(_UNBALANCED):
            if balance > 0:
                yield Fault("the entry was deleted: no erasure or expiry accounts for it", name, position)
            else:
                yield Fault("an erasure or expiry names an entry that it did not remove", name, position)

    def _start(self, head: Head) -> None:
        self.counts["chains"] += 1
        self._head, self._position, self._hash = head, 0, chain.FIRST_HEAD
        self._missing_from, self._readable, self._broken = None, False, False
        if self._signed:
            name = as_name(head.chain)
            found = self._scratch.query("SELECT length, head FROM signed WHERE chain = ?", name)
            self._signed_head = next(found, None)
            self._scratch.query("DELETE FROM signed WHERE chain = ?", name)

    def _follow(self, link: Link) -> Fault | None:
        entry, position = link.entry, self._position + 1
        if self._head is None or link.chain != self._head.chain:
            return fault_at("the link is not under its chain's head", link.chain, link.position)
        if link.position != position or type(link.position) is not int:
            return fault_at("the link is missing or out of order", link.chain, position)
        try:
            problem = self._check(link, position)
        except _MALFORMED:
            problem = "the entry or its link was altered, and cannot be read"
        if problem:
            return fault_at(problem, link.chain, position, entry and entry.get("id"))
        self._position, self._hash = position, link.hash
        return None

    def _check(self, link: Link, position: int) -> str | None:
        entry = link.entry
        if entry is not None and chain.commitment(entry) != link.commitment:
            return "the entry does not match its commitment: it was edited, moved or replaced"
        if chain.link_hash(self._hash, link.commitment) != link.hash:
            return "the link does not follow from the one before it: it was edited, moved or inserted"
        if self._signed_head and self._signed_head[0] == position and self._signed_head[1] != link.hash:
            return "the chain up to here differs from the checkpoint: it was rewritten"
        if entry is None and not link.withheld:
            self.counts["removed"] += 1
            self._missing_from = self._missing_from or position
            return None
        self._close_gap(link.chain, position)
        if entry is None:
            self.counts["withheld"] += 1
            return None if self._withholding else "the entry was withheld from an export of whole chains"
        self.counts["entries"] += 1
        return self._read(entry)

    def _read(self, entry: dict[str, Any]) -> str | None:
        kind = entry["kind"]
        if kind in chain.REMOVALS:
            return self._note_removal(entry)
        if not self._readable:
            self._readable = True
            if self._live and self._head and self._head.owner != _owner(entry):
                return "the chain's owner was changed, so that an erasure would miss it"
        if kind in KINDS:
            self.counts[kind] += 1
            meaning.note_entry(self._scratch, entry, replaying=self._live)
        return None

    def _note_removal(self, entry: dict[str, Any]) -> str | None:
        body = json.loads(entry["body"])
        if entry["kind"] == chain.ERASURE and self._readable:
            return "the erasure left some of its chain's entries, which a real one never does"
        for first, last in body["positions"]:
            if not 0 < first <= last < entry["position"]:
                return "the removal names positions that cannot have been removed"
            self._mark(entry["chain"], first, last + 1, -1)
        for revision in body.get("revisions", ()):
            self._scratch.put("accepted", as_name(revision), None)
        self.counts[entry["kind"]] += 1
        return None

    def _close_gap(self, name: Any, end: int) -> None:
        if self._missing_from:
            self._mark(name, self._missing_from, end, 1)
            self._missing_from = None

    def _mark(self, name: Any, start: int, end: int, step: int) -> None:
        self._scratch.put("edges", as_name(name), start, step)
        self._scratch.put("edges", as_name(name), end, -step)

    def _finish(self) -> Iterator[Fault]:
        head, reached = self._head, self._position
        if head is None:
            return
        if self._broken:
            # The removals that account for its gaps may lie past the break.
            self._scratch.flush()
            self._scratch.query("DELETE FROM edges WHERE chain = ?", as_name(head.chain))
            return
        self._close_gap(head.chain, reached + 1)
        if type(head.length) is int and head.length > reached:
            yield fault_at(f"the chain was cut short: its head is at {head.length}", head.chain, reached + 1)
        elif type(head.length) is int and 0 <= head.length < reached:
            yield fault_at("the link lies past its chain's head", head.chain, head.length + 1)
        elif (head.length, head.hash) != (reached, self._hash) or not reached:
            yield fault_at("the chain's head does not match its last link", head.chain, reached)
        elif self._signed_head and self._signed_head[0] > reached:
            problem = f"the chain was cut short: the checkpoint has {self._signed_head[0]} entries"
            yield fault_at(problem, head.chain, reached + 1)
        elif self._live and head.owner is not None and not self._readable:
            yield fault_at("the chain has an owner, but none of the owner's entries", head.chain, reached)


def _owner(entry: dict[str, Any]) -> str:
    who = Identity(
        decode_name(entry["tenant"]), decode_name(entry["user_id"]), decode_name(entry["conversation"])
    )
    return chain.chain_owner(who, entry["turn"] or entry["id"])
