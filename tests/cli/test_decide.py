import json
import sys
from pathlib import Path

import pytest
import yaml

from agentgate.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "problems"
DRINKS = json.loads((EXAMPLES / "drinks.json").read_text())
PLAN = yaml.safe_load((EXAMPLES / "plan.yaml").read_text())


@pytest.fixture
def decide(capsys, monkeypatch, tmp_path):
    def run(source, *flags, name="problem.json"):
        if not isinstance(source, Path):
            content, source = source if isinstance(source, str) else json.dumps(source), tmp_path / name
            source.write_bytes(content.encode())
        monkeypatch.setattr(sys, "argv", ["agentgate", "decide", str(source), *flags])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_json_has_no_rounding_noise(decide):
    code, out, err = decide(DRINKS, "--json")
    assert (code, err) == (0, "")
    assert out.startswith('{"action": "ask", "choice": "which", "regret": 0.32, "loss": 0.18, "exact": true')
    assert json.loads(out)["p_ask"] == pytest.approx(0.6234, abs=1e-4)


@pytest.mark.parametrize(
    ("example", "flags"), [("drinks.json", []), ("plan.yaml", []), ("drinks.json", ["--json"])]
)
def test_the_manual_shows_what_is_printed(decide, example, flags):
    _, out, _ = decide(EXAMPLES / example, *flags)
    command = " ".join(["$ agentgate decide", f"examples/problems/{example}", *flags])
    assert f"{command}\n{out}" in (EXAMPLES.parents[1] / "docs" / "decisions.md").read_text(encoding="utf-8")


def test_with_no_prior_the_worst_case_counts(decide):
    result = json.loads(decide(EXAMPLES / "refund.yaml", "--json")[1])
    assert [result[key] for key in ("choice", "regret", "loss", "p_ask")] == ["which orders", 0.7, 0.25, None]


def test_one_result_a_line(decide):
    lines = decide(EXAMPLES / "several.jsonl", "--json")[1].splitlines()
    choices = [json.loads(line)["choice"] for line in lines]
    assert choices == ["bring both", "bring both", "bring tea", "which", "bring both"]


def test_bad_lines_are_numbered_and_the_rest_still_run(decide):
    good = json.dumps(DRINKS)
    code, out, err = decide(f"\ufeff{good}\r\n{{oops\r\n\r\n[]\r\n{good}", "--json", name="many.JSONL")
    assert code == 2
    assert [json.loads(line)["choice"] for line in out.splitlines()] == ["which", "which"]
    assert ["line 2: not valid JSON" in err, "line 4: expected a mapping" in err] == [True, True]


def test_must_close_by_key_or_flag(decide):
    cheap_list = DRINKS | {"answers": DRINKS["answers"] | {"bring both": {"tea": 0.99, "coffee": 0.99}}}
    assert decide(cheap_list)[1].startswith("Act")
    assert decide(cheap_list, "--must-close") == decide(cheap_list | {"must_close": True})
    assert decide(cheap_list, "--must-close")[1].startswith("Ask")
    assert "set aside" in decide(cheap_list | {"max_questions": 0}, "--must-close")[1]


def test_seeded_draws_repeat_and_vary_from_line_to_line(decide):
    lines = (json.dumps(DRINKS) + "\n") * 30
    first, second = (decide(lines, "--json", "--stochastic", "--seed", "1", name="p.jsonl") for _ in range(2))
    assert first == second
    assert {json.loads(line)["action"] for line in first[1].splitlines()} == {"ask", "act"}


def test_a_plan_has_its_seven_parts(decide):
    result = json.loads(decide(PLAN, "--json")[1])
    assert list(result["plan"])[:7] == [
        "family",
        "outcomes",
        "questions",
        "costs",
        "prior",
        "policy",
        "kappa",
    ]
    assert (result["choice"], result["loss"], result["plan"]["kappa"]) == ("receipt from us", 2.3, 2.3)
    assert result["plan"]["policy"]["then"]["no"]["then"]["no"] == {
        "end": "undefined",
        "goals": ["gift"],
        "answers": {},
    }


@pytest.mark.parametrize(
    ("flags", "loss", "exact"),
    [(["--greedy"], 2.8, False), (["--objective", "minimax"], 2.5, True), (["--semantic"], 2.5, True)],
)
def test_plan_options(decide, flags, loss, exact):
    result = json.loads(decide(PLAN, "--json", *flags)[1])
    assert (result["loss"], result["exact"]) == (loss, exact)
    assert ("heuristic" in decide(PLAN, *flags)[1]) != exact


def test_a_plan_that_cannot_close_answers_case_by_case(decide):
    result = json.loads(decide(PLAN | {"questions": {}}, "--json")[1])
    assert (result["action"], result["choice"], result["loss"]) == ("act", "conditional", None)
    assert 'for "gift": refund window is undefined' in decide(PLAN | {"questions": {}})[1]


def test_rounded_probabilities_are_accepted(decide):
    thirds = {"goals": dict.fromkeys("abc", 0.3333), "answers": {"A": {"a": 1}}}
    assert (
        json.loads(decide(thirds | {"answers": {"A": {"a": 3}, "B": {"b": 3}}}, "--json")[1])["regret"] == 1
    )


def test_names_cannot_drive_the_terminal(decide):
    assert "\x1b" not in decide({"goals": {"g": 1}, "answers": {"\x1b[2J\ud800": {}}})[1]


def asking(**question):
    return DRINKS | {"questions": {"which": DRINKS["questions"]["which"] | question}}


MANY = dict.fromkeys(map(str, range(3000)))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (DRINKS | {"max_question": 1}, 'unknown key "max_question"; did you mean "max_questions"?'),
        (
            DRINKS | {"answers": {"a": {"Cofee": 1}}},
            'answers.a.Cofee: unknown goal "Cofee"; did you mean "coffee"?',
        ),
        (DRINKS | {"answers": {"a": {"xyz": 1}}}, 'use one of "tea", "coffee"'),
        (DRINKS | {"answers": {"a": {"tea": float("nan")}}}, "answers.a.tea: NaN"),
        (DRINKS | {"answers": {"a": {"tea": float("-inf")}}}, "answers.a.tea: -inf is out of range"),
        (DRINKS | {"answers": {"a": {"tea": 10**400}}}, "a huge number is out of range"),
        (DRINKS | {"answers": {"a": {"tea": "1"}}}, 'expected a number, not "1"'),
        (DRINKS | {"answers": {"a": {"tea": True}}}, "expected a number, not true"),
        (DRINKS | {"answers": {}}, "answers: is empty"),
        (DRINKS | {"goals": ["tea"]}, "goals: expected a mapping, not a list"),
        (DRINKS | {"goals": {"tea": 0.5, "coffee": 0.4}}, "goals: the priors sum to 0.9"),
        (DRINKS | {"goals": {"tea": 51, "coffee": 49}}, "goals.tea: 51 is out of range"),
        (DRINKS | {"goals": {"tea": 1, "coffee": None}}, "goals.coffee: is null while"),
        (DRINKS | {"max_questions": -1}, "max_questions: -1 is not a count"),
        (DRINKS | {"max_questions": 1.5}, "max_questions: 1.5 is not a count"),
        (DRINKS | {"must_close": "yes"}, "write true or false"),
        ({"goals": {"tea": 1}}, "answers: is missing"),
        (asking(price=-1), "questions.which.price: -1 is out of range"),
        (asking(replies={"T": ["tea"]}), 'the likelihoods for the goal "coffee" sum to 0'),
        ({"goals": MANY, "answers": {name: {} for name in MANY}}, "over the limit of 5,000,000"),
        (PLAN | {"prior_source": None}, "prior_source: a plan says where"),
        (PLAN | {"answers": {}}, "remove one of them"),
        (PLAN | {"meanings": {"store": "m", "gift": "m"}}, 'meanings.gift: means the same as "store"'),
        (
            PLAN | {"questions": {"q": {"replies": dict.fromkeys("ab", dict.fromkeys(PLAN["goals"], 0.5))}}},
            "exact replies",
        ),
        ("goals: {yes: 0.5, no: 0.5}\nanswers: {a: {}}", "goals: YAML reads yes, on and true"),
        ("goals: {41: 1}\nanswers: {a: {}}", "goals: 41 was not read as text; put it in quotes"),
        ("goals: {2026-03-02: 1}\nanswers: {a: {}}", "2026-03-02 was not read as text"),
        ("", "is empty"),
    ],
)
def test_an_invalid_problem_gets_one_line(decide, document, message):
    code, out, err = decide(document, name="problem.yaml" if isinstance(document, str) else "problem.json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("document", "flags"),
    [
        (DRINKS, ["--greedy"]),
        (DRINKS, ["--seed", "1"]),
        (DRINKS, ["--stochastic", "--must-close"]),
        (PLAN, ["--stochastic"]),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(decide, document, flags):
    code, _, err = decide(document, *flags)
    assert (code, flags[0] in err) == (2, True)
