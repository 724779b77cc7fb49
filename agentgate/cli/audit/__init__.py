"""``agentgate audit``: read the log."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.options import Config, Db, Json
from agentgate.cli.output import complain, print_json
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.store import Store

app = typer.Typer(help="Read the log of what was decided, and why.", no_args_is_help=True)

_CANDIDATES_SHOWN = 5


@app.command()
def log(
    db: Db = None,
    config: Config = None,
    user: Annotated[str | None, typer.Option(help="Only this user.")] = None,
    tenant: Annotated[str | None, typer.Option(help="Only this tenant.")] = None,
    conversation: Annotated[str | None, typer.Option(help="Only this conversation.")] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="From this ISO date or time (UTC unless given), or age: 2h, 7d."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="Before this time. A date includes that whole day.")
    ] = None,
    subject: Annotated[str | None, typer.Option(help="Only entries about this subject.")] = None,
    kind: Annotated[str | None, typer.Option(help="Only entries of this kind, such as turn.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop after this many entries.")] = None,
    json: Json = False,
) -> None:
    """List entries, oldest first."""
    from agentgate.cli.audit import render
    from agentgate.cli.audit.period import parse_period
    from agentgate.store import LogFilter

    start, end = parse_period(since, until)
    wanted = LogFilter(
        tenant=tenant,
        user=user,
        conversation=conversation,
        subject=subject,
        kind=kind,
        since=start,
        until=end,
    )
    shown = 0
    with _open_store(db, config) as store:
        for entry in store.entries(wanted):
            if shown == limit:
                complain(f"stopped at --limit {limit}; later entries match too, so raise it or use --since")
                break
            if json:
                print_json(render.as_json(entry))
            else:
                print(render.summary(entry), end="\n\n")
            shown += 1
    if not shown:
        complain("the log is empty" if wanted == LogFilter() else "no entry matches")


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A turn id or an entry id, or the start of one.")],
    db: Db = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """Explain one decision."""
    from agentgate.cli.audit import render
    from agentgate.store import LogFilter

    with _open_store(db, config) as store:
        whole_id = _complete(store, id.strip())
        entries = [*store.entries(LogFilter(turn=whole_id))] or [*store.entries(LogFilter(id=whole_id))]
    if json:
        for entry in entries:
            print_json(render.as_json(entry))
    else:
        print("\n\n".join(map(render.explanation, entries)))


def _open_store(db: str | None, config: Path | None) -> "Store":
    from agentgate.store import Store

    if db is None:
        from agentgate.api.settings import load_settings

        return Store(load_settings(config=config).db, create=False)
    return Store(db, create=False)


def _complete(store: "Store", prefix: str) -> str:
    found = store.ids_starting_with(prefix, limit=_CANDIDATES_SHOWN + 1) if prefix else []
    if not found:
        raise InputError(f"no turn or entry has an id that starts with {prefix!r}; see agentgate audit log")
    if len(found) > 1 and found[0] != prefix:
        listed = ", ".join(found[:_CANDIDATES_SHOWN]) + (" and more" if found[_CANDIDATES_SHOWN:] else "")
        raise InputError(f"several ids start with {prefix!r} ({listed}); give more of the id")
    return found[0]
