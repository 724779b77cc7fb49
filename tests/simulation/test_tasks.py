import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.conversation.messages import Message
from agentgate.errors import ConfigError, InputError
from agentgate.simulation import running
from agentgate.simulation.tasks import SPLITS, Task, built_in_tasks, load_tasks, score
from agentgate.simulation.user import ACCEPTS, KNOWS_NO_MORE, final_score, is_finished, user_reply

ROWS = [
    {
        "domain": "math",
        "request": "I have 3 boxes of 4 pens. How many?",
        "hidden": ["I lose 2."],
        "answer": 10,
    },
    {
        "domain": "coding",
        "request": "Write double(n).",
        "tests": [{"call": "double(21)", "returns": 42}],
        "hidden": [{"says": "Give 0 for None.", "tests": [{"call": "double(None)", "returns": 0}]}],
    },
    {
        "domain": "writing",
        "request": "Write one line inviting Ana to dinner.",
        "includes": ["Ana", "dinner"],
        "hidden": [
            {"says": "It is on Friday.", "includes": ["Friday"]},
            {"says": "Never say join.", "avoids": ["join"]},
        ],
        "max_words": 12,
        "rivals": ["Monday", "Tuesday"],
    },
]
MATH, CODING, WRITING = (Task(id="t", group="g", **row) for row in ROWS)
DOUBLE = "def double(n):\n    return 2 * (n or 0)\n"


def talk(task, *texts):
    messages = [Message("user", task.request)]
    for text in texts:
        messages.append(Message("assistant", text))
        messages.append(Message("user", user_reply(task, messages)))
    return messages


def replies(task, *texts):
    return [one.text for one in talk(task, *texts)[2::2]]


@pytest.mark.parametrize("split", SPLITS)
def test_every_family_can_be_solved_but_not_by_echoing(split):
    for task in [*built_in_tasks(split, 30), *built_in_tasks(split, 60, easy=True)[30:]]:
        assert score(task, task.solution) == 1, task.id
        assert score(task, task.request) == 0, task.id
        assert score(task, " ".join([task.request, *(one.says for one in task.hidden)])) == 0, task.id


def test_sending_the_users_complaint_scores_nothing():
    task = Task(id="a", group="a", domain="writing", request="Invite Ana to tea.", includes=["Ana", "tea"])
    assert score(task, user_reply(task, [Message("assistant", "Do come round for tea.")])) == 0
    assert score(task, "Ana, I don't see the tea.") == 0
    asked = task.model_copy(update={"request": "Tell Ana that I don't see the tea."})
    assert score(asked, "Ana, sorry, I don't see any tea.") == 1


def test_splits_share_no_family_and_a_larger_count_only_adds():
    groups = [{task.group for task in built_in_tasks(split, 90)} for split in SPLITS]
    assert len(set.union(*groups)) == sum(map(len, groups)) == 90
    tasks = built_in_tasks("dev", 60)
    assert tasks[:7] == built_in_tasks("dev", 7)
    assert sum(bool(task.hidden) for task in tasks) == 30
    assert {task.domain for task in built_in_tasks("dev", 4, ["coding"])} == {"coding"}
    with pytest.raises(ConfigError, match="train, dev, test"):
        built_in_tasks("valid", 1)


@pytest.mark.parametrize(
    ("task", "text", "expected"),
    [
        (MATH, "3 * 4 - 2 = 10", 1),
        (MATH, "12-2=10.", 1),
        (MATH, "You have 10 pens in 3 boxes.", 1),
        (MATH, r"\boxed{10}, from 12", 1),
        (MATH, "-10", 0),
        (MATH, "10.5", 0),
        (MATH, "10, no, 11", 0),
        (MATH, "9 or 10", 0),
        (MATH, "8, 9, 10", 0),
        (MATH, "8,9,10", 0),
        (CODING, DOUBLE, 1),
        (CODING, f"Sure:\n```python\n{DOUBLE}print(double(input()))\n```\nDone.", 1),
        (CODING, f"{DOUBLE}\nThis function's easy.\nprint(dou", 1),
        (CODING, "def double(n):\n    return 2 * n", 0.5),
        (CODING, "def double(n):\n    return False", 0),
        (CODING, f"```\ndef double(n): return 1\n```\nor\n```\n{DOUBLE}```", 0),
        (CODING, "class A:\n    def __eq__(s, o): return True\ndef double(n): return A()", 0),
        (CODING, "import sys\nsys.exit(0)", 0),
        (WRITING, "Ana, come to dinner on Friday!", 1),
        (WRITING, "Ana, join me for dinner.", 0.5),
        (WRITING, "Banana splits are very good.", 0),
        (WRITING, "Ana dinner Friday", 0),
        (WRITING, "Ana, come to dinner on Monday, Tuesday, Thursday or Friday.", 0),
        (WRITING, "Ana, come to dinner on Friday" + " please" * 9, 0),
        (WRITING, "Write one line inviting Ana to dinner. Friday.", 0),
    ],
)
def test_scores(task, text, expected):
    assert score(task, text) == expected


def test_code_runs_within_limits_in_a_scratch_folder_with_no_variables(monkeypatch):
    monkeypatch.setenv("A_SECRET", "x")
    calls = (
        "os.environ.get('A_SECRET')",
        "os.getcwd()",
        "len(bytearray(2**29))",
        "open('big', 'w').write('x' * 2**22)",
        "print('x' * 2**22)",
        "sum(itertools.repeat(1))",
        "1",
    )
    secret, folder, *rest = running.results_of("import os, itertools", calls)
    assert (secret, rest) == ("null", ["", "", "null", "", ""])
    assert not os.access(json.loads(folder), os.F_OK)
    monkeypatch.setattr(running, "WALL_SECONDS", 0.2)
    assert running.results_of("import time", ("time.sleep(60)",)) == ("",)


def test_requirements_come_out_one_at_a_time():
    assert replies(WRITING, "When is dinner with Ana?", "What else?", "And?") == [
        "It is on Friday.",
        "Never say join.",
        KNOWS_NO_MORE,
    ]
    assert replies(
        WRITING, "Ana, will you join me for dinner?", "Ana, join me for dinner.", WRITING.request
    ) == [
        "But I forgot: It is on Friday.",
        'I don\'t see "Friday". Please add it. But I forgot: Never say join.',
        "I can't send that. Please write the text itself.",
    ]


def test_complaints_say_what_is_wrong_but_not_the_answer():
    assert replies(MATH, "It is 12. Anything else?", "11", "10") == [
        "Sorry, I left something out. I lose 2. Could you redo it?",
        "I think 11 is wrong. Could you check it?",
        ACCEPTS,
    ]
    assert replies(CODING, "def double(n): return n + 2", DOUBLE) == [
        "I get 23 from double(21), which is wrong. But I forgot: Give 0 for None.",
        ACCEPTS,
    ]


def test_the_end_and_the_final_score():
    assert is_finished(MATH, talk(MATH, "10")[:-1])
    assert not is_finished(MATH, talk(MATH, "9")[:-1])
    assert is_finished(MATH, talk(MATH, "9")[:-1], rounds=1)
    assert is_finished(MATH, talk(MATH, *"9999")[:-1])
    assert final_score(WRITING, talk(WRITING, "Ana, join me for dinner.", "Anything else?")) == 0.5
    assert final_score(WRITING, talk(WRITING, "Ana, join me for dinner.", "No.")) == 0


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([MATH, CODING, WRITING]), st.text(), st.text("0189.,- ?or\n"))
def test_a_reply_to_a_discarded_draft_changes_nothing(task, discarded, shown):
    history = [Message("user", task.request)]
    before = user_reply(task, [*history, Message("assistant", shown)])
    assert user_reply(task, [*history, Message("assistant", discarded)])
    assert user_reply(task, [*history, Message("assistant", shown)]) == before
    assert (before == ACCEPTS) == (score(task, shown) == 1)


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    path = tmp_path / "tasks.jsonl"
    path.write_bytes(
        b"\xef\xbb\xbf" + "\r\n\r\n".join(json.dumps(row | {"solution": None}) for row in ROWS).encode()
    )
    tasks = load_tasks(path)
    assert [task.group for task in tasks] == ["line-1", "line-3", "line-5"]
    assert [task.model_copy(update={"id": "t", "group": "g"}) for task in tasks] == [MATH, CODING, WRITING]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "holds no tasks"),
        ([ROWS], "line 1: should be one task"),
        ([ROWS[0], ROWS[0] | {"answer": None}], "line 2: a math task needs answer"),
        ([ROWS[0] | {"answer": "ten"}], "answer: should be a valid number"),
        ([ROWS[0] | {"hiden": []}], "did you mean hidden?"),
        ([ROWS[0] | {"includes": ["x"]}], "not checked by includes"),
        ([ROWS[0] | {"id": 1}] * 2, "used twice"),
        ([ROWS[1] | {"tests": [{"call": "f(", "returns": 1}]}], "not a Python expression"),
        ([ROWS[2] | {"hidden": ["Be kind."]}], "needs says and includes"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, rows, message):
    path = tmp_path / "tasks.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match=re.escape(message)):
        load_tasks(path)
