import json
import sys

import pytest

from agentgate.learn.lookahead.material import gather, load_pairs

PAIR = {"messages": [{"role": "user", "content": "Café?"}], "reply": "Yes"}
TASK = {"domain": "math", "request": "1 + 1?", "answer": 2}


def lines(folder, rows):
    (folder / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return folder / "rows.jsonl"


@pytest.fixture
def refusal(run, tmp_path):
    def refused(*words):
        code, out, err = run(
            "train", "lookahead", "--out", tmp_path / "out", "--base-model", tmp_path, *words
        )
        assert (code, out) == (2, "") and "loading" not in err
        return err

    return refused


@pytest.mark.parametrize(
    ("option", "rows", "cause"),
    [
        ("--pairs", [], "holds no pairs"),
        ("--pairs", [PAIR], "replies to one draft"),
        ("--pairs", [PAIR, {**PAIR, "reply": " "}], "line 2: reply"),
        ("--pairs", [{**PAIR, "reply": "\ud83d"}], "line 1: reply"),
        ("--pairs", [{**PAIR, "messages": [{"role": "tool", "content": "x"}]}], "messages[0].role"),
        ("--pairs", [{**PAIR, "messages": [{"role": "user", "content": "x" * 32_001}]}], "32,000"),
        ("--pairs", [[PAIR]], "line 1"),
        ("--tasks", [TASK], "one group"),
        ("--tasks", [TASK, PAIR], "line 2"),
    ],
)
def test_a_bad_file_is_reported_before_any_model_loads(refusal, tmp_path, option, rows, cause):
    assert cause in refusal(option, lines(tmp_path, rows))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--learning-rate nan", "--learning-rate"),
        ("--no-plan --entropy-bonus 0.001", "--no-plan"),
        ("--batch 1", "--updates"),
        ("--judge kind", "no judge"),
        ("--precision int4", "float32"),
        ("--split train", "dev or test"),
        ("--tasks mine.jsonl --easy", "built-in"),
    ],
)
def test_bad_options_are_reported(refusal, words, cause):
    assert cause in refusal("--domain", "math", *words.split())


def test_a_missing_extra_names_its_install_command(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "peft", None)
    assert "pip install '.[train]'" in refusal()


def test_pairs_read_the_same_however_they_were_saved(tmp_path):
    saved = tmp_path / "windows.jsonl"
    saved.write_bytes(f"{json.dumps({**PAIR, 'f1': 0}, ensure_ascii=False)}\r\n\r\n".encode("utf-8-sig"))
    assert load_pairs(saved) == load_pairs(lines(tmp_path, [PAIR]))


def test_whole_groups_of_a_users_tasks_are_held_out(tmp_path):
    file = lines(tmp_path, [{**TASK, "group": n % 10} for n in range(30)])
    material = gather(file, None, (), False, "test", 100)
    assert (len(material.tasks), len(material.held_out)) == (24, 6)
    assert not {one.group for one in material.tasks} & {one.group for one in material.held_out}
