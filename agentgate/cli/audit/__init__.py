"""``agentgate audit``: read, check and erase the log."""

import typer

from agentgate.cli.audit import checking, erasing, exporting, predictions, reading, serving

app = typer.Typer(help="Read, check and erase the log of what was decided, and why.", no_args_is_help=True)
app.command()(reading.log)
app.command()(reading.show)
app.command()(predictions.predictions)
app.command()(serving.serve)
app.command()(checking.verify)
app.command()(checking.checkpoint)
app.command()(exporting.export)
app.command()(erasing.forget)
app.command()(erasing.prune)
app.command()(erasing.hold)
