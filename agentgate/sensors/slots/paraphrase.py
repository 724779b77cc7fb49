"""Reading a value from a sentence that does not name it, by how near it is to the workflow's own texts.

Each value of a slot gets a score that is linear in the ``SIGNS``, and "says nothing" gets 0. A softmax turns
the scores into chances. ``benchmarks/paraphrase.py`` fits the weights on the wording of the training
workflows; none of them depends on a workflow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Clause
from agentgate.sensors.slots.leanings import leaning
from agentgate.sensors.slots.lexicon import Lexicon
from agentgate.sensors.slots.meanings import Meanings, Vectors
from agentgate.sensors.slots.replies import hints
from agentgate.sensors.slots.signs import SIGNS
from agentgate.sensors.slots.softmax import Reals, softmax
from agentgate.workflows.model import Evidence, Slot, Workflow, folded

STATED = 0.75
"""A value that nobody asked about is taken above this chance. A wrong one costs far more than a question."""
ANSWERED = 0.8
"""An answer below this chance is a guess."""
_SHORT_LIST, _STATED_IN_A_LONG_LIST = 5, 0.98
_UNASKED, _ASKED = np.array(list(SIGNS.values())).T
_AGREEING = ("yes", "yes, I have", "it is", "they do", "that's right", "yes, too")
_DISAGREEING = ("no", "no, I haven't", "it isn't", "they don't", "not at all", "never")
_NOT_KNOWING = ("I don't know", "I'm not sure", "I can't remember", "I would have to check", "no idea")


@dataclass(frozen=True, slots=True)
class _Anchors:
    phrases: Sequence[Vectors]
    """For each value, its name, its synonyms and its part of the question."""
    centres: Vectors
    contexts: Vectors
    """For each value, its phrases read together with what the slot is about."""
    slot: Vectors
    negative: Vectors
    """For each value, how much more often its phrases are negative than the other values' are."""
    affirms: Vectors
    """For each value, 1 if it is what yes means, and -1 if it is what no means."""


class Paraphrases:
    def __init__(self, workflow: Workflow, lexicons: Mapping[str, Lexicon], meanings: Meanings) -> None:
        self._lexicons, self._meanings = lexicons, meanings
        self._slots = workflow.slots
        # To an encoder, one number is much like another.
        worded = {name: slot for name, slot in workflow.slots.items() if not lexicons[name].counts}
        self._anchors = {name: self._anchor(name, slot) for name, slot in worded.items()}
        general = [workflow.description or workflow.name.replace("_", " "), *workflow.examples[:16]]
        self._general = meanings.of(general)
        self._agreement = _centre(meanings.of(_AGREEING)) - _centre(meanings.of(_DISAGREEING))
        self._not_knowing = meanings.of(_NOT_KNOWING)

    def stated(
        self, sentence: str, clauses: Sequence[Clause], named: Evidence
    ) -> dict[str, tuple[float, str]]:
        """For each slot that the sentence seems to settle, the chance and the value."""
        found = {}
        for name, signs in self.signs(sentence, clauses, named).items():
            chances = self._chances(name, signs @ _UNASKED)[:-1]
            if chances.max() > self._bar(name):
                found[name] = float(chances.max()), self._slots[name].values[chances.argmax()]
        return found

    def answer(
        self, slot: str, text: str, clauses: Sequence[Clause], named: Evidence
    ) -> tuple[float, str | None]:
        """The likeliest value and its chance. None means that the user does not know."""
        if slot not in self._anchors:
            return 0.0, None
        chances = self._chances(slot, self.signs(text, clauses, named)[slot] @ _ASKED)
        return float(chances.max()), (*self._slots[slot].values, None)[chances.argmax()]

    def leanings(
        self, sentences: Mapping[str, Sequence[Clause]], named: Evidence, asked: str | None
    ) -> dict[str, tuple[int, ...]]:
        """How the sentences tilt the priors: of the slot asked, if they answer one, or else of every slot."""
        found: dict[str, Reals] = {}
        for sentence, clauses in sentences.items():
            for name, signs in self.signs(sentence, clauses, named).items():
                if self._slots[name].prior and (name == asked or (not asked and self._bar(name) == STATED)):
                    # A sentence either states the value or says nothing, which favours none.
                    odds = 1 + len(signs) * np.exp(signs @ (_ASKED if asked else _UNASKED))
                    found[name] = np.maximum(found.get(name, 1.0), odds)
        return {name: bits for name, odds in found.items() if any(bits := leaning(odds)) or asked}

    def signs(self, sentence: str, clauses: Sequence[Clause], named: Evidence) -> dict[str, Vectors]:
        """For each slot, a row of the ``SIGNS`` for each value."""
        [said] = self._meanings.of([sentence])
        words = [word for clause in clauses for word in clause.words]
        negated, stems = any(word.negated for word in words), {word.stem for word in words}
        near = {name: float(one.slot @ said) for name, one in self._anchors.items()}
        in_context = {name: float((one.contexts @ said).max()) for name, one in self._anchors.items()}
        signs = {}
        for name, anchors in self._anchors.items():
            lexicon, left = self._lexicons[name], named.get(name)
            nearest = np.array([(phrases @ said).max() for phrases in anchors.phrases])
            lean = _centred(anchors.centres @ said)
            columns = (
                1.0,
                [left == frozenset([value]) for value in lexicon.values],
                [left is not None and value not in left for value in lexicon.values],
                _centred(np.clip(list(hints(lexicon, clauses).values()), -1, 1)),
                nearest,
                _centred(nearest),
                lean,
                _centred(anchors.contexts @ said),
                lean * negated,
                np.abs(lean) * anchors.negative * (2 * negated - 1),
                anchors.negative * (2 * negated - 1),
                -anchors.affirms * negated,
                anchors.affirms * float(self._agreement @ said),
                near[name],
                near[name] - max((one for other, one in near.items() if other != name), default=0.2),
                in_context[name],
                in_context[name] - max((one for o, one in in_context.items() if o != name), default=0.2),
                float((self._general @ said).max()),
                float((self._not_knowing @ said).max()),
                bool(stems & lexicon.subject),
                np.log(len(lexicon.values) / 2),
            )
            signs[name] = np.column_stack(np.broadcast_arrays(*columns)).astype(np.float32)
        return signs

    def _bar(self, name: str) -> float:
        slot = self._slots[name]
        if any(_is_bare(value, slot) for value in slot.values):
            return 1.0  # Nearness to the question shows only that the subject came up.
        # A long list is mostly of names, where nearness misleads: Toronto is near Air Canada.
        return STATED if len(slot.values) <= _SHORT_LIST else _STATED_IN_A_LONG_LIST

    def _chances(self, name: str, scores: Reals) -> Reals:
        """The last is that the slot is not spoken of. The fit had no priors, so they are added here."""
        if prior := self._slots[name].prior:
            scores = scores + np.log([len(prior) * prior[value] for value in self._slots[name].values])
        return softmax(np.append(scores, 0.0))

    def _anchor(self, name: str, slot: Slot) -> _Anchors:
        lexicon, about = self._lexicons[name], slot.description or name.replace("_", " ")
        texts = [_texts(value, slot, lexicon) for value in slot.values]
        phrases = [self._meanings.of(some) for some in texts]
        contexts = np.stack([_centre(self._meanings.of([f"{about}: {t}" for t in some])) for some in texts])
        negative = [np.mean([bool(cues.NEGATORS & set(words_of(t))) for t in some]) for some in texts]
        affirms = [0 if lexicon.yes is None else 1 if value == lexicon.yes else -1 for value in slot.values]
        centres = np.stack([_centre(some) for some in phrases])
        whole = _centre(np.concatenate([self._meanings.of([slot.question]), centres]))
        return _Anchors(phrases, centres, contexts, whole, _centred(np.array(negative)), np.array(affirms))


def _is_bare(value: str, slot: Slot) -> bool:
    return folded(value) in ("yes", "true", "no", "false") and not slot.synonyms.get(value)


def _texts(value: str, slot: Slot, lexicon: Lexicon) -> list[str]:
    if _is_bare(value, slot):
        about = slot.description or slot.question
        return [about if value == lexicon.yes else f"no, not {about}"]
    texts = [value.replace("_", " "), *slot.synonyms.get(value, ())[:24]]
    if value in lexicon.alternatives:
        texts.append(lexicon.alternatives[value])
    return texts


def _centre(vectors: Vectors) -> Vectors:
    mean: Vectors = vectors.mean(axis=0)
    return mean / np.linalg.norm(mean)


def _centred(scores: Vectors) -> Vectors:
    centred: Vectors = scores - scores.mean()
    return centred
