"""A Responses request. Only a copy is parsed: what goes upstream is what the caller sent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from agentgate.adapters.background import is_background
from agentgate.adapters.chat.request import forwarded_body
from agentgate.adapters.json_fields import as_object, objects_in, optional
from agentgate.adapters.protocol import names_a_file
from agentgate.adapters.request_field import RequestField
from agentgate.adapters.responses import history
from agentgate.adapters.responses.history import Earlier, UnknownResponseError
from agentgate.adapters.responses.items import (
    Item,
    input_items,
    is_ours,
    kind_of,
    provider_runs_tools,
    read_messages,
    read_tools,
)
from agentgate.adapters.responses.response import ResponsesResponse
from agentgate.adapters.sse import json_bytes
from agentgate.conversation.messages import Message
from agentgate.conversation.records import Kept
from agentgate.conversation.text import notes_text
from agentgate.conversation.turn import Turn
from agentgate.errors import InputError
from agentgate.turn.exchange import Continuable

_UNCHECKABLE = {
    "background": "the reply would be fetched later, unchecked; leave it out, and stream a long reply",
    "conversation": "the upstream would hold the history, with any call that was held in it; "
    "use previous_response_id, or send the whole history",
}


class ResponsesExchange(Continuable):
    def __init__(
        self, body: bytes, headers: Mapping[str, str], *, tenant: str, stakes: float, parsed: dict[str, Any]
    ) -> None:
        """``headers`` has lower-case names; ``stakes`` applies if the request gives none."""
        self._body, self._headers, self._request = body, headers, parsed
        optional(parsed.get("stream"), bool, "stream")
        self._previous = optional(parsed.get("previous_response_id"), str, "previous_response_id")
        self._items = self._seen = self._own_input = input_items(parsed)
        self._rewritten: dict[str, Any] = {}
        self._noted = False
        self._kept: list[Kept] = []
        field = RequestField.read(parsed.get("agentgate"))
        self.turn = Turn(
            (),
            who=field.identity(tenant, headers, parsed.get("safety_identifier") or parsed.get("user")),
            model=optional(parsed.get("model"), str, "model"),
            stakes=stakes if field.stakes is None else field.stakes,
            now=field.local_now(),
            documents=field.read_documents(),
            facts=field.facts or {},
            prose_allowed=_prose_allowed(parsed),
            background=field.background,
            provider_runs_tools=provider_runs_tools(parsed),
        )

    def named_ids(self) -> list[str]:
        return list(filter(None, [self._previous, *map(history.named_id, self._items)]))

    def resume(self, kept: Mapping[str, Kept], *, enforced: bool, stored_objects: bool) -> list[str]:
        for name, why in _UNCHECKABLE.items():
            if enforced and self._request.get(name):
                raise InputError(f"agentgate cannot gate a request with {name}: {why}", field=name)
        self._refuse_unknown_items(kept, enforced=enforced, stored_objects=stored_objects)
        try:
            earlier = history.earlier_than(self._previous, kept) if self._previous else Earlier()
        except UnknownResponseError:
            if enforced or not stored_objects:
                raise
            earlier = Earlier(base=self._previous)
        self._seen = history.resolved(self._items, kept, only_altered=False)
        self._read([*earlier.seen, *self._seen])
        self._own_input = history.resolved(self._items, kept, only_altered=True)
        changes, items = [], history.for_the_upstream([*earlier.replay, *self._own_input], kept)
        if items != self._items:
            self._rewritten["input"] = items
            changes.append("sent the model the earlier replies as they were delivered")
        if (earlier.base or "") != self._previous:
            self._rewritten["previous_response_id"] = earlier.base
        return changes

    def to_keep(self) -> Sequence[Kept]:
        return self._kept

    def request_body(self, notes: Sequence[str] = ()) -> bytes:
        self._noted |= bool(notes)
        if not (notes or self._rewritten):
            return forwarded_body(self._body, self._request)
        request = self._request | self._rewritten
        if notes:
            request["input"] = _with_notes(self._rewritten.get("input", self._items), notes)
        dropped = ("agentgate", *(name for name, value in self._rewritten.items() if value is None))
        return json_bytes({name: value for name, value in request.items() if name not in dropped})

    def new_response(self) -> ResponsesResponse:
        return ResponsesResponse(self._request, self._deliver)

    def _deliver(self, response: dict[str, Any], original: dict[str, Any]) -> dict[str, Any]:
        if self._previous:
            response = response | {"previous_response_id": self._previous}
        if self._request.get("store") is not False and response.get("id"):
            same = all(response.get(name) == original.get(name) for name in ("id", "output"))
            # A note was for one turn, and an upstream that stores nothing has nothing to continue.
            continuable = same and not self._noted and original.get("store") is not False
            replay = None if continuable else self._own_input
            self._kept = list(history.to_keep(response, original, self._seen, replay))
        return response

    def _refuse_unknown_items(
        self, kept: Mapping[str, Kept], *, enforced: bool, stored_objects: bool
    ) -> None:
        for index, item in enumerate(self._items):
            id = history.named_id(item)
            unreadable = kind_of(item) == "item_reference" and (enforced or is_ours(item))
            if id and id not in kept and (unreadable or not stored_objects):
                raise InputError(
                    f"input[{index}] names an item that agentgate has not kept for this user; send the item "
                    "itself, with store: false and any reasoning as encrypted content",
                    field=f"input[{index}]",
                )

    def _read(self, items: Sequence[Item]) -> None:
        variables = as_object(as_object(self._request.get("prompt")).get("variables")).values()
        given = [optional(self._request.get("instructions"), str, "instructions"), *variables]
        texts = (one if isinstance(one, str) else str(as_object(one).get("text") or "") for one in given)
        messages = [*(Message("system", text) for text in texts if text), *read_messages(items)]
        messages = messages or [Message("system")]
        self.turn = replace(
            self.turn,
            messages=tuple(messages),
            tools=read_tools(self._request, items),
            background=self.turn.background or is_background(messages, self._headers),
        )


def stored_object(request: Mapping[str, Any]) -> str | None:
    """Responses and items are not named here: each is looked up among those kept for the caller."""
    for index, tool in enumerate(objects_in(request.get("tools"))):
        container = tool.get("container") or as_object(tool.get("environment"))
        reused = isinstance(container, str) or any(map(as_object(container).get, _IN_A_CONTAINER))
        if reused or tool.get("vector_store_ids") or names_a_file(tool.get("input_image_mask")):
            return f"tools[{index}]"
    for index, item in enumerate(objects_in(request.get("input"))):
        fetched = kind_of(item) == "image_generation_call" and not item.get("result")
        if fetched or item.get("container_id") or names_a_file([item.get("content"), item.get("output")]):
            return f"input[{index}]"
    return next((name for name in ("conversation", "prompt") if request.get(name)), None)


_IN_A_CONTAINER = ("container_id", "file_ids", "skills")


def stored_history(request: Mapping[str, Any]) -> str | None:
    named = (
        f"input[{at}]" for at, item in enumerate(objects_in(request.get("input"))) if history.named_id(item)
    )
    return "previous_response_id" if request.get("previous_response_id") else next(named, None)


def _with_notes(items: list[Item], notes: Sequence[str]) -> list[Item]:
    """Notes go last, where they leave prompt caches intact, and in a role that every template accepts."""
    text, last = notes_text(notes), items[-1] if items else {}
    if last.get("role") != "user":
        return [*items, {"role": "user", "content": text}]
    content = last.get("content") or ""
    if isinstance(content, list):
        return [*items[:-1], last | {"content": [*content, {"type": "input_text", "text": text}]}]
    return [*items[:-1], last | {"content": f"{content}\n\n{text}"}]


def _prose_allowed(request: Mapping[str, Any]) -> bool:
    if as_object(as_object(request.get("text")).get("format")).get("type", "text") != "text":
        return False
    choice = request.get("tool_choice")
    return choice.get("mode") == "auto" if isinstance(choice, dict) else choice != "required"
