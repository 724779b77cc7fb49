"""Options that several commands share. None means "as the settings say"."""

from pathlib import Path
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Db = Annotated[str | None, typer.Option(help="A SQLite path or a SQLAlchemy URL.", metavar="PATH|URL")]
Config = Annotated[Path | None, typer.Option(help="A YAML settings file.")]
Mode = Annotated[str | None, typer.Option(help="enforce, shadow or off.")]
Effort = Annotated[str | None, typer.Option(help="local, balanced or thorough.")]
Upstream = Annotated[
    str | None, typer.Option(help="An OpenAI-compatible base URL, ending in /v1.", metavar="URL")
]


def given(**options: object) -> dict[str, Any]:
    """Only the options that were passed, so that the rest come from the settings."""
    return {name: value for name, value in options.items() if value is not None}
