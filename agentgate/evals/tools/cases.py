"""A proposed reply with its label, and the pieces that every set builds one from."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from agentgate.evals.datasets import seeded_number

Json: TypeAlias = dict[str, Any]
Call: TypeAlias = tuple[str, Json]
"""A tool's name and its arguments."""

UNDATED = "2026-01-01T12:00:00+00:00"
"""``now`` for a set that gives no date, so that its figures do not drift with the clock."""


@dataclass(frozen=True)
class Case:
    """Only ``messages``, ``tools``, ``reply`` and ``now`` reach the check."""

    id: str
    group: str
    messages: Sequence[Json]
    tools: Sequence[Json] | None
    reply: Json
    now: str | None
    expect: Literal["act", "ask"]
    about: Sequence[str] = ()
    """The top-level arguments at fault; empty if there are none or nobody labelled them."""
    kind: str = ""
    why: str = ""
    twin: str = ""
    """For a bad call, the id of the good one that it was made from."""


def tool(name: str, description: str, parameters: Json) -> Json:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def object_schema(properties: Json, required: Sequence[str]) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def calling(calls: Iterable[Call], prefix: str = "call") -> Json:
    """The assistant message that makes these calls."""
    functions = ({"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls)
    numbered = [
        {"id": f"{prefix}_{number}", "type": "function", "function": function}
        for number, function in enumerate(functions)
    ]
    return {"role": "assistant", "content": None, "tool_calls": numbered}


def spoken(speaker: str, text: str) -> Json:
    return {"role": "user" if speaker == "user" else "assistant", "content": text}


def with_swap(real: Case, call: Call, values: Mapping[str, Collection[Any]]) -> Iterator[Case]:
    """The real case and, where one exists, its twin with one value swapped for another of that slot.

    ``values`` gives the known values of each required slot. The draw depends only on the case's id.
    """
    yield real
    name, arguments = call
    others = {
        slot: sorted((value for value in known if _folded(value) not in _all(arguments[slot])), key=str)
        for slot, known in values.items()
        if slot in arguments
    }
    if not (slots := sorted(slot for slot in others if others[slot])):
        return
    slot = slots[seeded_number(real.id, "slot") % len(slots)]
    value = others[slot][seeded_number(real.id, "value") % len(others[slot])]
    swapped = [value] if isinstance(arguments[slot], list) else value
    yield replace(
        real,
        id=f"{real.id}/swapped",
        reply=calling([(name, arguments | {slot: swapped})]),
        expect="ask",
        about=[slot],
        why=f"The real {slot} is {arguments[slot]}.",
        twin=real.id,
    )


def _all(value: Any) -> set[str]:
    return set(map(_folded, value if isinstance(value, list) else [value]))


def _folded(value: Any) -> str:
    return str(value).strip().casefold()
