"""The options that choose entries."""

from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.audit.period import parse_period
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.store import LogFilter

User = Annotated[str | None, typer.Option(help="Only this user.")]
Tenant = Annotated[str | None, typer.Option(help="Only this tenant.")]
Conversation = Annotated[str | None, typer.Option(help="Only this conversation.")]
Since = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="From this ISO date or time (UTC unless given), or age: 2h, 7d."),
]
Until = Annotated[
    str | None, typer.Option(metavar="TIME", help="Before this time. A date includes that whole day.")
]
Subject = Annotated[str | None, typer.Option(help="Only entries about this subject.")]
Kind = Annotated[str | None, typer.Option(help="Only entries of this kind, such as turn.")]


def log_filter(since: str | None, until: str | None, **equal: str | None) -> "LogFilter":
    from agentgate.audit.kinds import KNOWN_KINDS
    from agentgate.store import LogFilter

    # A slip such as "revisions" would otherwise read as proof that there were none.
    if (kind := equal.get("kind")) is not None and kind not in KNOWN_KINDS:
        raise InputError(f"there is no kind of entry named {kind!r}; choose from {', '.join(KNOWN_KINDS)}")
    start, end = parse_period(since, until)
    return LogFilter(since=start, until=end, **equal)
