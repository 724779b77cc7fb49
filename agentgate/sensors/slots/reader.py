"""From a conversation to the values that each slot may still have. No I/O.

Each message is read alone, knowing only which question it follows, so a reading can be kept.
A later message narrows what an earlier one said, and replaces it where the two disagree.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import MAX_CHARACTERS, Clause, clauses_of, sentences_of
from agentgate.sensors.slots.forms import fields_of
from agentgate.sensors.slots.leanings import NONE, Leanings, combined
from agentgate.sensors.slots.lexicon import Lexicon
from agentgate.sensors.slots.meanings import MAX_SENTENCES, Encoder, Meanings
from agentgate.sensors.slots.named import Finder, Mention
from agentgate.sensors.slots.paraphrase import ANSWERED, Paraphrases
from agentgate.sensors.slots.ranges import bounded, holding
from agentgate.sensors.slots.replies import by_position, hinted, plain_answer
from agentgate.workflows.model import Evidence, Workflow

KEPT_READINGS = 2048
SHORT_REPLY_WORDS = 6
"""A reply this short answers the question, and paraphrases nothing else."""

Turns: TypeAlias = Iterable[tuple[str, str]]
"""Pairs of a role and its text."""


@dataclass(frozen=True, slots=True)
class Heard:
    values: Evidence
    doubtful: bool = False
    """Whether the values of the slot that was asked are a guess, worth asking about again."""
    inferred: frozenset[str] = frozenset()
    """The slots that only the encoder found, unasked, in a message that corrects nothing."""
    leanings: Leanings = NONE

    def softened(self, asked: str | None) -> "Heard":
        """Without the guesses for which the leanings stand."""
        guesses = (self.inferred | {asked if self.doubtful else None}) & dict(self.leanings).keys()
        return replace(self, values={s: left for s, left in self.values.items() if s not in guesses})

    def added_to(self, earlier: Evidence) -> Evidence:
        """A passing remark that resembles another value does not undo what was said."""
        firm = {
            slot: left
            for slot, left in self.values.items()
            if slot not in self.inferred or left & earlier.get(slot, left)
        }
        return merged(earlier, firm)


class Reader:
    """Reads named values and their negations; with an encoder, paraphrases too. Safe to share."""

    def __init__(self, workflow: Workflow, encoder: Encoder | None = None) -> None:
        self.workflow = workflow
        self.lexicons = {name: Lexicon.of(name, slot) for name, slot in workflow.slots.items()}
        self.meanings = Meanings(encoder) if encoder else None
        self.paraphrases = Paraphrases(workflow, self.lexicons, self.meanings) if self.meanings else None
        self._finder = Finder(self.lexicons)
        self._questions = {name: _spaced(slot.question) for name, slot in workflow.slots.items()}
        self._kept: Callable[[str, str | None], Heard] = brief_cache(KEPT_READINGS)(self._hear)

    def read(self, turns: Turns) -> Evidence:
        """What the user's messages give away. A slot that they say they do not know keeps all its values."""
        evidence: Evidence = {}
        for _, heard in self._replies(turns):
            evidence = heard.added_to(evidence)
        return evidence

    def weigh(self, turns: Turns) -> tuple[Evidence, Leanings]:
        """As ``read``, but a guess about a slot with priors only tilts them. Planning uses this."""
        evidence: Evidence = {}
        leanings = NONE
        for asked, heard in self._replies(turns):
            evidence, leanings = heard.softened(asked).added_to(evidence), combined(leanings, heard.leanings)
        return evidence, leanings

    def _replies(self, turns: Turns) -> Iterator[tuple[str | None, Heard]]:
        asked = None
        for role, text in turns:
            if role == "assistant":
                asked = self.slot_asked(text)
            elif role == "user":
                yield asked, self.hear(text, asked)

    def slot_asked(self, text: str) -> str | None:
        """The slot whose question an assistant's message holds."""
        said = _spaced(text[-MAX_CHARACTERS:])
        found = [name for name, question in self._questions.items() if question in said]
        return max(found, key=lambda name: len(self._questions[name]), default=None)

    def hear(self, text: str, asked: str | None = None) -> Heard:
        """What one message says, as a reply to the question about ``asked`` if that is given."""
        return self._kept("\n".join(sentences_of(text)), asked)

    def _hear(self, text: str, asked: str | None) -> Heard:
        filled: dict[str, frozenset[str]] = {}
        for slot, entry, field in fields_of(text, self.lexicons)[: MAX_SENTENCES * 2]:
            heard = self._hear_prose(entry, slot)
            if slot in heard.values and not heard.doubtful:
                filled |= heard.values
                text = text.replace(field, "", 1)
        rest = self._hear_prose(text, None if asked in filled else asked)
        return replace(rest, values={**rest.values, **filled}, inferred=rest.inferred.difference(filled))

    def _hear_prose(self, text: str, asked: str | None) -> Heard:
        sentences = {one: self.clauses(one) for one in sentences_of(text)}
        clauses = [clause for some in sentences.values() for clause in some]
        mentions = [one for clause in clauses for one in self._finder.mentions(clause, asked)]
        slots = dict.fromkeys(mention.slot for mention in mentions)
        found = {slot: self._left_by(slot, [one for one in mentions if one.slot == slot]) for slot in slots}
        heard = {slot: left for slot, left in found.items() if left}
        negated = any(word.negated or clause.unsure for clause in clauses for word in clause.words)
        for slot, lexicon in self.lexicons.items():
            if not negated and (left := holding(lexicon.ranges, text, asked=slot == asked)):
                heard.setdefault(slot, left)
        if asked and not negated and (left := bounded(self.lexicons[asked].values, text)):
            heard[asked] = left
        answer, doubtful = self._answer(asked, text, clauses, heard) if asked else (None, False)
        # "A house with an office" names two values, and does not offer them as alternatives.
        named = {one.value for one in mentions if one.slot == asked and one.holds}
        if answer and len(answer) > 1 and answer <= named and not _offers_alternatives(text, clauses):
            doubtful = True
        inferred: Evidence = {}
        leanings = {}
        if asked and doubtful and self.paraphrases:
            leanings = self.paraphrases.leanings({text: clauses}, heard, asked)
        if asked and by_position(words_of(text), self.workflow.slots[asked].values):
            heard = {}  # "The first" is not also another slot's value "first".
        elif not asked or sum(len(clause.words) for clause in clauses) > SHORT_REPLY_WORDS:
            inferred = self._paraphrased(sentences, heard, asked)
            leanings |= self._leanings(sentences, heard, asked)
        values = {**heard, **inferred, **({asked: answer} if asked and answer else {})}
        passing = frozenset(() if any(one.corrects for one in clauses) else inferred)
        return Heard(values, doubtful, passing, frozenset(leanings.items()))

    def _leanings(
        self, sentences: Mapping[str, list[Clause]], named: Evidence, asked: str | None
    ) -> dict[str, tuple[int, ...]]:
        read = {one: sentences[one] for one in Meanings.read_of(list(sentences))}
        sure = {one: some for one, some in read.items() if not any(c.unsure or c.wonders for c in some)}
        found = self.paraphrases.leanings(sure, named, None) if self.paraphrases else {}
        return {slot: bits for slot, bits in found.items() if slot != asked and len(named.get(slot, ())) != 1}

    def clauses(self, text: str) -> list[Clause]:
        return [self._finder.respelt(clause) for one in sentences_of(text) for clause in clauses_of(one)]

    def _paraphrased(
        self, sentences: Mapping[str, list[Clause]], named: Evidence, asked: str | None
    ) -> Evidence:
        """The slots that the encoder finds, in whole sentences and then in the clauses of long ones."""
        if self.paraphrases is None:
            return {}
        spans = {one: sentences[one] for one in Meanings.read_of(list(sentences))}
        for clauses in list(spans.values()):
            parts = {" ".join(one.plain): [one] for one in clauses if len(one.words) > 2}
            spans |= parts if len(parts) > 1 and len(spans) + len(parts) <= MAX_SENTENCES else {}
        best: dict[str, tuple[float, str]] = {}
        for span, clauses in spans.items():
            sure = not any(clause.unsure or clause.wonders for clause in clauses)
            for slot, found in self.paraphrases.stated(span, clauses, named).items() if sure else ():
                if slot != asked and len(named.get(slot, ())) != 1 and found[1] in named.get(slot, found):
                    best[slot] = max(found, best.get(slot, found))
        return {slot: frozenset([value]) for slot, (_, value) in best.items()}

    def _left_by(self, slot: str, mentions: Sequence[Mention]) -> frozenset[str]:
        lexicon = self.lexicons[slot]
        sure = [one for one in mentions if not one.clause.unsure]
        sure = [one for one in sure if one.clause.corrects] or sure
        affirmed = [one for one in sure if one.holds]
        # "Check my savings" names one account, though "check" is the stem of the other.
        held = frozenset(one.value for one in [one for one in affirmed if one.exact] or affirmed)
        denied = [one.value for one in sure if not one.holds]
        left = held.difference(denied) or (lexicon.besides(*denied) if not held else frozenset())
        return left if len(left) < len(lexicon.values) else frozenset()

    def _answer(
        self, slot: str, text: str, clauses: Sequence[Clause], heard: Evidence
    ) -> tuple[frozenset[str], bool]:
        """The values that a reply leaves, or none if it could not be read; and whether they are a guess."""
        lexicon = self.lexicons[slot]
        if plain := plain_answer(lexicon, clauses, heard.get(slot)):
            return plain, False
        hint, everything = hinted(lexicon, clauses), frozenset(lexicon.values)
        if any(clause.unsure for clause in clauses):
            return hint or everything, False
        if self.paraphrases is None or lexicon.counts or not clauses or len(hint) > 1:
            return hint, False
        chance, value = self.paraphrases.answer(slot, text, clauses, {slot: hint} if hint else {})
        return everything if value is None else frozenset([value]), chance < ANSWERED and hint != {value}


def _offers_alternatives(text: str, clauses: Sequence[Clause]) -> bool:
    return "/" in text or any(one.unsure or cues.ALTERNATIVES.occurs_in(one.plain) for one in clauses)


def merged(earlier: Evidence, later: Evidence) -> Evidence:
    return {**earlier, **{slot: (earlier.get(slot, left) & left) or left for slot, left in later.items()}}


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
