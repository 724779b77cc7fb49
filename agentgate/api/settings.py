"""Settings. A keyword beats an ``AGENTGATE_*`` variable, which beats the YAML file."""

import json
import os
from datetime import timedelta
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, ValidationInfo, field_validator

from agentgate.api.keys import Keys, Secret, Tenant, in_full
from agentgate.api.limits import RequestLimits
from agentgate.audit.age import parse_age
from agentgate.errors import ConfigError, InputError
from agentgate.files import read_document
from agentgate.turn.policy import Policy
from agentgate.validation import first_fault

_PREFIX = "AGENTGATE_"
FLAGS_ONLY = ("upstream", "model", "host", "port", "workers")
"""Flags that people take for settings. The nearest name, such as upstream_key, would mislead them."""


class Settings(Policy):
    db: str = Field("agentgate.db", repr=False)
    """A SQLite path, ":memory:" or a PostgreSQL URL."""
    side_model: str | None = None
    """A cheaper model at the same upstream for side calls. By default, the request's own model."""
    breaker_failures: int = Field(5, ge=0)
    """Side calls that must fail in a row before that caller's are paused; 0 never pauses them."""
    breaker_pause: float = Field(15.0, gt=0)
    """Seconds until one side call is tried again."""
    documents: str | None = None
    """A folder or a file. At start-up its documents are put in force, in place of any others."""
    retention: timedelta | None = None
    """How long the log, beliefs and questions are kept, such as "90d". By default, for ever."""
    tenant: Tenant = "default"
    """Whose beliefs, documents and log are used, where no proxy key says."""
    keys: Keys = Field(default_factory=dict)
    """The proxy's keys, by name. Without any, it serves its own machine only."""
    audit_key: Secret | None = None
    """Opens the proxy's audit routes, for every tenant."""
    upstream_key: Secret | None = None
    """What the proxy sends to the upstream. By default, the client's own key is passed through."""
    limits: RequestLimits = Field(default_factory=RequestLimits)
    """How large a request may be."""

    @property
    def tenants(self) -> set[str]:
        """Those that a proxy with these settings serves."""
        return {entry.tenant or name for name, entry in self.keys.items()} or {self.tenant}

    @field_validator("audit_key")
    @classmethod
    def _keep_apart(cls, value: Secret | None, known: ValidationInfo) -> Secret | None:
        if any(entry.key == value for entry in known.data.get("keys", {}).values()):
            raise ValueError("it is also a proxy key, and would read every tenant's log; choose another")
        return value

    @field_validator("retention", mode="before")
    @classmethod
    def _accept_an_age(cls, value: Any) -> Any:
        period = value if isinstance(value, timedelta | None) else parse_age(str(value))
        if period is not None and not timedelta(0) < period <= parse_age("100y"):
            raise ValueError("give a period above zero, such as 90d, or leave it out to keep everything")
        return period

    @field_validator("encoder", mode="before")
    @classmethod
    def _accept_a_switch(cls, value: Any) -> Any:
        switches = {"true": True, "on": True, "yes": True, "1": True}
        switches |= dict.fromkeys(("false", "off", "no", "0", "none"), False)
        return switches.get(str(value).strip().lower(), value)

    @field_validator("db", "documents", "workflow", "encoder", "estimator", "calibration", mode="before")
    @classmethod
    def _accept_a_path(cls, value: Any) -> Any:
        """No shell has expanded a ``~`` that is written in a file. ``Path`` would spoil a URL."""
        return os.path.expanduser(value) if isinstance(value, str | os.PathLike) else value  # noqa: PTH111

    @field_validator("mode", "effort", "on_ask", "workflow_policy", mode="before")
    @classmethod
    def _accept_as_typed(cls, value: Any) -> Any:
        if value is False:
            return "off"  # YAML reads a bare off as false.
        return value.strip().lower() if isinstance(value, str) else value


def load_settings(config: str | os.PathLike[str] | None = None, **keywords: Any) -> Settings:
    """Raises ``ConfigError`` with the setting's name, where it came from and the fix."""
    config = config or os.environ.get("AGENTGATE_CONFIG")
    sources = [("", keywords), (" in the AGENTGATE_* variables", _read_variables())]
    if config:
        sources.append((f" in {config}", _read_file(Path(config))))
    merged: dict[str, Any] = {}
    origins: dict[tuple[str, str], str] = {}
    for origin, values in reversed(sources):
        keys = values.get("keys")
        merged = _overlaid(merged, values | {"keys": in_full(keys)} if isinstance(keys, dict) else values)
        try:
            settings = Settings.model_validate(merged)
        except ValidationError as error:
            name, fault = first_fault(error, Settings)
            if name in FLAGS_ONLY:
                fault = f"no such setting; the commands take it as --{name}"
            blamed = origins.setdefault((name, fault), origin)
            # The file may describe a key whose secret is in a variable.
            if values is keywords or not name.startswith("keys"):
                raise ConfigError(f"setting {name}{blamed}: {fault}") from None
    return settings


def _read_variables() -> dict[str, Any]:
    """``AGENTGATE_TOOLS__sendMail__RISK`` is ``tools.sendMail.risk``.

    pydantic-settings would fold the case of the tool's name, and its policy would silently not apply.
    """
    values: dict[str, Any] = {}
    for variable, text in os.environ.items():
        path = variable.removeprefix(_PREFIX).split("__")
        if not variable.startswith(_PREFIX) or path[0].lower() not in Settings.model_fields or not text:
            continue
        try:
            value: Any = json.loads(text) if text == "null" or text.startswith(("{", "[")) else text
        except ValueError:
            raise ConfigError(f"{variable} starts like JSON, but is not valid JSON") from None
        for depth, name in reversed(list(enumerate(path))):
            chosen_by_the_user = path[0].lower() in ("tools", "keys") and depth % 2 == 1
            value = {name if chosen_by_the_user else name.lower(): value}
        values = _overlaid(values, value)
    return values


def _read_file(path: Path) -> dict[str, Any]:
    try:
        values = read_document(path)
    except InputError as error:
        raise ConfigError(str(error)) from error
    if not isinstance(values, dict | None):
        raise ConfigError(f"{path} should hold settings by name, such as 'mode: shadow'")
    named = {str(name).lower().replace("-", "_"): value for name, value in (values or {}).items()}
    # A heading with nothing under it reads as null, which only verdict_wait gives a meaning.
    return {name: value for name, value in named.items() if value is not None or name == "verdict_wait"}


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for name, value in over.items():
        nested = isinstance(value, dict) and isinstance(under.get(name), dict)
        merged[name] = _overlaid(under[name], value) if nested else value
    return merged
