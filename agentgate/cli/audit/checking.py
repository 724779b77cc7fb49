"""``audit verify`` and ``audit checkpoint``."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.audit.destination import Out, destination
from agentgate.cli.options import Config, Db, Json, open_store
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.audit.items import Fault
    from agentgate.audit.verify import Verification


def verify(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="An export, to check in place of the database.")
    ] = None,
    db: Db = None,
    config: Config = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also hold the log to this signed checkpoint.")
    ] = None,
    public_key: Annotated[
        str | None,
        typer.Option(metavar="FILE|HEX", help="The checkpoint's trusted key. By default, the local one."),
    ] = None,
    json: Json = False,
) -> None:
    """Check that nothing in the log was altered. Exits 1 if something was."""
    from agentgate.audit.checkpoint import Checkpoint
    from agentgate.audit.keys import trusted_key
    from agentgate.audit.verify import verify_export, verify_store

    if file and db:
        raise InputError("give an export or --db, not both; a checkpoint goes after --checkpoint")
    if public_key and not checkpoint:
        raise InputError("--public-key checks a checkpoint; name one with --checkpoint")
    signed = Checkpoint(checkpoint, trusted_key(public_key)) if checkpoint else None
    if file:
        result = verify_export(file, signed)
    else:
        with open_store(db, config, migrate=False) as store:
            result = verify_store(store, signed)
    if json:
        print_json({"ok": result.ok, **asdict(result), "faults": [one._asdict() for one in result.faults]})
    else:
        for line in _passed(result) if result.ok else _failed(result):
            print(printable(" ".join(line.splitlines())))
    raise typer.Exit(0 if result.ok else 1)


def checkpoint(
    db: Db = None,
    config: Config = None,
    out: Out = None,
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The signing key, made if missing. By default, in ~/.config."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="A checkpoint is JSON Lines in any case.")] = False,
) -> None:
    """Sign the heads of all chains, so that a later rewrite or truncation shows."""
    from agentgate.audit import keys
    from agentgate.audit.checkpoint import checkpoint_lines
    from agentgate.audit.lines import write_lines

    path = key or keys.default_key_path()
    with open_store(db, config) as store:
        if not path.exists():
            keys.make_key(path)
            complain(f"made the signing key {path}, and its public key {keys.public_key_path(path)}")
        private = keys.read_private_key(path)
        with destination(out) as file:
            write_lines(checkpoint_lines(store, private), file)
    complain(
        "keep the checkpoint and the key away from whoever can write to the database. Verify with"
        f" --checkpoint FILE --public-key {private.public_key().public_bytes_raw().hex()}"
        f"{'' if key else ' (on this account, the local key is the default)'};"
        " the key inside the file is never trusted"
    )


def _passed(result: "Verification") -> Iterator[str]:
    yield f"OK: the log is intact. Entries: {result.entries:,}. Chains: {result.chains:,}."
    if result.removed:
        yield (
            f"Entries removed: {result.removed:,}, each named by a logged erasure ({result.erasures:,})"
            f" or expiry ({result.expiries:,})."
        )
    if result.filtered:
        yield f"This is a filtered export, only part of the log. Entries withheld: {result.withheld:,}."
    if result.acknowledgments:
        yield f"Acknowledgments: {result.acknowledgments:,}, each with its accepted revision."
    if result.beliefs:
        yield f"Beliefs: {result.beliefs:,}, equal to a replay of the log."
    if result.checkpoint:
        yield f"It agrees with the checkpoint signed at {result.checkpoint}."
    else:
        yield "Without --checkpoint, a chain that was deleted, cut back or rewritten whole would not show."


def _failed(result: "Verification") -> Iterator[str]:
    yield from (f"FAILED: {_place(fault)}{fault.problem}" for fault in result.faults)
    if result.more_faults:
        yield f"and {result.more_faults:,} more"


def _place(fault: "Fault") -> str:
    names = {"entry": fault.entry, "chain": fault.chain, "position": fault.position}
    place = ", ".join(f"{name} {value}" for name, value in names.items() if value is not None)
    return f"{place}: " if place else ""
