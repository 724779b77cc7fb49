"""Options that several commands share. None means "as the settings say"."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from agentgate.store import Store

Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Db = Annotated[str | None, typer.Option(help="A SQLite path or a PostgreSQL URL.", metavar="PATH|URL")]
Config = Annotated[Path | None, typer.Option(help="A YAML settings file.")]
Mode = Annotated[str | None, typer.Option(help="enforce, shadow or off.")]
Effort = Annotated[str | None, typer.Option(help="local, balanced or thorough.")]
Tenant = Annotated[str | None, typer.Option(help="By default, the tenant setting.")]
Upstream = Annotated[
    str | None, typer.Option(help="An OpenAI-compatible base URL, ending in /v1.", metavar="URL")
]


def given(**options: object) -> dict[str, Any]:
    """Only the options that were passed, so that the rest come from the settings."""
    return {name: value for name, value in options.items() if value is not None}


def tenant_named(tenant: str | None, config: Path | None) -> str:
    from agentgate.api.settings import load_settings

    return load_settings(config, **given(tenant=tenant)).tenant


def open_store(db: str | None, config: Path | None, *, create: bool = False, migrate: bool = True) -> "Store":
    from agentgate.store import Store

    if db is None:
        from agentgate.api.settings import load_settings

        db = load_settings(config).db
    return Store(db, create=create, migrate=migrate)
