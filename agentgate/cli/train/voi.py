"""``agentgate train voi``."""

from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli.eval.options import show
from agentgate.cli.options import Json
from agentgate.cli.train.progress import say

TEST_CASES = 200
"""For each workflow."""


def voi(
    workflows: Annotated[
        list[Path], typer.Argument(help="Workflow files, or folders of them.", metavar="WORKFLOW...")
    ],
    out: Annotated[
        Path, typer.Option(help="Where the model goes. An unfinished run there is resumed.", metavar="DIR")
    ] = Path("voi-model"),
    base_model: Annotated[
        str, typer.Option(help="An encoder's Hugging Face id or folder.", metavar="NAME")
    ] = "intfloat/e5-small-v2",
    device: Annotated[str, typer.Option(help="cpu, cuda or mps.", metavar="NAME")] = "cpu",
    cases: Annotated[
        int, typer.Option(help="Generate N customers for each workflow.", metavar="N", min=20)
    ] = 6000,
    seed: Annotated[
        int, typer.Option(help="Draw other customers and starting weights.", min=0, max=2**32)
    ] = 0,
    as_json: Json = False,
) -> None:
    """Train an encoder to route and to choose questions, test it, and export it as ONNX."""
    from agentgate.evals.progress import progress
    from agentgate.learn.voi.recipe import Recipe, check
    from agentgate.learn.voi.sources import load_sources

    recipe = Recipe(load_sources(workflows), base_model, cases, seed)
    check(recipe, out)

    from agentgate.adapters.estimator import Estimator
    from agentgate.evals.results import Result
    from agentgate.evals.voi.synthetic import evaluate_workflows
    from agentgate.learn.voi.training import train

    train(recipe, out, device, say, progress)
    say(f"the model is in {out}; testing it on other wording")
    found = evaluate_workflows(recipe.sources, Estimator(out), None, min(cases, TEST_CASES), seed)
    show(Result("voi", found.tables, {"estimator": str(out), "seed": seed}, found.notes), as_json)
