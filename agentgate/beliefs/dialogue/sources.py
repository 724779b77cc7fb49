"""Everything in a request that can count as evidence."""

from collections.abc import Sequence

from agentgate.beliefs.reading.passages import Reading, read_document
from agentgate.beliefs.reading.values import Value
from agentgate.beliefs.values import is_personal
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.messages import Document, Message

TOOL_RESULTS = 8
LONGEST_RESULT = 30_000


def sources_of(documents: Sequence[Document], messages: Sequence[Message]) -> list[Reading]:
    """The documents, the latest tool results and the operator's own prompt."""
    tools = {call.id: call.name for message in messages for call in message.tool_calls}
    results = [message for message in messages if message.role == "tool"][-TOOL_RESULTS:]
    prompts = [message for message in messages if message.role == "system"][:2]
    return [
        *map(read_document, documents),
        *(
            Reading(Document(tools.get(one.tool_call_id or "", "tool"), one.text[:LONGEST_RESULT]), "tool")
            for one in reversed(results)
        ),
        *(Reading(Document("system prompt", one.text[:LONGEST_RESULT]), "system") for one in prompts),
    ]


def is_sourced(
    value: Value, documents: Sequence[Document], messages: Sequence[Message], beliefs: Sequence[Belief]
) -> bool:
    """Whether a value stands in a source or a backed belief, so that the model did not have to know it."""
    texts = [one.text for one in documents] + [one.text for one in messages if one.role in ("system", "tool")]
    texts += [one.value for one in beliefs if one.shared or one.provenance == "retrieved" or is_personal(one)]
    return any(value.text.casefold() in text.casefold() for text in texts)
