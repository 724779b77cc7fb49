"""``agentgate eval gate``."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
    Plot,
    Replies,
    Split,
    cached_model,
    check_output,
    show,
    write_lines,
)
from agentgate.cli.options import Config, Effort, Json, Upstream, given
from agentgate.errors import ConfigError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agentgate.evals.gate.run import Played, Point

PRICES = (0.05, 0.1, 0.18, 0.3, 0.5)
STAKES = (0.5, 1.0, 2.0)
MAX_POINTS = 200
# A slow machine would time out where a run from the cache does not, and the two would differ.
_SIDE_TIMEOUT = 3600


class Arm(StrEnum):
    NEVER = "never"
    ALWAYS = "always"
    PROMPT = "prompt"
    THRESHOLD = "threshold"
    AGENTGATE = "agentgate"


def gate(
    file: Annotated[
        Path | None,
        typer.Argument(help="Your own requests; an open one has a goal and other_goals."),
    ] = None,
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    sets: Annotated[
        list[str] | None,
        typer.Option("--set", help="clariq, in3 or clamber; repeatable. All by default.", metavar="NAME"),
    ] = None,
    limit: Limit = None,
    goals: Annotated[
        int, typer.Option(help="Play up to N rows of each group of a set.", metavar="N", min=1)
    ] = 1,
    arms: Annotated[
        list[Arm] | None,
        typer.Option("--arm", help="Play only this arm; repeatable.", case_sensitive=False),
    ] = None,
    prices: Annotated[
        list[float] | None, typer.Option("--price", help="A price to sweep; repeatable.", metavar="X", min=0)
    ] = None,
    stakes: Annotated[
        list[float] | None, typer.Option(help="Stakes to sweep; repeatable.", metavar="X", min=0)
    ] = None,
    system: Annotated[
        Path | None, typer.Option(help="A text file with the system prompt for every arm.", metavar="FILE")
    ] = None,
    upstream: Upstream = None,
    model: Model = None,
    local: Local = False,
    cache: Cache = DEFAULT_CACHE,
    concurrency: Concurrency = 1,
    max_tokens: MaxTokens = 64,
    config: Config = None,
    effort: Effort = None,
    plot: Plot = None,
    replies: Replies = None,
    as_json: Json = False,
) -> None:
    """Whether asking pays: whole conversations through agentgate and four baselines, on one model."""
    from agentgate.api.settings import load_settings
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.gate.arms import SYSTEM, Setup
    from agentgate.evals.gate.own_file import load_file
    from agentgate.evals.gate.run import ARMS, Point, play_all
    from agentgate.evals.gate.sets import SETS, load_sets
    from agentgate.evals.gate.tables import gate_notes, gate_panels, gate_tables
    from agentgate.evals.plot import check_plot, plot_lines
    from agentgate.evals.results import Result
    from agentgate.files import read_text

    configure_logs()
    if file and (sets or data != DEFAULT_DATA or split != DEFAULT_SPLIT or goals != 1):
        raise ConfigError("a file takes the place of the sets; leave out --data, --split, --set and --goals")
    if plot:
        check_plot(plot)
    if replies:
        check_output(replies, inputs=[file, system, config])
    settings = given(config=config, effort=effort)
    loaded = load_settings(**settings)
    default = Point(loaded.price, loaded.stakes)
    points = _points(default, prices or list(PRICES), stakes or list(STAKES))
    cases = load_file(file, limit) if file else load_sets(data, sets or list(SETS), split, limit, goals)
    setup = Setup(
        settings | {"side_timeout": _SIDE_TIMEOUT},
        {"temperature": 0, "max_tokens": max_tokens},
        read_text(system) if system else SYSTEM,
        loaded.max_questions,
    )
    with cached_model(upstream, model, cache, local=local) as chosen:
        played = play_all(cases, chosen.endpoint, setup, arms or ARMS, points, concurrency)
    about = {
        "split": None if file else split,
        "open": sum(bool(case.details) for case in cases),
        "clear": sum(not case.details for case in cases),
        "model": chosen.endpoint.model,
        "effort": loaded.effort,
        "max_tokens": max_tokens,
    }
    show(Result("gate", gate_tables(played, default), about, gate_notes(played, default)), as_json)
    if replies:
        write_lines(replies, _transcripts(played, default))
    if plot:
        plot_lines(plot, gate_panels(played), "price of a question", "net utility")


def _points(default: Point, prices: list[float], stakes: list[float]) -> list[Point]:
    """The sweep, which always holds the settings' own price and stakes."""
    from agentgate.evals.gate.run import Point
    from agentgate.turn.policy import MAX_STAKES

    if not all(value <= MAX_STAKES for value in (*prices, *stakes)):
        raise ConfigError(f"--price and --stakes take numbers from 0 to {MAX_STAKES:,.0f}")
    prices, stakes = sorted({default.price, *prices}), sorted({default.stakes, *stakes})
    if len(prices) * len(stakes) > MAX_POINTS:
        raise ConfigError(f"the sweep is over the limit of {MAX_POINTS} points; pass fewer prices or stakes")
    return [Point(price, level) for level in stakes for price in prices]


def _transcripts(played: Played, point: Point) -> Iterator[dict[str, Any]]:
    for arm, conversations in played.at[point].items():
        for one in conversations:
            yield {
                "arm": arm,
                "id": one.case.id,
                "kind": one.case.kind,
                "goals": [detail.wanted for detail in one.case.details],
                "messages": one.messages,
                "success": one.success,
                "questions": one.questions,
                "tokens": one.spent.tokens,
                "seconds": one.spent.seconds,
                "degraded": one.degraded,
            }
