"""The rows of a CSV file of labels, as a spreadsheet saves it."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from agentgate.errors import InputError
from agentgate.files import read_text

_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_NAMES = {
    "request": ("request", "text", "message", "prompt", "question", "query"),
    "expect": ("expect", "expected", "label"),
    "group": ("group", "conversation"),
    **{name: (name,) for name in ("turn", "stakes", "answer", "confidence")},
}
"""Each field, and the headings that it may have, best first."""


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line number and its filled cells. Columns with other headings are passed over."""
    lines = io.StringIO(read_text(path)).readlines()
    start, separator, heading = _find_heading(path, lines)
    columns = _columns(heading)
    if repeated := [heading[column] for column in columns.values() if heading.count(heading[column]) > 1]:
        raise InputError(f"{path}, line {start}: two columns are headed {repeated[0]}; rename one")
    # Strict, since an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(heading) :]):
                raise csv.Error(f"more cells than headings; put quotes round text that holds {separator!r}")
            filled = {name: cells[at] for name, at in columns.items() if at < len(cells) and cells[at]}
            if filled and [cell.casefold() for cell in cells] != heading:
                yield number, filled
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: not valid CSV: {error}") from error


def _find_heading(path: Path, lines: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_TITLE_LINES], start=1):
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                heading = [cell.strip().casefold() for cell in cells]
                found = _columns(heading).keys()
                if found & {"request", "turn", "confidence"} and found & {"expect", "answer"}:
                    return number, separator, heading
    raise InputError(
        f"{path} has no heading row with the columns request and expect; "
        "labels are CSV with those, or JSON Lines with one object a line"
    )


def _columns(heading: Sequence[str]) -> dict[str, int]:
    found = {field: [name for name in names if name in heading] for field, names in _NAMES.items()}
    return {field: heading.index(names[0]) for field, names in found.items() if names}
