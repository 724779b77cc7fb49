"""``audit export``."""

from typing import Annotated

import typer

from agentgate.cli.audit.destination import Out, destination
from agentgate.cli.audit.filters import Conversation, Kind, Since, Subject, Tenant, Until, User, log_filter
from agentgate.cli.options import Config, Db, open_store
from agentgate.cli.output import complain
from agentgate.errors import InputError


def export(
    db: Db = None,
    config: Config = None,
    format: Annotated[
        str | None, typer.Option(metavar="jsonl|csv", help="By default jsonl, or csv if --out ends in .csv.")
    ] = None,
    out: Out = None,
    user: User = None,
    tenant: Tenant = None,
    conversation: Conversation = None,
    since: Since = None,
    until: Until = None,
    subject: Subject = None,
    kind: Kind = None,
    json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write JSON Lines that verify without the database, or CSV for a spreadsheet."""
    from agentgate.audit.export import export_lines
    from agentgate.audit.lines import write_lines
    from agentgate.audit.spreadsheet import write_csv
    from agentgate.store.search import read_page

    by_suffix = "csv" if out and out.suffix.lower() == ".csv" and not json else "jsonl"
    chosen = (format or by_suffix).strip().lower()
    if chosen not in ("jsonl", "csv") or (json and chosen == "csv"):
        raise InputError(f"cannot export as {chosen!r}; give --format jsonl, or --format csv without --json")
    wanted = log_filter(
        since, until, tenant=tenant, user=user, conversation=conversation, subject=subject, kind=kind
    )
    with open_store(db, config) as store, destination(out) as file:
        if chosen == "csv":
            write_csv(store.entries(wanted), file)
        else:
            write_lines(export_lines(store, wanted), file)
        if not store.read(lambda connection: read_page(connection, wanted, None)):
            complain("no entry matches, so the export holds none")
