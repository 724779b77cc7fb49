import json
import random
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import pytest

from agentgate import Gate
from agentgate.audit.predictions import Pairing
from agentgate.evals import predictions as scoring
from agentgate.lookahead import prompts
from agentgate.store import LogFilter, Store, retention
from agentgate.testing import ScriptedModel
from tests.samples import AMBIGUOUS, READINGS, user
from tests.store.helpers import sql
from tests.turn.test_lookahead import BAD, GOOD, ON, REQUEST, Rehearsing

DB, ANN = "agentgate.db", {"user": "ann", "conversation": "c1"}


def turn(messages, draft="It is 169.", predicted=GOOD, db=DB, tenant="default", **who):
    """Gives the history with the reply."""
    with Gate(Rehearsing(draft, predictions=[predicted]), db=db, tenant=tenant, lookahead=ON) as gate:
        return [*messages, gate.chat(messages, **who).message]


def paired(**wanted):
    with Store(DB) as store, store.snapshot() as connection, closing(Pairing()) as pairing:
        return [(one.prediction, one.reply) for one in pairing.pairs(connection, LogFilter(**wanted))]


def test_the_export_holds_the_very_prompt_that_predicted(audit, db, tmp_path):
    class Watched(Rehearsing):
        def __call__(self, messages, **fields):
            if messages[0]["content"] == prompts.PREDICTION:
                self.prompt = messages
            return super().__call__(messages, **fields)

    model, out = Watched("It is 155.", "It is 169.", predictions=[BAD, GOOD]), tmp_path / "pairs.jsonl"
    with Gate(model, db=db, lookahead=ON) as gate:
        answer = gate.chat(REQUEST, **ANN)
    turn([user(REQUEST), answer.message, user("Thanks a lot \ud83d")], db=db, **ANN)
    code, text, _ = audit("predictions", "--db", db, "--out", out, "--json")
    [line] = map(json.loads, out.read_text().splitlines())
    assert (line["messages"], line["prediction"], line["turn"]) == (model.prompt, GOOD, answer.agentgate.turn)
    assert (code, line["reply"]) == (0, "Thanks a lot \ufffd")
    assert json.loads(text)["setup"] == {"predictions": 2, "answered": 1, "pairs": 1, "groups": 1}


def test_a_retry_counts_once_and_each_branch_counts():
    history = turn([user(REQUEST)], **ANN)
    for reply in ("Why?", "Why? ", "Good.", " "):
        turn([*history, user(reply)], **ANN)
    assert paired() == [(GOOD, "Why?"), (GOOD, "Good.")]


def test_of_regenerated_replies_the_one_that_stayed_is_answered():
    turn([user(REQUEST)], predicted="Great, first.", **ANN)
    history = turn([user(REQUEST)], predicted="Great, second.", **ANN)
    turn([user(REQUEST)], "It makes 169.", predicted="Great, third.", **ANN)
    turn([*history, user("Why?")], **ANN)
    assert paired() == [("Great, second.", "Why?")]


def test_equal_histories_of_different_people_are_kept_apart():
    people = [{"conversation": "a"}, {"conversation": "b"}, {"conversation": "a", "tenant": "globex"}, {}]
    people += [ANN, ANN | {"conversation": "a"}, ANN | {"user": "bob"}]
    numbers = list(range(len(people)))
    for number in numbers:
        history = turn([user(REQUEST)], predicted=f"Great {number}", **people[number])
    random.Random(0).shuffle(numbers)
    for number in numbers:
        turn([*history, user(f"Fine {number}")], **people[number])
    assert paired() == [(f"Great {number}", f"Fine {number}") for number in numbers]
    assert paired(tenant="globex") == [("Great 2", "Fine 2")]


def test_a_reply_that_the_gate_meets_with_a_question_is_paired_too():
    history = turn([user(REQUEST)], **ANN)
    with Gate(ScriptedModel("No.", readings=READINGS), lookahead=ON, verdict_wait=None) as gate:
        assert gate.chat([*history, user(AMBIGUOUS)], **ANN).agentgate.action == "ask"
    assert paired() == [(GOOD, AMBIGUOUS)]


@pytest.mark.parametrize(
    ("path", "value", "fate"),
    [
        ("$.reply.text", "Perhaps it is 169.", "chosen, but changed before sending"),
        ("$.outcome", "interrupted", "chosen, but not delivered whole"),
        ("$.lookahead.drafts[0].prediction", "", "(sent)"),
        ("$.lookahead.drafts", "of another shape", "of another shape"),
    ],
)
def test_only_a_draft_that_arrived_as_written_with_a_prediction_is_paired(audit, path, value, fate):
    turn([*turn([user(REQUEST)], **ANN), user("Why?")], **ANN)
    [(id,)] = sql(DB, "SELECT id FROM entries WHERE kind = 'turn' ORDER BY at LIMIT 1")
    sql(DB, "UPDATE entries SET body = json_set(body, ?, ?) WHERE id = ?", path, value, id)
    assert paired() == []
    assert fate in audit("show", id)[1]


@pytest.mark.parametrize("removal", ["forget", "prune"])
def test_removed_entries_give_no_pairs_and_leave_no_byte(audit, tmp_path, removal):
    with Gate(Rehearsing("It is okapi.", "It is 169.", predictions=[BAD, GOOD]), lookahead=ON) as gate:
        history = [user(REQUEST), gate.chat(REQUEST, **ANN).message]
    between = datetime.now(UTC)
    with Gate(Rehearsing("Because.", plan="DRAFT"), lookahead=ON) as gate:
        gate.chat([*history, user("Why?")], **ANN)

    def traces():
        stored = b"".join(path.read_bytes() for path in tmp_path.glob(f"{DB}*"))
        return [word in stored for word in (b"okapi", b"zebra", b"walrus")]

    assert (len(paired()), traces()) == (1, [True] * 3)
    if removal == "forget":
        assert audit("forget", "--user", "ann", "--yes")[0] == 0
    else:
        with Store(DB) as store:
            retention.prune(store, between)
            store.scrub()
    assert (paired(), traces()) == ([], [False] * 3)
    (out := tmp_path / "pairs.jsonl").write_text("earlier")
    code, _, error = audit("predictions", "--out", out)
    assert (code != 0, "was not written" in error, out.read_text()) == (True, True, "earlier")


def test_the_match_is_given_beside_its_baselines(audit, monkeypatch):
    for name, guess, said in [("a", "thanks pal", "thanks friend"), ("b", "I insist", "wrong sum")]:
        turn([*turn([user(REQUEST)], predicted=guess, user=name), user(said)], user=name)
    rows = {row["guess"]: row for row in json.loads(audit("predictions", "--json")[1])["tables"][0]["rows"]}
    f1 = {name: row["reply_f1"]["value"] for name, row in rows.items()}
    assert (f1["prediction"], f1["shuffled predictions"]) == (0.25, 0)
    assert f1["gain over shuffled predictions"] == 0.25
    assert rows["prediction"]["same_mood"]["value"] == 0.5
    assert rows["gain over shuffled predictions"]["reply_f1"]["low"] < 0
    monkeypatch.setattr(scoring, "MOST_SCORED", 1)
    text = audit("predictions", "--show", "1")[1]
    assert all(part in text for part in ("Real reply    thanks friend", "pairs: 2", "n=1"))
    assert "wrong sum" not in text


def test_show_gives_each_draft_its_fate_and_the_real_reply(audit):
    with Gate(Rehearsing("It is 155.", "", predictions=[BAD + "\x1b[2J"]), lookahead=ON) as gate:
        answer = gate.chat(REQUEST, **ANN)
    turn([user(REQUEST), answer.message, user("No, 169.")], **ANN)
    show = partial(audit, "show", answer.agentgate.turn)
    assert (
        "Plan (never seen by the user) walk the walrus through every single column Draft 1 (sent) It is 155."
        f" Predicted (a guess, never seen by the user; judged: unsatisfied) {BAD}\\x1b[2J Real reply No, 169."
        " Draft 2 (never seen by the user: dropped, because it is empty)"
    ) in " ".join(show()[1].split())
    shown = [json.loads(line) for line in show("--json")[1].splitlines()]
    assert [reply["text"] for one in shown for reply in one.get("real_replies", [])] == ["No, 169."]


def test_help_and_the_console_import_nothing_of_lookahead():
    script = (
        "import sys, agentgate.cli.audit, agentgate.server.console.serving\n"
        "print([name for name in sys.modules if name.startswith('agentgate.lookahead')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
