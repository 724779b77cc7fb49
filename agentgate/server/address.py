"""Where the upstream is, and how to get there. Worked out once, at start."""

import base64
import socket
import string
import urllib.request
from urllib.parse import quote, unquote_to_bytes, urlsplit

from yarl import URL

from agentgate.adapters.endpoint import check_base_url, shown_url, unreachable
from agentgate.errors import ConfigError

_PROBE_SECONDS = 2


class UpstreamAddress:
    def __init__(self, base_url: str) -> None:
        """Raises ``ConfigError`` if the URL, or the proxy that the environment names for it, is unusable."""
        checked = check_base_url(base_url)
        try:
            self.base = URL(checked).with_user(None).with_fragment(None)
        except ValueError as error:
            raise ConfigError("the upstream's host name is not valid; check --upstream") from error
        self.shown = shown_url(checked)
        self.authorization = _basic_authorization(checked)
        """From a user and password in the URL."""
        self.proxy = _proxy_for(self.base)
        self._origin = str(self.base.origin())
        self._path = self.base.raw_path.rstrip("/")
        # A signed query must keep its escapes, which yarl would tidy.
        self._query = quote(urlsplit(checked).query, safe=string.punctuation)

    def url_for(self, raw_path: str, query: str) -> URL:
        """The proxy's ``/v1`` stands for the base URL. Escapes are kept exactly as they came."""
        if raw_path.startswith("/v1/"):
            path = self._path + raw_path.removeprefix("/v1")
        else:
            path = self._path.removesuffix("/v1") + raw_path
        own = self._query
        if own and query:
            # An Azure client repeats api-version, and the operator's value is the one that counts.
            fixed = {pair.partition("=")[0] for pair in own.split("&")}
            query = "&".join(pair for pair in query.split("&") if pair.partition("=")[0] not in fixed)
        joined = "&".join(filter(None, (own, query)))
        return URL(self._origin + path + (f"?{joined}" if joined else ""), encoded=True)

    def probe(self) -> None:
        """Raises ``UpstreamError`` if the first hop takes no connection. No request is sent."""
        hop = self.proxy or self.base
        try:
            socket.create_connection((hop.raw_host, hop.port or 0), _PROBE_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise unreachable(self.shown, error) from error


def _basic_authorization(url: str) -> str | None:
    parts = urlsplit(url)
    if not parts.username and not parts.password:
        return None
    pair = unquote_to_bytes(f"{parts.username or ''}:{parts.password or ''}")
    return f"Basic {base64.b64encode(pair).decode()}"


def _proxy_for(url: URL) -> URL | None:
    proxies = urllib.request.getproxies()
    named = proxies.get(url.scheme) or proxies.get("all")
    if not named or urllib.request.proxy_bypass(f"{url.host}:{url.port}"):
        return None
    try:
        return URL(check_base_url(named if "://" in named else f"http://{named}"))
    except ValueError:
        variable = f"{url.scheme.upper()}_PROXY" if url.scheme in proxies else "ALL_PROXY"
        raise ConfigError(
            f"{variable} is not an http(s) URL; fix it, or add {url.host} to NO_PROXY"
        ) from None
