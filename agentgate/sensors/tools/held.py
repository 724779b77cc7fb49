"""What we remember of a held call, and what the user's reply to our question does for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agentgate.conversation.messages import Message, ToolCall
from agentgate.conversation.records import Asked
from agentgate.conversation.report import ArgumentSource
from agentgate.errors import InputError
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools.arguments import Argument, leaves_of, parse_arguments
from agentgate.sensors.tools.checks import Check, CheckedCall
from agentgate.sensors.tools.display import shown_value
from agentgate.sensors.tools.evidence import Finding
from agentgate.sensors.tools.kinds import is_bookkeeping, kind_of
from agentgate.sensors.tools.phrases import is_yes
from agentgate.sensors.tools.question import Wording

SENSOR = "tools"

Held = Mapping[str, Any]
"""One held call in a memo: its ``tool`` and three maps from path to value. ``shown`` is what the question
showed, ``fixed`` must come back the same for a yes to apply, and ``sourced`` holds the ids with a source.
``offers`` pairs a path with its named choices."""


def memo_of(calls: Sequence[CheckedCall], wording: Wording, language: str) -> dict[str, Any]:
    shown = (shown_value(check.argument, language) for call in calls for check in call.doubts)
    figures = [text for text in shown if text and text[0].isdigit()] if wording.values_shown else []
    return {"held": [_remember(call, wording) for call in calls], "language": language, "figures": figures}


def _remember(call: CheckedCall, wording: Wording) -> Held:
    values_shown = wording.values_shown
    doubted = {check.argument.path: check.argument.value for check in call.doubts}
    sourced = {check.argument.path for check in call.checks if check.finding.source} - doubted.keys()
    fixed = {
        leaf.path: leaf.value
        for leaf in call.leaves
        if values_shown and (leaf.path in sourced or not _may_vary(leaf))
    }
    shown = doubted if values_shown else {}
    offers = [
        [item.check.argument.path, [list(choice) for choice in item.choices]]
        for item in wording.offers
        if item.call is call
    ]
    return {
        "tool": call.call.name,
        "shown": shown,
        "fixed": fixed | shown,
        "sourced": _sourced_ids(call),
        "offers": offers,
    }


def _may_vary(leaf: Argument) -> bool:
    """A model rewords its prose and makes new keys when it proposes a call again."""
    prose = isinstance(leaf.value, str) and (" " in leaf.value or "。" in leaf.value)
    return prose or is_bookkeeping(leaf)


def _sourced_ids(call: CheckedCall) -> dict[str, Any]:
    arguments = (check.argument for check in call.checks if check.finding.grounded)
    return {argument.path: argument.value for argument in arguments if kind_of(argument) == "id"}


def open_questions(situation: Situation) -> dict[int, Asked]:
    """The unbroken run of questions, from any sensor, that the user's latest message belongs to."""
    pending = situation.pending
    if pending is None:
        return {}
    last_user = situation.turn.last_user_index or 0
    earlier = sorted(index for index in situation.asked if index < last_user)
    return {index: situation.asked[index] for index in earlier[-pending.number :]}


def questions_asked(situation: Situation, calls: Sequence[CheckedCall]) -> int:
    """How many questions this request has had; none if the user has moved on to another."""
    pending = situation.pending
    if pending is None:
        return 0
    held = [entry for asked in open_questions(situation).values() for entry in held_by(asked)]
    # Once a tool has run on the user's reply, other calls are the same job's next steps.
    under_way = not situation.turn.user_spoke_last
    if pending.sensor != SENSOR or under_way or any(continues(e, call) for e in held for call in calls):
        return pending.number
    return 0


def continues(held: Held, call: CheckedCall) -> bool:
    """Whether the call is for the same tool and about the same things."""
    ids = _sourced_ids(call)
    same_things = all(ids.get(path, value) == value for path, value in held["sourced"].items())
    return held["tool"] == call.call.name and same_things


def held_by(asked: Asked) -> Sequence[Held]:
    held: Sequence[Held] = asked.memo.get("held", ()) if asked.sensor == SENSOR else ()
    return held


def apply_confirmations(
    situation: Situation, calls: Sequence[CheckedCall], language: str
) -> list[CheckedCall]:
    """Ground the values that the user said yes to. Each held call's yes serves one call, once."""
    confirmed = list(calls)
    if not situation.asked:
        return confirmed
    for held, source in _unspent_confirmations(situation, language):
        for position, call in enumerate(confirmed):
            if _covers(held, call):
                checks = tuple(_confirm(check, held, source) for check in call.checks)
                confirmed[position] = replace(call, checks=checks)
                break
    return confirmed


def _unspent_confirmations(situation: Situation, language: str) -> Iterator[tuple[Held, ArgumentSource]]:
    messages = situation.turn.messages
    withheld: set[tuple[str, str]] = set()
    for index, asked in reversed(open_questions(situation).items()):
        replies = replies_to(index, messages)
        if not replies or not all(_agrees(messages[reply].text, asked, language) for reply in replies):
            withheld.update((held["tool"], path) for held in held_by(asked) for path in held["shown"])
            continue
        source = whole_message(situation, replies[0])
        made = [call for message in messages[index:] for call in message.tool_calls]
        for held in held_by(asked):
            if spent := next((call for call in made if _carried_out(held, call)), None):
                made.remove(spent)
            # A yes does not outlast a later question about the same value that got none.
            elif withheld.isdisjoint((held["tool"], path) for path in held["shown"]):
                yield held, source


def _agrees(reply: str, asked: Asked, language: str) -> bool:
    """A yes may repeat a figure that it agrees to, as in "yes, $350"."""
    for figure in asked.memo.get("figures", ()):
        number = re.escape(figure.partition(" ")[0])
        reply = re.sub(rf"(?<![\w.,-])(?:{re.escape(figure)}|{number})(?![.,]?\d|\w|%)", " ", reply)
    return is_yes(reply, language)


def whole_message(situation: Situation, index: int) -> ArgumentSource:
    text = situation.turn.messages[index].text
    return ArgumentSource(kind="user", message=index, span=(0, len(text)), text=text)


def replies_to(question: int, messages: Sequence[Message]) -> list[int]:
    replies = []
    for index in range(question + 1, len(messages)):
        if messages[index].role == "assistant":
            break
        if messages[index].role == "user":
            replies.append(index)
    return replies


def _carried_out(held: Held, call: ToolCall) -> bool:
    if call.name != held["tool"]:
        return False
    try:
        return _matches(held, list(leaves_of(parse_arguments(call.arguments), {})))
    except InputError:
        return False


def _covers(held: Held, call: CheckedCall) -> bool:
    needed = any(check.argument.path in held["shown"] for check in call.doubts)
    return needed and call.call.name == held["tool"] and _matches(held, call.leaves)


def _matches(held: Held, leaves: Sequence[Argument]) -> bool:
    values = {leaf.path: leaf.value for leaf in leaves}
    return all(values.get(path) == value for path, value in held["fixed"].items())


def _confirm(check: Check, held: Held, source: ArgumentSource) -> Check:
    if check.malformed or check.argument.path not in held["shown"]:
        return check
    return replace(check, finding=Finding(1.0, "was confirmed by the user", source), above=None)
