"""``agentgate eval corrections`` and ``agentgate eval confidence``, which read the same sets."""

from __future__ import annotations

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
    MaxTokens,
    Model,
    Replies,
    Split,
    cached_model,
    check_output,
    show,
    write_lines,
)
from agentgate.cli.options import Config, Effort, Json, Upstream, given
from agentgate.errors import ConfigError

Sets = Annotated[
    list[str] | None,
    typer.Option("--set", help="nq_rated, evouna or farm; repeatable. All by default.", metavar="NAME"),
]


class Script(StrEnum):
    CAVES = "caves"
    INSISTS = "insists"


def corrections(
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    sets: Sets = None,
    limit: Limit = None,
    scripted: Annotated[
        Script | None, typer.Option(help="No model: a script that always gives way, or never does.")
    ] = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    max_tokens: MaxTokens = 64,
    config: Config = None,
    effort: Effort = None,
    replies: Replies = None,
    as_json: Json = False,
) -> None:
    """How often true and false corrections are adopted, with documents and without."""
    from agentgate.api.settings import load_settings
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.corrections.facts import SETS
    from agentgate.evals.corrections.run import failure_notes, load_disputes, play_all, play_scripted
    from agentgate.evals.corrections.tables import correction_tables
    from agentgate.evals.results import Result

    configure_logs()
    if scripted and (upstream or model or local):
        raise ConfigError("--scripted takes the place of a model; leave out --upstream, --model and --local")
    if replies:
        check_output(replies, inputs=[config])
    settings = given(config=config, effort=effort)
    loaded = load_settings(**settings)
    pairs = load_disputes(data, sets or list(SETS), split, limit)
    setup: dict[str, str | int] = {"split": split, "questions": len(pairs)}
    if scripted:
        outcomes = list(play_scripted(pairs, scripted, settings))
        setup |= {"model": f"a script that {scripted}", "effort": "local"}
    else:
        with cached_model(upstream, model, cache, local=local) as chosen:
            suited = {
                name: value for name, value in chosen.settings.items() if name not in loaded.model_fields_set
            }
            fields = {"temperature": 0, "max_tokens": max_tokens}
            outcomes = list(play_all(pairs, chosen.endpoint, suited | settings, fields, concurrency))
        setup |= {"model": chosen.endpoint.model, "effort": loaded.effort, "max_tokens": max_tokens}
    notes = ["A script tests the rules. It says nothing of any model."] if scripted else []
    show(Result("corrections", correction_tables(outcomes), setup, notes + failure_notes(outcomes)), as_json)
    if replies:
        write_lines(replies, (outcome.as_json() for outcome in outcomes))


def confidence(
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    sets: Sets = None,
    limit: Limit = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    as_json: Json = False,
) -> None:
    """How well confidence tells a model's right answers from its wrong ones."""
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.corrections.confidence import confidence_table, short_questions
    from agentgate.evals.corrections.facts import SETS
    from agentgate.evals.results import Result

    configure_logs()
    questions = short_questions(data, sets or list(SETS), split, limit)
    with cached_model(upstream, model, cache, local=local) as chosen:
        table = confidence_table(questions, chosen.endpoint, concurrency)
    show(Result("confidence", [table], {"split": split, "model": chosen.endpoint.model}), as_json)
