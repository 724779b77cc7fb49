"""Labelled requests with a plain pattern: vague ones point at something, clear ones name it."""

import json
from itertools import product
from pathlib import Path

_VERBS = ("Fix", "Check", "Move", "Describe", "Clean", "Measure")
VAGUE = [f"{verb} {what}" for verb, what in product(_VERBS, ("it", "that thing", "this one", "the usual"))]
CLEAR = [
    f"{verb} the {what}, please"
    for verb, what in product(
        _VERBS, ("red kettle in the café", "oak desk upstairs", "front door of the shop", "blue van outside")
    )
]
ROWS = [(text, "ask") for text in VAGUE] + [(text, "act") for text in CLEAR]


def replay_line(text, expect=None, **fields):
    request = {"model": "m", "messages": [{"role": "user", "content": text}]}
    return {"request": request, "expect": expect, **fields}


def write_lines(path, lines):
    Path(path).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return str(path)
