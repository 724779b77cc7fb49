"""Staying signed in. A session is a signed cookie, so every worker accepts it and none stores it."""

import hmac
import re
import secrets
import time
from collections.abc import Mapping

from pydantic import SecretStr
from starlette.requests import cookie_parser

from agentgate.server.console import ROOT

LIFETIME_SECONDS = 8 * 3600

_COOKIE = "agentgate_console"
_SESSION = re.compile(r"(([0-9]{1,12})\.[0-9a-f]{32})\.([0-9a-f]{64})")


class Sessions:
    def __init__(self, audit_key: SecretStr) -> None:
        self._key = audit_key.get_secret_value().encode()

    def is_key(self, typed: str) -> bool:
        return hmac.compare_digest(self._sign("key", typed.strip()), self._sign("key", self._key.decode()))

    def begin(self, headers: Mapping[str, str]) -> tuple[str, str]:
        """The header that starts a session."""
        session = f"{int(time.time()) + LIFETIME_SECONDS}.{secrets.token_hex(16)}"
        return _set_cookie(f"{session}.{self._sign('session', session)}", "", headers)

    def end(self, headers: Mapping[str, str]) -> tuple[str, str]:
        return _set_cookie("", "; Max-Age=0", headers)

    def form_token(self, headers: Mapping[str, str]) -> str | None:
        """What this session's forms must send back. None if the request has no session in force."""
        match = _SESSION.fullmatch(cookie_parser(headers.get("cookie", "")).get(_COOKIE, ""))
        if not match or not hmac.compare_digest(match[3], self._sign("session", match[1])):
            return None
        return self._sign("form", match[1]) if int(match[2]) > time.time() else None

    def _sign(self, purpose: str, text: str) -> str:
        return hmac.new(self._key, f"{purpose}:{text}".encode(), "sha256").hexdigest()


def _set_cookie(value: str, more: str, headers: Mapping[str, str]) -> tuple[str, str]:
    # TLS ends in front of us, so only the browser can say that it is in use.
    secure = "; Secure" if headers.get("origin", "").startswith("https:") else ""
    # Lax, so that a link from a ticket opens its conversation.
    return "set-cookie", f"{_COOKIE}={value}; Path={ROOT}; HttpOnly; SameSite=Lax{secure}{more}"
