"""Checking arguments against their schema, in bounded time.

A fault in the schema is never the call's fault: a keyword that cannot be applied is skipped, and the
rest still count.
"""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson

from agentgate.sensors.tools.arguments import MAX_VALUES, Steps
from agentgate.sensors.tools.pattern_size import is_affordable
from agentgate.sensors.tools.plain_fit import plainly_fits
from agentgate.sensors.tools.schema import Schema, follow, has_type, listed

_BASE_STEPS = 2_000
_STEPS_PER_BYTE = 4
_MAX_STEPS = 10 * MAX_VALUES
_MAX_KEYWORD_DEPTH = 150
_PATTERN_SECONDS = 0.05
_MAX_VIOLATIONS = 20
_MAX_MESSAGE = 160

_APPLIED_AS_IS = (
    *("allOf", "anyOf", "const", "dependentRequired", "enum", "items", "prefixItems"),
    *("maximum", "minimum", "maxItems", "minItems", "maxLength", "minLength"),
    *("maxProperties", "minProperties", "if", "not"),
)

_Keyword = Callable[[Any, Any, Any, Schema], Any]
"""As jsonschema calls it: validator, the keyword's value, the instance, the schema. Gives errors."""


@dataclass(frozen=True, slots=True)
class Violation:
    steps: Steps
    message: str


@dataclass(slots=True)
class _Run:
    root: Schema
    steps_left: int
    depth: int = 0


class _TooCostlyError(Exception):
    """The schema loops, or branches beyond reason."""


_run: ContextVar[_Run] = ContextVar("validation")


def violations_of(values: dict[str, Any], root: Schema) -> list[Violation]:
    """The first few places where the arguments break a schema that came from ``plain_schema``."""
    if not root or plainly_fits(values, root):
        return []
    steps = min(_BASE_STEPS + _STEPS_PER_BYTE * len(orjson.dumps(values)), _MAX_STEPS)
    token = _run.set(_Run(root, steps))
    found: dict[Steps, Violation] = {}
    try:
        # An id changes only how references resolve, and we resolve those ourselves.
        for error in _validator_class()({**root, "$id": ""}).iter_errors(values):
            where = tuple(error.absolute_path)
            found.setdefault(where, Violation(where, error.message[-_MAX_MESSAGE:]))
            if len(found) == _MAX_VIOLATIONS:
                break
    except _TooCostlyError:
        pass
    finally:
        _run.reset(token)
    return list(found.values())


@cache
def _validator_class() -> Any:
    from jsonschema import validators

    stock: Any = validators.Draft202012Validator
    keywords: dict[str, _Keyword] = {name: stock.VALIDATORS[name] for name in _APPLIED_AS_IS}
    keywords |= {
        "$ref": _reference,
        "type": _type,
        "required": _required,
        "properties": _properties,
        "pattern": _pattern,
        "uniqueItems": _unique_items,
        # Generated schemas often have branches that overlap by accident.
        "oneOf": stock.VALIDATORS["anyOf"],
        "additionalProperties": _unless(
            lambda _, schema: "patternProperties" in schema, stock.VALIDATORS["additionalProperties"]
        ),
    }
    for name in ("exclusiveMinimum", "exclusiveMaximum"):
        # In OpenAPI 3.0 these are flags, which would compare as 0 and 1.
        keywords[name] = _unless(lambda bound, _: isinstance(bound, bool), stock.VALIDATORS[name])
    bounded = {name: _bounded(keyword) for name, keyword in keywords.items()}
    return validators.create(meta_schema=stock.META_SCHEMA, validators=bounded)


def _bounded(keyword: _Keyword) -> _Keyword:
    def apply(validator: Any, setting: Any, instance: Any, schema: Schema) -> list[Any]:
        run = _run.get()
        run.steps_left -= 1
        if run.steps_left < 0 or run.depth > _MAX_KEYWORD_DEPTH:
            raise _TooCostlyError
        run.depth += 1
        try:
            return list(keyword(validator, setting, instance, schema) or ())
        except RecursionError as error:
            raise _TooCostlyError from error
        except (TypeError, ValueError, AttributeError, LookupError):
            return []
        finally:
            run.depth -= 1

    return apply


def _unless(skip: Callable[[Any, Schema], bool], keyword: _Keyword) -> _Keyword:
    return lambda validator, setting, instance, schema: (
        () if skip(setting, schema) else keyword(validator, setting, instance, schema)
    )


def _error(message: str, *steps: str) -> Any:
    from jsonschema import ValidationError

    return ValidationError(message, path=steps)


def _reference(validator: Any, reference: Any, instance: Any, schema: Schema) -> Any:
    return validator.descend(instance, follow(reference, _run.get().root))


def _type(validator: Any, declared: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    if not has_type(instance, schema):
        yield _error(f"{instance!r} is not of type {declared!r}")


def _required(validator: Any, names: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    if isinstance(instance, dict):
        for name in listed(schema, "required"):
            if isinstance(name, str) and name not in instance:
                yield _error("it is required but missing", name)


def _properties(validator: Any, properties: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    if isinstance(instance, dict):
        for name, value in instance.items():
            # Models write null for an optional argument that they mean to leave out.
            if name in properties and (value is not None or name in listed(schema, "required")):
                yield from validator.descend(value, properties[name], path=name)


def _pattern(validator: Any, pattern: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    # Unlike re, regex can give up on a pattern that backtracks without end.
    import regex

    if not is_affordable(pattern):
        return
    try:
        if isinstance(instance, str) and not regex.search(pattern, instance, timeout=_PATTERN_SECONDS):
            yield _error(f"{instance!r} does not match {pattern!r}")
    except regex.error:
        return
    except TimeoutError as error:
        raise _TooCostlyError from error


def _unique_items(validator: Any, unique: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    # jsonschema compares objects pair by pair, which is quadratic.
    if unique is True and isinstance(instance, list):
        distinct = {orjson.dumps(item, option=orjson.OPT_SORT_KEYS) for item in instance}
        if len(distinct) < len(instance):
            yield _error("it lists the same item twice")
