"""Anthropic's Messages, as a wire protocol."""

from agentgate.adapters.anthropic.failures import error_body, error_parts
from agentgate.adapters.anthropic.request import MessagesExchange, stored_object
from agentgate.adapters.anthropic.side_requests import ruled_out, side_requests
from agentgate.adapters.protocol import WireProtocol

PROTOCOL = WireProtocol(
    "/messages",
    MessagesExchange,
    side_requests,
    error_parts,
    error_body,
    stored_object,
    ruled_out,
    owner="anthropic",
)
