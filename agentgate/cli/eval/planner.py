"""``agentgate eval planner``."""

from typing import Annotated

import typer

from agentgate.cli.eval.options import show
from agentgate.cli.options import Json


def planner(
    families: Annotated[
        int, typer.Option("--limit", help="Draw N conflicts of each size.", metavar="N", min=1, max=100_000)
    ] = 200,
    seed: Annotated[int, typer.Option(help="Draw other conflicts.")] = 0,
    as_json: Json = False,
) -> None:
    """How often greedy planning loses to exact, and by how much. It needs no model and no data."""
    from agentgate.evals.planner import evaluate_planner

    show(evaluate_planner(families, seed), as_json)
