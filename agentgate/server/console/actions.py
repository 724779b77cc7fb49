"""What an auditor can do to the log: judge a decision, export, and erase a person."""

from functools import partial
from typing import TextIO

from agentgate.api.feedback import record_feedback
from agentgate.audit.export import export_lines
from agentgate.audit.lines import write_lines
from agentgate.audit.spreadsheet import write_csv
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.server.console.audited import Audited
from agentgate.server.console.entries import LogEntry, View, newest_row
from agentgate.server.console.queries import ErasureOrder, ExportQuery, Judgment, Person
from agentgate.store import LogFilter, erasure
from agentgate.store.encoding import decode_name
from agentgate.store.search import count_of_user, tenants_of

EXPORT_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv"}
_QUICK_REWRITE_BYTES = 100 * 2**20


class ErasurePreview(View):
    tenant: str
    rows: dict[str, int]
    """How many, by table."""
    other_tenants: list[str]
    """Where the same user id also has entries. Each is erased on its own."""
    slow_to_rewrite: bool
    """Whether `vacuum` could keep a running proxy from logging for seconds or more."""


class Erasure(ErasurePreview):
    receipt: LogEntry | None
    """The entry that records it, and names nobody. Null if nothing was stored."""
    files_cleared: bool
    problem: str | None
    """Why the files could not be cleared."""


def judge(audited: Audited, judgment: Judgment) -> LogEntry:
    """Mark a decision right or wrong, for `agentgate calibrate`."""
    with audited.store.snapshot() as connection:
        tenant = decode_name(newest_row(connection, LogFilter(turn=judgment.turn, kind="turn")).tenant)
    return LogEntry.of(record_feedback(audited.store, tenant, judgment.model_dump()))


def export(audited: Audited, query: ExportQuery, file: TextIO) -> None:
    """Download JSON Lines that verify without the database, or CSV for a spreadsheet."""
    if query.format == "csv":
        write_csv(audited.store.entries(query.log_filter()), file)
    else:
        write_lines(export_lines(audited.store, query.log_filter()), file)


def preview_erasure(audited: Audited, person: Person) -> ErasurePreview:
    """Count what an erasure would remove. A legal hold gives 409."""
    who, file = _identity(audited, person), audited.store.location.file
    with audited.store.snapshot() as connection:
        rows = erasure.preview(connection, who).rows
        elsewhere = who.user and count_of_user(connection, who.user) != rows["entries"]
        tenants = tenants_of(connection, who.user) if who.user and elsewhere else []
    return ErasurePreview(
        tenant=who.tenant,
        rows=rows,
        other_tenants=[tenant for tenant in tenants if tenant != who.tenant],
        slow_to_rewrite=bool(file and file.stat().st_size > _QUICK_REWRITE_BYTES),
    )


def erase(audited: Audited, order: ErasureOrder) -> Erasure:
    """Erase a person, which cannot be undone. The log still verifies. A legal hold gives 409."""
    store, before = audited.store, preview_erasure(audited, order)
    receipt = store.write(partial(erasure.erase, who=_identity(audited, order)))
    # A check under way reads the log as it was, which keeps the erased rows in the files.
    audited.watch.stop()
    problem = None
    try:
        store.scrub(vacuum=order.vacuum)
    except StoreError as error:
        problem = str(error)
    return Erasure(
        **before.model_dump() | {"rows": receipt.rows},
        receipt=LogEntry.of(receipt.entry) if receipt.entry else None,
        files_cleared=order.vacuum and not problem and not store.location.server,
        problem=problem,
    )


def _identity(audited: Audited, person: Person) -> Identity:
    return Identity(person.tenant or audited.settings.tenant, person.user, person.conversation)
