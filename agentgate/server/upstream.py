"""The upstream's side of a request, over one pool of connections."""

import asyncio
import math
import re
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from dataclasses import dataclass
from time import perf_counter

import aiohttp
from yarl import URL

from agentgate.adapters.endpoint import unreachable
from agentgate.adapters.http import end_to_end
from agentgate.errors import UpstreamError
from agentgate.server.address import UpstreamAddress
from agentgate.server.limits import Limits
from agentgate.turn.exchange import Head, Part

_CODINGS = ("gzip", "deflate")
_TERMINATOR = re.compile(rb'(?:\[DONE\]|"message_stop"\s*\})\s*\Z')
_TAIL_BYTES = 64
_LAST_EVENT = b"event: response.completed"
"""A Responses stream has no terminator."""
_LINGER_SECONDS = 1


@dataclass(slots=True)
class Stopwatch:
    waited: float = 0.0
    """Seconds spent waiting for the upstream, in the latest call only: a discarded call is overhead."""


class UpstreamClient:
    """Make it inside the event loop that will use it."""

    def __init__(self, address: UpstreamAddress, limits: Limits) -> None:
        self._address = address
        self._limits = limits
        self._fixed_headers = {"accept-encoding": ", ".join(_CODINGS)}
        if address.authorization:
            self._fixed_headers["authorization"] = address.authorization
        self._session = aiohttp.ClientSession(
            # A stream holds its connection for minutes, so any limit would stall the callers behind it.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=limits.idle_seconds),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=address.proxy,
            timeout=aiohttp.ClientTimeout(connect=limits.connect_seconds, sock_read=limits.silence_seconds),
            skip_auto_headers=("accept", "content-type", "user-agent"),
            max_line_size=limits.header_bytes,
            max_field_size=limits.header_bytes,
        )

    async def send(
        self,
        method: str,
        url: URL,
        headers: Sequence[tuple[str, str]],
        body: bytes | AsyncIterator[bytes] | None,
        *,
        verbatim: bool = False,
        key_is_held: bool = False,
        stopwatch: Stopwatch | None = None,
    ) -> AsyncGenerator[Part, None]:
        """Yields the head and the decoded body, or raises ``UpstreamError``. Closing it stops the call.

        A ``verbatim`` response is passed on as it comes, so it keeps its length and may be of any size.
        """
        fixed = self._fixed_headers
        sent = [*(pair for pair in headers if pair[0] not in fixed), *fixed.items()]
        stopwatch = stopwatch or Stopwatch()
        stopwatch.waited, since = 0.0, perf_counter()
        try:
            response = await self._session.request(
                method, url, headers=sent, data=body, allow_redirects=False
            )
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self._failure(error) from error
        stopwatch.waited = perf_counter() - since
        room = math.inf if verbatim else self._limits.reply_bytes
        tail, completed = b"", False
        try:
            if key_is_held and response.status == 401:
                # Its body may quote the key, and its status would send the client looking at the wrong one.
                raise UpstreamError("the upstream refused the key that agentgate holds; check upstream_key")
            yield _head_of(response, keep_length=verbatim)
            since = perf_counter()
            while data := await response.content.readany():
                stopwatch.waited += perf_counter() - since
                room -= len(data)
                if room < 0:
                    raise UpstreamError(
                        f"the reply is over the limit of {self._limits.reply_bytes / 2**20:g} MiB; "
                        "ask for fewer tokens or choices"
                    )
                completed = completed or _LAST_EVENT in data
                tail = (tail + data[-_TAIL_BYTES:])[-_TAIL_BYTES:]
                yield data
                since = perf_counter()
        except TimeoutError as error:
            raise self._failure(error) from error
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError) as error:
            raise UpstreamError(
                f"the reply from the upstream at {self._address.shown} broke off ({type(error).__name__}); "
                "try again"
            ) from error
        finally:
            if response.connection and (completed or _TERMINATOR.search(tail)):
                # The end of the HTTP body is just behind, and its arrival returns the connection to the pool.
                asyncio.get_running_loop().call_later(_LINGER_SECONDS, response.close)
            else:
                response.close()

    async def aclose(self) -> None:
        await self._session.close()

    def _failure(self, error: Exception) -> UpstreamError:
        status = 504 if isinstance(error, TimeoutError) else None
        return UpstreamError(str(unreachable(self._address.shown, error)), status=status)


def _head_of(response: aiohttp.ClientResponse, *, keep_length: bool) -> Head:
    coding = response.headers.get("content-encoding", "").lower()
    if coding not in ("", "identity", *_CODINGS):
        raise UpstreamError(
            f"the upstream sent a content encoding that was not asked for ({coding[:40]}); "
            "set it to honour Accept-Encoding"
        )
    if not 200 <= response.status <= 599:
        raise UpstreamError(
            f"the upstream answered with HTTP status {response.status}, which ends no request"
        )
    # Latin-1 maps bytes to characters one to one, so the client gets the very bytes that came.
    headers = end_to_end(
        (name.decode("latin-1"), value.decode("latin-1")) for name, value in response.raw_headers
    )
    if keep_length and coding not in _CODINGS and response.content_length is not None:
        headers += (("content-length", str(response.content_length)),)
    return Head(response.status, headers)
