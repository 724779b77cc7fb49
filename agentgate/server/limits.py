"""How much the proxy takes from the upstream, and how long it waits. A request's limits are settings."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    reply_bytes: int = 256 * 2**20
    """One gated reply once decoded, streamed or not."""
    header_bytes: int = 2**17
    """One header line from the upstream."""
    connect_seconds: float = 10
    idle_seconds: float = 4
    """For a spare connection. Many servers close theirs at 5, which would race a new request."""
    silence_seconds: float = 600
    """Between two bytes from the upstream, or taken by the client. The official SDKs wait as long."""
