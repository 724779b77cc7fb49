"""``agentgate eval truth``."""

from typing import Annotated

import typer

from agentgate.cli.eval.options import DEFAULT_DATA, Data, show
from agentgate.cli.options import Config, Json, given


def truth(
    data: Data = DEFAULT_DATA,
    rules: Annotated[str | None, typer.Option(help="default or paper.")] = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Measure wording and belief revision on Cochinescu's truth benchmark. It needs no model."""
    from agentgate.api.settings import load_settings
    from agentgate.evals.truth.data import load_benchmark
    from agentgate.evals.truth.run import evaluate

    settings = load_settings(config, **given(rules=rules))
    show(evaluate(*load_benchmark(data), settings), as_json)
