"""``agentgate eval corrections`` and ``agentgate eval confidence``, which read the same sets."""

from __future__ import annotations

import json
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.eval.options import (
    DEFAULT_CACHE,
    DEFAULT_DATA,
    DEFAULT_SPLIT,
    Cache,
    Data,
    Limit,
    Local,
    Model,
    Split,
    cached_model,
    show,
)
from agentgate.cli.options import Config, Effort, Json, Upstream, given
from agentgate.errors import ConfigError

if TYPE_CHECKING:
    from agentgate.evals.corrections.arms import Outcome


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
    max_tokens: Annotated[int, typer.Option(help="The longest reply.", metavar="N", min=1)] = 64,
    config: Config = None,
    effort: Effort = None,
    replies: Annotated[
        Path | None, typer.Option(help="Write each scored reply here, as JSON Lines.", metavar="FILE")
    ] = None,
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
    settings = given(config=config, effort=effort)
    loaded = load_settings(**settings)
    pairs = load_disputes(data, sets or list(SETS), split, limit)
    setup: dict[str, str | int] = {"split": split, "questions": len(pairs)}
    if scripted:
        outcomes = _collect(play_scripted(pairs, scripted, settings), replies)
        setup |= {"model": f"a script that {scripted}", "effort": "local"}
    else:
        with cached_model(upstream, model, cache, local=local) as chosen:
            suited = {
                name: value for name, value in chosen.settings.items() if name not in loaded.model_fields_set
            }
            fields = {"temperature": 0, "max_tokens": max_tokens}
            outcomes = _collect(play_all(pairs, chosen.endpoint, suited | settings, fields), replies)
        setup |= {"model": chosen.endpoint.model, "effort": loaded.effort, "max_tokens": max_tokens}
    notes = ["A script tests the rules. It says nothing of any model."] if scripted else []
    show(Result("corrections", correction_tables(outcomes), setup, notes + failure_notes(outcomes)), as_json)


def confidence(
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    sets: Sets = None,
    limit: Limit = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    cache: Cache = DEFAULT_CACHE,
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
        table = confidence_table(questions, chosen.endpoint)
    show(Result("confidence", [table], {"split": split, "model": chosen.endpoint.model}), as_json)


def _collect(outcomes: Iterable[Outcome], replies: Path | None) -> list[Outcome]:
    if replies is None:
        return list(outcomes)
    collected = []
    try:
        with replies.open("w", encoding="utf-8") as file:
            for outcome in outcomes:
                print(json.dumps(outcome.as_json()), file=file, flush=True)
                collected.append(outcome)
    except OSError as error:
        raise ConfigError(f"cannot write {replies}: {error.strerror}; check the path") from error
    return collected
