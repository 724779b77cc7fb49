"""The calls around a value: those proposed with it, and those that have already run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.messages import Message, ToolCall
from agentgate.conversation.terms import terms_of
from agentgate.errors import InputError
from agentgate.sensors.tools.arguments import Argument, parse_arguments
from agentgate.sensors.tools.kinds import is_lookup, is_prose, words_of

Item = Mapping[str, Any]
"""A call's arguments, or an object within them."""

_MOST_ITEMS = 30
_MESSAGES_READ = 12
_LONGEST_EARLIER_CALL = 5000


class Batch:
    def __init__(self, calls: Sequence[ToolCall], messages: Sequence[Message]) -> None:
        self._calls, self._messages = calls, messages

    @cached_property
    def _items(self) -> dict[str, list[Item]]:
        """The first few objects that have each key."""
        by_key: dict[str, list[Item]] = {}
        for item in (item for call in self._calls for item in _items_of(call)):
            for key in item:
                if len(by_key.setdefault(key, [])) < _MOST_ITEMS:
                    by_key[key].append(item)
        return by_key

    def peers(self, argument: Argument) -> list[Item]:
        """The other calls of the batch, or items of a list, that have this argument."""
        if len(self._calls) < 2 and len(argument.steps) < 3:
            return []
        return [item for item in self._items.get(argument.name, ()) if item != argument.siblings]

    @cached_property
    def action(self) -> frozenset[str]:
        """The terms in the names of the tools called."""
        return terms_of(" ".join(word for call in self._calls[:_MOST_ITEMS] for word in words_of(call.name)))

    @cached_property
    def only_looks(self) -> bool:
        return all(is_lookup(call.name) for call in self._calls)

    @cached_property
    def terms(self) -> frozenset[str]:
        """Those of every key and every value but prose, which may restate anything."""
        words = []
        for key, items in self._items.items():
            words += words_of(key)
            words += [] if is_prose(key) else [str(item[key])[:200] for item in items]
        return terms_of(" ".join(words))

    @cached_property
    def finished(self) -> list[tuple[int, Item]]:
        """Recent calls to the same tools, each with the index of its message."""
        names, first = {call.name for call in self._calls}, max(len(self._messages) - _MESSAGES_READ, 0)
        return [
            (index, item)
            for index, message in enumerate(self._messages[first:], first)
            for call in message.tool_calls[:_MOST_ITEMS]
            if call.name in names and len(call.arguments) < _LONGEST_EARLIER_CALL
            for item in _items_of(call)
        ]


def _items_of(call: ToolCall) -> Iterator[Item]:
    try:
        nodes: list[Any] = [parse_arguments(call.arguments)]
    except InputError:
        return
    for node in nodes:
        if isinstance(node, dict):
            yield node
        members = node.values() if isinstance(node, dict) else node
        nodes += [member for member in members if isinstance(member, dict | list)]
