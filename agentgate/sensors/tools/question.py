"""One question that covers every value in doubt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agentgate.conversation.report import Question
from agentgate.sensors.tools.checks import Check, CheckedCall
from agentgate.sensors.tools.kinds import kind_of
from agentgate.sensors.tools.labels import label_of, shown_value
from agentgate.sensors.tools.phrases import Phrases

_MAX_LISTED = 8
"""The most values, names or choices that a reader can be expected to take in."""


@dataclass(frozen=True, slots=True)
class Wording:
    question: Question
    values_shown: bool
    """True if the question shows every value in doubt, so that a yes confirms them."""


def word_question(calls: Sequence[CheckedCall], phrases: Phrases, used: Collection[str]) -> Wording | None:
    """The question for these calls' doubts, or None if every way of putting it is among ``used``."""
    doubts = [(call, check) for call in calls for check in call.doubts]
    named = [
        (label_of(check.argument, phrases), _which_call(call, phrases) if len(calls) > 1 else "", check)
        for call, check in doubts[: _MAX_LISTED + 1]
    ]
    things = list(dict.fromkeys(label + which for label, which, _ in named))[:_MAX_LISTED]
    choices = list(dict.fromkeys(filter(None, (_choices(check) for _, _, check in named))))
    values = None if choices or len(doubts) > _MAX_LISTED else _values(named, len(things) > 1, phrases)
    if choices:
        ending = " ".join(phrases.choose.format(options=phrases.join(some, "or")) for some in choices)
    else:
        ending = phrases.confirm.format(values=phrases.join(values)) if values else phrases.tell

    about = list(dict.fromkeys(str(check.argument.steps[0]) for _, check in doubts if check.argument.steps))
    options = list(choices[0]) if len(choices) == 1 else []
    for lead in phrases.leads:
        opening = lead.format(things=phrases.join(things))
        text = opening + ("" if opening.endswith("。") else " ") + ending
        if text not in used:
            return Wording(Question(text=text, about=about, options=options), values is not None)
    return None


def _which_call(call: CheckedCall, phrases: Phrases) -> str:
    """Tells one call of a batch from the others, by an id or an address that has a source."""
    for check in call.checks:
        if check.finding.grounded and kind_of(check.argument) not in ("amount", "quantity"):
            shown = shown_value(check.argument, phrases.language)
            if shown:
                return f" ({shown.strip('“”')})"
    return ""


def _choices(check: Check) -> tuple[str, ...]:
    candidates = check.finding.candidates
    if not 1 < len(candidates) <= _MAX_LISTED:
        return ()
    # An enum's members are code; candidates from the conversation are the user's own words.
    return tuple(c.replace("_", " ") for c in candidates) if "enum" in check.argument.schema else candidates


def _values(named: Sequence[tuple[str, str, Check]], labelled: bool, phrases: Phrases) -> list[str] | None:
    values = []
    for label, which, check in named:
        shown = None if check.malformed else shown_value(check.argument, phrases.language)
        if shown is None:
            return None
        tag = label + which.replace(" (", ", ").removesuffix(")")
        values.append(f"{shown} ({tag})" if labelled else shown)
    return values
