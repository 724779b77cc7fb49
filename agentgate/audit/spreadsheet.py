"""The log as CSV in which no cell can be taken for a formula."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from agentgate.conversation.records import Entry
from agentgate.store.encoding import encode_time

COLUMNS = (
    *("at", "id", "kind", "tenant", "user", "conversation", "turn", "subject"),
    *("action", "reason", "request", "reply", "body"),
)

MAX_CELL = 32_000
"""Excel breaks a row at a cell of over 32,767 UTF-16 units."""

# Where the list separator is a semicolon or a tab, a spreadsheet also starts a cell after one, or after
# a line break, whatever the quotes.
_FORMULA_START = re.compile(
    r"""(?:^|(?<=[;\t\r\n]))(?=[ \u00a0\u3000"]*[=+\-@＝＋－＠])|^(?=\s+[=+\-@]|[\t\r])"""
)
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def write_csv(entries: Iterable[Entry], file: TextIO) -> None:
    file.write("\ufeff")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, _row(entry)) for entry in entries)


def _row(entry: Entry) -> list[Any]:
    who, body = entry.who, entry.body
    report, reply = _mapping(body.get("report")), _mapping(body.get("reply"))
    return [
        *(encode_time(entry.at), entry.id, entry.kind, who.tenant, who.user, who.conversation),
        *(entry.turn, entry.subject, report.get("action"), report.get("reason", body.get("reason"))),
        *(body.get("request"), reply.get("text", body.get("text")), json.dumps(body, ensure_ascii=False)),
    ]


def _mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _cell(value: Any) -> str:
    text = _UNWRITABLE.sub(lambda match: ascii(match[0])[1:-1], "" if value is None else str(value))
    text = _FORMULA_START.sub("'", text)
    kept = text.encode("utf-16-le")[: 2 * MAX_CELL].decode("utf-16-le", errors="ignore")
    return text if kept == text else f"{kept} [+{len(text) - len(kept):,} characters]"
