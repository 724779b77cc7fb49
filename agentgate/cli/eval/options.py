"""What the ``eval`` commands share: options, the choice of model, and output."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agentgate.cli.output import print_json, printable
from agentgate.errors import ConfigError

if TYPE_CHECKING:
    from agentgate.evals.cache import CachedEndpoint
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
Concurrency = Annotated[int, typer.Option(help="Make N model calls at once.", metavar="N", min=1, max=64)]
MaxTokens = Annotated[int, typer.Option(help="The longest reply.", metavar="N", min=1)]
Plot = Annotated[Path | None, typer.Option(help="Draw the curves: .svg, .png or .pdf.", metavar="FILE")]
Replies = Annotated[
    Path | None, typer.Option(help="Write each scored conversation here, as JSON Lines.", metavar="FILE")
]


@dataclass(frozen=True)
class CachedModel:
    endpoint: CachedEndpoint
    settings: dict[str, Any]
    """The gate's settings that suit the model."""


@contextmanager
def cached_model(
    upstream: str | None, name: str | None, cache: Path, *, local: bool
) -> Iterator[CachedModel]:
    """The model that ``agentgate chat`` would choose, behind the cache."""
    from agentgate.adapters.endpoint import shown_url
    from agentgate.cli.chat_model import chat_model
    from agentgate.evals.cache import CachedEndpoint

    with chat_model(upstream, name, local=local) as chosen, closing(chosen.endpoint):
        # A local model's port changes with every run, so only a URL that was given is part of the key.
        origin = "" if local else shown_url(upstream or os.environ.get("OPENAI_BASE_URL", ""))
        yield CachedModel(CachedEndpoint(chosen.endpoint, cache, origin=origin), chosen.settings)


def show(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.as_json())
    else:
        print(printable(result.as_text()))


def check_output(path: Path, *, inputs: Iterable[Path | None] = ()) -> None:
    """Refuses, before a long run, a file that could not or should not be written after it."""
    if any(one and one.resolve() == path.resolve() for one in inputs):
        raise ConfigError(f"the output would overwrite {path}; name another file")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ConfigError(f"cannot write {path}; name a file in a folder that exists")


def write_lines(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """JSON Lines, each written as it comes."""
    try:
        with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
            for row in rows:
                print(json.dumps(row, ensure_ascii=False), file=file, flush=True)
    except OSError as error:
        raise ConfigError(f"cannot write {path}: {error.strerror}; check the path") from error
