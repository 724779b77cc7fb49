"""The text of a streamed response, and how its events read once that text has been changed.

The protocol says everything several times: in deltas, when a part is done, when its item is done, and in the
last event. A client may believe any of them, so a change to a delta is made to each repetition too.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.adapters.responses.authoring import Event, reworded_part
from agentgate.adapters.responses.items import Item, kind_of

DELTA = "response.output_text.delta"
TEXT_DONE, PART_DONE = "response.output_text.done", "response.content_part.done"
ITEM_ADDED, ITEM_DONE = "response.output_item.added", "response.output_item.done"
ANNOTATION = "response.output_text.annotation.added"
REPETITIONS = (TEXT_DONE, PART_DONE, ITEM_DONE, ANNOTATION)


@dataclass(slots=True)
class Words:
    """The text of one event."""

    written: str
    delivered: str


class Wording:
    def __init__(self) -> None:
        self.changed: set[int] = set()
        """The indexes of the items whose text is no longer the model's."""
        self._parts: defaultdict[int, defaultdict[int, list[Words]]] = defaultdict(lambda: defaultdict(list))

    def add(self, index: int, position: int, text: str) -> Words:
        words = Words(text, text)
        self._parts[index][position].append(words)
        return words

    def has_text(self, index: int) -> bool:
        return any(self._parts[index].values())

    def item(self, item: Item, index: int) -> Item:
        if index not in self.changed or kind_of(item) != "message":
            return item
        parts = enumerate(objects_in(item.get("content")))
        return item | {"content": [self._part(part, index, position) for position, part in parts]}

    def event(self, event: Event, words: Words | None) -> Event | None:
        """None for an event that no longer applies."""
        kind, index, position = event.get("type"), number_in(event), number_in(event, "content_index")
        if index not in self.changed:
            return event
        if kind == DELTA and words:
            return event | {"delta": words.delivered, "logprobs": []}
        if kind == TEXT_DONE:
            return event | {"text": self._text(index, position), "logprobs": []}
        if kind == PART_DONE:
            return event | {"part": self._part(as_object(event.get("part")), index, position)}
        if kind == ITEM_DONE:
            return event | {"item": self.item(as_object(event.get("item")), index)}
        if kind == ANNOTATION:
            written = "".join(words.written for words in self._parts[index][position])
            part = {"type": "output_text", "text": written, "annotations": [event.get("annotation")]}
            kept = self._part(part, index, position)["annotations"]
            return event | {"annotation": kept[0]} if kept else None
        return event

    def _text(self, index: int, position: int) -> str:
        return "".join(words.delivered for words in self._parts[index][position])

    def _part(self, part: dict[str, Any], index: int, position: int) -> dict[str, Any]:
        return reworded_part(part, self._text(index, position)) if part.get("type") == "output_text" else part


def number_in(event: Event, field: str = "output_index") -> int:
    number = event.get(field)
    return number if isinstance(number, int) else 0
