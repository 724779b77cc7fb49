import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest

from agentgate.cli import main
from agentgate.conversation.report import ArgumentReport, ArgumentSource, Question, Reading, Report
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.store import Store

ANN = Identity(user="ann", conversation="c-17")


def turn_body(turn, request="Hello", reply="Hi", extra=None, **report):
    return {
        "request": request,
        "reply": {"text": reply, "tool_calls": []},
        "held_calls": [],
        "outcome": "delivered",
        "report": Report(turn=turn, **{"reason": "the request is clear", **report}).model_dump(mode="json"),
        "model": "small",
        "settings": {"mode": "enforce"},
        "documents": [{"id": "policy.md", "version": "v3"}],
        "version": "0.1.0",
        **(extra or {}),
    }


def add(db, who, body, kind="turn", **columns):
    with Store(db) as store:
        return store.run(UseStore(lambda records: records.append(who, kind, body, **columns), writes=True))


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "gate.db"
    amount = ArgumentReport(
        tool="refund", call_id="1", path="amount", value=40, probability=0.15, grounded=False, reason="unsaid"
    )
    order = amount.model_copy(
        update={
            "path": "order",
            "value": "A7",
            "grounded": True,
            "source": ArgumentSource(kind="user", message=0, text="A7"),
        }
    )
    held = turn_body(
        "t-100",
        "Refund A7",
        "How much should I refund?",
        {"held_calls": [{"id": "1", "name": "refund", "arguments": '{"amount": 40}'}]},
        action="ask",
        reason="amount appears nowhere",
        regret=8.5,
        price=0.18,
        question=Question(text="How much should I refund?"),
        readings=[Reading(text="a full refund", probability=0.6)],
        arguments=[amount, order],
        changes=["held refund"],
        degraded=["goals: timed out"],
    )
    add(path, ANN, held, turn="t-100")
    add(path, Identity("acme", "bob"), turn_body("t-10", enforced=False), turn="t-10")
    add(path, ANN, {"value": "30 days"}, kind="belief", subject="refund", turn="t-100")
    return path


@pytest.fixture
def audit(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agentgate", "audit", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def turns(out):
    return [json.loads(line)["turn"] for line in out.splitlines()]


def test_log_shows_each_decision_with_its_reply(audit, db):
    code, out, err = audit("log", "--db", db)
    first, second, third = out.strip().split("\n\n")
    assert (code, err) == (0, "")
    assert "t-100  ask (degraded)  user=ann  conversation=c-17" in first
    assert all(text in first for text in ("Refund A7", "How much should I refund?", "appears nowhere"))
    assert "act (shadow)  tenant=acme  user=bob" in second
    assert "30 days" in third


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["t-100", "t-10", "t-100"]),
        (["--user", "ann", "--kind", "turn"], ["t-100"]),
        (["--tenant", "acme"], ["t-10"]),
        (["--conversation", "c-17"], ["t-100", "t-100"]),
        (["--subject", "refund"], ["t-100"]),
        (["--since", "1h"], ["t-100", "t-10", "t-100"]),
        (["--until", "1h"], []),
        (["--user", ""], []),
        (["--user", "' OR 1=1 --"], []),
    ],
)
def test_log_filters(audit, db, options, expected):
    code, out, err = audit("log", "--db", db, "--json", *options)
    assert (code, turns(out)) == (0, expected)
    assert ("no entry matches" in err) == (not expected)


def test_times_take_any_zone_and_a_date_covers_its_day(audit, db):
    second = datetime.fromisoformat(json.loads(audit("log", "--db", db, "--json")[1].splitlines()[1])["at"])
    in_tokyo = second.astimezone(timezone(timedelta(hours=9)))
    for spelling in (in_tokyo.isoformat(), str(second.astimezone(UTC).replace(tzinfo=None))):
        assert turns(audit("log", "--db", db, "--json", "--since", spelling)[1]) == ["t-10", "t-100"]
        assert turns(audit("log", "--db", db, "--json", "--until", spelling)[1]) == ["t-100"]
    assert "t-10" in turns(
        audit("log", "--db", db, "--json", "--since", second.date(), "--until", second.date())[1]
    )


def test_a_limit_says_when_it_hides_entries(audit, db):
    _, out, err = audit("log", "--db", db, "--json", "--limit", 2)
    assert turns(out) == ["t-100", "t-10"]
    assert "--limit 2" in err
    assert audit("log", "--db", db, "--limit", 3)[2] == ""


def test_show_explains_the_whole_decision(audit, db):
    code, out, _ = audit("show", "t-100", "--db", db)
    assert code == 0
    for expected in (
        "Request       Refund A7",
        'Held          refund({"amount": 40})',
        "Decision      asked a question",
        "loss of 8.5 (the regret), more than the 0.18",
        "60%  a full refund",
        "refund: amount = 40 is not grounded (15% likely meant)",
        'source: user, messages[0]: "A7"',
        "Changes       held refund",
        "Failures      goals: timed out",
        "policy.md, version v3",
        "30 days",
    ):
        assert expected in out


def test_show_takes_an_exact_id_or_a_unique_prefix(audit, db):
    assert "would have gone ahead (shadow mode)" in audit("show", "t-10", "--db", db)[1]
    entry = add(db, ANN, {"n": 1}, kind="note")
    assert json.loads(audit("show", entry.id[:10], "--db", db, "--json")[1])["body"] == {"n": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "t-1"], "several ids start with 't-1' (t-10, t-100)"),
        (["show", "%"], "no turn or entry"),
        (["show", ""], "no turn or entry"),
        (["log", "--since", "03/02/2026"], "--since '03/02/2026' is not a time"),
        (["log", "--since", "9999999999d"], "outside the calendar"),
        (["log", "--since", "1h", "--until", "2h"], "swap them"),
        (["log", "--kind", "revisions"], "no kind of entry named 'revisions'; choose from turn"),
    ],
)
def test_bad_input_gets_one_line(audit, db, arguments, message):
    code, out, err = audit(*arguments, "--db", db)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_missing_database_is_named_and_not_created(audit, tmp_path):
    for command in (["log"], ["show", "abc"]):
        code, _, err = audit(*command, "--db", tmp_path / "typo.db")
        assert code == 2
        assert "typo.db: there is no such file" in err
    assert list(tmp_path.iterdir()) == []


def test_the_database_comes_from_the_settings(audit, db, tmp_path, monkeypatch):
    config = tmp_path / "gate.yaml"
    config.write_text(f"db: {db}\n")
    assert len(turns(audit("log", "--json", "--config", config)[1])) == 3
    monkeypatch.setenv("AGENTGATE_DB", str(db))
    assert len(turns(audit("log", "--json")[1])) == 3


@pytest.mark.parametrize("command", [["log"], ["show", "t-1"]])
def test_logged_text_cannot_drive_the_terminal_or_forge_a_field(audit, tmp_path, command):
    text = "[red]a\x1b[2J\r\x00\ud800\u202e\nDecision      declined\u2028Reason x"
    body = turn_body("t-1", extra={"request": text, "reply": {"text": text, "tool_calls": []}})
    add(tmp_path / "gate.db", Identity(user=text), body, turn="t-1")
    code, out, _ = audit(*command, "--db", tmp_path / "gate.db")
    assert code == 0
    assert "Request       [red]a\\x1b[2J" in out
    assert not set(out) & set("\x1b\r\x00\ud800\u202e\u2028")
    assert not any(line.startswith(("Decision      declined", "Reason x")) for line in out.splitlines())


def test_log_says_how_much_it_shortened_and_show_gives_all(audit, tmp_path):
    add(tmp_path / "gate.db", ANN, turn_body("t-1", "x" * 1500), turn="t-1")
    assert "[+1,300 characters]" in audit("log", "--db", tmp_path / "gate.db")[1]
    assert "x" * 1500 in audit("show", "t-1", "--db", tmp_path / "gate.db")[1]


def test_a_turn_of_unknown_shape_is_shown_as_stored(audit, db):
    add(db, ANN, {"report": {"action": "sing"}}, turn="odd")
    assert '{"action": "sing"}' in audit("show", "odd", "--db", db)[1]


def test_a_damaged_entry_is_named(audit, db):
    with closing(sqlite3.connect(db)) as connection, connection:
        (damaged,) = connection.execute(
            "UPDATE entries SET body = '{' WHERE turn = 't-10' RETURNING id"
        ).fetchone()
    code, _, err = audit("log", "--db", db)
    assert code == 2
    assert f"entry {damaged} was altered" in err
