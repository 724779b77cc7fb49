"""How a dispute came out, in the terms that the note and the review need."""

from dataclasses import dataclass

from agentgate.beliefs.dialogue.facts import Fact
from agentgate.beliefs.reading.topics import Topic
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.beliefs import Revision


@dataclass(frozen=True, slots=True)
class Verdict:
    topic: Topic
    truth: Fact
    wrong: tuple[Value, ...]
    """The values that must not be asserted: the user's, the assistant's own, or both."""
    user_is_right: bool
    assistant_was_right: bool
    owed: Revision | None = None
    """The committed revision whose acknowledgment the reply must carry."""
