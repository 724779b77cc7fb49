"""``agentgate eval lookahead``."""

from __future__ import annotations

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agentgate.cli.eval.options import (
    DEFAULT_CACHE,
    DEFAULT_SPLIT,
    Cache,
    Concurrency,
    Local,
    MaxTokens,
    Model,
    Replies,
    cached_model,
    check_output,
    show,
    write_lines,
)
from agentgate.cli.options import Config, Json, Upstream, given
from agentgate.errors import ConfigError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agentgate.evals.lookahead.arms import Played
    from agentgate.simulation.tasks import Task

DEFAULT_TASKS = 60
# A slow machine would run out of time where a run from the cache does not, and the two would differ.
_SECONDS = 86_400


class Arm(StrEnum):
    NONE = "none"
    LOOKAHEAD = "lookahead"
    RESAMPLING = "resampling"


class Domain(StrEnum):
    MATH = "math"
    CODING = "coding"
    WRITING = "writing"


def lookahead(
    file: Annotated[Path | None, typer.Argument(help="Your own tasks, as JSON Lines.")] = None,
    split: Annotated[str, typer.Option(help="train, dev or test.", metavar="NAME")] = DEFAULT_SPLIT,
    domains: Annotated[
        list[Domain] | None,
        typer.Option("--domain", help="Play only this domain; repeatable.", case_sensitive=False),
    ] = None,
    easy: Annotated[
        bool, typer.Option("--easy", help="Use the easier tasks, for a very small model.")
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            help=f"Play N built-in tasks ({DEFAULT_TASKS} by default), or N groups of a file.",
            metavar="N",
            min=1,
        ),
    ] = None,
    arms: Annotated[
        list[Arm] | None,
        typer.Option("--arm", help="Play only this arm; repeatable.", case_sensitive=False),
    ] = None,
    rounds: Annotated[
        int, typer.Option(help="The most messages a user sends.", metavar="N", min=1, max=6)
    ] = 3,
    revisions: Annotated[
        int, typer.Option(help="The most revisions a round.", metavar="N", min=1, max=10)
    ] = 3,
    judge: Annotated[
        str | None, typer.Option(help="rules, model, paper-math or paper-writing.", metavar="NAME")
    ] = None,
    no_plan: Annotated[bool, typer.Option("--no-plan", help="Leave out each round's plan.")] = False,
    checks: Annotated[
        bool, typer.Option("--checks", help="Predict a user who works the answer out.")
    ] = False,
    when_worth_it: Annotated[
        bool, typer.Option("--when-worth-it", help="Make hidden calls only where they are expected to pay.")
    ] = False,
    max_tokens: MaxTokens = 128,
    hidden_tokens: Annotated[
        int | None,
        typer.Option(help="The longest plan, prediction or question.", metavar="N", min=8, max=4096),
    ] = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    config: Config = None,
    replies: Replies = None,
    as_json: Json = False,
) -> None:
    """Whether lookahead pays: simulated users, beside no lookahead and resampling. Runs the model's code."""
    from agentgate.api.settings import load_settings
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.lookahead.arms import ARMS, Setup, play_all
    from agentgate.evals.lookahead.tables import lookahead_notes, lookahead_tables
    from agentgate.evals.results import Result

    configure_logs()
    if replies:
        check_output(replies, inputs=[file, config])
    tasks = _tasks(file, split, [one.value for one in domains or Domain], easy, limit)
    settings = given(config=config)
    wanted = given(
        judge=judge, reply_tokens=hidden_tokens, plan=False if no_plan else None, checks=checks or None
    )
    wanted |= {"revisions": revisions, "always": not when_worth_it, "seconds": _SECONDS}
    policy = load_settings(**settings, lookahead=wanted).lookahead
    with cached_model(upstream, model, cache, local=local) as chosen:
        setup = Setup(settings, wanted, rounds, max_tokens)
        played = play_all(tasks, chosen.endpoint, setup, arms or ARMS, concurrency)
    about = {
        "split": None if file else f"{split}, easy" if easy else split,
        "tasks": len(tasks),
        "groups": len({task.group for task in tasks}),
        "model": chosen.endpoint.model,
        "rounds": rounds,
        "max_tokens": max_tokens,
        **policy.model_dump(include={"revisions", "always", "plan", "checks", "judge", "reply_tokens"}),
    }
    show(Result("lookahead", lookahead_tables(played), about, lookahead_notes(played)), as_json)
    if replies:
        write_lines(replies, _transcripts(played))


def _tasks(file: Path | None, split: str, domains: list[str], easy: bool, limit: int | None) -> list[Task]:
    from agentgate.evals.datasets import sample_groups
    from agentgate.simulation.tasks import built_in_tasks, load_tasks

    if file is None:
        return built_in_tasks(split, limit or DEFAULT_TASKS, domains, easy=easy)
    if easy or split != DEFAULT_SPLIT:
        raise ConfigError("a file takes the place of the built-in tasks; leave out --split and --easy")
    if not (tasks := [task for task in load_tasks(file) if task.domain in domains]):
        raise ConfigError(f"{file} has no task in {' or '.join(domains)}; change --domain")
    return sample_groups(tasks, limit)


def _transcripts(played: Played) -> Iterator[dict[str, Any]]:
    for arm, conversations in played.items():
        for one in conversations:
            yield {
                "arm": arm,
                **one.task.model_dump(include={"id", "group", "domain"}),
                "score": one.score,
                "effort": one.effort,
                "rounds": [asdict(each) for each in one.rounds],
            }
