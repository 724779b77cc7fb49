"""Requests that the proxy turns down by itself."""

from agentgate.adapters.chat.protocol import PROTOCOL as CHAT
from agentgate.adapters.http import JSON
from agentgate.adapters.protocol import WireProtocol
from agentgate.adapters.sse import json_bytes
from agentgate.errors import AgentgateError
from agentgate.turn.exchange import Head, Part


class RefusedError(AgentgateError):
    def __init__(
        self, status: int, code: str, message: str, headers: tuple[tuple[str, str], ...] = ()
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.headers = headers

    def parts(self, protocol: WireProtocol = CHAT) -> list[Part]:
        return [
            Head(self.status, JSON.headers + self.headers),
            json_bytes(protocol.refusal_body(self.status, self.code, str(self))),
        ]
