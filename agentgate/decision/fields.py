"""Checking the fields of a JSON or YAML document. Each refusal names the field, the cause and the fix."""

import difflib
import json
from collections.abc import Collection
from math import isnan
from typing import Any

from agentgate.errors import InputError

MAX_MAGNITUDE = 1e100
"""Sums of numbers up to this size cannot overflow."""

_LONGEST_SHOWN = 60


def invalid(field: str, message: str) -> InputError:
    return InputError(f"{field}: {message}" if field else message, field=field or None)


def child(field: str, name: str) -> str:
    return f"{field}.{name[:_LONGEST_SHOWN]}" if field else name[:_LONGEST_SHOWN]


def shown(value: Any) -> str:
    """A value as a message may quote it: short, and never the inside of a list or a mapping."""
    if isinstance(value, dict | list | set):
        return "a mapping" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > MAX_MAGNITUDE:
        return "a huge number"
    written = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool | None) else str(value)
    return written if len(written) <= _LONGEST_SHOWN else f"{written[:_LONGEST_SHOWN]}…"


def text(value: Any, field: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        words = "yes, on and true" if value else "no, off and false"
        raise invalid(field, f"YAML reads {words} as the value {shown(value)}; put the name in quotes")
    if isinstance(value, dict | list):
        raise invalid(field, f"expected text, not {shown(value)}; write it as one quoted string")
    raise invalid(field, f"{shown(value)} was not read as text; put it in quotes")


def mapping(value: Any, field: str, example: str, *, may_be_empty: bool = False) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise invalid(field, f"expected a mapping, not {shown(value)}; write it like {example}")
    if not value and not may_be_empty:
        raise invalid(field, f"is empty; write it like {example}")
    for name in value:
        text(name, field)
    return value


def record(
    value: Any, field: str, example: str, *, required: Collection[str], optional: Collection[str]
) -> dict[str, Any]:
    """A mapping with fixed keys."""
    fields = mapping(value, field, example, may_be_empty=True)
    for key in fields:
        known(key, [*required, *optional], field, "key")
    for key in required:
        if key not in fields:
            raise invalid(child(field, key), f"is missing; add it, as in {example}")
    return fields


def known(name: str, names: Collection[str], field: str, kind: str) -> str:
    if name in names:
        return name
    folded = {each[:_LONGEST_SHOWN].casefold(): each for each in names}
    if close := difflib.get_close_matches(name[:_LONGEST_SHOWN].casefold(), folded, n=1):
        fix = f"did you mean {shown(folded[close[0]])}?"
    else:
        fix = f"use one of {', '.join(map(shown, list(names)[:8]))}{', …' if len(names) > 8 else ''}"
    raise invalid(child(field, name), f"unknown {kind} {shown(name)}; {fix}")


def number(value: Any, field: str, *, least: float = -MAX_MAGNITUDE, most: float = MAX_MAGNITUDE) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        fix = "write it like 0.25 or 1.0e-3, with no quotes"
        raise invalid(field, f"expected a number, not {shown(value)}; {fix}")
    if least <= value <= most:
        return float(value)
    if isinstance(value, float) and isnan(value):
        raise invalid(field, "NaN is not a number; give a finite one")
    raise invalid(field, f"{shown(value)} is out of range; give a finite number from {least:g} to {most:g}")
