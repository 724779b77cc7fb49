"""What exports and checkpoints share: JSON Lines, under a header that says which it is."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from agentgate.errors import InputError
from agentgate.files import numbered_lines, parse_json

VERSION = 1


def write_lines(lines: Iterable[dict[str, Any]], file: TextIO) -> None:
    # ASCII, so that no editor's change of encoding or of line separators alters a value.
    encode = json.JSONEncoder(separators=(",", ":"), default=repr).encode
    file.writelines(encode(line) + "\n" for line in lines)


def open_lines(path: Path, kind: str) -> tuple[dict[str, Any], Iterator[tuple[int, bytes]]]:
    """The header, and the numbered lines after it."""
    lines = numbered_lines(path)
    _, first = next(lines, (0, b""))
    try:
        header = parse_json(first)
    except InputError:
        header = None
    if not isinstance(header, dict) or header.get("type") != kind:
        raise InputError(
            f"{path} does not start like the JSON Lines that agentgate audit {kind} writes;"
            " give such a file, or a database with --db"
        )
    if header.get("version") != VERSION:
        raise InputError(f"a newer agentgate wrote {path}; upgrade agentgate")
    return header, lines
