"""``agentgate eval``: one module for each measurement, and one line here to register it."""

import typer

from agentgate.cli.eval import corrections, gate, goals, lookahead, planner, satisfaction, tools, truth, voi

app = typer.Typer(
    help="Measure agentgate beside baselines, on public sets or your own.", no_args_is_help=True
)
app.command()(corrections.corrections)
app.command()(corrections.confidence)
app.command()(gate.gate)
app.command()(goals.goals)
app.command()(lookahead.lookahead)
app.command()(planner.planner)
app.command()(satisfaction.satisfaction)
app.command()(tools.tools)
app.command()(truth.truth)
app.command()(voi.voi)
