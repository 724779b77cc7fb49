"""What is fuzzed. A target takes bytes, and raises only if agentgate has a fault."""

import functools
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.adapters.sse import EventSplitter
from agentgate.errors import InputError
from agentgate.turn.exchange import Head
from agentgate.workflows import next_step, parse_workflow
from fuzz.draws import FRAGMENTS, Draws
from fuzz.turns import CALL, NOW, check_call, playing, request_of, run_turn, saying, tools_with
from tests.support.replies import chunk, completion, tool_call

WORKFLOW = Path(__file__).parents[1] / "examples" / "workflows" / "returns.yaml"
POLICY = "Refunds are accepted within 30 days. The office is in Paris."

SCHEMA = {
    "type": "object",
    "properties": {
        "order_id": {"type": "string", "pattern": "^A-[0-9]+$"},
        "amount": {"type": "number", "minimum": 0, "description": "In cents"},
        "date": {"type": "string", "format": "date"},
        "time": {"type": "string", "format": "time"},
        "start": {"type": "string", "format": "date-time"},
        "minutes": {"type": "integer", "default": 30},
        "city": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "speed": {"enum": ["fast", "slow"]},
        "email": {"type": "string", "format": "email"},
        "items": {"type": "array", "items": {"$ref": "#/$defs/item"}},
    },
    "required": ["order_id"],
    "$defs": {"item": {"type": "object", "properties": {"count": {"type": "integer"}}}},
}
ARGUMENTS = {
    "order_id": "A-17",
    "amount": 1250,
    "date": "2026-03-03",
    "time": "09:30",
    "start": "2026-03-06T15:00:00+01:00",
    "minutes": 90,
    "city": "Paris",
    "speed": "fast",
    "email": "ann@example.com",
    "items": [{"count": 2}],
}
_KEYWORDS = """type $ref $id $schema $dynamicRef allOf anyOf oneOf not if const enum default format pattern
prefixItems properties patternProperties additionalProperties required dependentRequired multipleOf maximum
exclusiveMinimum minLength maxItems uniqueItems title description nullable items""".split()  # noqa: SIM905
_REQUEST_KEYS = """n stream stream_options tool_choice functions function_call response_format user role
content name type text annotations stakes facts background conversation version""".split()  # noqa: SIM905
_REPLY_KEYS = "error usage agentgate index delta message function_call custom logprobs finish_reason".split()  # noqa: SIM905
_FRAMING = [
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    "data:",
    "data: [DONE]\n\n",
    ":",
    "event: x\n",
    "\ufeff",
    "\0",
    '"',
    "{",
]
_YAML = [
    *"\n\t:-[]{},#&*!|>?%'\"\0",
    "  ",
    ": ",
    "&a ",
    "*a",
    "<<: ",
    "!!set ",
    "---\n",
    ".nan",
    "1e999",
    "²",
]

_TOKEN = {
    "token": "amb",
    "logprob": -0.1,
    "bytes": [97],
    "top_logprobs": [{"token": "clear", "logprob": -2.0}],
}
_CHOICE = {"question": "Which?", "readings": ["planet", "metal"], "odds": [0.5, 0.5], "words": [400, 400]}
_SIDE_REPLIES = {
    "readings": {"new_topic": False, "kind": "ambiguous", "choice": _CHOICE | {"answers": "differ"}},
    "claims": {"passage": 1, "answer": "30 days", "user_says": "60 days"},
    "slots": {"on_topic": True, "facts": [{"quote": "gizmo", "slot": "seller", "values": ["store"]}]},
}


def streams(data: bytes) -> None:
    """Upstream replies, whole and streamed. How the bytes are cut must not matter."""
    draws = Draws(data)
    streamed = draws.pick((True, True, False))
    if streamed:
        deltas = [{"role": "assistant", "content": "Hi"}, {"tool_calls": [CALL | {"index": 0}]}]
        chunks = draws.mutated(
            [*map(chunk, deltas), chunk({}, "stop", usage={"prompt_tokens": 1})], _REPLY_KEYS
        )
        text = "".join(f"data: {json.dumps(one)}\n\n" for one in chunks) + "data: [DONE]\n\n"
    else:
        text = json.dumps(draws.mutated(completion("Hi", [CALL]), _REPLY_KEYS))
    body, size = draws.edited(text, _FRAMING).encode(), draws.pick((4096, 1, 7, 64))
    parts = [body[at : at + size] for at in range(0, len(body), size)]
    splitter = EventSplitter()
    assert b"".join(event for part in parts for event in splitter.feed(part)) + splitter.rest() == body
    head = draws.pick((EVENT_STREAM if streamed else JSON,) * 5 + (JSON, EVENT_STREAM, Head(500, ())))
    said, mode = draws.pick(("Book A-17", "Book it")), draws.pick(("enforce", "enforce", "shadow"))
    request = request_of(said, tools=tools_with(SCHEMA), stream=draws.pick((True, False)))
    request["agentgate"] = draws.pick(({}, {"documents": [{"id": "p", "text": "Book within 30 days."}]}))
    sent = run_turn(request, playing(head, parts), mode=mode)
    if said == "Book it" and mode == "enforce" and head.status == 200:
        assert CALL["function"] not in _calls_seen(sent), "a made-up argument reached the client"


def _calls_seen(body: bytes) -> Iterator[Any]:
    """What a client would find, read without agentgate's parsers."""
    events = [(line[5:], "delta") for line in body.splitlines() if line.startswith(b"data:")]
    for data, key in events or [(body, "message")]:
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if not (reply := json.loads(data)).get("error"):
                yield from (call["function"] for one in reply["choices"] for call in one[key]["tool_calls"])


def requests(data: bytes) -> None:
    draws = Draws(data)
    history = [
        {"role": "system", "content": [{"type": "text", "text": "Be brief."}]},
        {"role": "assistant", "content": None, "tool_calls": [CALL]},
        {"role": "tool", "tool_call_id": "call_1", "content": '{"ok": true}'},
        {"role": "user", "content": "My name is Ann. Book A-17 tomorrow; are refunds accepted?"},
    ]
    field = {"user": "ann", "now": NOW, "stakes": 1, "facts": {"seller": "store"}}
    request = {"model": "m", "messages": history, "tools": tools_with({"type": "object"})}
    request["agentgate"] = field | {"documents": [{"id": "policy", "text": POLICY}]}
    reply = completion("Refunds take 60 days.", [tool_call("book", {"date": "2026-03-03"})])
    run_turn(draws.mutated(request, _REQUEST_KEYS), saying(reply), workflow=draws.pick((None, str(WORKFLOW))))


def side_replies(data: bytes) -> None:
    draws = Draws(data)
    purpose = draws.pick(list(_SIDE_REPLIES))
    text = draws.edited(json.dumps(draws.mutated(_SIDE_REPLIES[purpose], ("probability", "text", "reading"))))
    reply = completion(text)
    if draws.below(2):
        tokens = [_TOKEN | {"token": word, "bytes": None} for word in ('{"kind": "', "amb", 'iguous"')]
        reply["choices"][0]["logprobs"] = draws.mutated({"content": tokens})
        reply["usage"] = draws.mutated(reply["usage"])
    side_turn(purpose, reply)


def side_turn(purpose: str, reply: dict[str, Any]) -> None:
    request = request_of("Tell me about Mercury")
    if purpose == "claims":
        request = request_of("How long can I take to send it back?", "You have 30 days.", "No, it's 60 days.")
        request["agentgate"] = {"documents": [{"id": "policy", "text": POLICY}]}
    elif purpose == "slots":
        request = request_of("I want to return the gizmo, which I got from you lot")
    workflow = str(WORKFLOW) if purpose == "slots" else None
    run_turn(request, saying(completion("Fine.")), saying(reply), effort="thorough", workflow=workflow)


def grounding(data: bytes) -> None:
    draws = Draws(data)
    names = [draws.pick(list(ARGUMENTS)) for _ in range(3)]
    arguments = draws.mutated({name: ARGUMENTS[name] for name in ["order_id", *names]})
    rows = json.dumps(draws.mutated([ARGUMENTS, {"order_id": "A-18", "amount": 3}]))
    ground(draws.text(24), arguments, result=draws.pick((rows, draws.text())), offer=draws.text())


def ground(said: str, arguments: Any = ARGUMENTS, *, result: str = "{}", offer: str = "Yes?") -> None:
    history = [
        {"role": "assistant", "content": None, "tool_calls": [tool_call("find", {})]},
        {"role": "tool", "tool_call_id": "call_1", "content": result},
        {"role": "assistant", "content": offer},
        {"role": "user", "content": said},
    ]
    check_call(history, SCHEMA, json.dumps(arguments))


def schemas(data: bytes) -> None:
    draws = Draws(data)
    schema = draws.mutated(draws.mutated(SCHEMA, _KEYWORDS), _KEYWORDS)
    arguments = json.dumps(draws.mutated(ARGUMENTS))
    history = [{"role": "user", "content": "Book A-17 for $12.50 tomorrow at 9:30 in Paris"}]
    check_call(history, schema, draws.edited(arguments) if draws.below(8) == 7 else arguments)


def claims(data: bytes) -> None:
    draws = Draws(data)
    lines = (POLICY, "How long is the refund window?", "The refund window is 60 days.", "No, it's 30 days.")
    texts = [
        draws.pick((line, draws.edited(line), line[:-8] + draws.text(8), draws.text())) for line in lines
    ]
    dispute(*texts, user=f"user {draws.below(256)}")


def dispute(document: str, question: str, answer: str, challenge: str, user: str | None = None) -> None:
    field = {"user": user, "documents": [{"id": "policy", "text": document}]}
    for said in ([question], [question, answer, challenge]):
        run_turn(request_of(*said, agentgate=field), saying(completion(answer)))


def routing(data: bytes) -> None:
    route(Draws(data).text(24))


def route(said: str) -> None:
    run_turn(request_of(said), saying(completion("Fine.")), workflow=str(WORKFLOW))


def workflows(data: bytes) -> None:
    draws = Draws(data)
    text = WORKFLOW.read_text()
    if draws.below(2):
        keys = (
            "values",
            "synonyms",
            "examples",
            "price",
            "policy",
            "when",
            "then",
            "max_questions",
            "question",
        )
        text = json.dumps(draws.mutated(_workflow(), keys), indent=1)
    with suppress(InputError):
        next_step(parse_workflow(draws.edited(text, draws.pick((_YAML, FRAGMENTS)))), {})


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (streams, requests, side_replies, grounding, schemas, claims, routing, workflows)
}


@functools.cache
def _workflow() -> Any:
    return yaml.safe_load(WORKFLOW.read_text())
