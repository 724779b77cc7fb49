"""Putting other words in a message. No empty text block is left, since the API refuses one in a history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from agentgate.adapters.anthropic.events import Event, content_events
from agentgate.adapters.anthropic.messages import Block, reply_text, text_block, text_in
from agentgate.adapters.json_fields import as_object


@dataclass(frozen=True, slots=True)
class Draft:
    """An event that has been changed, and whose neighbours may have to change with it."""

    event: Event
    words_before: str = ""
    """Text for a block of its own, where the event has no room for any."""
    keeps_citations: bool = True


def reworded(blocks: Sequence[Block], text: str) -> list[Block]:
    """The blocks with this text. Words added at either end leave the rest, and its citations, as it was."""
    old, blocks = reply_text(blocks), list(blocks)
    texts = [index for index, block in enumerate(blocks) if text_in(block)]
    if old and text.endswith(old):
        at, added = texts[0], text.removesuffix(old)
        blocks[at] = blocks[at] | {"text": added + blocks[at]["text"]}
    elif old and text.startswith(old):
        at, added = texts[-1], text.removeprefix(old)
        blocks[at] = blocks[at] | {"text": blocks[at]["text"] + added}
    else:
        places = (index for index, block in enumerate(blocks) if block.get("type") in ("text", "tool_use"))
        at = next(places, len(blocks))
        rest = [block for block in blocks[at:] if block.get("type") != "text"]
        blocks[at:] = [text_block(text), *rest] if text else rest
    return blocks


def with_text(draft: Draft, text: str) -> Draft:
    event = draft.event
    for name in ("delta", "content_block"):
        if (holder := as_object(event.get(name))).get("type") in ("text", "text_delta"):
            intact = draft.keeps_citations and text.endswith(text_in(holder))
            return Draft(event | {name: holder | {"text": text}}, keeps_citations=intact)
    return Draft(event, words_before=text)


def reframed(drafts: Sequence[Draft], block_count: int) -> Iterator[tuple[int | None, Event]]:
    """The end of a stream, with blocks added and dropped to suit its words, and numbered without gaps.

    Each event comes with its draft's position, or None if it is new.
    """
    indexed = [draft for draft in drafts if "index" in draft.event]
    starts = [draft.event for draft in indexed if draft.event["type"] == "content_block_start"]
    worded = {_key(draft.event) for draft in indexed if _text_of(draft.event)}
    texts = {_key(start) for start in starts if as_object(start.get("content_block")).get("type") == "text"}
    emptied = texts - worded
    uncited = {_key(draft.event) for draft in indexed if not draft.keeps_citations}
    following = starts[0]["index"] if starts and isinstance(starts[0]["index"], int) else block_count
    numbers: dict[str, int] = {}
    for position, draft in enumerate(drafts):
        event, key = draft.event, _key(draft.event)
        if draft.words_before:
            yield from ((None, new) for new in content_events([text_block(draft.words_before)], following))
            following += 1
        if key in emptied or (key in uncited and _delta_of(event).get("type") == "citations_delta"):
            continue
        if event.get("type") == "content_block_start":
            numbers[key], following = following, following + 1
        yield position, event | {"index": numbers[key]} if key in numbers else event


def _key(event: Event) -> str:
    """The block that an event is about. Empty for one about the message, even beside a null index."""
    return repr(event.get("index")) if str(event.get("type")).startswith("content_block") else ""


def _delta_of(event: Event) -> dict[str, Any]:
    return as_object(event.get("delta"))


def _text_of(event: Event) -> str:
    return text_in(_delta_of(event)) or text_in(as_object(event.get("content_block")))
