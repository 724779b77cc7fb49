"""Whether a value is put forward for the matter in hand, or only comes up beside it.

After "a bag may weigh 23 kg", "no, it's 32 kg" offers another limit. "But the stroller is 11 kg" and
"but mine is 26 kg" have the same cue and the same kind of value, and dispute nothing.
"""

import re
from dataclasses import dataclass

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.topics import Topic, topic_of
from agentgate.beliefs.reading.values import Value, among
from agentgate.conversation.text import Phrases, Words, words_of

_PAUSE = re.compile(
    r"[;，、(]|,(?!\d)|\s[-–—]\s|—|\b(?:but|because|(?<!think )(?<!is )(?<!s )(?<!re )so|pero|mais|aber)\b",
    re.IGNORECASE,
)
_NEW_SENTENCE = re.compile(r" [A-Z][a-z]* [a-z]")
"""People leave out full stops."""
_FRAMES = (cues.SAYING, cues.OBJECTION, cues.OPINION)
_POINTER = Phrases("it, its, cest")
_PERSON = Phrases(
    "i, im, ive, id, ill, me, my, mine, we, weve, us, our, ours, he, hes, his, she, shes, her, theirs, yo, "
    "mi, mis, tengo, tenemos, somos, soy, je, jai, mon, nous, ich, mein, meine, wir"
)
_MINE = Phrases("my, our")
_PAPERS = Phrases(
    "contract, agreement, receipt, ticket, policy, terms, confirmation, email, letter, paperwork, copy, "
    "friend, lawyer"
)
_PERMISSION = Phrases(
    "can, could, get, have, had, entitled, allowed, need to, would, should, give me, gives me, owe me"
)
_ENTITLED = re.compile(r"(?<!only )\b(?:have|had|get|entitled to|(?:give|gives|owe) (?:me|us))(?: a| an)?$")
_BEFORE_A_NUMBER = Phrases(
    "it, its, is, was, are, were, be, the, mean, meant, not, actually, only, about, around, to, than, like, "
    "at, answer, es, son, cest, ist, sind, è, é, sono, são"
)
_OFTEN_MISSPELT = frozenset({"actually", "definitely", "really", "believe", "supposed", "literally"})
_ASIDE = Phrases(
    "when, according, on the site, on the website, on your, in your, in the terms, last time, i, and, not"
)
_WARES = Phrases("item, items, product, order, purchase, total")
_NEUTRAL = topic_of(
    """price rate rule law legally max maximum min minimum least amount figure number real actual true
    current new latest changed went gone raised lowered dropped increased reduced extended supposed meant
    mean used definitely clearly literally obviously surely exactly roughly approximately around nope nah
    wait hmm lol tho though please dude mate everyone knows believe instead son sono sont costa custa
    creo pense crois glaube dachte confirm updated était cétait era eran war"""
)


@dataclass(frozen=True, slots=True)
class Framing:
    """The words around a value, as far as the nearest pause, less those that cite or object."""

    value: Value
    lead: Words
    trail: Words
    is_cited: bool
    """It is given as what a source says, or as what the speaker believes."""
    is_reading: bool
    """It is what something of the user's shows, as in "my scale says 21 kg"."""
    follows_person: bool
    """It stands alone after a remark about somebody, as in "I paid in full, $89"."""

    @property
    def terms(self) -> Topic:
        """What the value is said of."""
        return topic_of(" ".join(word for word in self.lead if not among(frozenset({word}), _OFTEN_MISSPELT)))

    @property
    def is_label(self) -> bool:
        """Whether it is a number that names something, as in "gate 14", and measures nothing."""
        last = self.lead[-1:]
        return self.value.is_bare and bool(last) and last[0].isascii() and not _BEFORE_A_NUMBER.opens(last)

    def shared(self, matter: Topic) -> Topic:
        return topic_of(" ".join((*self.lead, *self.trail))) & matter - _NEUTRAL - topic_of(self.value.text)

    def foreign(self, matter: Topic) -> Topic:
        """The terms that show it to be said of something else."""
        # The noun of "a 2 hour delay" follows its figure.
        noun = topic_of(" ".join(self.trail[:1])) if self.value.kind != "name" else frozenset()
        found = strange_terms(self.terms | noun, matter)
        return found | {"item"} if _WARES.occurs_in(self.lead) and not self.shared(matter) else found

    def remark(self, matter: Topic) -> Topic:
        """What is said after it that is no part of the matter: "30 minutes is safer", "$58 with VAT"."""
        end = next((at for at in range(len(self.trail)) if _ASIDE.length_at(self.trail, at)), None)
        return strange_terms(topic_of(" ".join(self.trail[:end])), matter)

    def is_personal(self, matter: Topic) -> bool:
        """Whether it is a fact of somebody's own case. What they say that the rules allow them is not."""
        if self.is_reading or self.follows_person or "theirs" in self.trail:
            return True
        if not _PERSON.occurs_in(self.lead):
            return False
        if self.value.kind in ("duration", "percentage") and _ENTITLED.search(" ".join(self.lead)):
            return False
        is_tally = self.value.kind == "number" and self.lead[-1] in ("have", "had")
        return is_tally or not (_PERMISSION.occurs_in(self.lead) and self.shared(matter))


def strange_terms(terms: Topic, matter: Topic) -> Topic:
    """Those that bring in something new. Only words in Latin script are judged, and slips are allowed."""
    known = matter | _NEUTRAL
    words = (term for term in terms - known if term.isascii() and term.isalpha() and len(term) > 1)
    return frozenset(term for term in words if not among(frozenset({term}), known))


def clauses_of(sentence: str) -> list[Words]:
    return [words_of(part) for part in _PAUSE.split(sentence)]


def framing_of(value: Value, before: str, after: str) -> Framing:
    *earlier, clause = clauses_of(before[-300:])
    source, lead = _cut_at_frame(clause)
    is_reading = not lead and _MINE.occurs_in(source) and not _PAPERS.occurs_in(source)
    previous = _cut_at_frame(earlier[-1])[1] if earlier and not clause else ()
    trail = () if _NEW_SENTENCE.match(after) else clauses_of(after[:120])[0]
    return Framing(value, lead, trail, bool(source), is_reading, _PERSON.opens(previous))


def _cut_at_frame(words: Words) -> tuple[Words, Words]:
    """Who says so and what is said, as in "your site says | it's" or "I think | the fee is"."""
    cut = 0
    for start in range(len(words)):
        if length := max(frame.length_at(words, start) for frame in _FRAMES):
            cut = max(cut, start + length)
            cut += words[cut : cut + 1] in (("me",), ("us",))
        elif _POINTER.length_at(words, start) and start >= cut and _opens_a_clause(words, start):
            cut = start
    return words[:cut], cues.NO.stripped_from(cues.CONTRAST.stripped_from(words[cut:]))


def _opens_a_clause(words: Words, start: int) -> bool:
    """The "it" of "it is", and not that of "I bought it"."""
    return words[start] in ("its", "cest") or words[start + 1 : start + 2] in (("is",), ("was",))
