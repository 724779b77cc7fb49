"""One question that covers every value in doubt."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from agentgate.conversation.report import Question
from agentgate.sensors.tools.checks import Check, CheckedCall
from agentgate.sensors.tools.choices import MAX_CHOICES, Choice, can_number, choices_for
from agentgate.sensors.tools.display import shown_value
from agentgate.sensors.tools.kinds import kind_of
from agentgate.sensors.tools.labels import label_of
from agentgate.sensors.tools.phrases import Phrases

_MAX_LISTED = 8
"""The most values or names that a reader can be expected to take in."""
_MAX_APPROVED = 25
"""Higher, because a value above its limit can be released in no other way."""
_MAX_CONTEXT = 3


@dataclass(frozen=True, slots=True)
class Item:
    """A value as the question speaks of it."""

    call: CheckedCall
    check: Check
    label: str
    which: str
    """Tells its call from the others of a batch."""
    shown: str | None
    choices: Sequence[Choice]

    @property
    def name(self) -> str:
        return f"{self.label} ({self.which})" if self.which else self.label

    def tagged(self, text: str) -> str:
        return f"{text} ({', '.join(filter(None, [self.label, self.which]))})"


@dataclass(frozen=True, slots=True)
class Wording:
    question: Question
    values_shown: bool
    """True if the question shows every value in doubt, so that a yes confirms them."""
    offers: Sequence[Item] = ()
    """The values for which it names choices, in order."""


def word_question(calls: Sequence[CheckedCall], phrases: Phrases, used: Collection[str]) -> Wording | None:
    """The question for these calls' doubts. None if no reply could help, or every wording is ``used``."""
    doubts = [(call, check) for call in calls for check in call.doubts]
    if not all(check.user_may_settle for _, check in doubts):
        return None
    items = [_item(call, check, len(calls) > 1, phrases) for call, check in doubts[: _MAX_APPROVED + 1]]
    about = list(dict.fromkeys(str(check.argument.steps[0]) for _, check in doubts if check.argument.steps))
    approving = all(check.finding.grounded for _, check in doubts)
    lacking = [item for item in items if not item.check.finding.grounded]
    offers = _offers(lacking)
    fits = len(doubts) <= (_MAX_APPROVED if approving else _MAX_LISTED)
    values_shown = fits and all(item.shown for item in items) and not any(item.choices for item in offers)
    if approving and not values_shown:
        return None

    if approving:
        values = _values(items + (_context(calls[0], phrases) if len(calls) == 1 else []), phrases, tag=True)
        texts = [approval.format(values=values) for approval in phrases.approvals]
    else:
        things = list(dict.fromkeys(_thing(item, phrases) for item in lacking))[:_MAX_LISTED]
        if offers:
            ending = " ".join(_choose(offers, len(things) > 1, phrases))
        elif values_shown:
            tag = len({item.name for item in items}) > 1
            ending = phrases.confirm.format(values=_values(items, phrases, tag=tag))
        else:
            ending = phrases.tell
        openings = (lead.format(things=phrases.join(things)) for lead in phrases.leads)
        texts = [opening + ("" if opening.endswith("。") else " ") + ending for opening in openings]

    text = next((text for text in texts if text not in used), None)
    options = [choice.label for choice in offers[0].choices] if len(offers) == 1 else []
    return Wording(Question(text=text, about=about, options=options), values_shown, offers) if text else None


def _item(call: CheckedCall, check: Check, in_batch: bool, phrases: Phrases) -> Item:
    shown = None if check.malformed else shown_value(check.argument, phrases.language)
    which = _which_call(call, check, phrases) if in_batch else ""
    return Item(call, check, label_of(check.argument, phrases), which, shown, choices_for(check, phrases))


def _settled(call: CheckedCall) -> Iterator[Check]:
    """The values that somebody gave."""
    sourced = (check for check in call.checks if check.settled and check.finding.source)
    return (check for check in sourced if check.finding.source and check.finding.source.kind != "schema")


def _which_call(call: CheckedCall, asked: Check, phrases: Phrases) -> str:
    names = (
        c for c in _settled(call) if c is not asked and kind_of(c.argument) not in ("amount", "quantity")
    )
    shown = (shown_value(check.argument, phrases.language) for check in names)
    return next(filter(None, shown), "").strip("“”")


def _context(call: CheckedCall, phrases: Phrases) -> list[Item]:
    """What an amount is for, which the user should see before approving it."""
    items = (_item(call, check, False, phrases) for check in list(_settled(call))[:_MAX_LISTED])
    return [item for item in items if item.shown][:_MAX_CONTEXT]


def _offers(items: Sequence[Item]) -> list[Item]:
    offers, room = [], MAX_CHOICES
    for item in items[:_MAX_LISTED]:
        if 0 < len(item.choices) <= room:
            offers.append(item)
            room -= len(item.choices)
    return offers


def _is_flag(item: Item) -> bool:
    return bool(item.choices) and isinstance(item.choices[0].value, bool)


def _thing(item: Item, phrases: Phrases) -> str:
    return phrases.flag.format(name=item.name) if _is_flag(item) else item.name


def _choose(offers: Sequence[Item], tag: bool, phrases: Phrases) -> Iterator[str]:
    if len(offers) == 1 and _is_flag(offers[0]):
        yield phrases.tell
        return
    numbered = can_number([choice.label for offer in offers for choice in offer.choices])
    numbers = count(1)
    for offer in offers:
        labels = [f"({next(numbers)}) {c.label}" if numbered else c.label for c in offer.choices]
        options = phrases.join(labels, "or")
        yield phrases.choose.format(options=offer.tagged(options) if tag else options)


def _values(items: Sequence[Item], phrases: Phrases, *, tag: bool) -> str:
    return phrases.join([item.tagged(str(item.shown)) if tag else str(item.shown) for item in items])
