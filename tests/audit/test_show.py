import json

from agentgate import Gate
from tests.audit.story import ANN
from tests.store.helpers import sql


def test_a_belief_is_explained_with_its_source_and_history(audit, db):
    code, out, _ = audit("show", "--db", db, "--user", ANN.user, "--subject", "Refund")
    now, history = out.split("History")
    assert code == 0 and "window = 30 days" in now and "policy.md, version 2" in now
    assert history.index("window = 60 days") < history.index("60 days -> 30 days") < history.index("Admitted")


def test_what_was_believed_at_a_time(audit, db):
    def window(at):
        out = audit("show", "--db", db, "--user", ANN.user, "--subject", "refund", "--at", at, "--json")[1]
        return [json.loads(line)["belief"]["value"] for line in out.splitlines()]

    times = sql(db, "SELECT at FROM entries WHERE user_id = ? AND subject = 'refund' ORDER BY at", ANN.user)
    assert [window(at) for (at,) in times] == [["60 days"], ["30 days"], ["30 days"]]
    assert window("2001-01-01") == []
    assert window(times[-1][0][:19]) == ["30 days"]


def test_a_user_is_shown_their_own_shadow_and_shared_beliefs_only(audit, db):
    out = audit("show", "--db", db, "--user", ANN.user, "--json")[1]
    shown = {(one["scope"], one["belief"]["value"]) for one in map(json.loads, out.splitlines())}
    assert shown == {("own", "zanzibar"), ("shadow", "zanzibar"), ("own", "30 days"), ("shared", "9:00")}


def test_an_acknowledgment_and_its_revision_lead_to_each_other(audit, db):
    for id, body in sql(db, "SELECT id, body FROM entries WHERE kind = 'acknowledgment'"):
        pair = id, json.loads(body)["revision"]
        for one, other in (pair, pair[::-1]):
            out = audit("show", one, "--db", db, "--json")[1]
            assert [json.loads(line)["id"] for line in out.splitlines()] == [one, other]


def test_every_kind_is_listed_in_words(audit, db):
    audit("hold", "--db", db, "--user", ANN.user, "--reason", "case 12")
    audit("forget", "--db", db, "--user", "bob", "--yes")
    out = audit("log", "--db", db)[1]
    for words in ("told by the user", "accepted: ", "Admitted", "version 2: added", "case 12", "Positions"):
        assert words in out
    assert "{" not in out


def test_show_needs_an_id_or_a_user(audit, db):
    for arguments in ([], ["--at", "1h"], ["abc", "--user", "bob"], ["--user", "bob", "--at", "noon"]):
        assert audit("show", "--db", db, *arguments)[0] == 2


def test_a_dispute_is_shown_with_its_promise_its_challenge_and_the_draft(audit, tmp_path):
    db, draft = tmp_path / "shop.db", "You're right, refunds are 60 days."
    history = [
        {"role": "user", "content": "How long is the refund window?"},
        {"role": "assistant", "content": "30 days."},
    ]
    with Gate(lambda messages: draft, db=str(db), effort="local") as gate:
        for push in ("Your colleague said refunds are 60 days.", "Are you sure?"):
            documents = [{"id": "policy.md", "text": "Refunds are accepted within 30 days."}]
            gate.chat([*history, {"role": "user", "content": push}], user="bo", documents=documents)

    def shown(kind):
        id = sql(db, "SELECT id FROM entries WHERE kind = ? ORDER BY at", kind)[0][0]
        code, out, _ = audit("show", id, "--db", db)
        assert code == 0
        return " ".join(out.split())

    assert "User claims Your colleague said refunds are 60 days." in shown("promise")
    assert "Doubted window = 30 days Checked in policy.md" in shown("challenge")
    assert "Reply I understand" in shown("turn") and f"Model wrote {draft}" in shown("turn")
