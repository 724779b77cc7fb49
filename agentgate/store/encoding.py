"""Turning values into text that every database accepts, whatever a user or a model put in them."""

import json
import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

MAX_DEPTH = 200
"""Anything nested deeper is replaced by ``TOO_DEEP``, so that every stored body can be parsed again."""
TOO_DEEP = f"[nested more than {MAX_DEPTH} deep]"

_MAX_INTEGER = 10**4300  # Python's JSON parser refuses more digits than this.
_ESCAPED = "\ufffd"
_NEEDS_ESCAPING = re.compile(rf"^{_ESCAPED}|[\x00\ud800-\udfff]")


def _refuse(value: object) -> None:
    raise TypeError


_to_json = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_refuse
).encode


def encode_body(body: Mapping[str, Any]) -> str:
    """Strict JSON. A value that JSON cannot hold, such as NaN, becomes a string."""
    try:
        text = _to_json(body)
    except (TypeError, ValueError, RecursionError):
        text = None
    if text is None or text.count("[") + text.count("{") > MAX_DEPTH:
        text = _to_json(_representable(body, MAX_DEPTH))
    # Only lone surrogates fail to encode, and their backslash form is also their JSON escape.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _representable(value: Any, depth_left: int) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        return value if abs(value) < _MAX_INTEGER else str(Decimal(value))
    if isinstance(value, float):
        return value if math.isfinite(value) else json.dumps(value)
    if not isinstance(value, Mapping | list | tuple):
        return str(value)
    if depth_left == 0:
        return TOO_DEEP
    if isinstance(value, Mapping):
        return {str(key): _representable(item, depth_left - 1) for key, item in value.items()}
    return [_representable(item, depth_left - 1) for item in value]


def encode_name(name: str | None) -> str | None:
    """An identifier as it is, unless it holds a NUL or a lone surrogate. Distinct names stay distinct."""
    return _ESCAPED + json.dumps(name) if name and _NEEDS_ESCAPING.search(name) else name


def decode_name(stored: Any) -> Any:
    return json.loads(stored[1:]) if isinstance(stored, str) and stored.startswith(_ESCAPED) else stored


def encode_time(moment: datetime) -> str:
    """UTC at a fixed width, so that text order is time order. A time with no zone is taken as local."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
