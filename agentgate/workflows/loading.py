"""Reading a workflow file. Each refusal names the file, the line, the cause and the fix."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from agentgate.decision.fields import shown
from agentgate.errors import InputError
from agentgate.files import read_text
from agentgate.workflows.model import STANDARD_PRICE, Option, Rule, Slot, Workflow, folded
from agentgate.workflows.nodes import Names, Node, parse_nodes

MAX_OPTIONS = 1000
MAX_SLOTS = 100
MAX_VALUES = 300
MAX_RULES = 2000
MAX_COST = 1e6
PRIOR_TOLERANCE = 0.011
"""Lets thirds be written as 0.33."""

_SETTINGS = ("policy", "gini_threshold", "handoff_cost", "conditional_cost", "max_cases")
_KEYS = ("name", "description", "examples", "options", "slots", "rules", *_SETTINGS)
_SLOT = '{question: "Is it damaged?", values: [yes, no]}'
_RULE = "{when: {slot: value}, then: option}"


def load_workflow(path: Path | str) -> Workflow:
    text = read_text(Path(path))
    try:
        return parse_workflow(text)
    except InputError as error:
        raise InputError(f"{path}, {error}") from error


def parse_workflow(text: str) -> Workflow:
    root = parse_nodes(text)
    fields = _given(root.record("a workflow", "name:, options:, slots: and rules:", _KEYS))
    _require(root, fields, "the workflow", "name", "options")
    listed = _named(fields["options"], "options", "name: description", MAX_OPTIONS)
    options = {name: _option(name, node) for name, node in listed.items()}
    if not options:
        raise fields["options"].wrong("options is empty; add some, like refunds: Arrived damaged")
    slots = {}
    if "slots" in fields:
        listed = _named(fields["slots"], "slots", f"name: {_SLOT}", MAX_SLOTS)
        slots = {name: _slot(name, node) for name, node in listed.items()}
    workflow = Workflow(
        name=fields["name"].text("name"),
        options=options,
        slots=slots,
        rules=_rules(fields["rules"], options, slots) if "rules" in fields else (),
        **_wording(fields, "the workflow"),
        **_settings(fields),
    )
    bare = [name for name, slot in slots.items() if slot.prior is None]
    if workflow.policy == "gini" and bare:
        fix = "give each value one, or use policy: exact"
        raise fields["policy"].wrong(f"the gini policy needs priors, and {shown(bare[0])} has none; {fix}")
    return workflow


def _given(fields: dict[str, Node]) -> dict[str, Node]:
    return {key: node for key, node in fields.items() if not node.is_null}


def _require(node: Node, fields: Mapping[str, Node], what: str, *keys: str) -> None:
    for key in keys:
        if key not in fields:
            raise node.wrong(f"{what} has no {key}; add it")


def _distinct(nodes: Iterable[Node], what: str, most: int) -> list[str]:
    names: dict[str, str] = {}
    for node in nodes:
        name = node.text(f"each of {what}")
        if folded(name) in names:
            raise node.wrong(f"{shown(name)} is in {what} twice, ignoring case; remove one")
        if len(names) == most:
            raise node.wrong(f"{what} has more than the limit of {most:,} entries; split the workflow")
        names[folded(name)] = name
    return list(names.values())


def _named(node: Node, what: str, example: str, most: int) -> dict[str, Node]:
    pairs = node.pairs(what, example)
    names = _distinct((key for key, _ in pairs), what, most)
    return dict(zip(names, (value for _, value in pairs), strict=True))


def _wording(fields: Mapping[str, Node], what: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "description" in fields:
        found["description"] = fields["description"].text(f"the description of {what}")
    if "examples" in fields:
        found["examples"] = fields["examples"].texts(f"the examples of {what}")
    return found


def _settings(fields: Mapping[str, Node]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "policy" in fields:
        found["policy"] = Names(("exact", "gini"), "policy").find(fields["policy"])
    for key, most in (("gini_threshold", 1.0), ("handoff_cost", MAX_COST), ("conditional_cost", MAX_COST)):
        if key in fields:
            found[key] = fields[key].number(key, 0, most)
    if "max_cases" in fields:
        cases = fields["max_cases"].number("max_cases", 2, 10)
        if not cases.is_integer():
            raise fields["max_cases"].wrong(f"max_cases is {cases:g}; give a whole number")
        found["max_cases"] = int(cases)
    return found


def _option(name: str, node: Node) -> Option:
    what = f"option {shown(name)}"
    if isinstance(node.content, str):
        return Option("" if node.is_null else node.content.strip())
    example = "{description: Arrived damaged, examples: [It came in pieces]}"
    fields = _given(node.record(what, example, ("description", "examples", "error_cost")))
    cost = (
        fields["error_cost"].number("error_cost", 1 / MAX_COST, MAX_COST) if "error_cost" in fields else 1.0
    )
    return Option(error_cost=cost, **_wording(fields, what))


def _slot(name: str, node: Node) -> Slot:
    what = f"slot {shown(name)}"
    fields = _given(node.record(what, _SLOT, ("question", "values", "description", "price", "synonyms")))
    _require(node, fields, what, "question", "values")
    values, prior = _values(fields["values"], f"the values of {what}")
    synonyms = {}
    if "synonyms" in fields:
        names = Names(values, f"value of {what}")
        pairs = fields["synonyms"].pairs(f"the synonyms of {what}", "{value: [phrase, phrase]}")
        _distinct((key for key, _ in pairs), f"the synonyms of {what}", MAX_VALUES)
        synonyms = {names.find(key): phrases.texts("the synonyms") for key, phrases in pairs}
    return Slot(
        question=fields["question"].text(f"the question of {what}"),
        values=values,
        prior=prior,
        price=fields["price"].number("price", 0, MAX_COST) if "price" in fields else STANDARD_PRICE,
        synonyms=synonyms,
        **_wording(fields, what),
    )


def _values(node: Node, what: str) -> tuple[tuple[str, ...], dict[str, float] | None]:
    if isinstance(node.content, str) or len(node.content) < 2:
        raise node.wrong(
            f"{what} should be two or more; write [yes, no], or with priors {{yes: 0.7, no: 0.3}}"
        )
    if isinstance(node.content, list):
        return tuple(_distinct(node.content, what, MAX_VALUES)), None
    listed = _named(node, what, "{yes: 0.7, no: 0.3}", MAX_VALUES)
    if all(chance.is_null for chance in listed.values()):
        return tuple(listed), None
    prior = {}
    for value, chance in listed.items():
        if chance.is_null:
            raise chance.wrong(f"{shown(value)} has no prior; give every value one, or list them with none")
        prior[value] = chance.number(f"the prior of {shown(value)}", 0, 1)
        if not prior[value]:
            raise chance.wrong(f"the prior of {shown(value)} is 0; remove the value, or give it a small one")
    total = sum(prior.values())
    if abs(total - 1) > PRIOR_TOLERANCE:
        raise node.wrong(f"{what} have priors that sum to {total:g}; make them sum to 1")
    return tuple(prior), {value: chance / round(total, 12) for value, chance in prior.items()}


def _rules(node: Node, options: Mapping[str, Option], slots: Mapping[str, Slot]) -> tuple[Rule, ...]:
    if not isinstance(node.content, list):
        raise node.wrong(f"rules should be a list; start each with a dash, like - {_RULE}")
    if len(node.content) > MAX_RULES:
        raise node.wrong(f"rules has more than the limit of {MAX_RULES:,} entries; split the workflow")
    option_names, slot_names = Names(options, "option"), Names(slots, "slot")
    value_names = {name: Names(slot.values, f"value of slot {shown(name)}") for name, slot in slots.items()}
    rules = []
    for item in node.content:
        fields = item.record("a rule", _RULE, ("when", "then"))
        # A blank is more likely to be unfinished than to mean an undefined outcome.
        if "then" not in fields or fields["then"].content == "":
            raise item.wrong("this rule has no then; name an option, or write null for an undefined outcome")
        when = {}
        for key, wanted in fields["when"].pairs("when", "{slot: value}") if "when" in fields else ():
            slot = slot_names.find(key)
            if slot in when:
                raise key.wrong(f"{shown(slot)} is in this rule twice; give it one list of values")
            when[slot] = frozenset(map(value_names[slot].find, wanted.one_or_more()))
            if not when[slot]:
                raise wanted.wrong(f"{shown(slot)} has an empty list, which nothing matches; name a value")
        then = None if fields["then"].is_null else option_names.find(fields["then"])
        rules.append(Rule(when, then, item.line))
    return tuple(rules)
