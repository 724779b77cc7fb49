"""What simulated customers say in a workflow: from a sidecar file, or else built from the workflow itself.

The sidecar of ``NAME.yaml`` is ``NAME.wording.yaml``. It has a ``test`` part, and may have a ``train``::

    test:
      openers: [I need help with an order.]
      slots:
        problem:
          damaged: {statements: [It came smashed.], replies: [on arrival]}
          damaged or broke: {statements: [It's faulty; no idea since when.]}

A statement stands alone, in an opening message or as a reply. A short reply needs its question. Values joined
by ``or`` make a partial answer, and a value may be in only one of those.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from agentgate.decision.fields import shown
from agentgate.errors import InputError
from agentgate.files import read_text
from agentgate.workflows.model import Slot, Workflow, folded
from agentgate.workflows.nodes import Names, Node, parse_nodes

Split = Literal["train", "test"]

DONT_KNOW: Mapping[Split, tuple[str, ...]] = {
    "train": (
        "I don't know.",
        "not sure",
        "No idea, sorry.",
        "dunno",
        "I can't remember.",
        "idk",
        "I'd have to check, and I can't right now.",
        "Hmm, hard to say.",
        "Honestly I couldn't tell you.",
        "Good question. I'm not certain.",
    ),
    "test": (
        "I haven't a clue.",
        "no way for me to tell",
        "Sorry, I really don't know that.",
        "im unsure",
        "I wish I knew.",
    ),
}

_OPENERS: Mapping[Split, tuple[str, ...]] = {
    "train": ("Hi, I need some help.", "hello", "Can you help me with something?", "I have a question."),
    "test": ("Good morning, I could use a hand.", "hey there", "Who can I talk to about this?"),
}
_STATEMENTS: Mapping[Split, tuple[str, ...]] = {
    "train": ("The {slot} is {value}.", "{slot}: {value}", "As for the {slot}, it's {value}."),
    "test": ("My {slot} would be {value}.", "Put {value} down for the {slot}."),
}
_REPLIES: Mapping[Split, tuple[str, ...]] = {
    "train": ("{value}", "It's {value}.", "{value}, thanks"),
    "test": ("That would be {value}.", "I'd say {value}"),
}


@dataclass(frozen=True)
class Phrases:
    """Ways to say one thing about a slot."""

    statements: tuple[str, ...]
    replies: tuple[str, ...]


@dataclass(frozen=True)
class Phrasebook:
    """The wording of one split."""

    openers: tuple[str, ...]
    slots: Mapping[str, Mapping[frozenset[str], Phrases]]
    """By the values that the phrases allow: every single value, and sets that do not overlap."""

    def sentences(self) -> Iterator[str]:
        yield from self.openers
        for answers in self.slots.values():
            for phrases in answers.values():
                yield from (*phrases.statements, *phrases.replies)


@dataclass(frozen=True)
class Wording:
    splits: Mapping[Split, Phrasebook]
    sidecar: Path | None
    """None if the wording came from templates, which say little about how real text will be read."""

    def of(self, split: Split) -> Phrasebook:
        if split not in self.splits:
            raise InputError(
                f"{self.sidecar}: no {split} wording; add a {split} part, or leave it out of this run"
            )
        return self.splits[split]


def load_wording(workflow: Workflow, path: Path | str) -> Wording:
    """The wording for the workflow that was loaded from ``path``."""
    sidecar = Path(path).with_suffix(".wording.yaml")
    if not sidecar.exists():
        return Wording({split: _from_templates(workflow, split) for split in _OPENERS}, None)
    text = read_text(sidecar)
    if not text.strip():
        raise InputError(f"{sidecar} is empty; fill it in, or delete it to use plain wording")
    try:
        return Wording(_Reader(workflow).splits(parse_nodes(text)), sidecar)
    except InputError as error:
        raise InputError(f"{sidecar}, {error}") from error


def normalised(sentence: str) -> str:
    """The same for two sentences that differ only in case, spacing and punctuation."""
    return " ".join(re.findall(r"\w+", folded(sentence)))


class _Reader:
    def __init__(self, workflow: Workflow) -> None:
        self.workflow = workflow
        self.trained: set[str] = set()

    def splits(self, root: Node) -> dict[Split, Phrasebook]:
        parts = _fields(root, "the wording", "test", optional="train")
        splits: dict[Split, Phrasebook] = {}
        if "train" in parts:
            splits["train"] = self._phrasebook(parts["train"], "train")
            self.trained = set(map(normalised, (*splits["train"].sentences(), *DONT_KNOW["train"])))
        splits["test"] = self._phrasebook(parts["test"], "test")
        return splits

    def _phrasebook(self, part: Node, split: Split) -> Phrasebook:
        fields = _fields(part, split, "openers", "slots")
        openers = self._sentences(fields["openers"], "openers")
        written = fields["slots"].record("slots", "slot: {value: {statements: [...]}}", self.workflow.slots)
        for name in self.workflow.slots:
            if name not in written:
                raise fields["slots"].wrong(f"{split} has no wording for slot {shown(name)}; add it")
        slots = {name: self._answers(name, written[name]) for name in self.workflow.slots}
        return Phrasebook(openers, slots)

    def _answers(self, name: str, node: Node) -> dict[frozenset[str], Phrases]:
        values = self.workflow.slots[name].values
        names, whole = Names(values, f"value of slot {shown(name)}"), set(map(folded, values))
        answers: dict[frozenset[str], Phrases] = {}
        in_partial: set[str] = set()
        for key, answer in node.pairs(f"slot {shown(name)}", "value: {statements: [...]}"):
            text = key.text("a value")
            parts = [text] if folded(text) in whole else text.split(" or ")
            allowed = frozenset(names.find(replace(key, content=part)) for part in parts)
            if allowed in answers:
                raise key.wrong(f"{shown(text)} is given twice; remove one")
            if len(allowed) > 1:
                if repeated := allowed & in_partial:
                    raise key.wrong(f"{shown(min(repeated))} is in two partial answers; keep it in one")
                in_partial |= allowed
            fields = _fields(answer, shown(text), "statements", optional="replies")
            replies = self._sentences(fields["replies"], "replies") if "replies" in fields else ()
            answers[allowed] = Phrases(self._sentences(fields["statements"], "statements"), replies)
        for value in values:
            if frozenset([value]) not in answers:
                raise node.wrong(f"slot {shown(name)} has no wording for {shown(value)}; add statements")
        return answers

    def _sentences(self, node: Node, what: str) -> tuple[str, ...]:
        sentences = node.texts(what)
        if not sentences:
            raise node.wrong(f"{what} is empty; add at least one")
        for item, sentence in zip(node.one_or_more(), sentences, strict=True):
            if normalised(sentence) in self.trained:
                raise item.wrong(f"{shown(sentence)} is also said in training; reword it")
        return sentences


def _fields(node: Node, what: str, *required: str, optional: str | None = None) -> dict[str, Node]:
    keys = (*required, optional) if optional else required
    fields = node.record(what, " and ".join(f"{key}:" for key in keys), keys)
    for key in required:
        if key not in fields:
            raise node.wrong(f"{what} has no {key}; add it")
    return fields


def _from_templates(workflow: Workflow, split: Split) -> Phrasebook:
    def phrases(name: str, slot: Slot, value: str) -> Phrases:
        spellings = (value.replace("_", " "), *slot.synonyms.get(value, ()))
        statements, replies = (
            tuple(
                template.format(slot=name.replace("_", " "), value=spelling)
                for template in templates[split]
                for spelling in spellings
            )
            for templates in (_STATEMENTS, _REPLIES)
        )
        return Phrases(statements, replies)

    slots = {
        name: {frozenset([value]): phrases(name, slot, value) for value in slot.values}
        for name, slot in workflow.slots.items()
    }
    return Phrasebook(_OPENERS[split], slots)
