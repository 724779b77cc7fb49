"""Verifying a database or an export."""

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from agentgate.audit import meaning
from agentgate.audit.checkpoint import Checkpoint
from agentgate.audit.export import read_export
from agentgate.audit.items import Fault, Item
from agentgate.audit.reading import read_log
from agentgate.audit.scratch import Scratch
from agentgate.audit.walk import Walk
from agentgate.beliefs.replay import ACKNOWLEDGMENT
from agentgate.errors import StoreError
from agentgate.store import Store, chain

FAULTS_SHOWN = 20

# One cause has many effects, so a chain gives only its first fault, and broken hashes come before the rest.
_FIRST_FAULTS = """
SELECT problem, chain, position, entry, count(*) OVER () FROM (
    SELECT *, row_number() OVER (
        PARTITION BY coalesce(chain, rowid) ORDER BY derived, position IS NULL, position, entry IS NULL
    ) AS rank FROM faults)
WHERE rank = 1 ORDER BY derived, entry IS NULL, chain LIMIT ?
"""


@dataclass(frozen=True, slots=True)
class Verification:
    faults: list[Fault]
    """The first fault of each damaged chain, up to ``FAULTS_SHOWN``."""
    more_faults: int
    chains: int
    entries: int
    removed: int
    """Entries that are gone."""
    erasures: int
    expiries: int
    withheld: int
    """Entries that an export's filter left out."""
    acknowledgments: int | None
    """None if they were not checked, because revisions may have been withheld."""
    beliefs: int | None
    """None for an export, which has no table of beliefs to compare."""
    filtered: bool
    checkpoint: str | None
    """The time of the checkpoint that the log was held to."""

    @property
    def ok(self) -> bool:
        return not self.faults


def verify_store(store: Store, checkpoint: Checkpoint | None = None) -> Verification:
    with suppress(StoreError), store.snapshot(lenient=False) as connection:
        return _verify(read_log(connection), checkpoint, connection)
    # The slower reading lets invalid text be found by its hash, like any other edit.
    with store.snapshot() as connection:
        return _verify(read_log(connection), checkpoint, connection)


def verify_export(path: Path, checkpoint: Checkpoint | None = None) -> Verification:
    export = read_export(path)
    return _verify(export.items, checkpoint, None, filtered=export.filtered, withholding=export.withholding)


def _verify(
    items: Iterable[Item],
    checkpoint: Checkpoint | None,
    connection: Connection | None,
    *,
    filtered: bool = False,
    withholding: bool = False,
) -> Verification:
    with closing(Scratch()) as scratch:

        def note(faults: Iterable[Fault], *, derived: bool = False) -> None:
            for fault in faults:
                scratch.put("faults", *fault, derived)

        signed_at = None
        if checkpoint:
            signed = checkpoint.read(lambda *head: scratch.put("signed", *head))
            if isinstance(signed, Fault):
                note([signed])
            else:
                signed_at = signed
            scratch.flush()
        walk = Walk(scratch, live=connection is not None, signed=bool(signed_at), withholding=withholding)
        note(walk.faults(items))
        if signed_at and not filtered:
            lost = scratch.query("SELECT chain FROM signed")
            note(Fault("the whole chain was deleted: the checkpoint has it", name, 1) for (name,) in lost)
        if not withholding:
            note(meaning.unfounded_acknowledgments(scratch), derived=True)
        beliefs = None
        if connection is not None:
            beliefs = meaning.note_stored_beliefs(scratch, connection)
            scratch.flush()
            note(meaning.differing_beliefs(scratch, connection), derived=True)
        scratch.flush()
        found = list(scratch.query(_FIRST_FAULTS, FAULTS_SHOWN))
    counts = walk.counts
    return Verification(
        faults=[Fault(*row[:-1]) for row in found],
        more_faults=found[0][-1] - len(found) if found else 0,
        chains=counts["chains"],
        entries=counts["entries"],
        removed=counts["removed"],
        erasures=counts[chain.ERASURE],
        expiries=counts[chain.EXPIRY],
        withheld=counts["withheld"],
        acknowledgments=None if withholding else counts[ACKNOWLEDGMENT],
        beliefs=beliefs,
        filtered=filtered,
        checkpoint=signed_at,
    )
