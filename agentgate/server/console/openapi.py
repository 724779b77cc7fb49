"""The OpenAPI description of the JSON routes."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from agentgate.server.console import API
from agentgate.server.console.actions import EXPORT_TYPES
from agentgate.server.console.operations import EXPORT, OPERATIONS, Operation
from agentgate.version import VERSION

_JSON = "application/json"
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["message", "code"],
            "properties": {"message": {"type": "string"}, "code": {"type": "string"}},
        }
    },
}


@cache
def description() -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    schemas: dict[str, Any] = {"Error": _ERROR}
    for (method, name), operation in OPERATIONS.items():
        failure = {"description": "What was wrong.", "content": _json({"$ref": "#/components/schemas/Error"})}
        paths.setdefault(f"{API}/{name}", {})[method.lower()] = {
            "operationId": operation.work.__name__,
            "summary": operation.work.__doc__,
            **_input(method, operation.query.model_json_schema()),
            "responses": {
                "200": {"description": "Done.", "content": _output(operation, schemas)},
                "default": failure,
            },
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "agentgate audit", "version": VERSION},
        "security": [{"auditKey": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"auditKey": {"type": "http", "scheme": "bearer"}},
        },
    }


def _input(method: str, schema: dict[str, Any]) -> dict[str, Any]:
    if method == "POST":
        return {"requestBody": {"required": bool(schema.get("required")), "content": _json(schema)}}
    parameters = [
        {
            "name": name,
            "in": "query",
            "required": name in schema.get("required", ()),
            "schema": _not_null(one),
        }
        for name, one in schema["properties"].items()
    ]
    return {"parameters": parameters}


def _not_null(schema: dict[str, Any]) -> dict[str, Any]:
    """A query has no null: the parameter is left out."""
    if "anyOf" not in schema:
        return schema
    return {**schema["anyOf"][0], **{name: schema[name] for name in schema.keys() - {"anyOf", "default"}}}


def _output(operation: Operation, schemas: dict[str, Any]) -> dict[str, Any]:
    if operation is EXPORT:
        return {kind: {} for kind in EXPORT_TYPES.values()}
    adapter = TypeAdapter(operation.result)
    schema = adapter.json_schema(mode="serialization", ref_template="#/components/schemas/{model}")
    schemas |= schema.pop("$defs", {}) | {schema["title"]: schema}
    return _json({"$ref": f"#/components/schemas/{schema['title']}"})


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {_JSON: {"schema": schema}}
