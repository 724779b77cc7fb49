"""The JSON in a side reply, which small models wrap in prose, break off or repeat without end."""

import re
from itertools import islice
from typing import Any

import json_repair

_OPENER = re.compile(r"[\[{(]")
# Repair recurses at each opener and can rescan the rest from there. A side reply needs about twenty.
_MAX_OPENERS = 64


def repaired_json(text: str, most_characters: int) -> Any:
    """What begins at the first brace after any reasoning. None if nothing there can be read."""
    text = text.rpartition("</think>")[2]
    if (start := text.find("{")) < 0:
        return None
    text = text[start : start + most_characters]
    if excess := next(islice(_OPENER.finditer(text), _MAX_OPENERS, None), None):
        text = text[: excess.start()]
    try:
        return json_repair.loads(text)
    except (RecursionError, ValueError):
        return None
