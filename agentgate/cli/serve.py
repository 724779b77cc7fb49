"""``agentgate serve``: the proxy."""

from typing import Annotated

import typer

from agentgate.cli import options
from agentgate.cli.logs import configure_logs
from agentgate.cli.output import complain
from agentgate.errors import ConfigError, UpstreamError


def serve(
    upstream: Annotated[
        str | None, typer.Option(help="The model's base URL, usually ending in /v1. Required.", metavar="URL")
    ] = None,
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="Beyond loopback, the keys setting is required.")] = "127.0.0.1",
    db: options.Db = None,
    config: options.Config = None,
    mode: options.Mode = None,
    effort: options.Effort = None,
    workers: Annotated[int, typer.Option(help="How many processes take requests.")] = 1,
) -> None:
    """Run the gate as a proxy in front of an OpenAI-compatible or Anthropic endpoint."""
    from agentgate.api.settings import load_settings
    from agentgate.server.address import UpstreamAddress
    from agentgate.server.console import ROOT
    from agentgate.server.run import check_access, listen, rehearse_start, run, url_of

    if not upstream:
        raise ConfigError("serve needs the model's URL, such as --upstream http://localhost:11434/v1")
    if not 0 <= port <= 65535:
        raise ConfigError(f"--port {port} is outside 0..65535")
    if workers < 1:
        raise ConfigError(f"--workers {workers} is too few; pass 1 or more")
    configure_logs()
    given = {"db": db, "mode": mode, "effort": effort}
    settings = load_settings(config, **{name: value for name, value in given.items() if value is not None})
    address = UpstreamAddress(upstream)
    check_access(host, settings, address)
    with listen(host, port, address) as listener:
        rehearse_start(settings, workers)
        try:
            address.probe()
        except UpstreamError as error:
            complain(f"warning: {error}")
        complain(f"serving {url_of(listener)} in front of {address.shown}, in {settings.mode} mode")
        if settings.audit_key:
            complain(f"the audit console is at {url_of(listener, ROOT)}")
        run(listener, settings, address, workers=workers, prepare_worker=configure_logs)
