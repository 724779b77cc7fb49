"""Whether a message is a matter for the workflow at all."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import sentences_of
from agentgate.sensors.slots.everyday import EVERYDAY_MESSAGES
from agentgate.sensors.slots.meanings import Meanings
from agentgate.workflows.model import Workflow

FLOOR = 0.2
"""The cosine that unrelated texts can reach."""
DOUBT = 0.06
"""By how much the workflow must be nearer than everyday talk, or further, to overrule a message's words."""
_GENERAL = terms_of(cues.GENERAL)
_KEPT = 2048
_GIVING_UP_WORDS = 12


class Topic:
    def __init__(self, workflow: Workflow, meanings: Meanings | None = None) -> None:
        options = workflow.options.items()
        texts = [workflow.name.replace("_", " "), workflow.description, *workflow.examples]
        texts += [f"{name.replace('_', ' ')}: {option.description}" for name, option in options]
        texts += [example for _, option in options for example in option.examples[:8]]
        details = [
            text
            for slot in workflow.slots.values()
            for text in (slot.question, slot.description, *slot.values, *chain(*slot.synonyms.values()))
        ]
        self._central = terms_of(" ".join(texts)) - _GENERAL
        self._known = (self._central | terms_of(" ".join(details))) - _GENERAL
        self._examples = {terms_of(text) for text in texts} - {frozenset()}
        self._meanings = meanings
        questions = [slot.question for slot in workflow.slots.values()]
        if meanings:
            self._anchors = meanings.of([*filter(None, texts), *questions])
            self._everyday = meanings.of(EVERYDAY_MESSAGES)
        self.covers: Callable[[str, int], bool] = brief_cache(_KEPT)(self._covers)
        """Whether a text is on topic, given how many slots were read from it."""

    def may_cover(self, text: str) -> bool:
        """Whether there is any sign of it, so that a model's opinion is worth having."""
        return bool(terms_of(text) & self._known) or cues.OWN_CASE.occurs_in(words_of(text))

    def has_other_words(self, text: str) -> bool:
        """Whether it says anything in words that the workflow does not use."""
        return bool(terms_of(text) - self._known - _GENERAL)

    def _covers(self, text: str, facts: int) -> bool:
        by_words = self._by_words(text, facts)
        if self._meanings is None or not text:
            return by_words
        said = self._meanings.of(Meanings.read_of(sentences_of(text)))
        near, everyday = (said @ self._anchors.T).max(axis=1), (said @ self._everyday.T).max(axis=1)
        lead = float((near - np.maximum(everyday, FLOOR)).max())
        return facts > 1 or lead > (-DOUBT if by_words else DOUBT)

    def _by_words(self, text: str, facts: int) -> bool:
        words, every = words_of(text), terms_of(text)
        terms = every - _GENERAL
        known, own = len(terms & self._known), cues.OWN_CASE.occurs_in(words)
        # An example may be all general words, as "Can I send this back?" is.
        repeats = known == len(terms) and any(example <= every for example in self._examples)
        if repeats or (facts > 1 and known):
            return True
        if (is_a_new_subject(text) or text.endswith("?")) and not own:
            return 2 * known > len(terms)
        signs = len(terms & self._central) + min(facts, known)
        if own:
            return signs > 0 or 0 < len(terms) <= 2 * known
        return signs > 1 or (signs > 0 and 3 * known >= len(terms))


def is_a_new_subject(text: str) -> bool:
    """Whether a message asks or orders something of its own, as an answer would not."""
    words = cues.LEAD_INS.stripped_from(words_of(text))
    asks = cues.NEW_SUBJECTS.opens(words) or (text.endswith("?") and len(words) > 4)
    return gives_up(text) or (asks and len(words) > 1)


def gives_up(text: str) -> bool:
    """Whether the user drops the request, or wants a person in place of more questions."""
    words = words_of(text)
    return wants_a_person(text) or (len(words) <= _GIVING_UP_WORDS and cues.GIVING_UP.occurs_in(words))


def wants_a_person(text: str) -> bool:
    words = words_of(text)
    return len(words) <= _GIVING_UP_WORDS and cues.WANTING_A_PERSON.occurs_in(words)
