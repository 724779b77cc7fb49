"""Finding the values that a sentence names or denies, by the workflow's own words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Clause, Word
from agentgate.sensors.slots.lexicon import Lexicon, Phrase
from agentgate.sensors.slots.owners import owner_of

SLACK = 3
"""How many other words may stand among those of a phrase."""
MISSPELT_FROM = 6
"""A shorter word is one letter away from too many others."""


@dataclass(frozen=True, slots=True)
class Mention:
    slot: str
    value: str
    holds: bool
    """False if the value is denied."""
    places: frozenset[int]
    clause: Clause
    exact: bool
    """Whether it is spelt as in the workflow, and does not only share a stem."""


class Finder:
    def __init__(self, lexicons: Mapping[str, Lexicon]) -> None:
        self._lexicons = lexicons
        self._rivals: dict[tuple[str, ...], dict[str, Lexicon]] = {}
        self._by_stem: dict[str, list[tuple[str, Phrase]]] = {}
        phrases = [(slot, phrase) for slot, lexicon in lexicons.items() for phrase in lexicon.phrases]
        whole = {phrase.stems for _, phrase in phrases if not phrase.shortened}
        for slot, phrase in phrases:
            if not (phrase.shortened and phrase.stems in whole):
                self._by_stem.setdefault(phrase.stems[0], []).append((slot, phrase))
                self._rivals.setdefault(phrase.stems, {})[slot] = lexicons[slot]
        self._known = {stem for one in lexicons.values() for hints in one.stems.values() for stem in hints}
        self._near = {near: stem for stem in sorted(self._known) for near in _slips(stem)}

    def respelt(self, clause: Clause) -> Clause:
        """The clause with the workflow's spelling of any long word that is one slip away from it."""
        words = [word._replace(stem=self._spelling(word.stem)) for word in clause.words]
        return replace(clause, words=tuple(words))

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
        words = clause.words
        if clause.wonders and self._lexicons[slot].yes:
            return
        for places in _places(words, phrase):
            negated = any(words[at].negated for at in places if words[at].has_content or not phrase.content)
            if negated and not phrase.negative and self._is_a_complaint(slot, words[: min(places)]):
                negated = False
            if slot != asked:
                # "My internet" says nothing against "no internet", nor "me" anything at all.
                slight = not phrase.content or (len(phrase.stems) == 1 and phrase.negative)
                if slight and (negated != phrase.negative or (len(phrase.stems) == 1 and not negated)):
                    continue
            if self._lexicons[slot].is_a_state and _is_wished(words[: min(places)]):
                continue
            rivals = self._rivals[phrase.stems]
            contested = len(rivals) > 1 or all(stem.isdigit() for stem in phrase.stems)
            if contested and owner_of(words, places, rivals, asked) != slot:
                continue
            exact = phrase.shortened or all(
                words[at].text.removesuffix("s") in phrase.spelling or words[at].stem.isdigit()
                for at in places
            )
            yield Mention(slot, phrase.value, negated == phrase.negative, frozenset(places), clause, exact)

    def _is_a_complaint(self, slot: str, before: Sequence[Word]) -> bool:
        """Among several kinds of trouble, "I can't sign in" picks one, and does not rule it out."""
        lead = tuple(word.text for word in before[-SLACK - 1 :])
        return len(self._lexicons[slot].values) > 2 and cues.INABILITY.occurs_in(lead)

    def _spelling(self, stem: str) -> str:
        if stem in self._known or len(stem) < MISSPELT_FROM - 1 or not stem.isalpha():
            return stem
        shorter = (stem[:at] + stem[at + 1 :] for at in range(1, len(stem)))
        return self._near.get(stem) or next(
            (one for one in shorter if one in self._known and len(one) >= MISSPELT_FROM), stem
        )


def _is_wished(before: Sequence[Word]) -> bool:
    """Whether what follows is something to be done, as in "I'd like to register"."""
    lead = tuple(word.text for word in before)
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
