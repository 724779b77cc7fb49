"""``agentgate eval voi``."""

from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli.eval.options import show
from agentgate.cli.options import Json
from agentgate.errors import ConfigError

EXAMPLES = Path("examples/workflows")


def voi(
    workflows: Annotated[
        list[Path] | None,
        typer.Argument(
            help=f"Workflow files, or folders of them. Without these or --data, {EXAMPLES}.",
            metavar="[WORKFLOW]...",
        ),
    ] = None,
    estimator: Annotated[
        Path | None,
        typer.Option(help="A folder from train voi. It adds the learned policies.", metavar="DIR"),
    ] = None,
    encoder: Annotated[
        bool, typer.Option(help="Also read with the sentence encoder, which needs the encoder extra.")
    ] = True,
    cases: Annotated[
        int, typer.Option(help="Simulate N customers of each workflow.", metavar="N", min=1, max=20_000)
    ] = 500,
    seed: Annotated[int, typer.Option(help="Draw other customers.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the workflows' curves: .svg, .png or .pdf.", metavar="FILE")
    ] = None,
    as_json: Json = False,
) -> None:
    """Accuracy against questions asked, for each way of choosing them."""
    from agentgate.adapters.encoder import SentenceEncoder
    from agentgate.adapters.estimator import Estimator
    from agentgate.evals.plot import check_plot, plot_lines
    from agentgate.evals.results import Result
    from agentgate.evals.voi.synthetic import evaluate_workflows
    from agentgate.learn.voi.sources import load_sources

    if not workflows and not EXAMPLES.is_dir():
        raise ConfigError("nothing to evaluate; name workflow files, or pass --data")
    if plot:
        check_plot(plot)
    sources = load_sources(workflows or [EXAMPLES])
    reads_with = SentenceEncoder() if encoder else None
    found = evaluate_workflows(sources, Estimator(estimator) if estimator else None, reads_with, cases, seed)
    setup = {"workflows": len(sources), "estimator": estimator and str(estimator), "seed": seed}
    show(Result("voi", found.tables, setup, found.notes), as_json)
    if plot:
        plot_lines(plot, found.panels, "mean questions asked", "accuracy")
