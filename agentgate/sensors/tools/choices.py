"""Named choices: which to offer for a value in doubt, and which of them a reply picks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.checks import Check
from agentgate.sensors.tools.display import shown_value, spaced
from agentgate.sensors.tools.limits import as_number
from agentgate.sensors.tools.phrases import Phrases, any_of, is_yes, objects, phrase_table, plain_words
from agentgate.sensors.tools.schema import listed

MAX_CHOICES = 8
_LONGEST_REPLY = 300
_CLAUSE_END = re.compile(r"[,;.!](?:\s|$)|[\n，、。；]")
_LATER_CLAUSE = re.compile(r" and (?=\D)")


class Choice(NamedTuple):
    label: str
    value: Any


def choices_for(check: Check, phrases: Phrases) -> list[Choice]:
    """Empty unless there are a few, and each can be shown and told from the others."""
    argument, values = check.argument, list[Any](check.finding.candidates)
    if check.finding.grounded:
        return []
    if (isinstance(argument.value, bool) and not check.malformed) or argument.schema.get("type") == "boolean":
        return [Choice(*pair) for pair in zip(phrases.yes_or_no, (True, False), strict=True)]
    members = _members(argument)
    if len(values) == 1 and not check.malformed:
        values.append(argument.value)
    if len(values) < 2:
        values = list(members)
    if not 1 < len(values) <= MAX_CHOICES:
        return []
    choices = []
    for value in values:
        shown = shown_value(replace(argument, value=members.get(str(value), value)), phrases.language)
        if shown is None:
            return []
        choices.append(Choice(shown.strip("“”"), value))
    return choices if len({choice.label.casefold() for choice in choices}) == len(choices) else []


def _members(argument: Argument) -> dict[str, str]:
    """The values that the schema allows, each with everyday words for it."""
    schema = argument.schema
    members = {str(m): spaced(str(m)) for m in listed(schema, "enum") if isinstance(m, str | int | float)}
    for branch in listed(schema, "oneOf") + listed(schema, "anyOf"):
        if isinstance(branch, dict) and isinstance(branch.get("const"), str | int | float):
            members[str(branch["const"])] = str(branch.get("title") or spaced(str(branch["const"])))
    return members


def same_value(one: object, other: object) -> bool:
    """Candidates are text, whatever the argument's type."""
    if isinstance(one, str) and isinstance(other, str):
        return one.casefold() == other.casefold()
    number = as_number(one)
    return str(one) == str(other) or (number is not None and number == as_number(other))


def can_number(labels: Sequence[str]) -> bool:
    """Not if "2" could itself be an answer, as to "3 or 4 seats?"."""
    return not any(re.fullmatch(r"\d", label) for label in labels)


def picked(reply: str, offers: Sequence[Sequence[Choice]], language: str) -> tuple[dict[int, Choice], bool]:
    """The choice taken from each offer, by the offer's index, and whether the reply says nothing else.

    Choices are counted on from one offer to the next, as the question numbers them.
    """
    if len(reply) > _LONGEST_REPLY or any(mark in reply for mark in "?？؟"):
        return {}, False
    every = [(index, choice) for index, offer in enumerate(offers) for choice in offer]
    positions = _positions(reply, [choice for _, choice in every], language)
    whole = bool(positions)
    if not whole and not objects(reply, language):
        clauses = (part for clause in _CLAUSE_END.split(reply) for part in _LATER_CLAUSE.split(clause))
        # Among other words, a lone "2" may be a quantity and a lone "first" an adverb.
        phrases = (clause for clause in clauses if len(clause.split()) > 1 or not clause.strip().isascii())
        labels = [choice for _, choice in every]
        positions = {position for clause in phrases for position in _positions(clause, labels, language)}
    taken = dict(every[position] for position in positions)
    return (taken, whole) if len(taken) == len(positions) else ({}, False)


def _positions(text: str, choices: Sequence[Choice], language: str) -> set[int]:
    """Where the choices that a text names stand in the list. Empty if it says anything more."""
    labels, rest = [plain_words(choice.label) for choice in choices], plain_words(text)
    flags = [at for at, choice in enumerate(choices) if isinstance(choice.value, bool)]
    if len(flags) == 2 and is_yes(text, language):
        return {flags[0]}
    if labels.count(rest) == 1:
        return {labels.index(rest)}
    ordinals, filler = _patterns(language)
    patterns = [(at, _word(label)) for at, label in enumerate(labels) if label and labels.count(label) == 1]
    patterns.sort(key=lambda pair: -len(pair[1].pattern))
    patterns += [*enumerate(ordinals[:-1][: len(labels)]), (len(labels) - 1, ordinals[-1])]
    if can_number([choice.label for choice in choices]) and not re.search(r"\d[.,:]\d|[$€£¥₹%-]", text):
        patterns += [(at, re.compile(rf"(?<![\da-z]){at + 1}(?![\da-z])")) for at in range(len(labels))]
    found = set()
    for position, pattern in patterns:
        rest, count = pattern.subn(" ", rest)
        found |= {position} if count else set()
    return set() if filler.sub(" ", rest).strip() else found


def _word(label: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){re.escape(label)}(?!\S)")


@cache
def _patterns(language: str) -> tuple[list[re.Pattern[str]], re.Pattern[str]]:
    """One for each position and one for "the last"; then the words that may come with them."""
    table = [phrase_table()[code] for code in (language, "en") if code in phrase_table()]
    ordinals = [
        any_of([(p.language, p.ordinals[at]) for p in table if at < len(p.ordinals)])
        for at in range(MAX_CHOICES)
    ]
    filler = any_of([(p.language, words) for p in table for words in (p.picking, p.polite, p.yes)])
    return [*ordinals, any_of([(p.language, p.last) for p in table])], filler
