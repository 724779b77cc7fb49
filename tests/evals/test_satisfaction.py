import json

import pytest
from typer.testing import CliRunner

from agentgate.cli import app
from agentgate.errors import InputError
from agentgate.evals.satisfaction.sets import balanced, multilingual_cases
from tests.support.replies import completion, whole
from tests.support.upstream import MockUpstream

RATED = {"Terrible.": [1, 2], "Meh.": [2, 2], "Thanks!": [4, 5], "Lovely.": [4, 4], "Fine.": [3, 3]}


def write_uss(folder, rated):
    (folder / "uss").mkdir()
    opening = [{"speaker": "user", "text": "Hi", "ratings": [1]}, {"speaker": "system", "text": "Here."}]
    rows = [
        {"id": text, "turns": [*opening, {"speaker": "user", "text": text, "ratings": ratings}]}
        for text, ratings in rated.items()
    ]
    (folder / "uss" / "dev.jsonl").write_text("\n".join(map(json.dumps, rows)))


def run(folder, *options):
    arguments = ["eval", "satisfaction", "--data", str(folder), "--json", *options]
    result = json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)
    return [{row["judge"]: row for row in table["rows"]} for table in result["tables"]], result["notes"]


def test_the_judges_that_need_no_model_are_compared(tmp_path):
    write_uss(tmp_path, RATED)
    (ratings, moods), _ = run(tmp_path)
    assert list(ratings) == list(moods) == ["paper-math", "paper-writing", "rules"]
    assert ratings["rules"]["AUROC"]["n"] == 5
    assert ratings["rules"]["AUROC"]["value"] == pytest.approx(5 / 6)
    assert ratings["rules"]["gap"]["value"] == 0.5
    assert ratings["paper-math"]["gap"]["value"] == 0
    assert moods["paper-math"]["pressing"]["value"] == 0 < moods["rules"]["pressing"]["value"]


def test_a_model_judges_a_sample_once_and_its_unreadable_answers_are_counted(tmp_path):
    def label(request):
        reply = json.loads(request.json["messages"][-1]["content"])
        return whole(completion("Well" if reply not in RATED else "bad" if RATED[reply][0] < 3 else "good"))

    write_uss(tmp_path, RATED)
    own = len(multilingual_cases())
    with MockUpstream() as upstream:
        upstream.main = label
        options = ["--upstream", upstream.url, "--model", "m", "--sample", "2", "--concurrency", "4"]
        for _ in range(2):
            (_, sample, moods), [note] = run(tmp_path, *options, "--cache", str(tmp_path / "cache"))
        assert len(upstream.requests) == 4 + own
    assert (sample["model"]["gap"]["value"], sample["model"]["gap"]["n"]) == (1, 4)
    assert moods["model"]["right"] == moods["rules"]["right"]
    assert note.startswith(f"{own} of the model's {4 + own} answers were unreadable")


def test_a_set_without_ratings_is_refused(tmp_path):
    write_uss(tmp_path, {"Hello": None})
    with pytest.raises(InputError, match="no user's turn with ratings"):
        run(tmp_path)


def test_a_larger_sample_contains_a_smaller():
    small, large = ({case.id for case in balanced(multilingual_cases(), each)} for each in (2, 5))
    assert len(small) == 8
    assert small < large
