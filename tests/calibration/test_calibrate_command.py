import csv
import json
import random
from pathlib import Path

import pytest

from agentgate.testing import tool_call
from tests.samples import REFUND
from tests.support.labels import CLEAR, ROWS, VAGUE, replay_line, write_lines
from tests.support.replies import ambiguous, whole
from tests.support.upstream import MockUpstream


def replayed(command, texts, price):
    Path("settings.yaml").write_text(f"calibration: calibration.json\nprice: {price}\n")
    _, out, _ = command(
        "replay", write_lines("new.jsonl", map(replay_line, texts)), "--config", "settings.yaml"
    )
    return [json.loads(line) for line in out.splitlines()]


def noise(count, copies=1):
    draw = random.Random(0)
    words = [f"{first}{second}" for first in ("ka", "lo", "mi", "su", "te") for second in "nrstvz"]
    rows = [(" ".join(draw.sample(words, 5)), draw.choice(["ask", "act"])) for _ in range(count)]
    return [replay_line(*row) for row in rows * copies]


def test_a_calibration_carries_over_to_new_requests_however_they_are_typed(command, calibrate, labels):
    result = calibrate(labels)
    texts = ["Paint that thing", "PAINT THAT THING!?", "Paint the oak door of the van outside, please"]
    vague, shouted, clear = replayed(command, texts, result["setup"]["suggested_price"])
    assert (vague["action"], clear["action"]) == ("ask", "act")
    assert vague["uncertainty"] == shouted["uncertainty"] > 0.8 > 0.2 > clear["uncertainty"]
    assert vague["regret"] == pytest.approx(vague["uncertainty"], abs=1e-5)
    before, after = result["Probabilities"][:2]
    assert (before["auroc"]["value"], after["auroc"]["value"]) == (0.5, 1.0)


@pytest.mark.parametrize("copies", [1, 3])
def test_random_labels_earn_nothing_held_out_even_when_rows_repeat(calibrate, copies):
    after = calibrate(write_lines("noise.jsonl", noise(120, copies)))["Probabilities"][1]
    assert after["auroc"]["value"] < 0.62
    assert after["brier"] == pytest.approx(0.25, abs=0.03)


def test_the_suggested_price_meets_its_target(calibrate, labels):
    assert 0.2 < calibrate(labels, "--ask-rate", "25%")["Decisions"][-1]["ask_rate"]["value"] <= 0.25
    assert 0.05 < calibrate(labels, "--error-rate", "0.1")["Decisions"][-1]["error_rate"]["value"] <= 0.1


def test_labels_about_tool_calls_fit_the_gate_and_not_the_screen(calibrate):
    lines = []
    for number in range(12):
        reply = tool_call("refund_order", order_id=f"A-{number}", amount=35)
        lines.append(replay_line(f"Refund A-{number}", "ask", reply=reply))
        lines.append(replay_line(f"Refund $35 on A-{number}", "act", reply=reply))
    for line in lines:
        line["request"]["tools"] = [REFUND]
    result = calibrate(write_lines("tools.jsonl", lines))
    stored = json.loads(Path("calibration.json").read_text())
    assert stored["screen"] is None
    assert stored["gate"]["tau"] > 0
    assert result["Decisions"][-1]["error_rate"]["value"] == 0


@pytest.mark.parametrize(
    ("separator", "encoding", "above", "heading"),
    [
        (",", "utf-8", "", ["request", "expect"]),
        (";", "utf-8-sig", "Labels for March;\r\n;\r\n", ["Request ", "EXPECT"]),
        ("\t", "utf-8", "", ["Text", "Label"]),
    ],
)
def test_a_spreadsheet_gives_the_same_file_as_json_lines(
    calibrate, labels, separator, encoding, above, heading
):
    calibrate(labels)
    expected = Path("calibration.json").read_text()
    with Path("labels.csv").open("w", encoding=encoding, newline="") as file:
        file.write(above)
        rows = [(text.replace(", ", ",\n"), expect.title()) for text, expect in ROWS]
        csv.writer(file, delimiter=separator).writerows([heading, ("", ""), *rows, ("Not labelled yet", "")])
    calibrate("labels.csv")
    assert Path("calibration.json").read_text() == expected


def test_confidence_alone_can_be_calibrated(calibrate):
    rows = [
        f"{stated}%;{'right' if row < right else 'wrong'}"
        for stated, right in ((80, 8), (95, 24))
        for row in range(40)
    ]
    Path("answers.csv").write_text("\n".join(["confidence;answer", *rows]))
    before, after = calibrate("answers.csv")["Probabilities"]
    assert before["ece"]["value"] == pytest.approx(0.475)
    assert after["ece"]["value"] < 0.15


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("request,expect\nFix it,ask\nFix the van,act\n", "10 labelled act, and there are 1 and 1"),
        ("request,expect\n" + "".join(f"{text},ask\n" for text in VAGUE), "there are 24 and 0"),
        ("request,expect\n" + "Fix it,ask\nFix the van,act\n" * 20, "10 different requests"),
        ("request,expect\nFix it,yes\n", "line 2: expect should be ask or act"),
        ("request,expect\n,ask\n", "line 2: there is no request"),
        ("request,expect\nFix it,ask,now\n", "line 2: not valid CSV: more cells"),
        ('request,expect\nFix,ask\n"Fix it,ask\nGo,act\n', "line 3: not valid CSV"),
        ("request,expect,stakes\nFix it,ask,-1\n", "stakes should be a number"),
        ("request,expect,stakes\nFix it,ask,1.200\n", "may be in thousands"),
        ("request,expect,expect\nFix it,ask,act\n", "two columns"),
        ("a,b\n1,2\n", "no heading row"),
        ('{"request": {"messages": 3}, "expect": "ask"}', "line 1: messages"),
        ('{"request": "Fix it", "expect": "ask"}\n[]', "line 2: each line should be one object"),
    ],
)
def test_bad_labels_say_what_is_needed_and_write_nothing(command, content, message):
    Path("labels.txt").write_text(content)
    code, out, err = command("calibrate", "labels.txt", "--out", "calibration.json", "--no-encoder")
    assert (code, out, Path("calibration.json").exists()) == (2, "", False)
    assert message in err


def test_only_a_calibration_is_overwritten(command, labels):
    content = Path(labels).read_text()
    code, _, err = command("calibrate", labels, "--out", labels)
    assert (code, Path(labels).read_text()) == (2, content)
    assert "is not a calibration" in err


def test_an_error_rate_that_no_price_meets_is_a_failed_check(command):
    lines = [replay_line(*row) for row in [*ROWS, ("Thanks", "ask")]]
    arguments = ("--out", "calibration.json", "--no-encoder", "--error-rate", "0")
    code, out, _ = command("calibrate", write_lines("labels.jsonl", lines), *arguments)
    assert (code, "No price meets" in out) == (1, True)


def test_the_file_holds_no_text_and_the_plot_is_drawn(calibrate, labels):
    pytest.importorskip("matplotlib")
    calibrate(labels, "--plot", "reliability.svg")
    assert "after, held out" in Path("reliability.svg").read_text()
    assert "kettle" in CLEAR[0]
    assert "kettle" not in Path("calibration.json").read_text()


def test_an_upstream_gives_readings_and_is_asked_for_no_answers(calibrate, labels):
    with MockUpstream() as upstream:
        upstream.side = ambiguous({"the van": 0.6, "the shop": 0.4}, "Which one?")
        calibrate(labels, "--upstream", upstream.url)
    assert upstream.main_calls == []
    assert json.loads(Path("calibration.json").read_text())["readings"] is not None


def test_an_upstream_that_refuses_every_call_stops_the_run(command, labels):
    with MockUpstream() as upstream:
        upstream.side = whole({"error": {"message": "wrong key"}}, status=401)
        arguments = ("--out", "calibration.json", "--no-encoder", "--upstream", upstream.url)
        code, _, err = command("calibrate", labels, *arguments)
    assert (code, Path("calibration.json").exists()) == (2, False)
    assert "side calls in a row failed" in err
