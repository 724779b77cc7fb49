"""OpenAI's chat completions, as a wire protocol."""

from collections.abc import Mapping
from typing import Any

from agentgate.adapters.chat.failures import error_parts, refusal_body
from agentgate.adapters.chat.request import ChatExchange
from agentgate.adapters.chat.side_requests import side_requests
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.protocol import WireProtocol, names_a_file


def _stored_object(request: Mapping[str, Any]) -> str | None:
    for index, message in enumerate(objects_in(request.get("messages"))):
        audio, content = message.get("audio"), message.get("content")
        if (audio and "id" in as_object(audio)) or (isinstance(content, list) and names_a_file(content)):
            return f"messages[{index}]"
    return None


PROTOCOL = WireProtocol(
    "/chat/completions", ChatExchange, side_requests, error_parts, refusal_body, _stored_object
)
