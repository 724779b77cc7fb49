"""A call's arguments, parsed and laid out as leaves that each know their schema."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson

from agentgate.errors import InputError
from agentgate.sensors.tools.schema import Schema, child_of, resolve

MAX_CHARACTERS = 4_000_000
MAX_DEPTH = 32
MAX_VALUES = 20_000

Steps = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Argument:
    """One value in a call."""

    steps: Steps
    """The keys and indexes that lead to it; empty for the arguments as a whole."""
    value: Any
    schema: Schema = field(default_factory=dict)
    """Flat: references are followed and branches merged."""
    required: bool = True
    """Whether its own object requires it. True also where no schema describes that object."""
    siblings: Mapping[str, Any] = field(default_factory=dict)
    """The members of the nearest enclosing object."""

    @property
    def path(self) -> str:
        """Such as ``items[1].quantity``."""
        if len(self.steps) == 1 and isinstance(self.steps[0], str):
            return self.steps[0]
        return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in self.steps).removeprefix(".")

    @property
    def name(self) -> str:
        """The nearest key, which for an item is that of its list."""
        for step in reversed(self.steps):
            if isinstance(step, str):
                return step
        return ""

    @property
    def description(self) -> str:
        description = self.schema.get("description")
        return description if isinstance(description, str) else ""


def parse_arguments(text: str) -> dict[str, Any]:
    """The arguments as an object. Raises ``InputError`` if they are not one, or are past a limit."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the arguments are longer than {MAX_CHARACTERS:,} characters")
    try:
        # Some servers send nothing at all for a tool without parameters.
        values = orjson.loads(text.strip() or "{}")
    except orjson.JSONDecodeError as error:
        raise InputError(f"the arguments are not valid JSON ({error})") from error
    if not isinstance(values, dict):
        raise InputError("the arguments are not a JSON object")
    if len(text) > MAX_VALUES or text.count("{") + text.count("[") > MAX_DEPTH:
        _check_size(values)
    return values


def _check_size(values: dict[str, Any]) -> None:
    level: list[Any] = [values]
    count = 0
    for _ in range(MAX_DEPTH + 1):
        containers = (node for node in level if isinstance(node, dict | list))
        level = [item for node in containers for item in (node.values() if isinstance(node, dict) else node)]
        count += len(level)
        if count > MAX_VALUES:
            raise InputError(f"the arguments hold more than {MAX_VALUES:,} values")
        if not level:
            return
    raise InputError(f"the arguments are nested more than {MAX_DEPTH} levels deep")


def leaves_of(values: dict[str, Any], root: Schema) -> Iterator[Argument]:
    """Every string, number, boolean and null, in the order written."""
    return _leaves(argument_at((), values, root), root)


def argument_at(steps: Steps, values: dict[str, Any], root: Schema) -> Argument:
    """The value at these steps. The last may name a missing property, whose value is None."""
    argument = Argument((), values, resolve(root, values, root))
    for step in steps:
        argument = _member(argument, step, root)
    return argument


def _leaves(argument: Argument, root: Schema) -> Iterator[Argument]:
    value = argument.value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _leaves(_member(argument, key, root), root)
    else:
        yield argument


def _member(parent: Argument, key: str | int, root: Schema) -> Argument:
    steps = (*parent.steps, key)
    value = parent.value[key] if isinstance(key, int) else parent.value.get(key)
    schema = resolve(child_of(parent.schema, key), value, root)
    if isinstance(key, int):
        inherited = {word: parent.schema[word] for word in ("title", "description") if word in parent.schema}
        return Argument(steps, value, {**inherited, **schema}, parent.required, parent.siblings)
    required = key in parent.schema["required"] or not parent.schema["properties"]
    return Argument(steps, value, schema, required, parent.value)
