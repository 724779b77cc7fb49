import json
import threading
from itertools import count
from types import SimpleNamespace

import pytest

from agentgate.adapters.endpoint import Endpoint
from agentgate.errors import ConfigError, InputError
from agentgate.evals.cache import CachedEndpoint
from agentgate.evals.datasets import Row, load_rows, sample_groups
from agentgate.evals.progress import in_parallel
from agentgate.evals.results import Result, Table
from agentgate.evals.statistics import Estimate
from agentgate.turn.exchange import Head


class Item(Row):
    text: str


def load(tmp_path, content, name="items", split="dev"):
    (tmp_path / "items").mkdir(exist_ok=True)
    (tmp_path / "items/dev.jsonl").write_bytes(content)
    return load_rows(tmp_path, name, split, Item)


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    rows = load(tmp_path, b'\xef\xbb\xbf{"id": 1, "text": "a"}\r\n\r\n{"id": "2", "group": "g", "text": "b"}')
    assert rows == [Item(id="1", group="1", text="a"), Item(id="2", group="g", text="b")]


@pytest.mark.parametrize(
    ("content", "where", "message"),
    [
        (
            b'{"id": 1, "text": "a"}\n{"id": 2}\n\n{oops\n[]',
            {},
            "line 2: text: .*line 4: not valid JSON.*line 5",
        ),
        (b"x\n" * 1000, {}, "more from line 6 on$"),
        (b"\n", {}, "has no rows"),
        ("{}".encode("utf-16"), {}, "save it as UTF-8"),
        (b"", {"split": "test"}, "no split named test.* dev$"),
        (b"", {"name": "other"}, "pass --data .* other/"),
    ],
    ids=["bad lines", "many bad lines", "empty", "utf-16", "split", "set"],
)
def test_bad_data_is_refused_with_its_cause(tmp_path, content, where, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content, **where)


def test_samples_keep_groups_whole_and_nest_whatever_the_order():
    rows = [Row(id=str(number), group=str(number % 20)) for number in range(60)]
    small = sample_groups(rows, 4)
    assert len(small) == 12
    assert set(small) < set(sample_groups(rows[::-1], 5))
    assert sample_groups(rows, None) == rows


class Counting(Endpoint):
    def __init__(self, status=200):
        self.model, self.status, self.calls = "m", status, 0

    def __call__(self, body):
        self.calls += 1
        yield Head(self.status, (("content-type", "text/event-stream"), ("set-cookie", "secret")))
        yield from (b"one\n", b"two")


def test_a_later_run_reuses_a_call_and_keeps_no_header(tmp_path):
    model = Counting()
    list(CachedEndpoint(model, tmp_path)(b'{"a": 1, "b": 2}'))
    again = list(CachedEndpoint(model, tmp_path)(b'{"b":2,"a":1}'))
    assert again == [Head(200, (("content-type", "text/event-stream"),)), b"one\ntwo"]
    assert model.calls == 1
    assert [b"secret" in file.read_bytes() for file in tmp_path.iterdir()] == [False]


def test_other_requests_other_servers_and_failures_are_not_reused(tmp_path):
    model, failing = Counting(), Counting(500)
    for origin, body in (("x", b"1"), ("x", b"2"), ("y", b"1")):
        list(CachedEndpoint(model, tmp_path, origin=origin)(body))
        list(CachedEndpoint(failing, tmp_path)(b"3"))
    assert (model.calls, failing.calls) == (3, 3)


def test_an_unusable_cache_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ConfigError, match="--cache"):
        CachedEndpoint(Counting(), tmp_path / "file")


def test_one_result_prints_as_a_table_and_as_json():
    rows = [{"arm": "ours", "false_asks": Estimate(0.25, 0.1, 0.5, 8)}, {"arm": "none"}]
    result = Result("tools", [Table("Asks", rows)], {"split": "dev"})
    assert result.as_text().splitlines()[-4:] == [
        "| arm  | false asks               |",
        "| ---- | ------------------------ |",
        "| ours | 0.250 [0.100, 0.500] n=8 |",
        "| none | -                        |",
    ]
    printed = json.loads(json.dumps(result.as_json()))
    assert printed["tables"][0]["rows"][0]["false_asks"] == {"value": 0.25, "low": 0.1, "high": 0.5, "n": 8}


def test_a_cached_call_keeps_its_duration_and_a_damaged_one_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr("agentgate.evals.cache.time", SimpleNamespace(monotonic=count(step=2.5).__next__))
    model = Counting()
    cached = CachedEndpoint(model, tmp_path)
    assert [cached.timed(b"1")[1], cached.timed(b"1")[1], model.calls] == [2.5, 2.5, 1]
    next(tmp_path.iterdir()).write_bytes(b"")
    assert (list(cached(b"1"))[-1], model.calls) == (b"two", 2)


def test_parallel_work_overlaps_and_keeps_its_order():
    together = threading.Barrier(3, timeout=20)
    assert list(in_parallel(lambda n: (together.wait(), n)[1], range(6), "work", 3)) == [*range(6)]
