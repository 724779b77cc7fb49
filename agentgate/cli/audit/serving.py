"""``audit serve``."""

import secrets
from typing import Annotated

import typer

from agentgate.cli.logs import configure_logs
from agentgate.cli.options import Config, Db, given
from agentgate.cli.output import complain
from agentgate.errors import ConfigError


def serve(
    db: Db = None,
    config: Config = None,
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 8001,
    host: Annotated[str, typer.Option(help="Beyond loopback, audit_key is required.")] = "127.0.0.1",
) -> None:
    """Open the audit console on a database, with no proxy."""
    from pydantic import SecretStr

    from agentgate.api.keys import MIN_KEY_LENGTH
    from agentgate.api.settings import load_settings
    from agentgate.server.console import ROOT
    from agentgate.server.console.alone import console_app
    from agentgate.server.loopback import is_loopback
    from agentgate.server.run import bind, serve_here, url_of
    from agentgate.store import Store

    if not 0 <= port <= 65535:
        raise ConfigError(f"--port {port} is outside 0..65535")
    configure_logs()
    settings, loopback = load_settings(config, **given(db=db)), is_loopback(host)
    if not loopback and len(settings.audit_key or "") < MIN_KEY_LENGTH:
        raise ConfigError(
            f"--host {host} would let other machines in, so audit_key needs {MIN_KEY_LENGTH} characters or "
            "more; use 127.0.0.1, or set AGENTGATE_AUDIT_KEY=$(openssl rand -hex 24)"
        )
    with Store(settings.db, create=False) as store, bind(host, port) as listener:
        complain(f"the console for {store.location.name} is at {url_of(listener, ROOT)}")
        if settings.audit_key is None:
            key = secrets.token_hex(16)
            settings = settings.model_copy(update={"audit_key": SecretStr(key)})
            # On stdout, apart from the log.
            print(f"No audit_key is set. Until this command stops, sign in with {key}", flush=True)
        serve_here(listener, lambda: console_app(store, settings, loopback=loopback))
