"""JSON Schemas of the config and workflow files, for editors.

Names, types, defaults and descriptions come from the models. What is added here is the shorthand that a file
may use and a model does not hold. The loaders stay the judges: they also check what no schema can.
"""

import json
from collections.abc import Callable
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from agentgate.api.settings import Settings
from agentgate.workflows import loading
from agentgate.workflows.model import Workflow

Schema = dict[str, Any]

# Editors support this draft best.
_DRAFT = "http://json-schema.org/draft-07/schema#"
_REFERENCE = "#/definitions/{model}"

_NULL: Schema = {"type": "null"}
# A workflow keeps yes and 007 as typed, but an editor reads them as a boolean and a number.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_TEXTS: Schema = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_PERCENTAGE: Schema = {"type": "string", "pattern": r"^[0-9.]+ ?%$"}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def config_schema() -> Schema:
    schema = Settings.model_json_schema(ref_template=_REFERENCE, schema_generator=_Untitled)
    models, settings = schema.pop("$defs"), schema["properties"]
    # YAML 1.1 reads a bare off as false.
    _retype(settings, "mode", {"anyOf": [{"enum": settings["mode"]["enum"]}, {"const": False}]})
    _retype(settings, "retention", {"type": ["string", "null"], "pattern": "^[0-9]+ ?[A-Za-z]+$"})
    keys = settings["keys"]
    keys["additionalProperties"] = {"anyOf": [{"type": "string"}, keys["additionalProperties"]]}
    # The secret may be in a variable.
    del models["ProxyKey"]["required"]
    # Pydantic's own word for this bound, which is not a keyword of JSON Schema.
    models["RequestLimits"]["properties"]["body"].pop("gt", None)
    for name in ("tools", "keys", "limits", "wording"):
        _allow_blank(settings, name)
    return _document("agentgate settings", schema | {"type": ["object", "null"]}, models)


def workflow_schema() -> Schema:
    # A dataclass takes its configuration from the type around it.
    adapter = TypeAdapter(list[Workflow], config=ConfigDict(use_attribute_docstrings=True))
    models = adapter.json_schema(ref_template=_REFERENCE, schema_generator=_Untitled)["$defs"]
    for model in models.values():
        model["additionalProperties"] = False
        for name in model["properties"].keys() & {"name", "description", "question"}:
            _retype(model["properties"], name, _TEXT)
    workflow, option, slot, rule = (
        models[name]["properties"] for name in ("Workflow", "Option", "Slot", "Rule")
    )
    for fields in (workflow, option):
        _retype(fields, "examples", _TEXTS)
    workflow["options"] |= {
        "additionalProperties": {"anyOf": [_TEXT, _NULL, workflow["options"]["additionalProperties"]]},
        "minProperties": 1,
        "maxProperties": loading.MAX_OPTIONS,
    }
    workflow["slots"]["maxProperties"] = loading.MAX_SLOTS
    workflow["rules"]["maxItems"] = loading.MAX_RULES
    workflow["max_cases"] |= {"minimum": 2, "maximum": 10}
    _retype(workflow, "gini_threshold", _number(0, 1))
    for fields, name in ((workflow, "handoff_cost"), (workflow, "conditional_cost"), (slot, "price")):
        _retype(fields, name, _number(0, loading.MAX_COST))
    _retype(option, "error_cost", _number(1 / loading.MAX_COST, loading.MAX_COST))
    del slot["prior"], rule["line"]
    slot["values"] = _values()
    slot["synonyms"]["additionalProperties"] = rule["when"]["additionalProperties"] = _TEXTS
    _retype(rule, "then", {"anyOf": [_TEXT, _NULL]})
    models["Rule"]["required"] = ["then"]
    for model in models.values():
        for name in model["properties"].keys() - set(model.get("required", ())):
            _allow_blank(model["properties"], name)
    return _document("agentgate workflow", models.pop("Workflow"), models)


SCHEMAS: dict[str, Callable[[], Schema]] = {"config": config_schema, "workflow": workflow_schema}


def schema_text(kind: str) -> str:
    return json.dumps(SCHEMAS[kind](), indent=2) + "\n"


def _values() -> Schema:
    most = loading.MAX_VALUES
    priors = {"anyOf": [*_number(0, 1)["anyOf"], _NULL]}
    return {
        "description": "A list, or each value with its prior. Priors sum to 1.",
        "anyOf": [
            {"type": "array", "items": _TEXT, "minItems": 2, "maxItems": most},
            {"type": "object", "additionalProperties": priors, "minProperties": 2, "maxProperties": most},
        ],
    }


def _number(least: float, most: float) -> Schema:
    return {"anyOf": [{"type": "number", "minimum": least, "maximum": most}, _PERCENTAGE]}


def _retype(fields: Schema, name: str, shape: Schema) -> None:
    fields[name] = _annotations(fields[name]) | shape


def _allow_blank(fields: Schema, name: str) -> None:
    """A heading with nothing under it reads as null."""
    shape = {key: value for key, value in fields[name].items() if key not in _annotations(fields[name])}
    _retype(fields, name, {"anyOf": [*shape.get("anyOf", [shape]), _NULL]})


def _annotations(field: Schema) -> Schema:
    return {key: field[key] for key in ("description", "default") if key in field}


def _document(title: str, root: Schema, models: Schema) -> Schema:
    return {"$schema": _DRAFT, **root, "title": title, "definitions": models}
