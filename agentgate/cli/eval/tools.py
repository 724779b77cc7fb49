"""``agentgate eval tools``."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli.eval.options import (
    DEFAULT_DATA,
    DEFAULT_SPLIT,
    Data,
    Limit,
    Split,
    check_output,
    show,
    write_lines,
)
from agentgate.cli.options import Json
from agentgate.errors import ConfigError


def tools(
    file: Annotated[
        Path | None,
        typer.Argument(help='Your own cases: the lines that replay reads, with "expect": "act" or "ask".'),
    ] = None,
    data: Data = DEFAULT_DATA,
    split: Split = DEFAULT_SPLIT,
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            help="sgd, when2call, grounding_cases, star or bfcl_miss_param; repeatable. "
            "By default, all that have the split.",
            metavar="NAME",
        ),
    ] = None,
    limit: Limit = None,
    errors: Annotated[
        Path | None, typer.Option(help="Write each misjudged case here, as JSON Lines.", metavar="FILE")
    ] = None,
    as_json: Json = False,
) -> None:
    """How many bad tool calls are held, and how many good ones. It needs no model."""
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.tools.recorded import load_file
    from agentgate.evals.tools.run import judge_sets, load_sets, summarise

    configure_logs()
    if file and (sets or data != DEFAULT_DATA or split != DEFAULT_SPLIT):
        raise ConfigError("a file of cases takes the place of the sets; leave out --data, --split and --set")
    if errors:
        check_output(errors, inputs=[file])
    cases = {file.name: load_file(file, limit)} if file else load_sets(data, sets or [], split, limit)
    outcomes = judge_sets(cases)
    show(summarise(outcomes, {"split": None if file else split, "limit": limit}), as_json)
    if errors:
        misjudged = ((name, one) for name, found in outcomes.items() for one in found if one.is_misjudged)
        write_lines(errors, ({"set": name, **one.as_json()} for name, one in misjudged))
