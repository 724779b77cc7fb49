"""``audit forget``, ``audit prune`` and ``audit hold``."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.options import Config, Db, Json, open_store, tenant_named
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import InputError, StoreError

if TYPE_CHECKING:
    from agentgate.conversation.turn import Identity
    from agentgate.store import Store

_User = Annotated[str | None, typer.Option(metavar="ID", help="The user.")]
_Conversation = Annotated[
    str | None, typer.Option(metavar="ID", help="An anonymous conversation, in place of a user.")
]
_Tenant = Annotated[str | None, typer.Option(help="Their tenant. By default, the tenant setting.")]
_Vacuum = Annotated[
    bool, typer.Option(help="Rewrite the database, so that no fragment stays. Writers wait meanwhile.")
]


def forget(
    user: _User = None,
    conversation: _Conversation = None,
    tenant: _Tenant = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase. Without it, only say what would go.")] = False,
    vacuum: _Vacuum = True,
    db: Db = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """Erase one person from every table and file, and leave the log verifiable."""
    from agentgate.store.erasure import HeldError, erase, preview

    tenant = tenant_named(tenant, config)
    who = _person(tenant, user, conversation)
    with open_store(db, config) as store:
        try:
            receipt = store.write(partial(erase, who=who)) if yes else store.read(partial(preview, who=who))
        except HeldError as error:
            complain(str(error))
            raise typer.Exit(1) from None
        # Also when no row was left, so that running it again finishes an erasure that failed here.
        problem = _scrub(store, vacuum) if yes else None
        if others := _other_tenants(store, who):
            complain(f"the same user id also has entries under {', '.join(others)}; name each with --tenant")
        cleared = yes and vacuum and not problem and not store.location.server
    entry = receipt.entry
    if json:
        logged = {"entry": entry and entry.id, "at": entry and entry.at.isoformat()}
        print_json(
            {
                "erased": entry is not None,
                "tenant": tenant,
                "rows": receipt.rows,
                **logged,
                "files_cleared": cleared,
            }
        )
    elif entry:
        print(f"Erased: {_rows(receipt.rows)}.")
        print(f"Receipt: entry {entry.id}, logged at {entry.at:%Y-%m-%d %H:%M:%S} UTC. It names nobody.")
        print(
            "No copy is left in the database's files."
            if cleared
            else "Copies may remain in the database's files."
        )
        print("Backups and exports are yours to erase.")
    elif any(receipt.rows.values()):
        print(f"Would erase: {_rows(receipt.rows)}.")
    else:
        whom = "user" if user else "anonymous conversation"
        print(printable(f"Nothing is stored for this {whom} under the tenant {tenant}."))
    if not yes:
        raise InputError("nothing was changed; add --yes to erase, which cannot be undone")
    _fail_on(problem)


def prune(
    older_than: Annotated[
        str | None, typer.Option(metavar="AGE", help="Such as 90d or 7y. By default, the retention setting.")
    ] = None,
    vacuum: _Vacuum = True,
    db: Db = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """Remove old entries, beliefs and questions, except under a legal hold."""
    from agentgate.api.settings import load_settings
    from agentgate.audit.age import parse_age
    from agentgate.store import retention
    from agentgate.store.holds import holds_in_force

    age = load_settings(config).retention if older_than is None else parse_age(older_than)
    if age is None:
        raise InputError("no period is set; give --older-than 90d, or the retention setting")
    before = datetime.now(UTC) - age
    with open_store(db, config) as store:
        rows = retention.prune(store, before)
        holds = len(store.read(holds_in_force))
        problem = _scrub(store, vacuum)
    if json:
        print_json({"before": before.isoformat(), "rows": rows, "holds": holds})
    else:
        print(f"Removed from before {before:%Y-%m-%d %H:%M:%S} UTC: {_rows(rows)}. Legal holds: {holds:,}.")
    _fail_on(problem)


def hold(
    action: Annotated[str | None, typer.Argument(metavar="[list]", help="List the holds in force.")] = None,
    user: _User = None,
    conversation: _Conversation = None,
    tenant: _Tenant = None,
    reason: Annotated[str | None, typer.Option(help="Why, for the log.")] = None,
    release: Annotated[bool, typer.Option("--release", help="Lift the hold.")] = False,
    db: Db = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """Place, lift or list legal holds, which block both erasure and retention."""
    from agentgate.cli.audit import render
    from agentgate.store.holds import holds_in_force, place_hold, release_hold

    changing = user is not None or conversation is not None or release or reason is not None
    if action not in (None, "list") or (action and changing):
        raise InputError("write audit hold --user ID, audit hold --user ID --release, or audit hold list")
    who = _person(tenant_named(tenant, config), user, conversation) if changing else None
    with open_store(db, config) as store:
        if who:
            entries = [store.write(partial(release_hold if release else place_hold, who=who, reason=reason))]
        else:
            entries = sorted(store.read(holds_in_force).values(), key=lambda entry: entry.at)
    for entry in entries:
        if json:
            print_json(render.as_json(entry))
        else:
            print(render.summary(entry), end="\n\n")
    if not entries:
        complain("no hold is in force")


def _person(tenant: str, user: str | None, conversation: str | None) -> "Identity":
    from agentgate.conversation.turn import Identity

    if (user is None) == (conversation is None) or not (user or conversation):
        raise InputError(
            "give either --user ID, or --conversation ID for anonymous turns; neither may be empty"
        )
    return Identity(tenant, user, conversation)


def _other_tenants(store: "Store", who: "Identity") -> list[str]:
    from agentgate.store.search import tenants_of

    found = store.read(partial(tenants_of, user=who.user)) if who.user else []
    return [tenant for tenant in found if tenant != who.tenant]


def _scrub(store: "Store", vacuum: bool) -> str | None:
    try:
        store.scrub(vacuum=vacuum)
    except StoreError as error:
        return str(error)
    return None


def _fail_on(problem: str | None) -> None:
    if problem:
        complain(problem)
        raise typer.Exit(1)


def _rows(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{table} {count:,}" for table, count in counts.items() if count) or "nothing"
