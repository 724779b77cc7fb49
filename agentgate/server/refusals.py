"""Requests that the proxy turns down by itself."""

from agentgate.adapters.chat.failures import error_body
from agentgate.adapters.http import JSON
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

    def parts(self) -> list[Part]:
        kind = "api_error" if self.status >= 500 else "invalid_request_error"
        return [
            Head(self.status, JSON.headers + self.headers),
            json_bytes(error_body(str(self), kind, self.code)),
        ]
