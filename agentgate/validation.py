"""Turning a pydantic failure into one line that names the field and the fix."""

import difflib
import functools
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema


def first_fault(error: ValidationError, model: type[BaseModel], *, root: str = "") -> tuple[str, str]:
    """The path of the first wrong field, and what is wrong. The value is left out: it may be a key."""
    fault = error.errors()[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    path = (root + "".join(steps)).removeprefix(".")
    if fault["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(fault["loc"][-1]), _field_names(model), n=1)
        return path, f"no such name; did you mean {close[0]}?" if close else "no such name; remove it"
    if fault["type"] in ("model_type", "dict_type"):
        section = _schema(model).get("$defs", {}).get(fault.get("ctx", {}).get("class_name"), {})
        first = next(iter(section.get("properties", {})), None)
        return path, "should be a mapping of names to values" + (f", as in {{{first}: ...}}" if first else "")
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return path, message[:1].lower() + message[1:]


class _Lenient(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> dict[str, object]:
        return {}


@functools.cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_Lenient)


def _field_names(model: type[BaseModel]) -> list[str]:
    schema = _schema(model)
    return [name for one in (schema, *schema.get("$defs", {}).values()) for name in one.get("properties", {})]
