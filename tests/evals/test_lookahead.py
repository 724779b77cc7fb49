import json

import pytest

from agentgate.cli import main
from agentgate.evals.lookahead.arms import most_typical
from agentgate.evals.lookahead.tables import relative_gain
from agentgate.lookahead import prompts
from tests.support.replies import ambiguous, completion, whole
from tests.support.upstream import MockUpstream

# The first draft and the revision for each request. Every answer is 10.
DRAFTS = {"Count my hens": ("11", "10"), "Count my cows": ("10", "13"), "Count my pigs": ("12", "10")}
ROWS = [{"domain": "math", "request": request, "answer": 10} for request in DRAFTS]
COMPLAINT = "I think that is wrong."
USAGE = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}


def model(request):
    """Doubts every draft, and revises some for the better. Its samples say 10 about hens."""
    texts = [message["content"] for message in request.json["messages"]]
    if texts[0] in (prompts.PLAN, prompts.PREDICTION):
        return "Action: DRAFT" if texts[0] == prompts.PLAN else COMPLAINT
    first, revised = next(pair for asked, pair in DRAFTS.items() if asked in " ".join(texts))
    if request.json.get("seed"):
        return "10" if "hens" in texts[0] else first
    return revised if "guessed reply" in " ".join(texts) else first


@pytest.fixture
def upstream():
    with MockUpstream() as upstream:
        upstream.main = lambda request: whole(completion(model(request), usage=USAGE))
        upstream.side = ambiguous({"mine": 0.5, "ours": 0.5}, "Whose?")
        yield upstream


@pytest.fixture
def run(upstream, tmp_path, capsys, monkeypatch):
    def run(*options, rows=ROWS):
        file = tmp_path / "tasks.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows or ()))
        common = ["--upstream", upstream.url, "--model", "m", "--cache", tmp_path / "cache", "--json"]
        arguments = ["eval", "lookahead", *([file] if rows else []), *common, "--revisions", 1, *options]
        monkeypatch.setattr("sys.argv", ["agentgate", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return err if stopped.value.code else json.loads(out)

    monkeypatch.setattr("agentgate.evals.statistics.DRAWS", 50)
    return run


def column(result, name):
    rows = [row for table in result["tables"] for row in table["rows"] if name in row]
    return [row[name]["value"] if isinstance(row[name], dict) else row[name] for row in rows]


def test_three_arms_at_the_same_cost_and_a_second_run_is_free(run, upstream, tmp_path):
    result = run("--rounds", 1, "--concurrency", 3, "--replies", tmp_path / "replies.jsonl")
    expected = {
        "task_score": [1 / 3, 2 / 3, 2 / 3],
        "relative_gain": [1, 0, 1],
        "hidden_calls": [0, 4, 4],
        "tokens": [10, 50, 50],
        "self_revision_gain": [1 / 3, 1 / 3],
        "spoiled": [1, 0],
        "fixed": [1, 0.5],
        "effort": [0.5 / 4 + 0.1 * 4 / 332 + 0.4 / 1024] * 3,
        # Two acceptances share "that is" with the complaint, and one complaint shares four words.
        "reply_f1": [(2 * 6 / 12 + 8 / 14) / 3],
        "right_first_drafts_flagged": [1],
    }
    for name, values in expected.items():
        assert column(result, name) == pytest.approx(values), name
    assert "lookahead over resampling includes zero" in " ".join(result["notes"])
    # The arms shared three first drafts, and no request was read for open goals.
    assert (len(upstream.requests), upstream.side_calls) == (3 + 12 + 12, [])
    assert run("--rounds", 1) == result
    assert len(upstream.requests) == 27
    lines = [json.loads(line) for line in (tmp_path / "replies.jsonl").read_text().splitlines()]
    assert lines[3]["rounds"][0]["said"]["drafts"] == ["11", "10"]


def test_the_user_replies_until_the_result_is_right_and_sees_no_hidden_text(run, upstream):
    result = run("--arm", "none", "--arm", "lookahead", "--no-plan", "--rounds", 2)
    assert column(result, "replies") == pytest.approx([2 / 3, 1 / 3])
    histories = [[one["content"] for one in call.json["messages"]] for call in upstream.requests]
    assert ["Count my cows", "13", "I think 13 is wrong. Could you check it?"] in histories
    assert not any(texts[0] == prompts.PLAN for texts in histories)


def test_lookahead_may_still_ask(run, upstream):
    def asking(request):
        said = {prompts.PLAN: "Action: ASK", prompts.QUESTION: "Which farm?"}
        return whole(completion(said.get(request.json["messages"][0]["content"], "Hens vary. " * 200)))

    upstream.main = asking
    assert column(run("--arm", "lookahead", "--rounds", 1), "questions") == [3]


def test_built_in_tasks_and_an_upstream_that_counts_no_tokens(run, upstream):
    upstream.main = whole(completion("Fine.", usage=None))
    result = run("--limit", 3, "--arm", "none", "--rounds", 1, rows=None)
    assert (column(result, "domain"), column(result, "tokens")) == (["math", "coding", "writing"], [None])
    assert "counts no tokens" in run("--limit", 1, "--rounds", 1, rows=None)


@pytest.mark.parametrize(
    ("options", "rows", "message"),
    [
        ([], [{"domain": "math", "request": "Count"}], "line 1: a math task needs answer"),
        (["--judge", "jury"], ROWS, "lookahead.judge"),
        (["--domain", "coding"], ROWS, "no task in coding"),
        (["--easy"], ROWS, "leave out"),
        (["--split", "valid"], None, "no split"),
    ],
)
def test_bad_input_is_reported_before_any_model_loads(run, monkeypatch, options, rows, message):
    monkeypatch.setattr("agentgate.cli.eval.lookahead.cached_model", None)
    assert message in run(*options, rows=rows)


def test_resampling_picks_by_agreement():
    assert most_typical(["It is 7", "No idea", "3 + 5 = 8", "None", "8"], by_number=True) == 2
    assert most_typical(["7", "8"], by_number=True) == 0
    assert most_typical(["red", "a green hat", "a green cap"], by_number=False) == 1


def test_ties_are_not_a_certain_zero_and_a_zero_baseline_has_no_ratio():
    tied = relative_gain([1, 0] * 5, [1, 0] * 5, list("abcdefghij"))
    assert tied.low < tied.value == 0 < tied.high
    assert relative_gain([1, 1], [0, 0], ["a", "b"]).value is None
