"""One request to the assistant, and who it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from agentgate.conversation.messages import Document, Message, Tool

Effort = Literal["local", "balanced", "thorough"]


@dataclass(frozen=True, slots=True)
class Identity:
    tenant: str = "default"
    user: str | None = None
    """None for an anonymous caller; never the empty string."""
    conversation: str | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    messages: tuple[Message, ...]
    tools: tuple[Tool, ...] = ()
    who: Identity = Identity()
    model: str = ""
    stakes: float = 1.0
    now: datetime = field(default_factory=lambda: datetime.now().astimezone())
    """Resolves relative dates. It never timestamps the log."""
    documents: tuple[Document, ...] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """What the backend knows, by the name of a workflow's slot."""
    prose_allowed: bool = True
    """False when the caller demands JSON or forces a tool, so that no question can stand in."""
    background: bool = False
    """True for a front end's own prompt, such as one that titles the chat."""
    provider_runs_tools: bool = False
    """True when the main call can have effects by itself, so it must wait for the verdict."""

    @property
    def user_spoke_last(self) -> bool:
        """False on a tool-result turn and on a prefilled reply."""
        for message in reversed(self.messages):
            if message.role != "system":
                return message.role == "user"
        return False

    @property
    def last_user_index(self) -> int | None:
        index = len(self.messages) - 1
        while index >= 0 and self.messages[index].role != "user":
            index -= 1
        return None if index < 0 else index

    @property
    def last_user_text(self) -> str:
        index = self.last_user_index
        return "" if index is None else self.messages[index].text
