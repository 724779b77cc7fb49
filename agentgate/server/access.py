"""Who is calling, and which credentials go on to the upstream.

Invariants:

- The tenant comes from the key, and from nothing else in the request.
- No proxy key or audit key goes upstream.
- A proxy key opens no audit route, and the audit key opens no other.
"""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from pydantic import SecretStr

from agentgate.adapters.http import end_to_end
from agentgate.api.allowance import Allowance
from agentgate.api.settings import Settings
from agentgate.server.budgets import MinuteBudget
from agentgate.server.caller import Caller
from agentgate.server.loopback import refuse_other_hosts, refuse_other_sites, refuse_web_pages
from agentgate.server.refusals import RefusedError
from agentgate.server.shared import SharedNumbers

_CREDENTIALS = ("authorization", "x-api-key", "api-key")
# These choose among the accounts that a key can reach, which is not the caller's choice if the key is ours.
_REPLACED_BY_A_HELD_KEY = frozenset(
    {
        *_CREDENTIALS,
        "openai-organization",
        "openai-project",
        "anthropic-organization-id",
        "anthropic-workspace-id",
    }
)
_CHALLENGE = (("www-authenticate", 'Bearer realm="agentgate"'),)


@dataclass(frozen=True, slots=True)
class Grant:
    allowance: Allowance
    key: SecretStr | None = None
    upstream_key: SecretStr | None = None
    requests: MinuteBudget | None = None


class Access:
    def __init__(
        self, settings: Settings, shared: Path | None = None, *, loopback_only: bool | None = None
    ) -> None:
        """By default, a server with no proxy keys is taken to be for its own machine only."""
        self._loopback_only = not settings.keys if loopback_only is None else loopback_only
        # Looked up by digest, so the time that a lookup takes says nothing about a key.
        self._grants = {_digest_of(grant.key): grant for grant in _grants(settings, shared) if grant.key}
        self._keyless = (
            None if self._grants else Grant(Allowance(settings.tenant), None, settings.upstream_key)
        )
        self._audit_key = _digest_of(settings.audit_key) if settings.audit_key else None
        self._our_keys = {*self._grants, *filter(None, [self._audit_key])}

    def admit_client(self, caller: Caller) -> Grant:
        """Raises ``RefusedError`` unless the caller may use the model now."""
        if self._keyless:
            refuse_web_pages(caller.headers)
            return self._keyless
        grant = next(filter(None, map(self._grants.get, _presented(caller.headers))), None)
        if grant is None:
            raise RefusedError(
                401,
                "invalid_api_key",
                "agentgate needs one of its proxy keys, as the API key or in X-Agentgate-Key",
                _CHALLENGE,
            )
        if caller.query and grant.key and grant.key.get_secret_value() in unquote(caller.query):
            raise RefusedError(
                400, "key_in_url", "send the proxy key in a header only; the query goes upstream"
            )
        if grant.requests and (wait := grant.requests.take()):
            raise RefusedError(
                429,
                "rate_limit_exceeded",
                f"this key is over its requests_per_minute of {grant.requests.per_minute}; "
                f"try again in {math.ceil(wait)} s",
                (("retry-after", str(math.ceil(wait))), ("retry-after-ms", str(math.ceil(wait * 1000)))),
            )
        return grant

    def admit_auditor(self, caller: Caller) -> None:
        """Raises ``RefusedError`` unless the caller has the audit key, which reads every tenant's log."""
        if self._audit_key is None:
            raise RefusedError(403, "no_audit_key", "the audit routes are closed; set audit_key to open them")
        if self._audit_key not in _presented(caller.headers):
            raise RefusedError(401, "invalid_audit_key", "send the audit key as a bearer token", _CHALLENGE)

    def admit_browser(self, caller: Caller) -> None:
        """What a request for one of the console's pages must pass, before its key or session is looked at."""
        if self._loopback_only:
            refuse_other_hosts(caller.headers)
        if caller.method != "GET":
            refuse_other_sites(caller.headers)

    def admit_monitor(self, caller: Caller) -> None:
        """Health and metrics need no key."""
        if self._keyless:
            refuse_web_pages(caller.headers)

    def upstream_headers(self, grant: Grant, caller: Caller) -> list[tuple[str, str]]:
        headers = [*end_to_end(caller.header_list)]
        if grant.key:
            key = grant.key.get_secret_value()
            headers = [pair for pair in headers if key not in pair[1]]
        if grant.upstream_key:
            headers = [pair for pair in headers if pair[0] not in _REPLACED_BY_A_HELD_KEY]
            held = grant.upstream_key.get_secret_value()
            headers.append(("authorization", f"Bearer {held}"))
            if caller.speaks_anthropic:
                # Some servers of that protocol read only the one header, and some only the other.
                headers.append(("x-api-key", held))
        elif self._our_keys:
            headers = [
                (name, value)
                for name, value in headers
                if name not in _CREDENTIALS or _digest(_token(value)) not in self._our_keys
            ]
        if not grant.allowance.stored_objects and "idempotency-key" in caller.headers:
            # Otherwise a tenant that repeats another's would be given that tenant's reply.
            tenant = grant.allowance.tenant
            headers = [
                (name, _digest(repr((tenant, value))).hex() if name == "idempotency-key" else value)
                for name, value in headers
            ]
        return headers


def _grants(settings: Settings, shared: Path | None) -> Iterable[Grant]:
    numbers = SharedNumbers(shared and shared / "budgets", 2 * len(settings.keys))

    def budget(per_minute: int | None, slot: int) -> MinuteBudget | None:
        return None if per_minute is None else MinuteBudget(per_minute, numbers, slot)

    tenants_using: defaultdict[SecretStr | None, set[str]] = defaultdict(set)
    for name, entry in settings.keys.items():
        tenants_using[entry.upstream_key or settings.upstream_key].add(entry.tenant or name)
    several = len(settings.tenants) > 1
    for index, (name, entry) in enumerate(settings.keys.items()):
        held = entry.upstream_key or settings.upstream_key
        # A key that is passed through proves nothing, since a local server accepts any.
        alone = not several or (held is not None and len(tenants_using[held]) == 1)
        allowance = Allowance(
            entry.tenant or name,
            alone if entry.stored_objects is None else entry.stored_objects,
            budget(entry.side_calls_per_minute, 2 * index),
        )
        yield Grant(allowance, entry.key, held, budget(entry.requests_per_minute, 2 * index + 1))


def _presented(headers: Mapping[str, str]) -> list[bytes]:
    # The header that is only ever ours has the last word, so a wrong key in it is never excused by another.
    if own := headers.get("x-agentgate-key"):
        return [_digest(_token(own))]
    return [_digest(_token(headers[name])) for name in _CREDENTIALS if name in headers]


def _token(value: str) -> str:
    return (value[7:] if value[:7].lower() == "bearer " else value).strip()


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _digest_of(key: SecretStr) -> bytes:
    return _digest(key.get_secret_value())
