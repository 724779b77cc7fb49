"""Reading a tool's JSON Schema as people really write it. Nothing here raises, loops or fetches."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import orjson

Schema = Mapping[str, Any]

_MAX_PARTS = 200
"""How many ``$ref`` targets and branches are merged to describe one value."""

_COMPOSING = frozenset({"$ref", "allOf", "anyOf", "oneOf"})
_TYPE_ALIASES = {
    "dict": "object",
    "float": "number",
    "double": "number",
    "int": "integer",
    "long": "integer",
    "str": "string",
    "bool": "boolean",
    "list": "array",
    "tuple": "array",
}
_PYTHON_TYPES: Mapping[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "null": (type(None),),
}


def plain_schema(parameters: Schema) -> Schema:
    """A shared copy in plain JSON, or an empty schema if ``parameters`` is cyclic or absurdly deep."""
    try:
        return _load(orjson.dumps(parameters, default=dict))
    except orjson.JSONEncodeError:
        return {}


@lru_cache(maxsize=128)
def _load(text: bytes) -> Schema:
    schema = _without_dialects(orjson.loads(text))
    return schema if isinstance(schema, dict) else {}


def _without_dialects(node: Any) -> Any:
    # At a "$schema", jsonschema would swap our bounded validator for its stock one.
    if isinstance(node, dict):
        return {key: _without_dialects(value) for key, value in node.items() if key != "$schema"}
    return [_without_dialects(item) for item in node] if isinstance(node, list) else node


def follow(reference: object, root: Schema) -> Schema:
    """What a local ``$ref`` points at. A remote or broken one allows anything."""
    if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
        return {}
    node: Any = root
    for step in unquote(reference).split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        try:
            node = node[int(key) if isinstance(node, list) else key]
        except (LookupError, TypeError, ValueError):
            return {}
    return node if isinstance(node, dict) else {}


def has_type(value: object, schema: Schema) -> bool:
    """Whether the value fits ``type``. A type name that we do not know allows anything."""
    if value is None and schema.get("nullable") is True:
        return True
    declared = schema.get("type")
    for name in declared if isinstance(declared, list) and declared else [declared]:
        spelled = str(name).lower()
        types = _PYTHON_TYPES.get(_TYPE_ALIASES.get(spelled, spelled))
        if types is None or type(value) in types:
            return True
        if int in types and isinstance(value, float) and value.is_integer():
            return True
    return False


def listed(schema: Schema, keyword: str) -> list[Any]:
    value = schema.get(keyword)
    return value if isinstance(value, list) else []


def properties_of(schema: Schema) -> Schema:
    properties = schema.get("properties")
    return properties if isinstance(properties, dict) else {}


def resolve(schema: object, value: object, root: Schema) -> Schema:
    """One flat schema for this value: references followed, and the branch that fits it merged in.

    The outermost keyword wins, so a property's own description beats that of its ``$ref``.
    """
    if isinstance(schema, dict) and _COMPOSING.isdisjoint(schema):
        names = [name for name in listed(schema, "required") if isinstance(name, str)]
        return schema | {"properties": properties_of(schema), "required": names}
    merged: dict[str, Any] = {}
    properties: dict[str, Any] = {}
    required: list[str] = []
    parts = [schema]
    seen: set[int] = set()
    while parts and len(seen) < _MAX_PARTS:
        part = parts.pop()
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        merged = part | merged
        properties = {**properties_of(part), **properties}
        required += [name for name in listed(part, "required") if isinstance(name, str)]
        parts += listed(part, "allOf")
        if branches := [b for b in listed(part, "anyOf") + listed(part, "oneOf") if isinstance(b, dict)]:
            parts.append(max(branches, key=lambda branch: _fit(branch, value, root)))
        if target := follow(part.get("$ref"), root):
            parts.append(target)
    return merged | {"properties": properties, "required": required}


def child_of(schema: Schema, key: str | int) -> object:
    """The unresolved schema of a property or an item."""
    if isinstance(key, str):
        return properties_of(schema).get(key, schema.get("additionalProperties"))
    positional = listed(schema, "prefixItems") or listed(schema, "items")
    return positional[key] if key < len(positional) else schema.get("items")


def _fit(branch: Schema, value: object, root: Schema) -> tuple[bool, bool, int]:
    branch = {**follow(branch.get("$ref"), root), **branch}
    members = value if isinstance(value, dict) else {}
    shared = {name: part for name, part in properties_of(branch).items() if name in members}
    allowed = _allows(branch, value) and all(_allows(part, members[name]) for name, part in shared.items())
    return has_type(value, branch), allowed, len(shared)


def _allows(schema: object, value: object) -> bool:
    if not isinstance(schema, dict):
        return True
    return schema.get("const", value) == value and value in (listed(schema, "enum") or [value])
