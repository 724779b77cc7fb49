"""Recognising the prompts that a chat front end sends by itself, to title or tag a conversation."""

import re
from collections.abc import Mapping

_OPENING = 600

_TITLE_REQUEST = re.compile(
    r"\b(?:concise|short|brief)\b[^.\n]{0,40}\btitle\b[^.\n]{0,40}\b(?:conversation|chat history)\b"
    r"|\bdetected language of the conversation\b",
    re.IGNORECASE,
)


def is_background(prompt: str, headers: Mapping[str, str]) -> bool:
    if headers.get("x-agentgate-task", "").strip():
        return True
    opening = prompt[:_OPENING].lstrip()
    if opening.startswith("### Task:"):
        # Open WebUI's retrieval template starts the same way, but wraps a real question.
        return "<chat_history>" in prompt and "<context>" not in prompt.partition("<chat_history>")[0]
    if opening.isascii() and "title" not in (lower := opening.lower()) and "detected" not in lower:
        return False
    return bool(_TITLE_REQUEST.search(opening))
