"""``agentgate eval voi``."""

from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli.eval.options import DEFAULT_SPLIT, Limit, Split, show
from agentgate.cli.options import Json
from agentgate.errors import ConfigError

EXAMPLES = Path("examples/workflows")


def voi(
    workflows: Annotated[
        list[Path] | None,
        typer.Argument(
            help=f"Workflow files, or folders of them. By default {EXAMPLES}, unless --data is given.",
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
    data: Annotated[
        Path | None,
        typer.Option(help="A folder with any of banking77, sgd, star and or_sharc.", metavar="DIR"),
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", help="Only this set of --data; repeatable.", metavar="NAME")
    ] = None,
    split: Split = DEFAULT_SPLIT,
    limit: Limit = None,
    as_json: Json = False,
) -> None:
    """Accuracy against questions asked, for each way of choosing them."""
    from agentgate.adapters.encoder import SentenceEncoder
    from agentgate.adapters.estimator import Estimator
    from agentgate.evals.plot import check_plot, plot_lines
    from agentgate.evals.results import Result
    from agentgate.evals.voi.real import REAL_SETS, real_text_tables
    from agentgate.evals.voi.synthetic import evaluate_workflows
    from agentgate.learn.voi.sources import load_sources

    if not workflows and (estimator or plot or not data):
        if not EXAMPLES.is_dir():
            raise ConfigError("there is no workflow to simulate; name workflow files, or pass only --data")
        workflows = [EXAMPLES]
    if not data and (sets or limit or split != DEFAULT_SPLIT):
        raise ConfigError("--set, --split and --limit choose from --data; to simulate fewer, pass --cases")
    if unknown := [name for name in sets or () if name not in REAL_SETS]:
        raise ConfigError(f"there is no set named {unknown[0]}; pass one of {', '.join(REAL_SETS)}")
    if plot:
        check_plot(plot)
    sources = load_sources(workflows or [])
    model = Estimator(estimator) if estimator else None
    reader = SentenceEncoder() if encoder else None
    real = real_text_tables(data, split, encoder=reader, limit=limit, sets=sets or REAL_SETS) if data else []
    found = evaluate_workflows(sources, model, reader, cases, seed)
    setup = {
        "workflows": len(sources) or None,
        "estimator": str(estimator) if estimator else None,
        "seed": seed if sources else None,
        "split": split if data else None,
        "limit": limit,
    }
    show(Result("voi", [*found.tables, *real], setup, found.notes), as_json)
    if plot:
        plot_lines(plot, found.panels, "mean questions asked", "accuracy")
