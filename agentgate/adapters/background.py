"""Recognising the prompts that a chat front end sends by itself, to title or tag a conversation.

Anyone can type such a prompt, so being one never exempts a turn from the check on its tool calls.
"""

import re
from collections.abc import Mapping, Sequence

from agentgate.adapters.front_ends import filled_in
from agentgate.conversation.messages import Message

_OPENING = 600

_TITLE_REQUEST = re.compile(
    r"\b(?:concise|short|brief)\b[^.\n]{0,40}\btitle\b[^.\n]{0,40}\b(?:conversation|chat history)\b"
    r"|\bdetected language of the conversation\b",
    re.IGNORECASE,
)


def is_background(messages: Sequence[Message], headers: Mapping[str, str]) -> bool:
    # A front end that names its tasks sends the header empty with whatever a user typed.
    if (task := filled_in(headers, "x-agentgate-task")) is not None:
        return bool(task)
    # Front ends quote the conversation inside one message, so a prompt with a history was typed.
    if any(message.role != "system" for message in messages[:-1]):
        return False
    return _chooses_tools(messages) or _reads_as_a_task(messages[-1].text)


def _chooses_tools(messages: Sequence[Message]) -> bool:
    """Open WebUI's way of calling tools through a prompt, whose reply it parses as JSON."""
    return (
        len(messages) == 2
        and messages[0].text.startswith("Available Tools:")
        and messages[1].text.startswith(("Query:", "History:"))
    )


def _reads_as_a_task(prompt: str) -> bool:
    opening = prompt[:_OPENING].lstrip()
    if opening.startswith("### Task:"):
        # Open WebUI's retrieval template starts the same way, but wraps a real question.
        return "<chat_history>" in prompt and "<context>" not in prompt.partition("<chat_history>")[0]
    if opening.isascii() and "title" not in (lower := opening.lower()) and "detected" not in lower:
        return False
    return bool(_TITLE_REQUEST.search(opening))
