"""Labels from a JSON Lines or CSV file."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from agentgate.errors import InputError
from agentgate.files import numbered_lines, parse_json
from agentgate.learn.calibration.labels import MAX_LABELS, Label
from agentgate.learn.calibration.spreadsheet import read_rows
from agentgate.turn.policy import MAX_STAKES

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_EXPECTED = {"ask": True, "act": False}
_ANSWERS = {"right": True, "wrong": False}


def labels_in_file(path: Path) -> tuple[list[Label], int]:
    """The labels, and how many rows have none. A bad row is an ``InputError``: it would skew the fit."""
    labels, unlabelled = [], 0
    for number, row in _json_rows(path) if _is_json(path) else read_rows(path):
        place = f"{path}, line {number}"
        try:
            label = _label(row, place)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        if label is None:
            unlabelled += 1
            continue
        labels.append(label)
        if len(labels) > MAX_LABELS:
            raise InputError(f"{path} has over {MAX_LABELS:,} labels; give a sample of them")
    return labels, unlabelled


def _is_json(path: Path) -> bool:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook; save the sheet as CSV UTF-8")
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json") or not path.is_file():
        return True
    _, first = next(numbered_lines(path), (0, b""))
    return first.lstrip(b"\xef\xbb\xbf \t").startswith(b"{")


def _json_rows(path: Path) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in numbered_lines(path):
        try:
            if not isinstance(row := parse_json(line), dict):
                raise InputError('each line should be one object, as in {"request": ..., "expect": "ask"}')
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        yield number, {name.strip().lower(): value for name, value in row.items()}


def _label(row: Mapping[str, Any], place: str) -> Label | None:
    expect, answer = _word(row.get("expect")), _word(row.get("answer"))
    confidence = _number(row, "confidence", 1)
    if expect and expect not in _EXPECTED:
        raise InputError(f"expect should be ask or act, not {expect[:20]!r}")
    # With no confidence beside it, a field of this name may well hold the answer's own text.
    if answer and answer not in _ANSWERS and confidence is not None:
        raise InputError(f"answer should be right or wrong, not {answer[:20]!r}")
    if not expect and answer not in _ANSWERS:
        return None
    request = row.get("request")
    if isinstance(request, str):
        request = {"messages": [{"role": "user", "content": request}]}
        if (stakes := _number(row, "stakes", MAX_STAKES)) is not None:
            request["agentgate"] = {"stakes": stakes}
    return Label(
        "file",
        place,
        should_ask=_EXPECTED.get(expect),
        line=None
        if request is None
        else {"request": request, "reply": row.get("reply"), "now": row.get("now")},
        group=_word(row.get("group")) or None,
        answer_right=_ANSWERS.get(answer),
        confidence=confidence,
        turn=_word(row.get("turn")) or None,
    )


def _word(value: Any) -> str:
    return "" if value is None else str(value).strip().casefold()


def _number(row: Mapping[str, Any], name: str, most: float) -> float | None:
    if not (text := _word(row.get(name))):
        return None
    if most > 1 and isinstance(row[name], str) and _THOUSANDS.fullmatch(text):
        raise InputError(f"{name} {text} may be in thousands or have three decimals; write it another way")
    number = math.nan
    with suppress(ValueError):
        number = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    if not 0 <= number <= most:
        raise InputError(f"{name} should be a number from 0 to {most:.0f}, not {text[:20]!r}")
    return number
