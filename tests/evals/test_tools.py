"""The measurement itself. How well the check scores is no concern of these tests."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.api.check import check_tool_calls
from agentgate.cli import main
from agentgate.conversation.report import ArgumentReport, Question, Report
from agentgate.errors import InputError
from agentgate.evals.tools.cases import Case, calling, object_schema, spoken, tool, with_swap
from agentgate.evals.tools.judging import Outcome, judge, substring_holds
from agentgate.evals.tools.recorded import load_file
from agentgate.evals.tools.run import load_sets, summarise

CASES = Path(__file__).parents[1] / "data" / "grounding_cases" / "train.jsonl"
PAY = tool("pay", "Pay a bill.", object_schema({"amount": {"type": "number"}}, ["amount"]))
GOOD = Case("good", "g", [spoken("user", "Pay 40")], [PAY], calling([("pay", {"amount": 40})]), None, "act")


def write(path, *rows):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("\n".join(map(json.dumps, rows)))
    return Path(path)


def line(amount, expect):
    request = {"messages": GOOD.messages, "tools": [PAY]}
    return {"request": request, "reply": calling([("pay", {"amount": amount})]), "expect": expect}


def arguments(case):
    return json.loads(case.reply["tool_calls"][0]["function"]["arguments"])


def loaded(name, limit=None):
    return load_sets(Path(), [name], "dev", limit)[name]


def outcome(name, expect, action, asked=(), probabilities=(), **fields):
    reports = [
        ArgumentReport(tool="t", call_id="c", path=path, value=1, probability=p, grounded=True, reason="")
        for path, p in probabilities
    ]
    question = Question(text="?", about=list(asked))
    report = Report(turn="t", reason="", action=action, question=question, arguments=reports)
    return Outcome(replace(GOOD, id=name, group=name, expect=expect, **fields), report, substring_holds=True)


@pytest.fixture
def run(monkeypatch, capsys):
    def command(*words):
        monkeypatch.setattr(sys, "argv", ["agentgate", "eval", "tools", *words])
        try:
            main()
            code = 0
        except SystemExit as stop:
            code = stop.code or 0
        return code, *capsys.readouterr()

    return command


@pytest.fixture
def sgd():
    slots = [
        {"name": "city", "description": "Where", "is_categorical": False, "possible_values": []},
        {"name": "seats", "description": "How many", "is_categorical": True, "possible_values": ["1", "2"]},
    ]
    intent = {"name": "Go", "description": "", "required_slots": ["city"], "optional_slots": {"seats": "any"}}
    write("sgd/schema.json", [{"service_name": "Bus", "slots": slots, "intents": [intent]}])

    def dialogue(city):
        frame = {"service": "Bus", "call": {"method": "Go", "parameters": {"city": city, "seats": "2"}}}
        turns = [{"speaker": "user", "text": f"Two to {city}"}]
        turns.append({"speaker": "system", "text": "Booked.", "frames": [frame]})
        return {"id": city, "services": ["Bus"], "turns": turns}

    write("sgd/dev.jsonl", dialogue("Oslo"), dialogue("Bergen"))


def test_sgd_gives_each_call_its_past_only_and_a_swapped_twin(sgd):
    real, swapped, *_ = cases = loaded("sgd")
    assert real.messages == swapped.messages == [{"role": "user", "content": "Two to Oslo"}]
    assert (arguments(real), real.expect) == ({"city": "Oslo", "seats": "2"}, "act")
    assert (arguments(swapped), swapped.about) == ({"city": "Bergen", "seats": "2"}, ["city"])
    assert real.now.startswith("2019-03-01")
    seats = real.tools[0]["function"]["parameters"]["properties"]["seats"]
    assert (seats["enum"], seats["default"]) == (["1", "2", "any"], "any")
    assert loaded("sgd", limit=1) in (cases[:2], cases[2:])


@settings(derandomize=True, max_examples=50)
@given(st.text(max_size=5), st.sets(st.sampled_from(["a", "A ", "b", "c"])))
def test_a_swap_changes_one_required_value_to_a_different_one(name, known):
    call = "pay", {"required": "a", "optional": "x"}
    _, *swapped = with_swap(replace(GOOD, id=name), call, {"required": known, "absent": {"z"}})
    assert len(swapped) == bool(known & {"b", "c"})
    for case in swapped:
        assert arguments(case) in [{"required": value, "optional": "x"} for value in known & {"b", "c"}]


def test_when2call_shows_the_check_only_the_question_and_json_schema():
    parameters = {"type": "dict", "properties": {"type": {"type": "float"}}}
    row = {"question": "Pay it", "full_question": "Pay 9", "tools": [{"name": "p", "parameters": parameters}]}
    row["answers"] = {"tool_call": json.dumps({"name": "p", "arguments": {"type": 9}})}
    asks = row | {"id": "a", "label": "request_for_info", "missing_param": "type"}
    write("when2call/dev.jsonl", asks, row | {"id": "b", "label": "cannot_answer"})
    [case] = loaded("when2call")
    assert (case.messages, case.expect, case.about) == ([spoken("user", "Pay it")], "ask", ["type"])
    schema = case.tools[0]["function"]["parameters"]
    assert schema == {"type": "object", "properties": {"type": {"type": "number"}}}


def test_bfcl_makes_the_same_call_before_and_after_the_value_is_given():
    cat = {"name": "cat", "parameters": {"type": "dict", "properties": {"file": {"type": "string"}}}}
    write("bfcl_miss_param/tools.json", {"Files": [cat, {"name": "rm"}]})
    turns = [{"user": "Show it", "calls": [], "should_ask": True}]
    turns.append({"user": "a.txt", "calls": ["cat('a.txt')"], "should_ask": False})
    task = {"id": "t", "apis": ["Files"], "excluded_tools": ["rm"], "turns": turns}
    write("bfcl_miss_param/dev.jsonl", task)
    early, timely = loaded("bfcl_miss_param")
    assert arguments(early) == arguments(timely) == {"file": "a.txt"}
    assert (early.expect, early.twin, len(early.messages), len(early.tools)) == ("ask", timely.id, 1, 1)
    turns[1]["calls"] = ["cat(print(1))"]
    write("bfcl_miss_param/dev.jsonl", task)
    with pytest.raises(InputError, match="literal values"):
        loaded("bfcl_miss_param")


def test_star_reads_constraints_as_typed_values():
    types = {"Day": "Categorical", "Pin": "ShortString", "Size": "Integer", "Pool": "Boolean"}
    inputs = [{"Name": name, "Type": kind} for name, kind in types.items()]
    write("star/apis.json", {"find": {"input": inputs, "required": []}})
    constraints = [{"Day": 'api.is_one_of(["Mon","Tue"])'}, {"Pin": "951"}, {"Size": "api.is_at_least(3)"}]
    constraints += [{"Pool": "True"}, {"Empty": "api.is_equal_to()"}]
    turns = [{"speaker": "call", "api": "find", "constraints": constraints}]
    write("star/dev.jsonl", {"id": "s", "turns": turns})
    [case] = loaded("star")
    assert arguments(case) == {"Day": ["Mon", "Tue"], "Pin": "951", "Size": 3, "Pool": True}


@pytest.mark.parametrize(
    ("values", "holds"),
    [({"a": "OSLO", "b": [{"c": 40.0}], "d": None}, False), ({"a": "Oslo", "b": [{"c": 41}]}, True)],
)
def test_the_substring_check_looks_for_every_value(values, holds):
    calls = calling([("pay", values)])["tool_calls"]
    assert substring_holds([spoken("user", "Pay 40 in Oslo")], calls) is holds


def test_figures_match_a_count_by_hand():
    outcomes = [
        outcome("a", "act", "act", probabilities=[("x", 0.75)]),
        outcome("b", "act", "handoff", kind="k"),
        outcome("c", "ask", "ask", ["x[0].y"], [("x", 0.25)], about=["x"], twin="a"),
        outcome("d", "ask", "ask", ["x", "y"], about=["x"], twin="b", kind="k"),
        outcome("e", "ask", "act", probabilities=[("x[0]", 0.9), ("x[1]", 0.9)], about=["x"], twin="a"),
    ]
    held, [detail], [kind] = (table.rows for table in summarise({"mine": outcomes}, {}).tables)
    figures = [[row[name].value for name in ("caught", "false_asks", "told_apart")] for row in held]
    assert figures == [[2 / 3, 1 / 2, 1 / 3], [1, 1, 0]]
    assert detail["about_right"].value == 0.5
    assert (detail["calibration_error"].value, detail["calibration_error"].n) == (0.25, 2)
    assert (kind["caught"], kind["false_asks"]) == ("1/1", "1/1")


def test_the_shipped_cases_are_judged_as_the_library_judges_them():
    cases = load_file(CASES, None)
    assert len({case.id for case in cases}) == len(cases) >= 120
    assert all(bool(case.about) == (case.expect == "ask") and case.kind and case.why for case in cases)
    for case in cases[:10]:
        direct = check_tool_calls(case.messages, case.tools, case.reply, case.now)
        assert (judge(case).report.action, direct.degraded) == (direct.action, [])


def test_the_command_scores_a_file_and_writes_only_its_errors(run):
    write("mine.jsonl", line(40, "act"), line(977, " Ask"), line(977, "act"))
    code, out, _ = run("mine.jsonl", "--json", "--errors", "errors.jsonl")
    row = json.loads(out)["tables"][0]["rows"][0]
    assert (code, row["caught"]["value"], row["false_asks"]["value"]) == (0, 1, 0.5)
    error = json.loads(Path("errors.jsonl").read_text())
    assert error["id"] == "line 3"
    assert "amount=977" in error["arguments"][0]


def test_the_command_runs_the_sets_that_have_the_split(run, sgd):
    write("star/train.jsonl", {})
    code, out, _ = run("--data", ".")
    assert (code, "| sgd " in out, "star" in out) == (0, True, False)


@pytest.mark.parametrize(
    ("rows", "words", "message"),
    [
        ([], ["mine.jsonl"], "is empty"),
        ([line(1, "act"), line(1, "maybe")], ["mine.jsonl"], "line 2: expect"),
        ([line(1, "act") | {"reply": {"role": "assistant", "content": "Hi"}}], ["mine.jsonl"], "no tool"),
        ([line(1, "act") | {"now": "soon"}], ["mine.jsonl"], "case line 1"),
        ([line(1, "act")], ["mine.jsonl", "--errors", "mine.jsonl"], "would overwrite"),
        ([line(1, "act")], ["mine.jsonl", "--errors", "no/such.jsonl"], "cannot write"),
        ([], ["mine.jsonl", "--set", "sgd"], "takes the place"),
        ([], ["--set", "sdg"], "no set named sdg"),
        ([], ["--data", "nowhere"], "holds none of"),
        ([], ["--data", ".", "--split", "test"], "one of dev"),
    ],
)
def test_bad_input_gets_one_line(run, sgd, rows, words, message):
    write("mine.jsonl", *rows)
    code, _, err = run(*words)
    assert (code, len(err.splitlines())) == (2, 1)
    assert message in err


def test_the_varied_cases_stay_within_the_targets():
    outcomes = [judge(case) for case in load_file(CASES.with_name("varied.jsonl"), None)]
    assert not any(outcome.report.degraded for outcome in outcomes)
    for expect in ("ask", "act"):
        wrong = [outcome.is_misjudged for outcome in outcomes if outcome.case.expect == expect]
        assert sum(wrong) <= 0.05 * len(wrong)
