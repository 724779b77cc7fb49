"""What the ``eval`` commands share: options, the choice of model, and printing."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli.output import print_json, printable

if TYPE_CHECKING:
    from agentgate.cli.chat_model import ChatModel
    from agentgate.evals.results import Result

DEFAULT_DATA = Path("data")
DEFAULT_SPLIT = "dev"
DEFAULT_CACHE = Path(".agentgate-cache")

Data = Annotated[Path, typer.Option(help="A folder with one folder for each set.", metavar="DIR")]
Split = Annotated[str, typer.Option(help="Read SET/NAME.jsonl in each set.", metavar="NAME")]
Limit = Annotated[
    int | None, typer.Option(help="Use a seeded sample of N groups from each set.", metavar="N", min=1)
]
Cache = Annotated[Path, typer.Option(help="Where model calls are kept, so that runs resume.", metavar="DIR")]
Model = Annotated[
    str | None,
    typer.Option(
        help="The upstream's model; without an upstream, a Hugging Face id, a folder or a .gguf file.",
        metavar="NAME",
    ),
]
Local = Annotated[bool, typer.Option("--local", help="Run a local model even if OPENAI_* variables are set.")]


@contextmanager
def cached_model(upstream: str | None, name: str | None, cache: Path, *, local: bool) -> Iterator[ChatModel]:
    """The model that ``agentgate chat`` would choose, behind the cache."""
    from agentgate.adapters.endpoint import shown_url
    from agentgate.cli.chat_model import chat_model
    from agentgate.evals.cache import CachedEndpoint

    with chat_model(upstream, name, local=local) as chosen, closing(chosen.endpoint):
        # A local model's port changes with every run, so only a URL that was given is part of the key.
        origin = "" if local else shown_url(upstream or os.environ.get("OPENAI_BASE_URL", ""))
        yield dataclasses.replace(chosen, endpoint=CachedEndpoint(chosen.endpoint, cache, origin=origin))


def show(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.as_json())
    else:
        print(printable(result.as_text()))
