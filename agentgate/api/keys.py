"""The settings that say who may use the proxy, and on whose account."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr
from pydantic import StringConstraints as Text

MIN_KEY_LENGTH = 16


def _fit_for_a_header(secret: SecretStr) -> SecretStr:
    # A key read from a file usually ends in a line break.
    text = secret.get_secret_value().strip()
    if not text or not text.isascii() or not text.isprintable() or " " in text:
        raise ValueError("a key is ASCII letters, digits and punctuation, with no space")
    if re.fullmatch(r"\$\{\w+\}|\$[A-Z_]+", text):
        # Taken as written, a variable's name would be a key that anyone can guess.
        raise ValueError("variables are not expanded here; put the key in its own AGENTGATE_* variable")
    return SecretStr(text)


def _hard_to_guess(secret: SecretStr) -> SecretStr:
    if len(secret) < MIN_KEY_LENGTH:
        raise ValueError(f"a key needs {MIN_KEY_LENGTH} characters or more; try openssl rand -hex 24")
    return secret


Secret = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]
Tenant = Annotated[str, Text(strip_whitespace=True, min_length=1, max_length=512)]


class ProxyKey(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
        defer_build=True,
        use_attribute_docstrings=True,
    )

    key: Annotated[Secret, AfterValidator(_hard_to_guess)]
    tenant: Tenant | None = None
    """By default, the key's name."""
    upstream_key: Secret | None = None
    """In place of the setting of the same name."""
    requests_per_minute: int | None = Field(None, ge=1)
    side_calls_per_minute: int | None = Field(None, ge=0)
    stored_objects: bool | None = None
    """Whether it reaches what the upstream stores. By default, only if no other tenant's can be there."""


def in_full(keys: dict[Any, Any]) -> dict[str, Any]:
    """``acme: KEY`` is short for ``acme: {key: KEY}``."""
    return {str(name): {"key": one} if isinstance(one, str) else one for name, one in keys.items()}


def _read(keys: Any) -> Any:
    if not isinstance(keys, dict):
        return keys
    named = in_full(keys)
    for name, entry in named.items():
        # Any later message would quote the name, which here is likely to be the key itself.
        if len(name) >= MIN_KEY_LENGTH:
            key = entry.get("key") if isinstance(entry, dict) else getattr(entry, "key", None)
            if key is None or (isinstance(key, str) and len(key) < MIN_KEY_LENGTH):
                raise ValueError(
                    f"each entry is NAME: KEY, in that order, and a key has {MIN_KEY_LENGTH}+ characters"
                )
    return named


def _distinct(keys: dict[str, ProxyKey]) -> dict[str, ProxyKey]:
    first_named: dict[SecretStr, str] = {}
    for name, entry in keys.items():
        if (other := first_named.setdefault(entry.key, name)) != name:
            raise ValueError(f"{other} and {name} have the same key; give each its own")
    return keys


Keys = Annotated[dict[Tenant, ProxyKey], BeforeValidator(_read), AfterValidator(_distinct)]
