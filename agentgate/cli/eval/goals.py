"""``agentgate eval goals``."""

from enum import StrEnum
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


class Measure(StrEnum):
    SCREEN = "screen"
    IMPATIENCE = "impatience"
    RANKING = "ranking"
    ASKS = "asks"


class Method(StrEnum):
    SENSOR = "sensor"
    STATED = "stated"
    STATED_KIND = "stated-kind"
    SAMPLED = "sampled"
    SCORED = "scored"
    SCORED_WITH_WORDING = "scored+wording"
    WORDING = "wording"


def goals(
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    measure: Annotated[
        list[Measure] | None,
        typer.Option(help="Repeatable. By default screen and impatience and, if a model is named, the rest."),
    ] = None,
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            help="For ranking and asks: clamber, clariq, in3, nq_rated or your own; repeatable.",
            metavar="NAME",
        ),
    ] = None,
    method: Annotated[
        list[Method] | None, typer.Option(help="For ranking; repeatable. All by default.")
    ] = None,
    limit: Limit = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    prefill: Annotated[
        bool, typer.Option("--prefill", help="Faster, if the upstream can continue an assistant message.")
    ] = False,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    as_json: Json = False,
) -> None:
    """How well open requests are told from clear ones, what the screen saves, and who seems impatient."""
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.goals.readers import Reader
    from agentgate.evals.goals.rules import impatience_table, screen_table
    from agentgate.evals.goals.sets import FACTS, LABELLED, load_dialogues, load_requests
    from agentgate.evals.goals.tables import asks_table, ranking_table
    from agentgate.evals.results import Result

    configure_logs()
    wanted = set(measure or ())
    if not wanted:
        wanted = set() if sets or method else {Measure.SCREEN, Measure.IMPATIENCE}
        wanted |= {Measure.RANKING, Measure.ASKS} if upstream or model or local or sets or method else set()
    defaults = {Measure.RANKING: LABELLED, Measure.ASKS: (FACTS, *LABELLED)}
    # Read before any model is started, so that a bad file is named at once.
    requests = {
        one: {name: load_requests(data, name, split, limit) for name in sets or names}
        for one, names in defaults.items()
        if one in wanted
    }
    tables, setup = [], {"split": split}
    if Measure.SCREEN in wanted:
        dialogues = load_dialogues(data, "sgd", split, limit)
        tables.append(screen_table(dialogues, load_requests(data, "in3", split, limit)))
    if Measure.IMPATIENCE in wanted:
        tables.append(
            impatience_table(*(load_dialogues(data, name, split, limit) for name in ("star", "uss")))
        )
    if requests:
        with cached_model(upstream, model, cache, local=local) as chosen:
            reader = Reader(chosen.endpoint, prefill, concurrency)
            setup["model"] = chosen.endpoint.model
            if Measure.RANKING in requests:
                methods = [one.value for one in method or Method]
                tables.append(ranking_table(requests[Measure.RANKING], methods, reader))
            if Measure.ASKS in requests:
                tables.append(asks_table(requests[Measure.ASKS], reader))
    show(Result("goals", tables, setup), as_json)
