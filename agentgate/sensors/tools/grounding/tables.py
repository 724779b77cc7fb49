"""The lists in a tool result, as rows of cells."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import orjson

from agentgate.sensors.tools.grounding.number_slots import as_number
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.tokens import fold

_LONGEST_LIST = 20_000
_MOST_ROWS = 60
_SUPERLATIVE = re.compile(
    r"\b(?:(?P<cheap>cheapest|least expensive|lowest price)|(?P<dear>most expensive|priciest)|"
    r"(?P<new>newest|latest|most recent)|(?P<old>oldest|earliest))\b"
)
_PRICE_KEY = re.compile(r"price|cost|total|amount|fare|rate$|nightly|usd|eur|gbp", re.IGNORECASE)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Row(NamedTuple):
    cells: dict[str, str]

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


def rows_holding(text: str, written: str) -> tuple[list[Row], list[int]] | None:
    """The list that the value is in, and which of its rows have it."""
    if len(text) > _LONGEST_LIST:
        return None
    try:
        tables = list(_tables(orjson.loads(text), 0))
    except orjson.JSONDecodeError:
        lines = [part.strip() for part in text.splitlines() if part.strip()]
        # Lines of "key: value" describe one thing.
        tables = (
            []
            if all(re.match(r"[^\W\d][\w ]*: ", part) for part in lines[1:])
            else [[Row({"": p}) for p in lines]]
        )
    for rows in tables:
        exact = [i for i, row in enumerate(rows) if written in map(fold, row.cells.values())]
        own = exact or [i for i, row in enumerate(rows) if written in fold(row.text)]
        if own and len(own) < len(rows) <= _MOST_ROWS:
            return rows, own
    return None


def _tables(node: Any, depth: int) -> Iterator[list[Row]]:
    if depth < 6 and isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _tables(child, depth + 1)
        if isinstance(node, list) and len(node) > 1:
            yield [
                Row({k: str(v) for k, v in (i.items() if isinstance(i, dict) else [("", i)])}) for i in node
            ]


def extreme_row(rows: list[Row], request: Reading) -> list[int]:
    """The rows that "the cheapest" or "my latest" points to, if just one column can tell."""
    words = list(_SUPERLATIVE.finditer(request.gist.folded))
    if len(words) != 1 or request.gist.rules_out(*words[0].span()):
        return []
    kind = words[0].lastgroup
    columns = [
        column for key in rows[0].cells if (column := _column(rows, key, by_price=kind in ("cheap", "dear")))
    ]
    if len(columns) != 1:
        return []
    end = (min if kind in ("cheap", "old") else max)(columns[0])
    return [index for index, cell in enumerate(columns[0]) if cell == end]


def _column(rows: list[Row], key: str, *, by_price: bool) -> list[Decimal] | list[str]:
    cells = [row.cells.get(key, "") for row in rows]
    if not by_price:
        return cells if all(map(_ISO_DAY.match, cells)) else []
    prices = [price for cell in cells if (price := as_number(cell.lstrip("$€£"))) is not None]
    return prices if _PRICE_KEY.search(key) and len(prices) == len(rows) else []
