"""``agentgate doctor``: whether the config, the database and the upstream will work, and what to change."""

from dataclasses import asdict
from typing import Annotated

import typer

from agentgate.cli import options
from agentgate.cli.doctor.findings import Finding
from agentgate.cli.logs import configure_logs
from agentgate.cli.output import print_json, printable
from agentgate.errors import ConfigError

_LONGEST_WAIT = 3600


def doctor(
    upstream: options.Upstream = None,
    model: Annotated[
        str | None, typer.Option(envvar="OPENAI_MODEL", help="By default, the upstream's only model.")
    ] = None,
    config: options.Config = None,
    db: options.Db = None,
    timeout: Annotated[float, typer.Option(help="Seconds to wait for each reply.")] = 60,
    as_json: options.Json = False,
) -> None:
    """Check the config, the database and, with a few short calls, the upstream. Exit 1 if a check fails.

    The upstream's key is the upstream_key setting, or else OPENAI_API_KEY.
    """
    from agentgate.cli.doctor.checkup import check_up
    from agentgate.server.address import UpstreamAddress

    if not 0 < timeout <= _LONGEST_WAIT:
        raise ConfigError(f"--timeout is {timeout:g}; give seconds, above 0 and up to {_LONGEST_WAIT}")
    configure_logs()
    address = None if upstream is None else UpstreamAddress(upstream)
    findings = []
    for finding in check_up(config, db, address, model, timeout):
        findings.append(finding)
        if not as_json:
            print(_worded(finding), flush=True)
    failed, warned = (sum(one.status == status for one in findings) for status in ("fail", "warn"))
    if as_json:
        print_json({"ok": not failed, "checks": [asdict(finding) for finding in findings]})
    else:
        print(f"{failed} failed, {warned} to look at.")
    if failed:
        raise typer.Exit(1)


def _worded(finding: Finding) -> str:
    lines = [f"{finding.status:<5} {finding.check:<12} {finding.found}"]
    if finding.fix:
        lines.append(f"{'':<18} -> {finding.fix}")
    return "\n".join(printable(line.replace("\n", " ")) for line in lines)
