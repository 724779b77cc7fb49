"""``agentgate eval``: one module for each measurement, and one line here to register it."""

import typer

app = typer.Typer(
    help="Measure agentgate beside baselines, on public sets or your own.", no_args_is_help=True
)
