"""What a reply such as "the second one" does for the call that is proposed next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools.checks import NEEDS_NO_SOURCE, Check, CheckedCall
from agentgate.sensors.tools.choices import Choice, picked, same_value
from agentgate.sensors.tools.evidence import Finding
from agentgate.sensors.tools.held import Held, continues, held_by, open_questions, replies_to, whole_message

_CHOSEN = 0.99
_PASSED_OVER = 0.05


@dataclass(frozen=True, slots=True)
class Pick:
    held: Held
    path: str
    choice: Choice
    offered: Sequence[Choice]
    reply: int
    """An index into the messages."""
    alone: bool
    """Whether the reply does nothing but pick."""


def picks_in(situation: Situation) -> Iterator[Pick]:
    """Oldest first."""
    messages = situation.turn.messages
    for index, asked in open_questions(situation).items():
        offers = [
            (held, path, [Choice(*choice) for choice in offer])
            for held in held_by(asked)
            for path, offer in held.get("offers", ())
        ]
        # A reply that the user followed up may have been taken back.
        for reply in replies_to(index, messages)[-1:] if offers else ():
            taken, alone = picked(messages[reply].text, [o for _, _, o in offers], asked.memo["language"])
            for at, choice in taken.items():
                held, path, offered = offers[at]
                yield Pick(held, path, choice, offered, reply, alone)


def spelled_out(situation: Situation, picks: Sequence[Pick]) -> Situation:
    """For the search for sources, "2" becomes what it stands for, and so is no source for the number 2."""
    if not picks:
        return situation
    messages = list(situation.turn.messages)
    for reply in {pick.reply for pick in picks if pick.alone}:
        values = (pick.choice.value for pick in picks if pick.reply == reply)
        text = ", ".join(str(value) for value in values if not isinstance(value, bool))
        messages[reply] = replace(messages[reply], text=text)
    return replace(situation, turn=replace(situation.turn, messages=tuple(messages)))


def apply_picks(
    situation: Situation, calls: Sequence[CheckedCall], picks: Sequence[Pick]
) -> list[CheckedCall]:
    """Ground each chosen value, and doubt a rival that the model uses in its place."""
    calls = list(calls)
    for pick in picks:
        same_job = [at for at, call in enumerate(calls) if continues(pick.held, call)]
        for at in same_job:
            calls[at] = _checking(calls[at], pick.path)
        followed = any(_is_chosen(check, pick) for at in same_job for check in calls[at].checks)
        current = pick.reply == situation.turn.last_user_index and situation.turn.user_spoke_last
        for at, call in enumerate(calls):
            checks = [_with_true_source(check, pick, situation) for check in call.checks]
            if at in same_job:
                checks = [_judged(check, pick, situation, current and not followed) for check in checks]
            calls[at] = replace(call, checks=tuple(checks))
    return calls


def _checking(call: CheckedCall, path: str) -> CheckedCall:
    """Even a value that needs no source must be the one that was chosen."""
    if any(check.argument.path == path for check in call.checks):
        return call
    added = (Check(leaf, NEEDS_NO_SOURCE) for leaf in call.leaves if leaf.path == path)
    return replace(call, checks=(*call.checks, *added))


def _is_chosen(check: Check, pick: Pick) -> bool:
    return check.argument.path == pick.path and same_value(check.argument.value, pick.choice.value)


def _with_true_source(check: Check, pick: Pick, situation: Situation) -> Check:
    source = check.finding.source
    if not (pick.alone and source and source.message == pick.reply):
        return check
    return replace(check, finding=replace(check.finding, source=whole_message(situation, pick.reply)))


def _judged(check: Check, pick: Pick, situation: Situation, ignored: bool) -> Check:
    if check.malformed or check.argument.path != pick.path:
        return check
    if _is_chosen(check, pick):
        source = whole_message(situation, pick.reply)
        return replace(check, finding=Finding(_CHOSEN, "was chosen by the user", source))
    if ignored and any(same_value(check.argument.value, choice.value) for choice in pick.offered):
        better = (str(pick.choice.value),)
        return replace(
            check, finding=Finding(_PASSED_OVER, "is not the one that the user chose", None, better)
        )
    return check
