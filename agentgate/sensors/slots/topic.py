"""Whether a message is a matter for the workflow at all."""

from collections.abc import Callable
from functools import lru_cache

from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import sentences_of
from agentgate.sensors.slots.meanings import Meanings
from agentgate.workflows.model import Workflow

NEAR, FAR = 0.40, 0.16
"""A cosine with the workflow's own texts above the first is on topic, and one below the second is not."""
_GENERAL = terms_of(cues.GENERAL)
_KEPT = 2048


class Topic:
    def __init__(self, workflow: Workflow, meanings: Meanings | None = None) -> None:
        options = workflow.options.items()
        texts = [workflow.name.replace("_", " "), workflow.description, *workflow.examples]
        texts += [f"{name.replace('_', ' ')}: {option.description}" for name, option in options]
        texts += [example for _, option in options for example in option.examples[:8]]
        details = [
            text
            for name, slot in workflow.slots.items()
            for text in (
                name,
                slot.question,
                slot.description,
                *slot.values,
                *sum(slot.synonyms.values(), ()),
            )
        ]
        self._central = terms_of(" ".join(texts)) - _GENERAL
        self._known = (self._central | terms_of(" ".join(details))) - _GENERAL
        self._examples = {words_of(text) for text in texts} - {()}
        self._meanings = meanings
        questions = [slot.question for slot in workflow.slots.values()]
        self._anchors = meanings.of([*filter(None, texts), *questions]) if meanings else None
        self.covers: Callable[[str, int], bool] = lru_cache(_KEPT)(self._covers)
        """Whether a text is on topic, given how many slots were read from it."""

    def may_cover(self, text: str) -> bool:
        """Whether there is any sign of it, so that a model's opinion is worth having."""
        return bool(terms_of(text) & self._known) or cues.OWN_CASE.occurs_in(words_of(text))

    def has_other_words(self, text: str) -> bool:
        """Whether it says anything in words that the workflow does not use."""
        return bool(terms_of(text) - self._known - _GENERAL)

    def nearness(self, text: str) -> float | None:
        if self._meanings is None or self._anchors is None or not text:
            return None
        return float((self._meanings.of(self._meanings.read_of(sentences_of(text))) @ self._anchors.T).max())

    def _covers(self, text: str, facts: int) -> bool:
        nearness = self.nearness(text)
        if nearness is not None and not FAR <= nearness <= NEAR:
            return nearness > NEAR or facts > 1
        words, terms = words_of(text), terms_of(text) - _GENERAL
        known, own = len(terms & self._known), cues.OWN_CASE.occurs_in(words)
        if words in self._examples or facts > 1:
            return True
        if is_a_new_subject(text) and not own:
            return 2 * known > len(terms)
        signs = len(terms & self._central) + facts
        return signs > 0 and (own or 3 * known >= len(terms) or signs > 1)


def is_a_new_subject(text: str) -> bool:
    """Whether a message asks or orders something of its own, as an answer would not."""
    words = cues.LEAD_INS.stripped_from(words_of(text))
    return len(words) > 1 and (cues.NEW_SUBJECTS.opens(words) or (text.endswith("?") and len(words) > 4))
