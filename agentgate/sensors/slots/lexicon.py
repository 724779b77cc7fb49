"""What a workflow's own text says about each value: its phrases, and its place in the question."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Word, marked, sentences_of
from agentgate.sensors.slots.ranges import Range, ranges_of
from agentgate.sensors.slots.spelling import plain_words
from agentgate.workflows.model import Slot, folded

_TRUE, _FALSE = ("yes", "true"), ("no", "false")
_LITTLE_WORDS = frozenset(
    words_of("a am an as at be by do go hi id if in is it me my no of oh ok on or pm so to tv up us we")
)
_OWNING, _LOSING = Phrases("you have, you still have, you got"), ("lost", "threw", "misplaced", "sold")
_STATES = Phrases("are you, have you, has, did, was, were, is your")
_PERMITTING = terms_of("allowed welcome permitted accepted good suitable serves offers options")
"""In the name of a yes-or-no slot, these only say that the rest of the name holds."""
_PARTICLES = ("in", "off", "on", "out", "over", "up")
_KINDS_OF_PLACE = ("city", "town", "county", "airport", "station", "hotel", "street")
_COUNTING = terms_of("number count many much size")
_HAVING = ("friendly", "allowed", "permitted", "welcome", "with", "has", "offers", "serves")
_BETWEEN_ALTERNATIVES = re.compile(r",?\s+or\s+|,\s+", re.IGNORECASE)
_SUBJECT = re.compile(r"^(?:is|are|was|were|do|does|did|has|have) (?:the|your) \w+", re.IGNORECASE)
"""In "Is the line dead or slow?", the line belongs to both alternatives."""


@dataclass(frozen=True, slots=True)
class Phrase:
    value: str
    stems: tuple[str, ...]
    """Those that must occur close together, or in this very order if there is no ``content``."""
    content: frozenset[str]
    negative: bool
    """Whether it holds a negation of its own, as "not registered" does."""
    shortened: bool = False
    spelling: frozenset[str] = frozenset()
    """Its words as written, in the singular."""


@dataclass(frozen=True, slots=True)
class Lexicon:
    values: tuple[str, ...]
    phrases: tuple[Phrase, ...]
    name: frozenset[str]
    subject: frozenset[str]
    """The stems that tell this slot from another with the same values."""
    alternatives: Mapping[str, str]
    """Value -> its part of an "A, B or C" question, in the order asked. Empty for any other question."""
    yes: str | None
    """The value that a bare yes means, if the question can be answered so."""
    stems: Mapping[str, Mapping[str, bool]]
    """Value -> each stem that hints at it -> whether it does so when negated."""
    role: str | None
    """``start`` or ``end``, if the slot's name says so."""
    ranges: Mapping[str, Range]
    labels: frozenset[frozenset[str]]
    """The stems of its name, of its description and of its question."""
    asked_words: frozenset[str]
    """The words of its name and of its question."""
    is_a_state: bool
    """Whether it asks if something is so, which wanting it does not make it."""
    is_a_fault: bool
    """Whether it asks what is wrong, so that calling a value fine rules it out."""

    @classmethod
    def of(cls, name: str, slot: Slot) -> "Lexicon":
        texts = {value: (value, *slot.synonyms.get(value, ())) for value in slot.values}
        phrases = [
            phrase
            for value, some in texts.items()
            for text in some
            if folded(text) not in (*_TRUE, *_FALSE) and (phrase := _phrase(value, text))
        ]
        question = next((one for one in reversed(sentences_of(slot.question)) if "?" in one), slot.question)
        stems = _hints(slot.values, phrases)
        alternatives = _alternatives(question, stems)
        yes, no = _named(texts, _TRUE), _named(texts, _FALSE)
        if yes is None and len(slot.values) == 2 and no:
            yes = slot.values[slot.values[0] == no]
        if yes is not None and folded(yes) in _TRUE:
            # "I have the receipt" answers the slot "has_receipt".
            phrases += filter(None, [_phrase(yes, _content(name)), _phrase(yes, _content(question))])
            thing = " ".join(word.text for word in _words(name) if word.stem not in _PERMITTING)
            if stems_of(thing) and stems_of(thing) != stems_of(name):
                phrases += filter(None, (_phrase(yes, f"{verb} {thing}") for verb in _HAVING))
                phrases += filter(None, [_phrase(yes, thing)] if plain_words(name)[0] in _HAVING else [])
            if no and stems_of(name) and _OWNING.occurs_in(words_of(question)):
                phrases += filter(None, (_phrase(no, f"{verb} {_content(name)}") for verb in _LOSING))
        elif yes is None and not alternatives:
            yes = _affirmed(question, stems)
        if none := _named(texts, ("none",)):
            phrases += filter(None, (_phrase(none, f"no {word}") for word in _content(name).split()))
        described = [_phrase(value, _content(_SUBJECT.sub("", text))) for value, text in alternatives.items()]
        described += [_phrase(yes, _content(question))] if yes else []
        hints = _hints(slot.values, [*phrases, *filter(None, described)])
        alternatives = {} if yes else alternatives
        subject = stems_of(f"{name} {slot.description} {question}") - {s for p in phrases for s in p.stems}
        return cls(
            slot.values,
            tuple(dict.fromkeys([*phrases, *_shortened(slot.values)])),
            stems_of(name),
            (subject - _COUNTING) | (stems_of(name) - _COUNTING or stems_of(name)),
            alternatives,
            yes,
            hints,
            next((cues.ROLES[word] for word in plain_words(name) if word in cues.ROLES), None),
            ranges_of(texts),
            frozenset(map(stems_of, (name, slot.description, question))),
            frozenset(plain_words(f"{name} {question}")),
            yes is not None
            and _STATES.opens(words_of(question))
            and not cues.WISHING.occurs_in(words_of(question)),
            yes is None and bool(terms_of(f"{name} {slot.description} {question}") & cues.TROUBLES),
        )

    @property
    def counts(self) -> bool:
        """Whether there are numbers among the values, so that a number in a reply is no position."""
        return bool(self.ranges) or any(value[:1].isdigit() for value in self.values)

    @property
    def noes(self) -> frozenset[str]:
        """The values that a bare no leaves."""
        named = frozenset(value for value in self.values if folded(value) in _FALSE)
        return named or self.besides(self.yes or "")

    def besides(self, *values: str) -> frozenset[str]:
        return frozenset(self.values).difference(values)


def _words(text: str) -> tuple[Word, ...]:
    return marked(plain_words(text))


def _content(text: str) -> str:
    """A closing particle stays, since "locked out" is not "lock"."""
    words = _words(text)
    kept = [word.text for word in words if word.has_content or word.text in cues.NEGATORS]
    closes = len(words) > 1 and words[-2].has_content and words[-1].text in _PARTICLES
    return " ".join([*kept, words[-1].text] if closes else kept)


def stems_of(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in _words(text) if word.has_content)


def _phrase(value: str, text: str) -> Phrase | None:
    every = _words(text)
    words = [word for word in every if word.text not in cues.NEGATORS]
    content = frozenset(word.stem for word in words if word.has_content)
    exact = not content or any(map(str.isdigit, content))
    # Beside a single word, the small ones carry the meaning: "you cancelled", "signing in", "just us".
    kept = [
        word.stem
        for word in words
        if word.has_content or exact or (len(content) == 1 and word.text not in cues.OPTIONAL)
    ]
    spelling = frozenset(word.text.removesuffix("s") for word in words)
    return Phrase(value, tuple(kept), content, len(words) < len(every), spelling=spelling) if kept else None


def _shortened(values: Sequence[str]) -> Iterator[Phrase]:
    """Names as people cut them short: "kitchen" for one of several speakers, and "LA" in a list."""
    names = {value: _words(value) for value in values}
    counts = Counter(stem for value in values for stem in stems_of(value))
    for value, words in names.items():
        own = [word for word in words if word.has_content and counts[word.stem] == 1]
        plain = not any(word.negated or word.stem.isdigit() for word in words)
        if plain and own and counts[words[-1].stem] > 1:
            stems = tuple(word.stem for word in own)
            yield Phrase(value, stems, frozenset(stems), negative=False, shortened=True)
        if plain and len(words) > 2 and words[-1].text in _KINDS_OF_PLACE:
            stems = tuple(word.stem for word in words[:-1])
            yield Phrase(value, stems, frozenset(stems), negative=False, shortened=True)
        initials = "".join(word.text[0] for word in words)
        if plain and len(words) > 1 and len(values) > 3 and initials not in _LITTLE_WORDS:
            yield Phrase(value, (initials,), frozenset([initials]), negative=False, shortened=True)


def _hints(values: Sequence[str], phrases: Sequence[Phrase]) -> dict[str, dict[str, bool]]:
    hints: dict[str, dict[str, bool]] = {value: {} for value in values}
    for phrase in phrases:
        for stem in phrase.content:
            hints[phrase.value][stem] = hints[phrase.value].get(stem, True) and phrase.negative
    return hints


def _named(texts: Mapping[str, Sequence[str]], names: Sequence[str]) -> str | None:
    return next((value for value, some in texts.items() if any(folded(t) in names for t in some)), None)


def _overlap(text: str, hints: Mapping[str, bool]) -> int:
    said = [word for word in _words(text) if word.stem in hints]
    return sum(1 if word.negated == hints[word.stem] else -1 for word in said)


def _alternatives(question: str, stems: Mapping[str, Mapping[str, bool]]) -> dict[str, str]:
    """Parts go to the values whose words they share, and what is left is paired in order."""
    parts = _BETWEEN_ALTERNATIVES.split(question.rpartition(":")[2].strip(" ?"))
    if "or" not in words_of(question) or len(parts) < len(stems):
        return {}
    parts = parts[-len(stems) :]
    fits = [(_overlap(part, stems[value]), at, value) for at, part in enumerate(parts) for value in stems]
    owners: dict[int, str] = {}
    for fit, at, value in sorted(fits, key=lambda fit: -fit[0]):
        if fit > 0 and at not in owners and value not in owners.values():
            owners[at] = value
    if len(parts) == 2 and len(owners) == 1 and sum(fit > 0 for fit, _, _ in fits) > 1:
        return {}  # "Was anyone hurt or injured?" offers one value twice.
    left = iter([value for value in stems if value not in owners.values()])
    return {owners.get(at) or next(left): part for at, part in enumerate(parts)}


def _affirmed(question: str, stems: Mapping[str, Mapping[str, bool]]) -> str | None:
    """Of two values, the one that a yes-or-no question describes; failing that, the first."""
    opening = words_of(question)[:1]
    if len(stems) != 2 or not cues.AUXILIARIES.intersection(opening):
        return None
    first, second = stems
    return second if _overlap(question, stems[second]) > _overlap(question, stems[first]) else first
