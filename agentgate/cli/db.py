"""``agentgate db``: backing the database up, and moving it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli import options
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.audit.verify import Verification

app = typer.Typer(help="Back the database up, restore it, or move it to PostgreSQL.", no_args_is_help=True)

_Target = Annotated[str | None, typer.Option("--out", "--to", metavar="TARGET", help="The same as TARGET.")]


@app.command()
def backup(
    target: Annotated[str | None, typer.Argument(metavar="TARGET", help="A new file.")] = None,
    out: _Target = None,
    db: options.Db = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Write a verified snapshot of either kind of database to one SQLite file. Proxies may keep running."""
    from agentgate.store.copying import backing_up
    from agentgate.store.location import locate

    if (target is None) == (out is None):
        raise InputError("name one file to write, as in agentgate db backup monday.db")
    place = locate(target or out or "")
    if place.file is None:
        raise InputError("a backup is a file, so give a path; for a URL, use agentgate db copy")
    with options.open_store(db, config, migrate=False) as store, backing_up(store, place.file) as draft:
        result = _verify(draft)
    if as_json:
        print_json({"file": place.name, "entries": result.entries, "verified": result.ok})
    else:
        print(printable(f"Backed up {result.entries:,} entries to {place.name}."))
    _conclude(result, as_json)


@app.command()
def copy(
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE] TARGET", help="Paths or URLs. SOURCE is by default the db setting."),
    ] = None,
    to: _Target = None,
    db: options.Db = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Copy every table into an empty database, and verify the copy. Stop the proxies first."""
    from agentgate.store.copying import copy_database, length_of_log
    from agentgate.store.location import locate

    named = [place for place in (db, *(places or ()), to) if place is not None]
    if len(named) not in (1, 2) or not (places or to):
        raise InputError("name a source and a target, as in agentgate db copy gate.db postgresql://HOST/NAME")
    target = locate(named[-1])
    with options.open_store(named[0] if named[1:] else None, config, migrate=False) as source:
        rows = copy_database(source, target)
        result = _verify(named[-1])
        with options.open_store(named[-1], None) as copied:
            behind = max(length_of_log(source) - length_of_log(copied), 0)
    if as_json:
        print_json({"target": target.name, "rows": rows, "verified": result.ok, "left_behind": behind})
    else:
        counts = ", ".join(f"{table} {count:,}" for table, count in rows.items() if count) or "no rows"
        print(printable(f"Copied to {target.name}: {counts}."))
    _conclude(result, as_json)
    if behind:
        complain(f"the source gained {behind:,} entries meanwhile; stop its proxies, and copy it afresh")
        raise typer.Exit(1)


def _verify(db: str | Path) -> "Verification":
    from agentgate.audit.verify import verify_store
    from agentgate.store import Store

    with Store(db, create=False) as store:
        return verify_store(store)


def _conclude(result: "Verification", as_json: bool) -> None:
    if not result.ok:
        complain("the copy was kept, but its log does not verify; run agentgate audit verify on the original")
        raise typer.Exit(1)
    if not as_json:
        print("Its log verifies.")
