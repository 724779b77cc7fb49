"""The options that choose entries."""

from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.audit.period import parse_period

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
    from agentgate.store import LogFilter

    start, end = parse_period(since, until)
    return LogFilter(since=start, until=end, **equal)
