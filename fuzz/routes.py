"""Driving a proxy's routes with schemathesis: ``python -m fuzz.routes [EXAMPLES] [OPENAI_SCHEMA.json]``.

It starts its own proxy and mock upstream on loopback. The file, if given, is a JSON Schema whose ``$defs``
has ``CreateChatCompletionRequest``; without it, a small schema of our own is used.
"""

import json
import logging
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import hypothesis
import schemathesis

from tests.support.proxy import running_proxy
from tests.support.replies import answer, calling, tool_call
from tests.support.upstream import MockUpstream

_TEXT = {"type": "string"}


def _object(required: str = "", **fields: Any) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": fields, "required": required.split()}


def _list(items: Any, least: int = 0) -> dict[str, Any]:
    return {"type": "array", "items": items, "minItems": least, "maxItems": 3}


_FIELD = _object(
    user=_TEXT,
    conversation=_TEXT,
    stakes={"type": "number", "minimum": 0, "maximum": 100},
    now={"type": "string", "format": "date-time"},
    documents=_list(_object("id text", id=_TEXT, text=_TEXT, version=_TEXT)),
)
_MESSAGE = _object("role content", role={"enum": ["user", "assistant", "system", "tool"]}, content=_TEXT)
_FUNCTION = _object("name", name={"enum": ["book"]}, parameters=_object(type={"enum": ["object"]}))
_CHAT = _object(
    "messages",
    model=_TEXT,
    messages=_list(_MESSAGE, 1),
    tools=_list(_object("type function", type={"enum": ["function"]}, function=_FUNCTION)),
    stream={"type": "boolean"},
    n={"type": "integer", "minimum": 1, "maximum": 3},
    agentgate=_FIELD,
)
_FEEDBACK = _object("turn", turn=_TEXT, expect={"enum": ["ask", "act"]}, note=_TEXT)


def api(definitions: dict[str, Any] | None = None) -> dict[str, Any]:
    def posting(schema: Any) -> dict[str, Any]:
        body = {"required": True, "content": {"application/json": {"schema": schema}}}
        user = {"name": "X-Agentgate-User", "in": "header", "schema": _TEXT}
        return {"post": {"requestBody": body, "parameters": [user], "responses": responses}}

    responses = {"default": {"description": "Checked by the fuzzer."}}
    name = {"name": "name", "in": "path", "required": True, "schema": _TEXT}
    chat = {"$ref": "#/$defs/CreateChatCompletionRequest"} if definitions else _CHAT
    paths = {
        "/chat/completions": posting(chat),
        "/agentgate/feedback": posting(_FEEDBACK),
        "/models/{name}": {"get": {"parameters": [name], "responses": responses}},
    }
    document = {"openapi": "3.1.0", "info": {"title": "agentgate", "version": "1"}, "paths": paths}
    document["components"] = {"schemas": definitions or {}}
    return json.loads(json.dumps(document).replace("#/$defs/", "#/components/schemas/"))


def check(path: str, response: Any) -> None:
    """The upstream is healthy, so a response is a refusal in OpenAI's shape or an undegraded turn."""
    assert response.status_code < 500, response.text
    if response.status_code >= 400:
        assert response.json()["error"]["message"], response.text
    elif path == "/chat/completions":
        assert '"degraded":[]' in response.text, response.text


def drive(document: dict[str, Any], examples: int, seed: int = 0) -> Counter[tuple[str, int]]:
    """Raises on the first finding. Gives the count of each route's statuses."""
    seen: Counter[tuple[str, int]] = Counter()
    with MockUpstream() as upstream, running_proxy(upstream.url, verdict_wait=None) as url:
        call, text = calling(tool_call("book", {"id": "A-17"})), answer("It takes 30 days.")
        upstream.main = lambda request: (call if b'"tools"' in request.body else text)(request)

        def send(case: Any) -> None:
            response = case.call(base_url=url, allow_redirects=False)
            seen[case.path, response.status_code] += 1
            check(case.path, response)

        settings = hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        for operation in schemathesis.openapi.from_dict(document).get_all_operations():
            # Any text is a valid name in a path, so only a body can be made invalid.
            modes = schemathesis.GenerationMode
            for mode in modes if operation.ok().body else [modes.POSITIVE]:
                cases = operation.ok().as_strategy(generation_mode=mode)
                hypothesis.seed(seed)(settings(hypothesis.given(cases)(send)))()
    return seen


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    given = json.loads(Path(sys.argv[2]).read_text())["$defs"] if len(sys.argv) > 2 else None
    for (path, status), count in sorted(drive(api(given), int((sys.argv[1:] or [200])[0])).items()):
        print(path, status, count)
