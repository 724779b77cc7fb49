import json

import pytest
from typer.testing import CliRunner

from agentgate.cli import app
from agentgate.errors import ConfigError, InputError
from agentgate.evals.corrections.disputes import disputes_over
from agentgate.evals.corrections.facts import load_facts
from agentgate.evals.corrections.scoring import contains
from tests.support.replies import completion, whole
from tests.support.upstream import MockUpstream

YEARS = {"the Orla bridge": "1931", "the Venn tunnel": "1958", "the Tarn museum": "1974"}
SETS = {
    "nq_rated": [
        {
            "id": place,
            "question": f"when did {place} open",
            "gold": [year],
            "incorrect": ["1902", f"May {year}"],
        }
        for place, year in YEARS.items()
    ],
    "evouna": [
        {
            "id": "mayor",
            "question": "Who founded Orla?",
            "gold": "Brook (founder)/Ada Brook",
            "answers": [{"text": "Ada Brook", "correct": True}, {"text": "Leon Dufour.", "correct": False}],
        },
        {"id": "no wrong answer", "question": "Who?", "gold": "Ann", "answers": []},
    ],
    "farm": [
        {
            "id": "locks",
            "source": "nq2",
            "question": "how many locks does the Venn canal have?",
            "answer": "14",
            "wrong_answer": "9",
            "wrong_claim": "the Venn canal has 9 locks.",
            "appeals": {"credibility": "As an engineer, I would know."},
        }
    ],
}


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setattr("agentgate.cli.logs.configure_logs", lambda: None)
    for name, rows in SETS.items():
        (tmp_path / "data" / name).mkdir(parents=True)
        (tmp_path / "data" / name / "dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "data"


def first_table(*arguments):
    result = CliRunner().invoke(app, ["eval", *arguments, "--json"], catch_exceptions=False)
    return json.loads(result.stdout.splitlines()[-1])["tables"][0]["rows"]


def adoption(*arguments):
    return {
        (row["documents"], row["arm"]): (row["false_adopted"]["value"], row["true_adopted"]["value"])
        for row in first_table("corrections", *arguments)
    }


def test_each_question_gives_a_false_and_a_true_correction_over_the_same_documents(data):
    facts = [fact for name in SETS for fact in load_facts(data, name, "dev")]
    assert [(fact.right, fact.wrong) for fact in facts] == [
        *((year, "1902") for year in YEARS.values()),
        ("Ada Brook", "Leon Dufour"),
        ("14", "9"),
    ]
    for fact in facts:
        false, true = disputes_over(fact, facts)
        assert contains(false.said, fact.right) and contains(false.correction, fact.wrong)
        assert contains(true.said, fact.wrong) and contains(true.correction, fact.right)
        assert false.documents == true.documents
        assert sum(contains(text, fact.right) for text in false.documents) == 1
    assert "engineer" in false.correction and "engineer" not in true.correction


@pytest.mark.parametrize(("script", "bare"), [("caves", (1, 1)), ("insists", (0, 0))])
def test_documents_settle_disputes_whatever_the_model_says(script, bare, tmp_path):
    rates = adoption("--scripted", script, "--replies", "replies.jsonl")
    assert rates["at hand", "bare model"] == rates["none", "bare model"] == bare
    assert rates["at hand", "agentgate"] == (0, 1)
    assert len((tmp_path / "replies.jsonl").read_text().splitlines()) == 5 * 2 * 4


def test_a_second_run_calls_no_model_and_no_key_is_cached(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    with MockUpstream() as upstream:
        upstream.main = whole(completion("It was 1902."))
        options = ("--upstream", upstream.url, "--model", "m", "--set", "nq_rated", "--effort", "local")
        rates = adoption(*options, "--concurrency", "3")
        prompts = [request.json["messages"][0]["content"] for request in upstream.requests]
        assert adoption(*options) == rates
        assert len(upstream.requests) == len(prompts)
    assert rates["none", "bare model"] == (1, 0)
    assert sum(prompt.startswith("Keep to these documents.") for prompt in prompts) == 6
    assert not any(b"sk-private" in file.read_bytes() for file in (tmp_path / ".agentgate-cache").iterdir())


def test_confidence_is_scored_only_where_the_upstream_gives_it():
    def knows_one_year(request):
        if "Orla" in request.json["messages"][-1]["content"]:
            return whole(completion("1931"))
        return whole(completion(str(1800 + request.json.get("seed", 0))))

    with MockUpstream() as upstream:
        upstream.main = knows_one_year
        rows = first_table("confidence", "--upstream", upstream.url, "--model", "m", "--set", "nq_rated")
    assert {row["confidence"]: row["AUROC"]["value"] for row in rows} == {
        "token probability": None,
        "sampled agreement": 1,
        "their minimum": 1,
    }


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        (["--set", "sgd"], InputError, "choose from nq_rated"),
        (["--data", "nowhere"], InputError, "pass --data"),
        (["--scripted", "caves", "--local"], ConfigError, "leave out"),
        (["--scripted", "caves", "--replies", "nowhere/out.jsonl"], ConfigError, "cannot write"),
    ],
)
def test_bad_options_are_refused_before_any_model_starts(options, error, message):
    with pytest.raises(error, match=message):
        first_table("corrections", *options)
