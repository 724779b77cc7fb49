"""``agentgate replay``: gate recorded traffic."""

import os
from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli import options
from agentgate.cli.output import complain, print_json
from agentgate.errors import AgentgateError, InputError


def replay(
    file: Annotated[Path, typer.Argument(help='JSON Lines: {"request": ..., "reply": ..., "now": ...}.')],
    config: options.Config = None,
    upstream: options.Upstream = None,
    db: options.Db = None,
    mode: options.Mode = None,
    effort: options.Effort = None,
    as_json: Annotated[bool, typer.Option("--json", help="Reports are JSON with or without it.")] = False,
) -> None:
    """Gate recorded traffic, and print one report per line.

    Without --upstream no chat model is called. Nothing is logged unless a database is named.
    """
    import sys
    from contextlib import closing

    from agentgate.adapters.endpoint import Endpoint
    from agentgate.api.replay import Replayer
    from agentgate.api.settings import load_settings
    from agentgate.cli.logs import configure_logs
    from agentgate.cli.replay_summary import Summary
    from agentgate.files import numbered_lines, parse_json

    configure_logs()
    settings = load_settings(config, **options.given(db=db, mode=mode, effort=effort))
    endpoint = Endpoint(upstream, api_key=os.environ.get("OPENAI_API_KEY")) if upstream else None
    summary = Summary()
    with closing(Replayer(settings, endpoint)) as replayer:
        for number, line in numbered_lines(file):
            try:
                report = replayer.replay(parse_json(line))
            except AgentgateError as error:
                complain(f"{file}, line {number}: {error}")
                summary.bad_lines += 1
                continue
            summary.add(report)
            print_json(report.model_dump())
    if summary.is_empty:
        raise InputError(f'{file} is empty; each line should be {{"request": ..., "reply": ...}}')
    print(summary, file=sys.stderr)
    if summary.bad_lines:
        raise typer.Exit(2)
