"""Which slot a word belongs to, when it could be several: a bare number, or a value that slots share."""

import re
from collections.abc import Collection, Mapping, Sequence

from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Word
from agentgate.sensors.slots.lexicon import Lexicon

REACH = 7
"""How many of the nearest words may name the slot."""
_SHORTEST_PREFIX = 3
_YEAR = re.compile(r"(?:19|20)\d\d")


def owner_of(
    words: Sequence[Word], places: Sequence[int], rivals: Mapping[str, Lexicon], asked: str | None
) -> str | None:
    """``rivals`` are the slots that have the phrase at these places."""
    before, after = words[: min(places)], words[max(places) + 1 :]
    if all(words[at].stem.isdigit() for at in places):
        is_a_year = len(rivals) == len(places) == 1 and _YEAR.fullmatch(words[places[0]].stem)
        if is_a_year and not (after and after[0].text in cues.MEASURES):
            return next(iter(rivals))
        return _counted(before, after, rivals, asked)
    if role := _role(before, after):
        playing = [slot for slot, one in rivals.items() if one.role == role]
        if asked is None or asked not in rivals or rivals[asked].role:
            playing = playing or [slot for slot, one in rivals.items() if not one.role and _any_role(rivals)]
            if len(playing) == 1:
                return playing[0]
    if asked in rivals:
        return asked
    near = sorted([*enumerate(after), *enumerate(reversed(before))], key=lambda found: found[0])
    named = _first_named([word for _, word in near[:REACH]], rivals)
    # Of a start and an end, what has no preposition is the start: "May 5th to the 9th".
    unmarked = [slot for slot, one in rivals.items() if one.role != "end"]
    return named or (unmarked[0] if len(unmarked) == 1 else None)


def _counted(
    before: Sequence[Word], after: Sequence[Word], rivals: Mapping[str, Lexicon], asked: str | None
) -> str | None:
    """A number goes with what it counts, which follows it."""
    lead, unit = [word.text for word in before[-2:]], after[0] if after else None
    compound = unit and unit.has_content and unit.text not in cues.MEASURES
    noun = after[: 2 if compound else 1]
    # In "1 hotel room", the word in a slot's name outranks one that its question merely has.
    by_name = [slot for slot, one in rivals.items() if any(word.stem in one.name for word in noun)]
    if named := by_name[0] if len(by_name) == 1 else _first_named(noun, rivals):
        return named
    if unit and (unit.text in cues.MEASURES or unit.stem.isdigit()):
        return asked if asked in rivals and len(before) + len(after) == 1 else None
    if cues.BEFORE_A_TIME.intersection(lead[-1:]) or (before and before[-1].stem.isdigit()):
        return None
    people = [slot for slot, one in rivals.items() if one.subject & cues.PEOPLE]
    of_people = any(word.stem in cues.PEOPLE for word in after[:2]) or [w.stem for w in after[:2]] == [
        "of",
        "me",
    ]
    in_a_group = lead[-1:] == ["of"] and lead[0] in cues.GROUPS
    if len(people) == 1 and (
        of_people or in_a_group or (lead[-1:] == ["for"] and not (unit and unit.has_content))
    ):
        return people[0]
    if asked in rivals:
        return asked
    return None if unit and unit.has_content else _first_named(before[::-1][:3], rivals)


def counts_another_thing(after: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether the words after a number name something that is not the slot's subject."""
    return bool(after) and after[0].has_content and not _first_named(after[:2], {"": lexicon})


def _first_named(words: Sequence[Word], rivals: Mapping[str, Lexicon]) -> str | None:
    for word in words:
        named = [slot for slot, one in rivals.items() if word.has_content and _among(word.stem, one.subject)]
        if len(named) == 1:
            return named[0]
    return None


def _among(stem: str, subject: Collection[str]) -> bool:
    """A compound counts too: "bedroom" for "bed", and "bed" for "bedroom"."""
    return any(
        stem in (one, one.removesuffix("room")) or (stem.startswith(one) and len(one) >= _SHORTEST_PREFIX)
        for one in subject
    )


def _role(before: Sequence[Word], after: Sequence[Word]) -> str | None:
    if len(after) > 1 and after[0].text == "to" and after[1].text[0].isdigit():
        return "start"
    for word in reversed(before[-3:]):
        if role := cues.PREPOSITIONS.get(word.text):
            return role
    return None


def _any_role(rivals: Mapping[str, Lexicon]) -> bool:
    return any(one.role for one in rivals.values())
