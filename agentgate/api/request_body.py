"""Building a chat request from a Python caller's arguments."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any, TypeAlias

from agentgate.adapters.function_model import plain
from agentgate.adapters.request_field import RequestField

Messages: TypeAlias = str | Sequence[Any]


def request_body(messages: Messages, options: dict[str, Any]) -> bytes:
    """The request, with agentgate's own options moved into its field."""
    given = {name: value for name, value in options.items() if value is not None}
    ours = {name: given.pop(name) for name in RequestField.model_fields if name in given}
    history = [{"role": "user", "content": messages}] if isinstance(messages, str) else messages
    request = {"messages": history, **given, "agentgate": {**given.get("agentgate", {}), **ours}}
    return json.dumps(request, default=_plain_or_date).encode()


def _plain_or_date(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else plain(value)
