import json
import math

import pytest
from typer.testing import CliRunner

from agentgate.cli import app
from agentgate.errors import InputError
from agentgate.evals.goals.tables import auroc_lead
from agentgate.sensors.goals import scripted_side_reply
from tests.support.replies import completion, whole
from tests.support.upstream import MockUpstream


def turns(*texts, ratings=None):
    speakers = ("user", "system")
    return [
        {"speaker": speakers[index % 2], "text": text, "ratings": None if index % 2 else ratings}
        for index, text in enumerate(texts)
    ]


SETS = {
    "sgd": [{"turns": turns("Find me a hotel", "Which city?", "Lyon", "Booked.", "Thanks", "Bye.", "Bye")}],
    "in3": [{"task": "Plan a party.", "vague": True}, {"task": "Name the capital of Peru.", "vague": False}],
    "star": [
        {"turns": [*turns("hurry up"), {"speaker": "call"}], "user_annoyed": True},
        {"turns": turns("hello"), "user_annoyed": False},
        {"turns": turns("hello"), "user_annoyed": None},
    ],
    "uss": [{"turns": turns("no", ratings=[2, 2])}, {"turns": turns("yes", ratings=[3, 4])}],
    "clamber": [
        {"question": "Tell me about seals", "require_clarification": 1, "subclass": "polysemy"},
        {"question": "Tell me about Peru", "require_clarification": 0, "subclass": "none"},
        {"question": "A template", "require_clarification": 0, "subclass": "ICL"},
    ],
    "mine": [{"request": "Tell me about seals", "ambiguous": True}, {"request": "Sing", "ambiguous": False}],
}


@pytest.fixture
def run(tmp_path):
    for name, rows in SETS.items():
        (tmp_path / name).mkdir()
        lines = (json.dumps({"id": number, **row}) for number, row in enumerate(rows))
        (tmp_path / name / "dev.jsonl").write_text("\n".join(lines))

    def tables(*options):
        arguments = ["eval", "goals", "--data", str(tmp_path), "--json", *options]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return [table["rows"] for table in json.loads(result.stdout)["tables"]]

    return tables


def scored(text, opening, alternatives):
    tokens = [(opening, {}), (max(alternatives, key=alternatives.get), alternatives)]
    content = [
        {
            "token": token,
            "logprob": 0,
            "top_logprobs": [{"token": name, "logprob": math.log(odds)} for name, odds in others.items()],
        }
        for token, others in tokens
        if token
    ]
    body = completion(text)
    body["choices"][0]["logprobs"] = {"content": content}
    return whole(body)


def model(request):
    """It finds seals ambiguous, but says the opposite when asked outright."""
    messages = request.json["messages"]
    is_open = any("seals" in message["content"] for message in messages[-2:])
    kinds = {"amb": 0.9, "fact": 0.1} if is_open else {"amb": 0.1, "fact": 0.9}
    if request.is_side:
        readings = {"animals": 50, "stamps": 50} if is_open else {}
        return scored(scripted_side_reply(readings).text, '{"kind":"', kinds)
    if messages[-1]["role"] == "assistant":
        return scored(max(kinds, key=kinds.get), "", kinds)
    if "response_format" in request.json:
        wants = f"sense{request.json['seed']}" if is_open else "the country"
        return whole(completion(json.dumps({"wants": wants})))
    return scored("Yes", "", {"Yes": 0.6 if is_open else 0.8, "No": 0.2})


def test_with_no_model_it_measures_the_screen_and_impatience(run):
    screen, impatience = run()
    assert [row["read"]["value"] for row in screen] == [0.25, 1, 1, 1]
    assert [(row["AUROC"]["value"], row["AUROC"]["n"]) for row in impatience] == [(1, 2), (0.5, 2)]


@pytest.mark.parametrize("options", [("--set", "clamber"), ("--set", "mine", "--prefill")])
def test_methods_are_compared_with_the_baseline_and_a_second_run_is_free(run, options):
    with MockUpstream() as upstream:
        upstream.main = upstream.side = model
        arguments = ("--upstream", upstream.url, "--model", "m", *options)
        ranking, asks = run(*arguments)
        calls = len(upstream.requests)
        assert run(*arguments, "--measure", "asks") == [asks]
        assert len(upstream.requests) == calls
    areas = {row["method"]: (row["AUROC"]["value"], row["AUROC"]["n"]) for row in ranking}
    assert areas["is this ambiguous?"] == (0, 2)
    assert [areas[method] for method in ("sensor", "stated", "sampled", "scored")] == [(1, 2)] * 4
    assert [(row["requests"], row["without"]["value"]) for row in asks] == [("clear", 0), ("ambiguous", 1)]


def test_a_missing_set_is_named_before_any_model_starts(run):
    with pytest.raises(InputError, match="absent"):
        run("--set", "absent")


def test_the_lead_is_paired():
    scores, labels, groups = [0.1, 0.4, 0.3, 0.9], [False, False, True, True], list("abcd")
    same = auroc_lead(scores, scores, labels, groups)
    assert (same.low, same.high) == (0, 0)
    assert auroc_lead(scores, [0] * 4, labels, groups).value == 0.25
