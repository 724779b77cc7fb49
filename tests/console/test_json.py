import csv
import io
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import jsonschema
import pytest

from agentgate.audit.verify import verify_export
from agentgate.conversation.turn import Identity
from agentgate.server.console.operations import OPERATIONS
from agentgate.store import Store
from agentgate.store.holds import place_hold
from tests.console.story import COMPLAINT, play, tell_the_story
from tests.samples import AMBIGUOUS, logged
from tests.store.helpers import sql

ANN = "ann@example.org"


def get(http, name, **query):
    return http.get(f"api/{name}", params=query).raise_for_status().json()


def turns_found(http, **query):
    return {entry["turn"] for entry in get(http, "search", **query)["entries"]}


def test_the_overview_counts_what_happened(reader):
    overview = get(reader, "overview")
    expected = {"turns": 11, "asked": 2, "held": 1, "accepted": 1, "resisted": 1, "ask_rate": 2 / 8}
    assert (
        overview["total"].items() >= (expected | {"shadow_turns": 3, "would_ask": 2, "would_hold": 1}).items()
    )
    assert (overview["integrity"]["state"], len(overview["intervals"])) == ("intact", 30)
    assert sum(one["turns"] for one in get(reader, "overview", period="24h")["intervals"]) == 11
    assert get(reader, "overview", user=ANN)["total"]["turns"] == 3
    assert get(reader, "overview", user=ANN, tenant="globex")["total"]["turns"] == 1


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"user": ANN}, {"held", "released", "other_tenant"}),
        ({"conversation": "ticket-5817", "tenant": "default"}, {"held", "released"}),
        ({"text": "LID kettle"}, {"held"}),
        ({"text": "zürich"}, {"markup"}),
        ({"text": "%"}, set()),
        ({"show": "held"}, {"held"}),
        ({"show": "asked"}, {"held", "asked", "would_ask", "would_hold"}),
        ({"show": "shadow", "text": "hello"}, {"would_act"}),
        ({"show": "corrections", "text": "60"}, {"resisted"}),
    ],
)
def test_search(reader, turns, query, names):
    assert turns_found(reader, **query) == {turns[name] for name in names}


def test_both_ends_of_a_period_are_whole_days(reader, turns):
    [entry] = get(reader, "search", show="held")["entries"]
    day, one = datetime.fromisoformat(entry["at"]).astimezone(UTC).date(), timedelta(days=1)
    found = partial(turns_found, reader, show="held")
    assert found(since=day, until=day) == {turns["held"]}
    assert found(until=day - one) == found(since=day + one) == set()


def test_a_conversation_places_each_argument_and_keeps_to_its_tenant(reader, turns):
    first, second = get(reader, "conversation", turn=turns["held"])["turns"]
    order, amount = second["origins"]
    assert (order["turn"], COMPLAINT[order["start"] : order["end"]]) == (turns["held"], "A-1042")
    assert second["entry"]["body"]["request"][amount["start"] : amount["end"]] == "35"
    assert [origin["argument"] for origin in first["origins"]] == [0]
    for name in ("other_tenant", "anonymous"):
        assert len(get(reader, "conversation", turn=turns[name])["turns"]) == 1


def test_strangers_with_one_conversation_id_are_kept_apart(http, db):
    for fields in ({}, {"user": "bob"}):
        [turn] = play(db, ("Hello", "Hi"), fields={"conversation": "ticket-5817", **fields})
        assert [one["entry"]["turn"] for one in get(http, "conversation", turn=turn)["turns"]] == [turn]


def test_a_long_conversation_is_read_in_pages(http, db):
    ids = play(db, *[("Hello", "Hi")] * 24, fields={"conversation": "long"})
    page = get(http, "conversation", turn=ids[12])
    assert [turn["entry"]["turn"] for turn in page["turns"]] == ids[2:23]
    assert (page["earlier"], page["later"]) == (ids[1], ids[23])


def test_a_belief_has_its_history(reader):
    fee, window = get(reader, "beliefs", user="bob")["beliefs"]
    _, revision, acknowledgment = fee["entries"]
    assert (fee["belief"]["value"], acknowledgment["body"]["revision"]) == ("5 euros", revision["id"])
    assert (window["belief"]["value"], window["belief"]["source"]) == ("30 days", "policy.md")
    assert get(reader, "beliefs", user="bob", tenant="globex")["beliefs"] == []


def test_another_price_gives_the_ask_rate_that_the_gate_would_have_had(reader, tmp_path):
    for price in (0.28, 0.29):
        play(db := tmp_path / f"{price}.db", (AMBIGUOUS, "A planet."), fields={}, mode="shadow", price=price)
        asks = logged(db)[0]["report"]["action"] == "ask"
        assert asks == (price == 0.28)
        assert get(reader, "shadow", price=price)["ask_rate"] == (1 + asks) / 3
    assert (get(reader, "shadow")["price"], get(reader, "shadow", price=2)["ask_rate"]) == (0.18, 0)


def test_exports_are_those_of_the_command(reader, tmp_path):
    Path("ann.jsonl").write_bytes(reader.get("api/export", params={"user": ANN}).content)
    assert verify_export(Path("ann.jsonl")).ok and "Mercury" not in Path("ann.jsonl").read_text()
    table = reader.get("api/export", params={"conversation": "ticket-5817", "format": "csv"})
    rows = list(csv.DictReader(io.StringIO(table.content.decode("utf-8-sig"))))
    assert (len(rows), rows[0]["request"]) == (3, COMPLAINT)
    assert table.headers["content-disposition"].endswith('.csv"')


def test_a_download_that_is_abandoned_frees_its_thread(http, db):
    with Store(db) as store:
        store.write(
            lambda records: [records.append(Identity(), "note", {"n": "x" * 10**5}) for _ in range(150)]
        )
    for _ in range(3):
        with http.stream("GET", "api/export") as response:
            assert next(response.iter_bytes()).startswith(b'{"type":"export"')


def test_erasure_needs_the_id_again_and_leaves_nothing(http, db):
    assert get(http, "erasure", user=ANN)["other_tenants"] == ["globex"]
    assert http.post("api/erasure", json={"user": ANN, "confirm": "bob"}).status_code == 400
    assert b"cracked lid" in Path(db).read_bytes()
    erased = http.post("api/erasure", json={"user": ANN, "confirm": ANN}).json()
    assert (erased["rows"]["entries"], erased["files_cleared"], erased["receipt"]["user"]) == (2, True, None)
    assert not any(b"cracked lid" in file.read_bytes() for file in Path().glob("gate.db*"))
    assert [entry["tenant"] for entry in get(http, "search", user=ANN)["entries"]] == ["globex"]
    assert get(http, "overview")["integrity"].items() >= {"state": "intact", "removed": 2}.items()


def test_a_legal_hold_stops_erasure(http, db):
    with Store(db) as store:
        store.write(partial(place_hold, who=Identity(user="bob"), reason="case 12"))
    refusal = http.post("api/erasure", json={"user": "bob", "confirm": "bob"})
    assert (refusal.status_code, "case 12" in refusal.text) == (409, True)
    assert turns_found(http, user="bob", show="asked")


@pytest.mark.parametrize(
    "body", ["not JSON", '{"report": 7}', '{"request": "\\ud800", "report": {"action": NaN}}']
)
def test_a_damaged_entry_is_named_and_every_page_still_opens(http, db, turns, body):
    sql(db, "UPDATE entries SET body = ? WHERE turn = ? OR kind = 'revision'", body, turns["held"])
    [(damaged,)] = sql(db, "SELECT id FROM entries WHERE turn = ?", turns["held"])
    integrity = get(http, "overview")["integrity"]
    assert integrity["state"] == "altered" and damaged in [one["entry"] for one in integrity["problems"]]
    pages = ["overview", "search", "search?show=asked", "beliefs?user=bob", "shadow", f"entry?id={damaged}"]
    for page in [*pages, f"conversation?turn={turns['released']}", "conversation?user=bob"]:
        assert (http.get(page).status_code, http.get(f"api/{page}").status_code) == (200, 200), page


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("export?usr=ann", 400, "did you mean user"),
        ("export?user=", 400, "user"),
        ("search?since=yesterday", 400, "since"),
        ("search?since=2026-03-02&until=2026-03-01", 400, "swap"),
        ("search?until=9999-12-31", 400, "until"),
        ("search?before=nonsense", 400, "start the search again"),
        ("search?text=%00", 400, "text"),
        ("shadow?price=nan", 400, "price"),
        ("conversation", 400, "give a turn"),
        ("conversation?turn=%00%ff", 404, "erased"),
        ("erasure?user=a&conversation=b", 400, "either"),
        ("feedback", 405, "GET"),
        ("nothing", 404, "no such"),
    ],
)
def test_bad_input_is_explained(reader, address, status, words):
    response = reader.get(f"api/{address}")
    assert (response.status_code, words in response.json()["error"]["message"]) == (status, True)


def test_every_route_answers_as_its_description_says(http, turns):
    described = get(http, "openapi.json")
    inputs = {
        ("GET", "entry"): {"id": get(http, "search")["entries"][0]["id"]},
        ("GET", "conversation"): {"user": "bob"},
        ("GET", "beliefs"): {"user": "bob"},
        ("GET", "erasure"): {"user": "bob"},
        ("POST", "erasure"): {"user": "bob", "confirm": "bob"},
        ("POST", "feedback"): {"turn": turns["other_tenant"], "decision": "wrong"},
    }
    for method, name in OPERATIONS:
        operation, fields = (
            described["paths"][f"/console/api/{name}"][method.lower()],
            inputs.get((method, name), {}),
        )
        response = http.request(method, f"api/{name}", **{"params" if method == "GET" else "json": fields})
        content = operation["responses"][str(response.status_code)]["content"]
        if schema := content[response.headers["content-type"].partition(";")[0]].get("schema"):
            jsonschema.validate(response.json(), schema | {"components": described["components"]})
        if method == "GET":
            assert set(fields) <= {parameter["name"] for parameter in operation["parameters"]}


def test_postgresql_gives_the_same(serving, postgres_url):
    turns = tell_the_story(postgres_url)
    with serving(postgres_url) as http:
        assert get(http, "overview")["total"]["turns"] == 11
        assert turns_found(http, text="zürich") == {turns["markup"]}
        assert turns_found(http, text="KETTLE", show="held") == {turns["held"]}
        assert len(get(http, "conversation", turn=turns["held"])["turns"]) == 2
        assert len(get(http, "beliefs", user="bob")["beliefs"]) == len(get(http, "shadow")["turns"]) == 2
        assert http.post("api/erasure", json={"user": "bob", "confirm": "bob"}).json()["receipt"]
