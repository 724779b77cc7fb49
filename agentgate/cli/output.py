"""Writing to the terminal."""

import json
import re
import sys
from typing import Any

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PASSWORD = re.compile(r"(postgres[\w+]{0,20}:/+[^/:@\s]{0,200}:)[^@\s]{0,1000}@")


def printable(text: str) -> str:
    """Text in which nothing that a user or a model wrote can drive the terminal or reverse a line."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def print_json(data: Any) -> None:
    print(json.dumps(data, default=str), flush=True)


def complain(message: str) -> None:
    # A database's URL may have been given where a file was expected.
    message = _PASSWORD.sub(r"\1***@", message)
    print(f"agentgate: {printable(' '.join(message.split()))}", file=sys.stderr)
