"""Finding the values that a sentence names or denies, by the workflow's own words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Clause, Word, stem_of
from agentgate.sensors.slots.lexicon import Lexicon, Phrase
from agentgate.sensors.slots.owners import counts_another_thing, owner_of

SLACK = 3
"""How many other words may stand among those of a phrase."""
LARGEST_COUNT = 20
MISSPELT_FROM = 6
"""A shorter word is one letter away from too many others."""
_OPPOSITE = re.compile(r"(?:un|non)(\w{2,}(?:ed|able|aid))")


@dataclass(frozen=True, slots=True)
class Mention:
    slot: str
    value: str
    holds: bool
    """False if the value is denied."""
    places: frozenset[int]
    clause: Clause
    exact: bool
    """Whether it is spelt as in the workflow, and does not only share a stem or count something else."""


class Finder:
    def __init__(self, lexicons: Mapping[str, Lexicon]) -> None:
        self._lexicons = lexicons
        self._rivals: dict[tuple[str, ...], dict[str, Lexicon]] = {}
        self._by_stem: dict[str, list[tuple[str, Phrase]]] = {}
        phrases = [(slot, phrase) for slot, lexicon in lexicons.items() for phrase in lexicon.phrases]
        phrases += [(slot, phrase) for slot, one in lexicons.items() for phrase in _numbers_in_ranges(one)]
        whole = {phrase.stems for _, phrase in phrases if not phrase.shortened}
        for slot, phrase in phrases:
            if not (phrase.shortened and phrase.stems in whole):
                self._by_stem.setdefault(phrase.stems[0], []).append((slot, phrase))
                self._rivals.setdefault(phrase.stems, {})[slot] = lexicons[slot]
        self._known = {stem for one in lexicons.values() for hints in one.stems.values() for stem in hints}
        self._near = {near: stem for stem in sorted(self._known) for near in _slips(stem)}

    def respelt(self, clause: Clause) -> Clause:
        """The clause with the workflow's spelling of any long word that is one slip away from it."""
        return replace(clause, words=tuple(map(self._respelt, clause.words)))

    def mentions(self, clause: Clause, asked: str | None) -> list[Mention]:
        stems = dict.fromkeys(word.stem for word in clause.words)
        found = [
            mention
            for stem in stems
            for slot, phrase in self._by_stem.get(stem, ())
            for mention in self._mentions(clause, slot, phrase, asked)
        ]
        # "New patient" is not also "new".
        spans = {one.places for one in found}
        return [one for one in found if not any(one.places < span for span in spans)]

    def _mentions(self, clause: Clause, slot: str, phrase: Phrase, asked: str | None) -> Iterator[Mention]:
        words, lexicon = clause.words, self._lexicons[slot]
        if clause.wonders and lexicon.yes:
            return
        for places in _places(words, phrase):
            before, after = words[: min(places)], words[max(places) + 1 :]
            negated = any(words[at].negated for at in places if words[at].has_content or not phrase.content)
            if negated and not phrase.negative and self._is_a_complaint(slot, before):
                negated = False
            elif not negated and not phrase.negative:
                negated = _has_lapsed(lexicon, phrase, before, after) or _is_in_order(lexicon, after)
            if slot != asked:
                if cues.INTRODUCING.opens(_plain(before)) and len(before) <= 3:
                    continue
                # "My internet" says nothing against "no internet", nor "me" anything at all.
                slight = not phrase.content or (len(phrase.stems) == 1 and phrase.negative)
                if slight and (negated != phrase.negative or (len(phrase.stems) == 1 and not negated)):
                    continue
            if lexicon.is_a_state and _is_wished(before):
                continue
            rivals = self._rivals[phrase.stems]
            is_a_number = all(stem.isdigit() for stem in phrase.stems)
            # "Make it 4" can only be about the one slot that has a 4.
            amends = clause.corrects and not after and _plain(before[-2:-1]) == ("make",)
            if (len(rivals) > 1 or (is_a_number and not amends)) and owner_of(
                words, places, rivals, asked
            ) != slot:
                continue
            exact = phrase.shortened or all(
                words[at].text.removesuffix("s") in phrase.spelling or words[at].stem.isdigit()
                for at in places
            )
            if is_a_number and _plain(before[-1:]) != ("or",) and counts_another_thing(after, lexicon):
                exact = False
            yield Mention(slot, phrase.value, negated == phrase.negative, frozenset(places), clause, exact)

    def _is_a_complaint(self, slot: str, before: Sequence[Word]) -> bool:
        """Among several kinds of trouble, "I can't sign in" picks one, and does not rule it out."""
        lead = _plain(before[-SLACK - 1 :])
        return len(self._lexicons[slot].values) > 2 and cues.INABILITY.occurs_in(lead)

    def _respelt(self, word: Word) -> Word:
        opposite = None if word.stem in self._known else _OPPOSITE.fullmatch(word.text)
        if opposite and (stem := stem_of(opposite[1])) in self._known:
            return Word(opposite[1], stem, not word.negated)
        return word._replace(stem=self._spelling(word.stem))

    def _spelling(self, stem: str) -> str:
        if stem in self._known or len(stem) < MISSPELT_FROM - 1 or not stem.isalpha():
            return stem
        shorter = (stem[:at] + stem[at + 1 :] for at in range(1, len(stem)))
        return self._near.get(stem) or next(
            (one for one in shorter if one in self._known and len(one) >= MISSPELT_FROM), stem
        )


def _plain(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _numbers_in_ranges(lexicon: Lexicon) -> Iterator[Phrase]:
    """So that "five bedrooms" names the value "4 or more"."""
    for value, (low, high, unit) in lexicon.ranges.items():
        for number in map(str, range(1, LARGEST_COUNT + 1)) if low < high and not unit else ():
            if low <= int(number) <= high:
                yield Phrase(value, (number,), frozenset([number]), negative=False)


def _has_lapsed(lexicon: Lexicon, phrase: Phrase, before: Sequence[Word], after: Sequence[Word]) -> bool:
    """As in "out of warranty" and "the warranty has expired", unless that is what the question asks."""
    if phrase.value != lexicon.yes:
        return False
    if cues.LAPSING.length_at(_plain(before[-2:]), 0) == 2:
        return "out" not in lexicon.asked_words
    rest = cues.BEFORE_LAPSED.stripped_from(_plain(after))
    cue = set(rest[: cues.LAPSED.length_at(rest, 0)])
    return bool(cue) and cue.isdisjoint(lexicon.asked_words)


def _is_in_order(lexicon: Lexicon, after: Sequence[Word]) -> bool:
    """As in "the brakes are fine"."""
    rest = after[:3]
    return lexicon.is_a_fault and cues.IN_ORDER.occurs_in(_plain(rest)) and not any(w.negated for w in rest)


def _is_wished(before: Sequence[Word]) -> bool:
    """Whether what follows is something to be done, as in "I'd like to register"."""
    lead = _plain(before)
    lead = lead[:-1] if lead[-1:] in (("be",), ("get",)) else lead
    return lead[-1:] == ("to",) and cues.WISHING.occurs_in(lead[-2:])


def _slips(stem: str) -> Iterator[str]:
    """The stem with a letter dropped, or two swapped. Few people miss the first."""
    for at in range(1, len(stem)) if len(stem) >= MISSPELT_FROM and stem.isalpha() else ():
        yield from [stem[:at] + stem[at + 1 :]] if at + 1 < len(stem) else []
        yield stem[:at] + stem[at + 1 : at + 2] + stem[at] + stem[at + 2 :]


def _places(words: Sequence[Word], phrase: Phrase) -> Iterator[list[int]]:
    stems, size = [word.stem for word in words], len(phrase.stems)
    for start in (at for at, stem in enumerate(stems) if stem == phrase.stems[0]):
        if tuple(stems[start : start + size]) == phrase.stems:
            yield list(range(start, start + size))
        elif phrase.content and not any(stem.isdigit() for stem in phrase.stems):
            free = len(phrase.content) > 1
            reach = size + (SLACK if free else 1)
            near = range(max(0, start - reach + 1) if free else start, min(len(stems), start + reach))
            places = [next((at for at in near if stems[at] == stem), -1) for stem in phrase.stems]
            if min(places) >= 0 and not (
                not free and cues.PERSONS & {stems[at] for at in near if at not in places}
            ):
                yield places
