"""Which routes pass ungated. Only those listed here do, so a new generating route cannot slip through."""

import re
from urllib.parse import unquote

from agentgate.server.refusals import RefusedError

CHAT = "/v1/chat/completions"
MESSAGES = "/v1/messages"
_GATED = (CHAT, "/v1/responses", MESSAGES)

_ID = r"[\w-]+"
_GENERATING = "audio|batches|completions|evals|images|messages|realtime|responses|threads|videos"
_KEEPING = "assistants|containers|conversations|files|fine_tuning|uploads|vector_stores"
_SCORING = "detokenize|embeddings|moderations|rerank|reranking|score|tokenize"

_READS = re.compile(
    rf"/v1/(?!realtime/?\Z)(?:models|chat/completions|{_KEEPING}|{_GENERATING})(?:/.*)?", re.ASCII
)
_WRITES = re.compile(
    rf"""/v1/(?:
        (?:{_SCORING})
      | (?:{_KEEPING})(?:/{_ID})*
      | chat/completions/{_ID}
      | (?:batches|messages/batches|responses)/{_ID}/cancel
      | responses/input_tokens
      | messages/count_tokens
      | threads(?:/thread_{_ID}(?:/messages(?:/{_ID})?|/runs/{_ID}/cancel)?)?
    )/?""",
    re.ASCII | re.VERBOSE,
)
_RELAYED = {"GET": _READS, "HEAD": _READS, "DELETE": _READS, "POST": _WRITES}
_MODELS = re.compile(r"/v1/models(?:/.*)?")
_KEEPS_NOTHING = {
    "GET": _MODELS,
    "HEAD": _MODELS,
    "POST": re.compile(rf"/v1/(?:{_SCORING}|messages/count_tokens)/?"),
}
_NOT_GATED = re.compile(rf"/v1/(?:{_GENERATING})(?:/.*)?")

# Servers differ on what separates segments and on how often they decode, so every reading must be safe.
_AMBIGUOUS = re.compile(r"[/\\]\.\.?(?:[/\\;?# ]|\Z)|%[0-9a-fA-F]{2}|[\x00-\x1f\x7f]|\A(?!/)")
_SHOWN_LENGTH = 200


def check_route(method: str, raw_path: str, *, relay_all: bool, stored_objects: bool = True) -> None:
    """Raises ``RefusedError``, naming the route, unless it may be relayed."""
    path = unquote(raw_path)
    route = f"{method} {raw_path[:_SHOWN_LENGTH]}"
    if _AMBIGUOUS.search(path):
        raise RefusedError(
            400, "invalid_path", f"{route} has a dot segment or a stray escape; send the path in plain form"
        )
    if relay_all or (method in _RELAYED and _RELAYED[method].fullmatch(path)):
        if stored_objects or (method in _KEEPS_NOTHING and _KEEPS_NOTHING[method].fullmatch(path)):
            return
        raise RefusedError(
            403,
            "shared_upstream_account",
            f"{route} could reach what other tenants have stored at the upstream; give this key an "
            "upstream_key of its own, or stored_objects: true if its clients bring their own account",
        )
    if _NOT_GATED.fullmatch(path):
        instead = MESSAGES if path.startswith(MESSAGES) else CHAT
        # Not 501, which the SDKs would retry.
        raise RefusedError(
            400,
            "route_not_gated",
            f"agentgate does not gate {route}, so it does not pass it on; "
            f"use POST {instead}, or send this request straight to the upstream",
        )
    raise RefusedError(404, "unknown_route", f"agentgate has no route {route}; {_way_in(path)}")


def _way_in(path: str) -> str:
    if path.startswith("/v1/v1/"):
        return "this client adds /v1 itself, so take it off the base URL"
    if f"/v1{path}" in _GATED or _MODELS.fullmatch(f"/v1{path}"):
        return "end the client's base URL in /v1"
    return f"it gates POST {', '.join(_GATED)}, and its console is at /console"
