"""``agentgate train``: one module for each model, and one line here to register it."""

import typer

from agentgate.cli.train import lookahead, voi

app = typer.Typer(help="Train a model that the gate can use.", no_args_is_help=True)
app.command()(voi.voi)
app.command()(lookahead.lookahead)
