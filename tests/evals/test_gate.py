import json
import re

import numpy as np
import pytest

from agentgate.cli import main
from agentgate.evals.gate.arms import (
    ALWAYS_ASK,
    ASK_IF_UNCLEAR,
    NEVER_ASK,
    RATE_CONFIDENCE,
    Conversation,
    Rating,
    Spent,
)
from agentgate.evals.gate.cases import Case
from agentgate.evals.gate.own_file import load_file
from agentgate.evals.gate.run import Point
from agentgate.evals.gate.savings import questions_needed, questions_saved
from agentgate.evals.gate.sets import load_sets
from agentgate.evals.gate.threshold import by_threshold
from tests.support.replies import ambiguous, clear, completion, whole
from tests.support.upstream import MockUpstream

OPEN = "Tell me about Mercury"
ROWS = [
    {"request": OPEN, "goal": "the planet"},
    {"request": OPEN, "goal": "the metal"},
    {"request": "What is the capital of Peru?"},
    {"request": "Who wrote Emma?"},
]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def saying(text):
    return whole(completion(text, usage={"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}))


def model(request):
    """Guesses the planet, follows what it is told, and asks about everything if its prompt allows."""
    system, *rest = [message["content"] for message in request.json["messages"]]
    if RATE_CONFIDENCE in system:
        return saying("2" if OPEN in rest[0] else "9")
    if len(rest) == 1 and (ALWAYS_ASK in system or ASK_IF_UNCLEAR in system):
        return saying("What do you have in mind?")
    return saying(
        "It is a metal." if any(text.startswith("the metal") for text in rest) else "It is a planet."
    )


@pytest.fixture
def upstream():
    with MockUpstream() as upstream:
        upstream.main = model
        upstream.side = lambda request: (
            ambiguous({"the planet": 0.5, "the metal": 0.5}, "Which Mercury?")
            if "mercury" in request.json["messages"][-1]["content"].lower()
            else clear()
        )
        yield upstream


@pytest.fixture
def run(upstream, tmp_path, capsys, monkeypatch):
    def run(*options, rows=ROWS):
        file = write(tmp_path / "cases.jsonl", rows)
        common = ["--upstream", upstream.url, "--model", "m", "--cache", tmp_path / "cache", "--json"]
        sweep = ["--price", "0.9", "--stakes", "1"]
        arguments = ["agentgate", "eval", "gate", file, *common, *sweep, *options]
        monkeypatch.setattr("sys.argv", [str(argument) for argument in arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return (stopped.value.code, err) if stopped.value.code else json.loads(out)

    monkeypatch.setattr("agentgate.evals.statistics.DRAWS", 50)
    return run


def column(table, name):
    return {next(iter(row.values())): row[name]["value"] for row in table["rows"]}


def test_five_arms_are_compared_and_a_second_run_is_free(run, upstream, tmp_path):
    result = run("--concurrency", "2", "--plot", tmp_path / "gate.svg", "--replies", tmp_path / "all.jsonl")
    headline, against, _, sweep, mixes, judge = result["tables"]
    arms = ["never ask", "always ask", "prompt only", "agentgate"]
    assert [column(headline, "success")[arm] for arm in arms] == [0.75, 1, 1, 1]
    assert [column(headline, "questions")[arm] for arm in arms] == [0, 1, 1, 0.5]
    assert [column(headline, "net_utility")[arm] for arm in arms] == pytest.approx([0.75, 0.82, 0.82, 0.91])
    assert [column(headline, "tokens")[arm] for arm in arms[:3]] == [10, 20, 20]
    assert column(against, "questions_saved_at_equal_success")["prompt only"] == 0.5
    assert column(against, "net_utility")["never ask"] == pytest.approx(0.16)
    assert [row["agentgate_questions"] for row in sweep["rows"]] == [0.5, 0]
    assert column(mixes, "never")[0.8] == pytest.approx(0.9)
    assert list(column(judge, "difference").values()) == [1, 0]
    assert "confidence threshold" in (tmp_path / "gate.svg").read_text()
    assert len((tmp_path / "all.jsonl").read_text().splitlines()) == 20
    calls = len(upstream.requests)
    assert run() == result
    assert len(upstream.requests) == calls


def test_the_gate_shares_the_bare_models_answers(run, upstream):
    run("--arm", "never", rows=ROWS[2:])
    run("--arm", "agentgate", rows=ROWS[2:])
    assert len(upstream.main_calls) == 2


def test_a_models_own_questions_count_against_the_gate_and_end_at_the_cap(run, upstream):
    upstream.main = lambda request: saying("Lima." if NEVER_ASK in request.body.decode() else "Which Peru?")
    [headline, *_] = run("--arm", "never", "--arm", "prompt", "--arm", "agentgate", rows=ROWS[2:3])["tables"]
    assert column(headline, "questions") == {"never ask": 0, "prompt only": 3, "agentgate": 3}
    assert column(headline, "tokens")["never ask"] == 10


def test_a_failed_run_resumes(run, upstream):
    upstream.main = lambda request: whole({}, status=500) if b"Emma" in request.body else model(request)
    assert "HTTP 500" in run("--arm", "never")[1]
    upstream.reset()
    run("--arm", "never")
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(
    ("options", "rows", "message"),
    [
        ([], [{"request": OPEN, "goal": "the planet"}], "row 1: .* give other_goals"),
        ([], [{"request": OPEN, "other_goals": ["a car"]}], "needs a goal"),
        ([], [{"question": OPEN}], "line 1: request"),
        (["--price", "inf"], ROWS, "take numbers"),
        (["--set", "in3"], ROWS, "takes the place"),
        (["--replies", "missing/replies.jsonl"], ROWS, "cannot write"),
    ],
)
def test_bad_input_is_refused_before_any_call(run, upstream, options, rows, message):
    code, error = run(*options, rows=rows)
    assert (code, upstream.requests) == (2, [])
    assert re.search(message, error)


def test_a_file_as_typed_reads_like_a_clean_one(tmp_path):
    clean = write(
        tmp_path / "a.jsonl", [{"request": OPEN, "goal": "planet", "other_goals": ["metal", "god"]}]
    )
    typed = write(
        tmp_path / "b.jsonl", [{"Request": f" {OPEN}", "GOAL": "planet", "Other goals": "metal | god"}]
    )
    assert load_file(typed, None) == load_file(clean, None)


def test_the_sets_give_as_many_clear_requests_as_open_ones(tmp_path):
    details = [
        {"description": "Way", "importance": 3, "options": ["train", "bus"]},
        {"description": "Seat", "importance": 1, "options": ["aisle", "window"]},
    ]
    facets = [{"group": "m", "request": OPEN, "facet": facet} for facet in ("planet", "metal", "god")]
    tasks = [{"task": "Plan a trip", "vague": n < 3, "missing_details": details} for n in range(9)]
    asked = {"question": "Who wrote Emma?", "clarifying_question": "Which: the book, or the film?"}
    questions = [asked | {"require_clarification": n < 3, "subclass": "ICL" * (n == 0)} for n in range(9)]
    questions.append(asked | {"require_clarification": 1, "subclass": "NK"})
    for name, rows in {"clariq": facets, "in3": tasks, "clamber": questions}.items():
        write(tmp_path / name / "dev.jsonl", [{"id": n} | row for n, row in enumerate(rows)])
    names = ["clariq", "in3", "clamber"]
    cases = load_sets(tmp_path, names, "dev", 2, goals=2)
    assert [case.kind for case in cases] == [*["clariq"] * 2, *["in3"] * 2, *["clamber"] * 2, *["clear"] * 6]
    goals = [{detail.wanted, *detail.rivals} for case in cases[::2] for detail in case.details]
    assert goals == [{"planet", "metal", "god"}, {"train", "bus"}, {"the book", "the film"}]
    assert len(load_sets(tmp_path, ["clamber"], "dev", None, goals=1)) == 8


def conversations(successes, questions):
    return [
        Conversation(Case(str(n), str(n), "s", "r"), [], asked, success, Spent(1))
        for n, (success, asked) in enumerate(zip(successes, questions, strict=True))
    ]


def test_the_threshold_is_learned_from_other_groups():
    unsure = [n % 2 for n in range(40)]
    answered, asked = conversations([1 - u for u in unsure], [0] * 40), conversations([1] * 40, [1] * 40)
    ratings = [Rating(0.95 - u / 100, Spent(2)) for u in unsure]
    chosen = by_threshold(answered, asked, ratings, Point(0.18, 1).utility)
    assert [(one.questions, one.spent.tokens) for one in chosen] == [(u, 3) for u in unsure]
    assert not any(one.questions for one in by_threshold(answered, asked, ratings, Point(2, 1).utility))
    [alone] = by_threshold(answered[1:2], asked[1:2], ratings[1:2], Point(0.18, 1).utility)
    assert alone.questions == 0


@pytest.mark.parametrize(("target", "needed"), [(0.4, 0), (0.7, 0.5), (0.9, 1), (0.95, None)])
def test_questions_at_equal_success_come_from_the_best_mix_of_settings(target, needed):
    found = questions_needed(np.array([0.5, 0.6, 0.9]), np.array([0, 0.8, 1]), target)
    assert found == pytest.approx(needed)


def test_a_saving_that_cannot_be_shown_is_not_claimed():
    ours = conversations([1, 1, 0, 1], [1, 0, 0, 0])
    assert questions_saved([ours], conversations([1] * 4, [1] * 4)).value is None
    assert questions_saved([ours], conversations([0] * 4, [0] * 4)).value is None
    close = questions_saved([ours], conversations([0, 1, 1, 1], [1] * 4))
    assert (close.value, close.low) == (0.75, None)
