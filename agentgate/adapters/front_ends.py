"""What chat front ends such as Open WebUI and LibreChat say in their headers."""

import re
from collections.abc import Mapping

USER_HEADERS = ("x-agentgate-user", "x-openwebui-user-id")
CONVERSATION_HEADERS = ("x-agentgate-conversation", "x-openwebui-chat-id")

_PLACEHOLDER = re.compile(r"\{\{\s*\w+\s*\}\}")


def filled_in(headers: Mapping[str, str], name: str) -> str | None:
    """A header's value, which may be empty. None if it is absent, or is still the front end's template.

    A front end sends a placeholder that it does not know, such as ``{{USER_ID}}``, as it was typed. Taken
    for a value, that would make all its users one person.
    """
    value = headers.get(name)
    return None if value is None or _PLACEHOLDER.search(value) else value.strip()
