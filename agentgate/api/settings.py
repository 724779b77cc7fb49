"""Settings. A keyword beats an ``AGENTGATE_*`` variable, which beats the YAML file."""

import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from agentgate.errors import ConfigError, InputError
from agentgate.files import read_document
from agentgate.turn.policy import Policy
from agentgate.validation import first_fault


class Settings(Policy):
    db: str = "agentgate.db"
    """A SQLite path, ":memory:" or a SQLAlchemy URL."""
    side_model: str | None = None
    """A cheaper model at the same upstream for side calls. By default, the request's own model."""

    @field_validator("db", mode="before")
    @classmethod
    def _accept_a_path(cls, value: Any) -> Any:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    @field_validator("mode", "effort", "on_ask", mode="before")
    @classmethod
    def _accept_as_typed(cls, value: Any) -> Any:
        if value is False:
            return "off"  # YAML reads a bare off as false.
        return value.strip().lower() if isinstance(value, str) else value


class _Variables(BaseSettings, Settings):
    model_config = SettingsConfigDict(
        env_prefix="AGENTGATE_", env_nested_delimiter="__", env_ignore_empty=True, env_parse_none_str="null"
    )


def load_settings(config: str | os.PathLike[str] | None = None, **keywords: Any) -> Settings:
    """Raises ``ConfigError`` with the setting's name, where it came from and the fix."""
    config = config or os.environ.get("AGENTGATE_CONFIG")
    sources = [("", keywords), (" in the AGENTGATE_* variables", _read_variables())]
    if config:
        sources.append((f" in {config}", _read_file(Path(config))))
    merged: dict[str, Any] = {}
    for origin, values in reversed(sources):
        merged = _overlaid(merged, values)
        try:
            settings = Settings.model_validate(merged)
        except ValidationError as error:
            name, fault = first_fault(error, Settings)
            raise ConfigError(f"setting {name}{origin}: {fault}") from None
    return settings


def _read_variables() -> dict[str, Any]:
    try:
        return EnvSettingsSource(_Variables)()
    except SettingsError as error:
        raise ConfigError(f"an AGENTGATE_* variable should hold JSON: {error}") from None


def _read_file(path: Path) -> dict[str, Any]:
    try:
        values = read_document(path)
    except InputError as error:
        raise ConfigError(str(error)) from error
    if not isinstance(values, dict | None):
        raise ConfigError(f"{path} should hold settings by name, such as 'mode: shadow'")
    # A heading with nothing under it reads as null.
    return {name: value for name, value in (values or {}).items() if value is not None or name != "tools"}


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for name, value in over.items():
        nested = isinstance(value, dict) and isinstance(under.get(name), dict)
        merged[name] = _overlaid(under[name], value) if nested else value
    return merged
