import csv
import io
import json
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.audit.spreadsheet import write_csv
from agentgate.audit.verify import verify_export
from agentgate.conversation.records import Entry
from agentgate.conversation.turn import Identity
from agentgate.store import Store
from tests.audit.story import ANN, anns_chain
from tests.store.helpers import appending, sql, sqlite_only


@pytest.fixture
def out(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.mark.parametrize(
    "filters",
    [[], ["--user", ANN.user], ["--kind", "acknowledgment"], ["--since", "1h", "--subject", "user"]],
)
def test_an_export_verifies_alone_however_it_is_saved(audit, db, out, tmp_path, filters):
    with Store(db) as store:
        store.run(appending({"text": "\u2028\x00\ud800\r\n"}, ANN, subject="\x00"))
    audit("checkpoint", "--db", db, "--out", tmp_path / "signed")
    audit("forget", "--db", db, "--user", "bob", "--yes")
    listed = audit("log", "--db", db, "--json", *filters)[1].splitlines()
    assert audit("export", "--db", db, "--out", out, *filters)[0] == 0
    sql(db, "DROP TABLE entries")
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n\r\n"))
    code, printed, _ = audit("verify", out, "--json", "--checkpoint", tmp_path / "signed")
    assert (code, json.loads(printed)["entries"]) == (0, len(listed))


def test_one_users_export_holds_nobody_else(audit, db):
    out = audit("export", "--db", db, "--user", ANN.user)[1]
    assert "zanzibar" in out and '"bob"' not in out and "timbuktu" not in out


@sqlite_only
def test_no_line_can_be_dropped_repeated_moved_or_edited(audit, db, out):
    lines = audit("export", "--db", db, "--user", ANN.user)[1].splitlines(keepends=True)
    for n in range(1, len(lines)):
        line = json.loads(lines[n])
        versions = [[], [lines[n]] * 2, [lines[n][:20] + "\n"], ['{"type":"x",' + lines[n][1:]]]
        versions += [[json.dumps({**line, name: value}) + "\n"] for name in line for value in ("x", [1])]
        if line["type"] == "entry":
            link = {name: line[name] for name in ("chain", "position", "commitment", "hash")}
            versions += [[json.dumps({"type": kind, **link}) + "\n"] for kind in ("removed", "withheld")]
        files = [[*lines[:n], *version, *lines[n + 1 :]] for version in versions]
        for changed in [*files, *([[*lines[: n - 1], lines[n], lines[n - 1], *lines[n + 1 :]]] * (n > 1))]:
            out.write_text("".join(changed))
            assert not verify_export(out).ok, changed


@pytest.mark.parametrize(
    "change", ["UPDATE entries SET body = x'00'", "DELETE FROM entries", "DELETE FROM links"]
)
@sqlite_only
def test_exporting_hides_no_damage(audit, db, out, change):
    sql(db, f"{change} WHERE chain = ? AND position = 1", anns_chain(db))
    assert audit("export", "--db", db, "--out", out)[0] == 0
    assert audit("verify", out)[0] == 1


@sqlite_only
def test_wrong_files_are_refused_and_left_alone(audit, db, story, out):
    audit("export", "--db", db, "--out", out.with_suffix(".CSV"))
    out.touch()
    for arguments in (
        ["verify", out],
        ["verify", db],
        ["verify", out.with_suffix(".CSV")],
        ["export", "--db", db, "--out", db],
        ["export", "--db", db, "--out", db.parent],
        ["export", "--db", db, "--out", out / "below"],
        ["export", "--db", db, "--format", "xlsx"],
    ):
        code, printed, err = audit(*arguments)
        assert (code, printed, err.count("\n")) == (2, "", 1)
    assert db.read_bytes() == story


def test_csv_has_a_row_for_each_entry(audit, db):
    out = audit("export", "--db", db, "--format", "csv", "--user", ANN.user)[1]
    rows = list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))
    assert [(len(rows),)] == sql(db, "SELECT count(*) FROM entries WHERE user_id = ?", ANN.user)
    assert rows[0]["request"] == "I live in zanzibar 語"


@settings(derandomize=True, deadline=None)
@given(st.text('=+-@;,"\t\r\n a\x00'), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_under_any_separator(text, separator):
    file = io.StringIO(newline="")
    entry = Entry("1", "turn", datetime.now(UTC), Identity(user=text), {"request": text})
    write_csv([entry], file)
    rows = csv.reader(io.StringIO(file.getvalue(), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if re.match(r"\s*[=+\-@]", cell)]
