"""The order of the checks, and those of this machine. The database is neither created nor changed."""

import difflib
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from agentgate.api.calibration import load_calibration
from agentgate.api.documents import read_documents
from agentgate.api.settings import FLAGS_ONLY, Settings, load_settings
from agentgate.cli.doctor.findings import Finding
from agentgate.cli.doctor.probe import Probe
from agentgate.cli.doctor.upstream import check_upstream
from agentgate.cli.init import DEFAULT_CONFIG
from agentgate.cli.options import given
from agentgate.errors import AgentgateError, ConfigError
from agentgate.server.address import UpstreamAddress
from agentgate.server.run import check_access
from agentgate.store.location import locate
from agentgate.store.opening import state_of

_PREFIX = "AGENTGATE_"


def check_up(
    config: Path | None, db: str | None, address: UpstreamAddress | None, model: str | None, timeout: float
) -> Iterator[Finding]:
    settings = yield from _check_config(config, db)
    if settings is None:
        # Without its settings, the wrong database would be checked, or the wrong key sent.
        yield from (Finding(check, "skip", "the config comes first") for check in ("database", "upstream"))
        return
    yield from _stray_variables()
    yield from _check_locally(settings)
    if address is None:
        yield Finding("upstream", "skip", "none was named", "pass --upstream URL to check it")
        return
    try:
        check_access("127.0.0.1", settings, address)
        probe = Probe(address, settings, timeout)
    except ConfigError as error:
        yield Finding.failure("upstream", error)
        return
    with closing(probe):
        yield from check_upstream(probe, model, settings)


def _check_config(config: Path | None, db: str | None) -> Generator[Finding, None, Settings | None]:
    named = config or os.environ.get("AGENTGATE_CONFIG")
    file = named or (DEFAULT_CONFIG if DEFAULT_CONFIG.exists() else None)
    try:
        settings = load_settings(file, **given(db=db))
    except ConfigError as error:
        yield Finding.failure("config", error)
        return None
    found = f"{file or 'no file'}; mode {settings.mode}, effort {settings.effort}"
    if file and not named:
        fix = f"other commands read it only if it is named: pass --config {file}, or set AGENTGATE_CONFIG"
        yield Finding("config", "warn", found, fix)
    else:
        yield Finding("config", "ok", found)
    return settings


def _stray_variables() -> Iterator[Finding]:
    known = [name.upper() for name in (*Settings.model_fields, "config", "log_level")]
    for variable in sorted(os.environ):
        name = variable.removeprefix(_PREFIX).split("__")[0].upper()
        if variable.startswith(_PREFIX) and name not in known:
            close = difflib.get_close_matches(name, known, n=1, cutoff=0.8)
            fix = f"did you mean {_PREFIX}{close[0]}?" if close else "see docs/settings.md for the names"
            if name.lower() in FLAGS_ONLY:
                fix = f"pass it as --{name.lower()}"
            yield Finding("variables", "warn", f"{variable} is not a setting, and is ignored", fix)


def _workflow(settings: Settings) -> Finding:
    from agentgate.api.routing import load_router
    from agentgate.workflows import load_workflow
    from agentgate.workflows.checking import check_workflow

    if not settings.workflow:
        raise ConfigError("the estimator needs a workflow; name its file in the workflow setting")
    load_router(settings.workflow, settings)
    if findings := check_workflow(load_workflow(settings.workflow)):
        fix = f"run agentgate schema check {settings.workflow}"
        return Finding("workflow", "warn", findings[0].message, fix)
    return Finding("workflow", "ok", f"{settings.workflow} loads")


def _documents(settings: Settings) -> Finding:
    count = len(read_documents(Path(settings.documents or "")))
    return Finding("documents", "ok", f"{count} in {settings.documents}")


def _calibration(settings: Settings) -> Finding:
    load_calibration(settings.model_copy(update={"mode": "enforce"}))
    return Finding("calibration", "ok", f"{settings.calibration} loads")


def _lookahead(settings: Settings) -> Finding:
    if settings.mode != "enforce":
        return Finding("lookahead", "warn", f"it never runs in mode {settings.mode}", "set mode: enforce")
    if settings.effort == "local":
        return Finding("lookahead", "warn", "it never runs at effort local", "set effort: balanced")
    return Finding("lookahead", "ok", "it is on, so a streamed reply arrives all at once")


def _database(settings: Settings) -> Finding:
    if settings.mode == "off":
        return Finding("database", "skip", "mode off uses none")
    location = locate(settings.db)
    if location.in_memory:
        return Finding("database", "warn", "the log is lost when agentgate stops", "set db to a path")
    state = state_of(location)
    if state == "older":
        found = f"an older agentgate wrote {location.name}, and the next start upgrades it"
        return Finding("database", "warn", found, "keep a copy first")
    found = "is up to date" if state == "current" else "will be set up at the first start"
    return Finding("database", "ok", f"{location.name} {found}")


def _audit_key(settings: Settings) -> Finding:
    if settings.audit_key:
        return Finding("console", "ok", "it has an audit key")
    fix = "export AGENTGATE_AUDIT_KEY=$(openssl rand -hex 24)"
    return Finding("console", "warn", "it stays closed, since there is no audit key", fix)


def _check_locally(settings: Settings) -> Iterator[Finding]:
    checks: list[tuple[str, object, Callable[[Settings], Finding]]] = [
        ("workflow", settings.workflow or settings.estimator, _workflow),
        ("documents", settings.documents, _documents),
        ("calibration", settings.calibration, _calibration),
        ("lookahead", settings.lookahead.revisions, _lookahead),
        ("database", True, _database),
        ("console", True, _audit_key),
    ]
    for name, applies, check in checks:
        if applies:
            try:
                yield check(settings)
            except AgentgateError as error:
                yield Finding.failure(name, error)
