"""The console's side of HTTP. Reading and rendering happen in its own threads, never on the event loop."""

import asyncio
import hmac
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic_core import to_json

from agentgate.api.settings import Settings
from agentgate.errors import AgentgateError, InputError
from agentgate.files import parse_json
from agentgate.server.access import Access
from agentgate.server.caller import Caller
from agentgate.server.console import API, ROOT, pages
from agentgate.server.console.actions import EXPORT_TYPES, export
from agentgate.server.console.audited import Audited
from agentgate.server.console.download import download
from agentgate.server.console.openapi import description
from agentgate.server.console.operations import EXPORT, OPERATIONS, Operation
from agentgate.server.console.queries import ExportQuery
from agentgate.server.console.sessions import Sessions
from agentgate.server.refusals import RefusedError
from agentgate.store import Store
from agentgate.store.erasure import HeldError
from agentgate.turn.exchange import Head, Part

T = TypeVar("T")
Header = tuple[str, str]

MAX_BODY_BYTES = 2**16
_GUARDS = (
    (
        "content-security-policy",
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
)


class Console:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._audited = Audited(store, settings)
        self._sessions = Sessions(settings.audit_key) if settings.audit_key else None
        self._threads = ThreadPoolExecutor(2, "agentgate-console")
        # Apart, so that a slow download holds up no page.
        self._exporters = ThreadPoolExecutor(2, "agentgate-export")

    def close(self) -> None:
        for threads in (self._threads, self._exporters):
            threads.shutdown(cancel_futures=True)
        self._audited.close()

    async def answer_json(self, caller: Caller) -> None:
        """The caller must have been admitted as an auditor. Raises ``RefusedError``."""
        name = caller.raw_path.removeprefix(f"{API}/")
        try:
            if (caller.method, name) == ("GET", "openapi.json"):
                body = await self._off_loop(lambda: to_json(description()))
            else:
                operation, fields = _operation(caller.method, name), await _json_fields(caller)
                if operation is EXPORT:
                    await self._export(caller, fields)
                    return
                query = operation.query.read(fields)
                body = await self._off_loop(
                    lambda: to_json(operation.work(self._audited, query), inf_nan_mode="strings")
                )
        except AgentgateError as error:
            raise _refusal(error) from error
        await caller.write_whole([_head(200, "application/json"), body])

    async def show_page(self, caller: Caller, access: Access) -> None:
        visit = pages.Visit(caller.raw_path.removeprefix(ROOT).strip("/") or "overview")
        if caller.method == "GET":
            visit.address = _within_console(caller.raw_path + (f"?{caller.query}" if caller.query else ""))
        try:
            access.admit_browser(caller)
            parts = await self._page(caller, access, visit)
        except AgentgateError as error:
            if caller.status is not None:
                raise
            refusal = _refusal(error)
            template = "sign_in.html" if refusal.status == 401 else "refused.html"
            body = await self._off_loop(partial(pages.render, template, visit, refusal=refusal))
            parts = [_head(refusal.status, "text/html", *refusal.headers), body]
        if parts:
            await caller.write_whole(parts)

    async def _page(self, caller: Caller, access: Access, visit: pages.Visit) -> list[Part]:
        if caller.method == "GET" and visit.page in pages.ASSETS:
            kind, content = pages.ASSETS[visit.page]
            return [_head(200, kind), content]
        posted = caller.method == "POST"
        encoded = (await caller.body(MAX_BODY_BYTES)).decode(errors="replace") if posted else caller.query
        # A form sends its blank boxes too.
        fields = {name: value for name, value in parse_qsl(encoded) if value.strip()}
        if posted:
            visit.address = _within_console(fields.pop("back", ROOT))
        if self._sessions and posted and visit.page == "sign-in":
            if not self._sessions.is_key(fields.get("key", "")):
                raise RefusedError(401, "wrong_key", "that is not the audit key")
            return _go_to(visit.address, self._sessions.begin(caller.headers))
        self._admit(caller, access, visit, fields.pop("token", "") if posted else None)
        if self._sessions and posted and visit.page == "sign-out":
            return _go_to(ROOT, self._sessions.end(caller.headers))
        if visit.page == "sign-in":
            return _go_to(ROOT)
        visit.fields = fields
        if visit.page == "records":
            return [
                _head(200, "text/html"),
                await self._off_loop(partial(pages.render, "records.html", visit)),
            ]
        if visit.page == "export":
            # Unlike the JSON route it is posted, so that no other site can start a download.
            if not posted:
                return _go_to(f"{ROOT}/records")
            await self._export(caller, fields)
            return []
        operation = _operation(caller.method, visit.page)
        query = operation.query.read(fields)
        view = await self._off_loop(partial(operation.work, self._audited, query))
        if operation.template is None:
            return _go_to(visit.address)
        body = await self._off_loop(partial(pages.render, operation.template, visit, query=query, view=view))
        return [_head(200, "text/html"), body]

    def _admit(self, caller: Caller, access: Access, visit: pages.Visit, token: str | None) -> None:
        """``token`` is what a posted form sent back."""
        expected = self._sessions.form_token(caller.headers) if self._sessions else None
        if expected is None:
            access.admit_auditor(caller)
        visit.admitted, visit.token = True, expected
        if expected and token is not None and not hmac.compare_digest(token.encode(), expected.encode()):
            raise RefusedError(
                403, "stale_form", "nothing was changed: the form is out of date; reload its page"
            )

    async def _export(self, caller: Caller, fields: Mapping[str, Any]) -> None:
        query = ExportQuery.read(fields)
        name = f"agentgate-{datetime.now(UTC):%Y%m%d-%H%M%S}.{query.format}"
        head = _head(
            200, EXPORT_TYPES[query.format], ("content-disposition", f'attachment; filename="{name}"')
        )
        await download(caller, head, partial(export, self._audited, query), self._exporters)

    async def _off_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


def _operation(method: str, name: str) -> Operation:
    if (method, name) in OPERATIONS:
        return OPERATIONS[method, name]
    if allowed := ", ".join(verb for verb, known in OPERATIONS if known == name):
        raise RefusedError(
            405, "method_not_allowed", f"this address does not take {method}", (("allow", allowed),)
        )
    raise RefusedError(404, "unknown_route", "the console has no such address")


async def _json_fields(caller: Caller) -> Mapping[str, Any]:
    if caller.method == "GET":
        return dict(parse_qsl(caller.query, keep_blank_values=True))
    fields = parse_json(await caller.body(MAX_BODY_BYTES) or b"{}")
    if not isinstance(fields, dict):
        raise InputError("send a JSON object")
    return fields


def _refusal(error: AgentgateError) -> RefusedError:
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, InputError):
        return RefusedError(400, "invalid_request", str(error))
    if isinstance(error, HeldError):
        return RefusedError(409, "legal_hold", str(error))
    return RefusedError(503, "store_failed", str(error))


def _within_console(address: str) -> str:
    ours = address == ROOT or address.startswith((f"{ROOT}/", f"{ROOT}?", f"{ROOT}#"))
    return address if ours and address.isascii() and address.isprintable() else ROOT


def _head(status: int, kind: str, *more: Header) -> Head:
    return Head(status, (("content-type", f"{kind}; charset=utf-8"), *_GUARDS, *more))


def _go_to(address: str, *more: Header) -> list[Part]:
    return [_head(303, "text/plain", ("location", address), *more), b""]
