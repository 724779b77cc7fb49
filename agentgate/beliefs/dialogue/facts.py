"""One shape for what a document says and what a belief holds, and the key that each is stored under."""

from collections.abc import Sequence
from dataclasses import dataclass

from agentgate.beliefs.confidence import RETRIEVED
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.evidence import Finding
from agentgate.beliefs.reading.figures import figures_in
from agentgate.beliefs.reading.names import name_value
from agentgate.beliefs.reading.topics import (
    PAYOUT,
    QUALIFIERS,
    SUBJECTS,
    THRESHOLD,
    Topic,
    excludes,
    label_of,
    topic_of,
    with_payout,
)
from agentgate.beliefs.reading.values import Value
from agentgate.beliefs.values import is_personal
from agentgate.conversation.beliefs import Belief, Claim
from agentgate.conversation.text import clip

_ATTRIBUTES = {"amount": "price", "name": "answer", "yes or no": "answer", "statement": "answer"}
_KIND_WORDS = topic_of("duration date number percentage contact processing threshold")


@dataclass(frozen=True, slots=True)
class Fact:
    value: Value | None
    sentence: str = ""
    source: str | None = None
    version: str | None = None
    quotable: bool = False

    @classmethod
    def found(cls, finding: Finding) -> "Fact":
        passage = finding.passage
        source = passage.source
        return cls(finding.value, passage.text, source.id, source.version, passage.origin == "document")

    @classmethod
    def held(cls, belief: Belief) -> "Fact":
        return cls(value_of(belief.value), source=belief.source, version=belief.version)

    def claim(self, key: tuple[str, str], value: str) -> Claim:
        sentence = clip(self.sentence, 400) if self.quotable else None
        return Claim(*key, value, "retrieved", RETRIEVED, self.source, self.version, sentence=sentence)


def value_of(text: str) -> Value:
    """A stored value, typed again."""
    digits = with_digits(text[:200])
    figures = figures_in(digits)
    if len(figures) == 1 and (not figures[0].is_bare or figures[0].text == digits):
        return figures[0]
    return name_value(text)


def topic_held(belief: Belief) -> Topic:
    text = f"{belief.subject} {belief.attribute}"
    topic = with_payout(topic_of(text), text) - _KIND_WORDS
    return topic | {THRESHOLD} if belief.attribute == "threshold" else topic


def key_for(topic: Topic, text: str, value: Value) -> tuple[str, str]:
    """The subject and attribute of a claim, named from the text that it was read in."""
    attribute = _ATTRIBUTES.get(value.kind, value.kind)
    if value.kind == "duration" and topic & topic_of("refund exchange cancel"):
        attribute = "processing time" if PAYOUT in topic else "window"
    elif THRESHOLD in topic:
        attribute = "threshold"
    elif value.kind == "number" and value.unit:
        attribute = f"number of {value.unit}"
    words = topic - topic_of(f"{attribute} {value.text}" if attribute != "answer" else attribute)
    return label_of(words, text) or clip(text, 60), attribute


def belief_on(
    beliefs: Sequence[Belief], topic: Topic, like: Value, said: Value | None = None
) -> Belief | None:
    """The belief about the same thing, if it has the same kind of value. The operator's come first."""
    found: list[tuple[bool, int, int, Belief]] = []
    for belief in beliefs:
        held, value = topic_held(belief), value_of(belief.value)
        if is_personal(belief) or not value.rivals(like) or excludes(topic, held) or not topic & held:
            continue
        if (topic ^ held) & QUALIFIERS:
            continue
        if held & SUBJECTS:
            same = held - topic_of("price") <= topic
        else:
            same = held - topic_of("price") <= topic and len(topic & held) >= 0.6 * len(topic)
        if same or (said and said.agrees(value) and len(topic & held) >= 0.5 * len(held)):
            found.append((belief.shared, len(topic & held), -len(found), belief))
    return max(found, key=lambda one: one[:3])[3] if found else None
