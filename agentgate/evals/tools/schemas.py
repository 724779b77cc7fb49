"""The files in which a set describes its tools."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from agentgate.errors import InputError
from agentgate.files import read_document

T = TypeVar("T")


def read_schemas(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(read_document(path))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the top level"
        raise InputError(f"{path}: {place}: {fault['msg']}; use the file that came with the set") from error


def schema_named(schemas: Mapping[str, T], name: str, path: Path) -> T:
    if name not in schemas:
        raise InputError(f"{path} does not describe {name}; use the file that came with the set")
    return schemas[name]


def json_schema(schema: Any) -> Any:
    """BFCL names types as Python does. A provider takes only JSON Schema's names."""
    if not isinstance(schema, dict):
        return schema
    converted = dict(schema)
    if (named := schema.get("type")) == "any":
        del converted["type"]
    elif isinstance(named, str):
        converted["type"] = {"dict": "object", "float": "number", "tuple": "array"}.get(named, named)
    if isinstance(properties := schema.get("properties"), dict):
        converted["properties"] = {name: json_schema(one) for name, one in properties.items()}
    if "items" in schema:
        converted["items"] = json_schema(schema["items"])
    return converted
