"""``agentgate eval satisfaction``."""

from typing import Annotated

import typer

from agentgate.cli.eval.options import (
    DEFAULT_CACHE,
    DEFAULT_DATA,
    DEFAULT_SPLIT,
    Cache,
    Concurrency,
    Data,
    Limit,
    Local,
    Model,
    Split,
    cached_model,
    show,
)
from agentgate.cli.options import Json, Upstream


def satisfaction(
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    limit: Limit = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    sample: Annotated[
        int, typer.Option(help="A model judges N dissatisfied turns and N others.", metavar="N", min=1)
    ] = 100,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    as_json: Json = False,
) -> None:
    """How well lookahead's judges read a user's reply. Name a model to include the model judge."""
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.results import Result
    from agentgate.evals.satisfaction.sets import balanced, multilingual_cases, rated_cases
    from agentgate.evals.satisfaction.tables import Panel, moods_table, ratings_table

    configure_logs()
    rated, own = rated_cases(data, split, limit), multilingual_cases()
    tables = [ratings_table("Dissatisfied turns in uss", rated, Panel().judge(rated))]
    setup, notes = {"split": split}, []
    if upstream or model or local:
        with cached_model(upstream, model, cache, local=local) as chosen:
            panel, some = Panel(chosen.endpoint, concurrency), balanced(rated, sample)
            tables.append(ratings_table("The same, in a balanced sample", some, panel.judge(some)))
            tables.append(moods_table(own, panel.judge(own)))
        setup["model"] = chosen.endpoint.model
        unread, calls = panel.readable.count(False), len(panel.readable)
        notes.append(f"{unread} of the model's {calls} answers were unreadable, and left to the rules.")
    else:
        tables.append(moods_table(own, Panel().judge(own)))
    show(Result("satisfaction", tables, setup, notes), as_json)
