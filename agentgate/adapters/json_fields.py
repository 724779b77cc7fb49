"""Taking values out of parsed JSON: strictly from a caller's request, and leniently from anything else."""

from collections.abc import Mapping
from typing import Any, TypeVar

from agentgate.errors import InputError

T = TypeVar("T")

_TYPE_NAMES: Mapping[type, str] = {
    dict: "an object",
    list: "an array",
    str: "a string",
    bool: "true or false",
    int: "a whole number",
}


def expect(value: Any, kind: type[T], field: str) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        fault = "is required, and must" if value is None else "must"
        raise InputError(f"{field} {fault} be {_TYPE_NAMES[kind]}", field=field)
    return value


def optional(value: Any, kind: type[T], field: str) -> T:
    """The value, or the empty one of its kind if it is absent or null."""
    return kind() if value is None else expect(value, kind, field)


def as_object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def objects_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
