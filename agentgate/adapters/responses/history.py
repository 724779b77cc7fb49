"""The part of a conversation that a request names by id and does not send.

The gate must read that history, and the upstream's copy of it may not be what the caller got: it has the
held call and not the question. So each response is kept as it was delivered. A request continues from the
latest one that the upstream has unchanged, and what came after that one is sent again as input.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agentgate.adapters.json_fields import objects_in
from agentgate.adapters.responses.items import Item, is_ours, kind_of, output_text, without_bulk
from agentgate.conversation.records import Kept
from agentgate.errors import InputError


class UnknownResponseError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "previous_response_id names no response that agentgate has kept for this user; it may be "
            "another's, unstored, unfinished, erased or expired. Send the whole history as input instead",
            field="previous_response_id",
        )


@dataclass(frozen=True, slots=True)
class Earlier:
    """What ``previous_response_id`` stands for."""

    seen: Sequence[Item] = ()
    """For the gate to read."""
    base: str | None = None
    """The response that the upstream is to continue."""
    replay: Sequence[Item] = ()
    """What the upstream lacks after that one."""


def earlier_than(id: str, kept: Mapping[str, Kept]) -> Earlier:
    """Raises ``UnknownResponseError`` unless the upstream can be given all of that history."""
    chain: dict[str, Kept] = {}
    at: str | None = id
    while at and at in kept and at not in chain and "seen" in kept[at].body:
        chain[at] = kept[at]
        at = kept[at].previous
    base = next((one.id for one in chain.values() if "replay" not in one.body), None)
    if base is None and at:
        raise UnknownResponseError
    newest_first = list(chain.values())
    lacking = newest_first[: list(chain).index(base)] if base else newest_first
    return Earlier(
        [item for one in reversed(newest_first) for item in one.body["seen"]],
        base,
        [item for one in reversed(lacking) for item in one.body["replay"]],
    )


def named_id(item: Item) -> str | None:
    """The id of an item whose content only the upstream would have."""
    kind = kind_of(item)
    is_bare = kind == "reasoning" and not (item.get("encrypted_content") or item.get("content"))
    return str(item["id"]) if (kind == "item_reference" or is_bare) and item.get("id") else None


def resolved(items: Sequence[Item], kept: Mapping[str, Kept], *, only_altered: bool) -> list[Item]:
    """The items, with what was delivered in place of each reference to it."""
    found = (kept.get(named_id(item) or "") if kind_of(item) == "item_reference" else None for item in items)
    return [
        one.body["item"] if one and "item" in one.body and (one.body["altered"] or not only_altered) else item
        for item, one in zip(items, found, strict=True)
    ]


def for_the_upstream(items: Sequence[Item], kept: Mapping[str, Kept]) -> list[Item]:
    """Our messages lose their ids. The reasoning for a held call goes: it is refused without that call."""
    forwarded: list[Item] = []
    for item in items:
        if is_ours(item) and kind_of(item) == "message":
            while forwarded and kind_of(resolved(forwarded[-1:], kept, only_altered=False)[0]) == "reasoning":
                forwarded.pop()
            item = {"role": "assistant", "content": output_text(item)}
        forwarded.append(item)
    return forwarded


def to_keep(
    delivered: Mapping[str, Any],
    original: Mapping[str, Any],
    seen: Sequence[Item],
    replay: Sequence[Item] | None,
) -> Iterator[Kept]:
    """A response and its items. ``replay`` is its input, if the upstream's copy cannot be continued."""
    output = objects_in(delivered.get("output"))
    body: dict[str, Any] = {
        "seen": [*map(without_bulk, (*seen, *output))],
        "items": [str(item["id"]) for item in output if item.get("id")],
    }
    if replay is not None:
        body |= {"replay": [*replay, *output], "response": delivered}
    yield Kept(str(delivered.get("id")), body, delivered.get("previous_response_id") or None)
    for item in output:
        if item.get("id"):
            altered = item not in original["output"] and kind_of(item) == "message"
            yield Kept(str(item["id"]), {"item": item if altered else without_bulk(item), "altered": altered})
