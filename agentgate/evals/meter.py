"""What model calls cost."""

import json
from collections.abc import Generator
from dataclasses import dataclass

from agentgate.adapters.endpoint import Endpoint
from agentgate.evals.cache import CachedEndpoint
from agentgate.turn.exchange import Part


@dataclass(frozen=True)
class Spent:
    tokens: int | None = 0
    """Prompt and reply, side calls included. None if the upstream does not count them."""
    seconds: float = 0.0

    def __add__(self, other: "Spent") -> "Spent":
        tokens = None if self.tokens is None or other.tokens is None else self.tokens + other.tokens
        return Spent(tokens, self.seconds + other.seconds)


class Meter(Endpoint):
    """Adds up what calls cost. A cached call costs what it first did, so sharing one favours no arm."""

    def __init__(self, endpoint: CachedEndpoint) -> None:
        self.model = endpoint.model
        self.spent = Spent()
        self._endpoint = endpoint

    def __call__(self, body: bytes) -> Generator[Part, None, None]:
        parts, seconds = self._endpoint.timed(body)
        if getattr(parts[0], "status", None) == 200:
            try:
                usage = json.loads(b"".join(part for part in parts if isinstance(part, bytes)))["usage"]
                tokens = int(usage["prompt_tokens"]) + int(usage["completion_tokens"])
            except (ValueError, LookupError, TypeError):
                tokens = None
            self.spent += Spent(tokens, seconds)
        yield from parts

    def close(self) -> None:
        """The endpoint belongs to the caller."""
