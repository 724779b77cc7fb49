"""From a conversation to the values that each slot may still have. No I/O.

Each message is read alone, knowing only which question it follows, so a reading can be kept.
A later message narrows what an earlier one said, and replaces it where the two disagree.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from agentgate.conversation.text import words_of
from agentgate.sensors.slots.clauses import MAX_CHARACTERS, Clause, clauses_of, sentences_of
from agentgate.sensors.slots.lexicon import Lexicon
from agentgate.sensors.slots.meanings import Encoder, Meanings
from agentgate.sensors.slots.named import Finder, Mention
from agentgate.sensors.slots.replies import by_position, choices_of, hinted, stance
from agentgate.workflows.model import Evidence, Workflow

KEPT_READINGS = 2048

Turns: TypeAlias = Iterable[tuple[str, str]]
"""Pairs of a role and its text."""


@dataclass(frozen=True, slots=True)
class Heard:
    values: Evidence
    doubtful: bool = False
    """Whether the values of the slot that was asked are a guess, worth asking about again."""


class Reader:
    """Reads named values and their negations; with an encoder, paraphrases too. Safe to share."""

    def __init__(self, workflow: Workflow, encoder: Encoder | None = None) -> None:
        self.workflow = workflow
        self.lexicons = {name: Lexicon.of(name, slot) for name, slot in workflow.slots.items()}
        self.meanings = Meanings(encoder) if encoder else None
        self._finder = Finder(self.lexicons)
        self._questions = {name: _spaced(slot.question) for name, slot in workflow.slots.items()}
        self._kept: Callable[[str, str | None], Heard] = lru_cache(KEPT_READINGS)(self._hear)

    def read(self, turns: Turns) -> Evidence:
        """What the user's messages give away. A slot that they say they do not know keeps all its values."""
        evidence: Evidence = {}
        asked = None
        for role, text in turns:
            if role == "assistant":
                asked = self.slot_asked(text)
            elif role == "user":
                evidence = merged(evidence, self.hear(text, asked).values)
        return evidence

    def slot_asked(self, text: str) -> str | None:
        """The slot whose question an assistant's message holds."""
        said = _spaced(text[-MAX_CHARACTERS:])
        found = [name for name, question in self._questions.items() if question in said]
        return max(found, key=lambda name: len(self._questions[name]), default=None)

    def hear(self, text: str, asked: str | None = None) -> Heard:
        """What one message says, as a reply to the question about ``asked`` if that is given."""
        return self._kept("\n".join(sentences_of(text)), asked)

    def _hear(self, text: str, asked: str | None) -> Heard:
        sentences = {one: [*map(self._finder.respelt, clauses_of(one))] for one in sentences_of(text)}
        clauses = [clause for some in sentences.values() for clause in some]
        mentions = [one for clause in clauses for one in self._finder.mentions(clause, asked)]
        heard = {}
        for slot in dict.fromkeys(mention.slot for mention in mentions):
            if left := self._left_by(slot, [mention for mention in mentions if mention.slot == slot]):
                heard[slot] = left
        if asked and (answer := self._answer(asked, clauses, heard.get(asked))):
            if by_position(words_of(text), self.workflow.slots[asked].values):
                heard = {}  # "The first" is not also another slot's value "first".
            heard[asked] = answer
        return Heard(heard)

    def _left_by(self, slot: str, mentions: Sequence[Mention]) -> frozenset[str]:
        lexicon = self.lexicons[slot]
        sure = [one for one in mentions if not one.clause.unsure]
        sure = [one for one in sure if one.clause.corrects] or sure
        held = frozenset(one.value for one in sure if one.holds)
        denied = [one.value for one in sure if not one.holds]
        left = held.difference(denied) or (lexicon.besides(*denied) if not held else frozenset())
        return left if len(left) < len(lexicon.values) else frozenset()

    def _answer(self, slot: str, clauses: Sequence[Clause], named: frozenset[str] | None) -> frozenset[str]:
        lexicon = self.lexicons[slot]
        words = tuple(word for clause in clauses for word in clause.plain)
        if named and any(value.isdigit() for value in lexicon.values):
            return named
        if picked := by_position(words, choices_of(lexicon)):
            return named if named and len(words) == 1 else picked
        unsure = any(clause.unsure for clause in clauses)
        side = stance(clauses) if lexicon.yes and not (clauses and clauses[0].unsure) else None
        if lexicon.yes and side is not None and not (named and any(one.corrects for one in clauses)):
            return frozenset([lexicon.yes]) if side else lexicon.noes
        return named or hinted(lexicon, clauses) or frozenset(lexicon.values if unsure else ())


def merged(earlier: Evidence, later: Evidence) -> Evidence:
    return {**earlier, **{slot: (earlier.get(slot, left) & left) or left for slot, left in later.items()}}


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
