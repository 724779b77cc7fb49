"""Single requests to an upstream, at the URL and with the key that the proxy would use."""

import os
import ssl
import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, cast

import httpx

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.failures import error_message
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.endpoint import unreachable
from agentgate.adapters.http import JSON, end_to_end, is_event_stream
from agentgate.adapters.sse import json_bytes
from agentgate.api.settings import Settings
from agentgate.conversation.messages import Reply
from agentgate.errors import ConfigError, UpstreamError
from agentgate.server.address import UpstreamAddress
from agentgate.turn.exchange import Head, Part

_MAX_REPLY_BYTES = 16 * 2**20
_SHORTEST_MASKED_KEY = 6


@dataclass(frozen=True, slots=True)
class Answer:
    head: Head
    body: bytes
    said: str
    """The status and the upstream's own words, without the key."""

    @property
    def is_stream(self) -> bool:
        return is_event_stream(self.head)

    def reply(self) -> Reply | None:
        """As the gate would read it. None for an error, a broken stream or anything but a completion."""
        response = ChatResponse(Envelope())
        try:
            for part in (self.head, self.body, None):
                if not response.ended:
                    response.read(part)
        except UpstreamError:
            return None
        return response.replies[0] if response.replies else None


class Probe:
    def __init__(self, address: UpstreamAddress, settings: Settings, timeout: float) -> None:
        self.address = address
        self._timeout = timeout
        self.key_source, self._key = _key(address, settings)
        """Where the key came from, or None if none is sent."""
        authorization = address.authorization or (self._key and f"Bearer {self._key}")
        self._client = httpx.Client(
            headers=dict(JSON.headers) | ({"authorization": authorization} if authorization else {}),
            timeout=timeout,
            proxy=str(address.proxy) if address.proxy else None,
            # The system's certificates, as in the proxy; httpx would bring its own.
            verify=ssl.create_default_context(),
            trust_env=False,
        )

    def models(self) -> Answer:
        return self._send("GET", "/v1/models", None)

    def chat(self, request: dict[str, Any]) -> Answer:
        return self._send("POST", "/v1/chat/completions", json_bytes(request))

    def close(self) -> None:
        self._client.close()

    def _send(self, method: str, path: str, body: bytes | None) -> Answer:
        head, *chunks = self._parts(method, path, body)
        head, content = cast(Head, head), b"".join(cast(list[bytes], chunks))
        shown = content
        if len(self._key) >= _SHORTEST_MASKED_KEY:
            shown = content.replace(self._key.encode(), b"[key]")
        return Answer(head, content, f"HTTP {head.status}: {error_message(shown)[:160] or 'no body'}")

    def _parts(self, method: str, path: str, body: bytes | None) -> Generator[Part, None, None]:
        deadline, size = time.monotonic() + self._timeout, 0
        try:
            with self._client.stream(method, str(self.address.url_for(path, "")), content=body) as response:
                yield Head(response.status_code, end_to_end(response.headers.multi_items()))
                for chunk in response.iter_bytes():
                    size += len(chunk)
                    if size > _MAX_REPLY_BYTES:
                        raise UpstreamError("the reply is over 16 MiB; check that the URL is a model's")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("the reply does not end")
                    yield chunk
        except httpx.ReadTimeout as error:
            fix = "if the model is slow or still loading, raise --timeout"
            raise UpstreamError(f"no whole reply within {self._timeout:g} s; {fix}") from error
        except httpx.HTTPError as error:
            raise unreachable(self.address.shown, error) from error


def _key(address: UpstreamAddress, settings: Settings) -> tuple[str | None, str]:
    if address.authorization:
        return "the password in the URL", ""
    if settings.upstream_key:
        return "upstream_key", settings.upstream_key.get_secret_value()
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ConfigError("OPENAI_API_KEY holds a character that no key has; copy it again")
    return ("OPENAI_API_KEY" if key else None), key
