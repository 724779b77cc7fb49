"""A quick proof that arguments fit a simple schema, which spares most calls the full validator."""

from typing import Any

_MAX_DEPTH = 8
_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
}
_UNDERSTOOD = frozenset(
    {"type", "properties", "required", "additionalProperties", "items", "enum"}
    | {"description", "title", "default", "examples", "format"}
)


def plainly_fits(value: Any, schema: Any, depth: int = 0) -> bool:
    """False means only that the full validator must say."""
    if type(schema) is not dict or depth > _MAX_DEPTH or not _UNDERSTOOD.issuperset(schema):
        return False
    declared = schema.get("type", "object")
    if type(declared) is not str or type(value) not in _TYPES.get(declared, ()):
        return False
    if "enum" in schema and not (
        type(value) is str and type(schema["enum"]) is list and value in schema["enum"]
    ):
        return False
    if type(value) is list:
        return all(plainly_fits(item, schema.get("items"), depth + 1) for item in value)
    if type(value) is not dict:
        return True
    properties, required = schema.get("properties"), schema.get("required", [])
    return (
        type(properties) is dict
        and type(required) is list
        and all(type(name) is str and name in value for name in required)
        and all(plainly_fits(item, properties.get(name), depth + 1) for name, item in value.items())
    )
