"""The published schemas are current, and agree with the loaders."""

import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from agentgate.api.json_schemas import SCHEMAS, schema_text
from agentgate.api.settings import load_settings
from agentgate.errors import AgentgateError
from agentgate.workflows import load_workflow

ROOT = Path(__file__).parents[2]
LOADERS = {"config": load_settings, "workflow": load_workflow}
VALIDATORS = {kind: Draft7Validator(build()) for kind, build in SCHEMAS.items()}


def faults(kind, text):
    return [error.message for error in VALIDATORS[kind].iter_errors(yaml.safe_load(text))]


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_published_schema_is_current(kind):
    Draft7Validator.check_schema(SCHEMAS[kind]())
    published = (ROOT / "schemas" / f"{kind}.schema.json").read_text()
    assert published == schema_text(kind), f"run agentgate schema print {kind} > schemas/{kind}.schema.json"


def test_the_examples_validate():
    workflows = [path for path in ROOT.glob("examples/workflows/**/*.yaml") if ".wording" not in path.name]
    examples = [("workflow", path.read_text()) for path in workflows]
    examples.append(("config", (ROOT / "examples/refund_agent.yaml").read_text()))
    for kind, page in (("config", "settings"), ("config", "tools"), ("workflow", "workflows")):
        examples.append(
            (kind, re.search(r"```yaml\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.S)[1])
        )
    assert workflows
    assert [fault for kind, text in examples for fault in faults(kind, text)] == []


START = "name: w\noptions: {a: A, b: B}\n"
SLOT = START + "slots: {s: {question: Q, %s}}\n"
RULE = SLOT % "values: [yes, no, 7]" + "rules: [%s]"


@pytest.mark.parametrize(
    ("kind", "text", "is_valid"),
    [
        ("config", "", True),
        ("config", "mode: off\nretention: 26 weeks\ntools:\nverdict_wait: null", True),
        ("config", "keys: {a: 0123456789abcdef, b: {key: 0123456789abcdeg, tenant: t}}", True),
        ("config", "limits: {body: 8MiB}\nencoder: true\nretriever: json:loads", True),
        ("config", "efort: local", False),
        ("config", "mode: on", False),
        ("config", "price: -1", False),
        ("config", "retention: 90", False),
        ("config", "tools: {refund: {risk: high}}", False),
        ("config", "tools: {refund: {arguments: {amount: {confirm_over: 1}}}}", False),
        ("workflow", "name: 7\noptions: {a: , b: {description: B, examples: one, error_cost: 2}}", True),
        ("workflow", START + "description: D\nexamples: [E]\nslots:\nrules:\npolicy: exact", True),
        ("workflow", START + "gini_threshold: 5%\nhandoff_cost: 1\nconditional_cost: 0\nmax_cases: 4", True),
        ("workflow", SLOT % "values: {x: 70%, y: 0.3}, synonyms: {x: ex}, price: 1, description: D", True),
        ("workflow", SLOT % "values: {x: , y: }", True),
        ("workflow", RULE % "{when: {s: [yes, 7]}, then: a}, {when: {s: no}, then: null}, {then: b}", True),
        ("workflow", "name: w", False),
        ("workflow", "name: w\noptions: {}", False),
        ("workflow", START + "max_cases: 11", False),
        ("workflow", START + "rule: []", False),
        ("workflow", SLOT % "values: [x]", False),
        ("workflow", SLOT % "values: {x: 2, y: -1}", False),
        ("workflow", SLOT % "values: [x, y], prior: {x: 1}", False),
        ("workflow", RULE % "{when: {s: no}}", False),
        ("workflow", RULE % "{then: a, line: 1}", False),
    ],
)
def test_the_schema_and_the_loader_agree(kind, text, is_valid):
    Path("file.yaml").write_text(text)
    try:
        loads = bool(LOADERS[kind]("file.yaml"))
    except AgentgateError:
        loads = False
    assert (loads, not faults(kind, text)) == (is_valid, is_valid)
