"""``audit log`` and ``audit show``."""

from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.audit.filters import Conversation, Kind, Since, Subject, Tenant, Until, User, log_filter
from agentgate.cli.options import Config, Db, Json, open_store, tenant_named
from agentgate.cli.output import complain, print_json
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.conversation.records import Entry
    from agentgate.store import Store

_CANDIDATES_SHOWN = 5


def log(
    db: Db = None,
    config: Config = None,
    user: User = None,
    tenant: Tenant = None,
    conversation: Conversation = None,
    since: Since = None,
    until: Until = None,
    subject: Subject = None,
    kind: Kind = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop after this many entries.")] = None,
    json: Json = False,
) -> None:
    """List entries, oldest first."""
    from agentgate.cli.audit import render

    wanted = log_filter(
        since, until, tenant=tenant, user=user, conversation=conversation, subject=subject, kind=kind
    )
    shown = 0
    with open_store(db, config) as store:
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
        complain("the log is empty" if wanted == log_filter(None, None) else "no entry matches")


def show(
    id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A turn id or an entry id, or the start of one.")
    ] = None,
    db: Db = None,
    config: Config = None,
    user: Annotated[str | None, typer.Option(help="Explain this user's beliefs instead.")] = None,
    tenant: Annotated[str | None, typer.Option(help="The user's tenant, if not the tenant setting.")] = None,
    subject: Annotated[str | None, typer.Option(help="Only beliefs about this subject.")] = None,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="As they stood at this time.")] = None,
    json: Json = False,
) -> None:
    """Explain one decision, or what was believed and why."""
    from agentgate.audit.history import belief_histories
    from agentgate.audit.predictions import real_replies
    from agentgate.cli.audit import render
    from agentgate.cli.audit.belief import history_json, history_text
    from agentgate.cli.audit.period import parse_instant
    from agentgate.conversation.turn import Identity

    if (id is None) == (not user) or (id is not None and (subject or at)):
        raise InputError("give either an id, or --user ID with any of --subject and --at")
    until = None if at is None else parse_instant(at)
    with open_store(db, config) as store:
        if id is not None:
            entries = _with_linked(store, _named(store, id.strip()))
            answers = [real_replies(store, entry) for entry in entries]
            objects, texts = map(render.as_json, entries, answers), map(render.explanation, entries, answers)
        elif histories := belief_histories(
            store, Identity(tenant_named(tenant, config), user), subject=subject, until=until
        ):
            objects, texts = map(history_json, histories), map(history_text, histories)
        else:
            complain("the log has no such belief; agentgate audit log --user ID lists what it has")
            return
    if json:
        for one in objects:
            print_json(one)
    else:
        print("\n\n".join(texts))


def _named(store: "Store", prefix: str) -> list["Entry"]:
    from agentgate.store import LogFilter

    found = store.ids_starting_with(prefix, limit=_CANDIDATES_SHOWN + 1) if prefix else []
    if not found:
        raise InputError(f"no turn or entry has an id that starts with {prefix!r}; see agentgate audit log")
    if len(found) > 1 and found[0] != prefix:
        listed = ", ".join(found[:_CANDIDATES_SHOWN]) + (" and more" if found[_CANDIDATES_SHOWN:] else "")
        raise InputError(f"several ids start with {prefix!r} ({listed}); give more of the id")
    return [*store.entries(LogFilter(turn=found[0]))] or [*store.entries(LogFilter(id=found[0]))]


def _with_linked(store: "Store", entries: list["Entry"]) -> list["Entry"]:
    from agentgate.audit.history import linked_entries

    linked = [other for entry in entries for other in linked_entries(store, entry)]
    return list({entry.id: entry for entry in [*entries, *linked]}.values())
