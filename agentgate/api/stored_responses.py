"""Retrieving or deleting a reply that the upstream has stored.

The upstream's copy may have a call that was held, or words that were never sent, so it is passed on only if
it is known to be what was delivered.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast
from urllib.parse import unquote

from agentgate.adapters.chat.failures import refusal_body
from agentgate.adapters.http import JSON
from agentgate.adapters.responses.authoring import OUR_RESPONSE
from agentgate.adapters.sse import json_bytes
from agentgate.conversation.requests import UseStore
from agentgate.errors import StoreError, UpstreamError
from agentgate.events import log
from agentgate.store.holds import holds_in_force
from agentgate.store.transaction import Transaction
from agentgate.turn.exchange import Head, Part

# Below /v1, whatever a server might read as a response's path, or as a list of them, counts as one.
_OWN_PATH = re.compile(r"(?:\A/v1/responses(?!/[\w-]+/input_items/?\Z)/?(.*)|/responses/([^/]+)/?)\Z")
# Cancelling answers with the response too.
_PATHS = {"GET": _OWN_PATH, "DELETE": _OWN_PATH, "POST": re.compile(r"/responses/([^/]+)/cancel/?\Z")}
# Updating a completion answers with it too. Its messages are only those of the request.
_COMPLETION_PATHS = {
    "GET": re.compile(r"/chat/completions(?!/[\w-]+/messages/?\Z)(?:/|\Z)"),
    "POST": re.compile(r"/chat/completions/+[^/]"),
}

COMPLETION_NOT_GATED = (
    "agentgate does not pass on a stored chat completion, since the upstream's copy may have a tool call "
    "that was held; keep the reply as it arrives, use the Responses API, or ask the upstream directly"
)


def fetches_unchecked_completion(method: str, path: str, mode: str) -> bool:
    """Unlike a response, a chat completion is not kept as it was delivered, so none can be vouched for."""
    pattern = _COMPLETION_PATHS.get(method)
    return bool(mode == "enforce" and pattern and pattern.search(unquote(path)))


def stored_response_work(
    method: str, path: str, query: str, *, tenant: str, mode: str
) -> UseStore[list[Part] | None] | None:
    """None for another route. The work gives the answer, or None where the upstream is to give it."""
    found = _PATHS[method].search(unquote(path)) if method in _PATHS and mode != "off" else None
    if not found:
        return None
    id = "".join(found.groups("")).removesuffix("/")
    if method == "DELETE":
        return UseStore(cast(Callable[[Any], Any], partial(_delete, tenant, id)), writes=True)
    return UseStore(cast(Callable[[Any], Any], partial(_retrieve, tenant, id, query, mode == "enforce")))


def history_unreadable(error: StoreError) -> UpstreamError:
    """The store's own message is for the operator."""
    log.error("history_unreadable", cause=str(error))
    return UpstreamError("agentgate cannot reach its record of earlier responses; try again", status=503)


def _retrieve(
    tenant: str, id: str, query: str, enforced: bool, transaction: Transaction
) -> list[Part] | None:
    found = transaction.tenants_response(tenant, id)
    body = found[1].body if found else {}
    if "seen" not in body and enforced:
        return _refusal(
            404, "not_found", "agentgate has kept no response with this id, so cannot vouch for it"
        )
    if "response" not in body:
        return None
    if "stream=true" in query.lower():
        return _refusal(400, "not_streamable", "agentgate changed this response; retrieve it without stream")
    return [JSON, json_bytes(body["response"])]


def _delete(tenant: str, id: str, transaction: Transaction) -> list[Part] | None:
    if not (found := transaction.tenants_response(tenant, id)):
        return None
    owner, kept = found
    transaction.lock(owner)
    if owner not in holds_in_force(transaction.connection):
        transaction.forget_responses(owner, [id, *kept.body.get("items", ())])
    deleted = {"id": id, "object": "response", "deleted": True}
    return [JSON, json_bytes(deleted)] if id.startswith(OUR_RESPONSE) else None


def _refusal(status: int, code: str, message: str) -> list[Part]:
    return [Head(status, JSON.headers), json_bytes(refusal_body(status, code, message))]
