from pathlib import Path

import pytest

from agentgate.errors import InputError
from agentgate.workflows import evidence_from_facts, load_workflow, next_step, parse_workflow

TEXT = """\
name: returns
options: {refunds: Arrived damaged, returns: Anything else}
slots:
  damaged:
    question: Is it damaged?
    values: {yes: 0.6, no: 0.4}
  size:
    question: Which size?
    values: [1, 1.50, 007, 12:30, off]
    synonyms: {1: [small]}
rules:
  - {when: {damaged: yes, size: [1, 007]}, then: refunds}
  - {then: returns}
"""
WORKFLOW = parse_workflow(TEXT)


def test_yes_no_and_numbers_stay_as_typed():
    assert WORKFLOW.slots["damaged"].prior == {"yes": 0.6, "no": 0.4}
    assert WORKFLOW.slots["size"].values == ("1", "1.50", "007", "12:30", "off")
    assert WORKFLOW.rules[0].when == {"damaged": {"yes"}, "size": {"1", "007"}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{damaged: yes", "{Damaged: YES"),
        ("{damaged: yes", "{damaged: 'yes'"),
        ("{damaged: yes", "{damaged: true"),
        ("[1, 007]", "[1.0, 7]"),
        ("then: refunds", "Then: Refunds"),
        ("0.6", "60%"),
        ("\n", "\r\n"),
        (": ", ":\N{NO-BREAK SPACE}"),
        ("name:", "\ufeff# Returns\n---\nname:"),
    ],
)
def test_another_spelling_is_the_same_workflow(old, new):
    Path("flow.yaml").write_bytes(TEXT.replace(old, new).encode())
    assert load_workflow("flow.yaml") == WORKFLOW


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("then: refunds", "then: refnds", 12, "not a known option; did you mean 'refunds'?"),
        ("{damaged: yes", "{damage: yes", 12, "not a known slot; did you mean 'damaged'?"),
        ("{damaged: yes", "{damaged: maybe", 12, "use one of 'yes', 'no'"),
        ("{damaged: yes", "{damaged: []", 12, "empty list"),
        ("rules:", "rulse:", 11, "did you mean 'rules'?"),
        ("question: Which", "qestion: Which", 8, "did you mean 'question'?"),
        ("{1: [small]}", "{2: [small]}", 10, "not a known value of slot 'size'"),
        ("no: 0.4", "no: 0.5", 6, "sum to 1.1; make them sum to 1"),
        ("no: 0.4", "no: ", 6, "'no' has no prior"),
        ("0.6, no: 0.4", "1, no: 0", 6, "the prior of 'no' is 0"),
        ("0.6, no: 0.4", "0,6, no: 0,4", 6, "write decimals with a point"),
        ("0.6", "nan", 6, "should be a number"),
        ("no: 0.4", "Yes: 0.4", 6, "twice"),
        ("  size:", "  damaged:", 7, "given twice, first on line 4"),
        ("[1, 1.50, 007, 12:30, off]", "[1]", 9, "two or more"),
        ("    question: Which size?\n", "", 8, "slot 'size' has no question"),
        ("{then: returns}", "{then: }", 13, "write null for an undefined outcome"),
        ("Is it damaged?", "Tell me: is it damaged?", 5, "in quotes"),
        ("name: returns", "name: returns\npolicy: gini", 2, "needs priors"),
        ("name: returns", "name: returns\nhandoff_cost: -1", 2, "give a number from 0"),
        ("name: returns", "name: *other", 1, "define it first"),
        ("name: returns", "name: " + "[" * 50 + "]" * 50, 1, "nested more than 20 deep"),
        ("{then: returns}", "{then: returns}\n---\nname: other", 15, "one workflow in a file"),
        ("  size:", "\tsize:", 7, "indent with spaces, not tabs"),
        ("name:", "```yaml\nname:", 1, "remove the code fence"),
        (TEXT, "# nothing yet", 1, "the file is empty"),
    ],
)
def test_a_wrong_workflow_is_refused_with_its_place_and_a_fix(old, new, line, said):
    Path("flow.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError) as refusal:
        load_workflow("flow.yaml")
    assert str(refusal.value).startswith(f"flow.yaml, line {line}: ")
    assert said in str(refusal.value).replace('"', "'")


def test_an_accent_is_the_same_however_it_is_stored():
    assert "café" in parse_workflow(TEXT.replace("refunds", "cafe\N{COMBINING ACUTE ACCENT}")).options


def test_aliases_cannot_multiply_without_limit():
    layers = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    with pytest.raises(InputError, match="aliases written out"):
        parse_workflow("\n".join(["a0: &a0 x", *layers]))


@pytest.mark.parametrize(
    ("facts", "evidence"),
    [
        ({"Damaged": True}, {"damaged": {"yes"}}),
        ({"damaged": "false", "size": 1.5}, {"damaged": {"no"}, "size": {"1.50"}}),
        ({"size": "1.5"}, {"size": {"1.50"}}),
        ({"size": [7, "Small"]}, {"size": {"007", "1"}}),
        ({"size": [7, "huge"], "damaged": None, "colour": "red"}, {}),
    ],
)
def test_known_facts_become_evidence(facts, evidence):
    assert evidence_from_facts(WORKFLOW, facts) == evidence


def test_a_known_fact_is_not_asked_for():
    assert next_step(WORKFLOW, evidence_from_facts(WORKFLOW, {"size": 7})).slot == "damaged"
    assert next_step(WORKFLOW, evidence_from_facts(WORKFLOW, {"damaged": False})).route == "returns"
