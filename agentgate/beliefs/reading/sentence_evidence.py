"""What the sources say of a whole sentence, or of a yes or no, where there is no value to pick out."""

from collections.abc import Sequence

from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.evidence import Finding, closest
from agentgate.beliefs.reading.figures import figures_in
from agentgate.beliefs.reading.passages import Passage, Reading
from agentgate.beliefs.reading.polarity import implied_side, is_conditional, stated_side
from agentgate.beliefs.reading.topics import Topic, excludes, topic_of
from agentgate.beliefs.reading.values import Value, among, is_negated, ordered, statement_value
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, words_of

_PASSAGES_COMPARED = 8
_SHORTEST_QUOTATION = 4
"""A sentence of this many words, repeated exactly, was taken from its passage."""
_SAYS_NOTHING = topic_of("notion false true")
_RULING = Phrases("allowed, permitted, accepted, prohibited, forbidden, banned")
_LIGHT_VERBS = topic_of("put bring carry pack")
_ASIDES = terms_of("yes sure sorry unfortunately certainly absolutely indeed actually")


def passage_saying(sources: Sequence[Reading], sentence: str, topic: Topic) -> Passage | None:
    """A passage on the topic that has everything the sentence says, and says it the same way round."""
    sentence = with_digits(sentence)
    terms, words = ordered(sentence, topic_of), words_of(sentence)
    for passage in closest(sources, topic | topic_of(sentence), _PASSAGES_COMPARED):
        if excludes(topic, passage.topic):
            continue
        if len(words) >= _SHORTEST_QUOTATION and words == words_of(with_digits(passage.text)):
            return passage
        # In "Refund window: 30 days" the label is the question, and only the rest answers it.
        label, _, entry = with_digits(passage.text).partition(": ")
        answer = entry if entry and topic <= topic_of(label) else with_digits(passage.text)
        held = ordered(answer, topic_of)
        is_on_topic = 2 * len(topic & passage.topic) >= len(topic) or len(terms & held) > 1
        repeats = among(terms, held) if terms <= topic else among(terms, held | passage.topic & topic)
        if 2 * len(terms) <= len(topic) and terms <= topic and held - topic:
            # "The black box is orange" does not say that it is black.
            continue
        if is_on_topic and repeats and is_negated(answer) == is_negated(sentence):
            return passage
    return None


def denial_of(sources: Sequence[Reading], sentence: str) -> Finding | None:
    """A passage with the very terms of the sentence, where just one of the two is negated."""
    said = statement_value(sentence)
    if len(said.terms) < 2 or not _is_plain(sentence):
        return None
    passages = closest(sources, topic_of(sentence), _PASSAGES_COMPARED)
    alike = [(one, statement_value(one.text)) for one in passages if _is_plain(one.text)]
    alike = [(one, value) for one, value in alike if value.terms - _ASIDES == said.terms - _ASIDES]
    # A heading such as "Service dogs" limits its sentences to a case that the reply may not be about.
    if not alike or any(value.low == said.low or one.topic - one.own for one, value in alike):
        return None
    return Finding(*alike[0], topic_of(sentence))


def side_on(sources: Sequence[Reading], question: str, said: Value | None) -> Finding | None:
    """Yes or no. To overturn an answer, a passage must speak to the whole question, with no condition."""
    topic = topic_of(question) - _SAYS_NOTHING
    for passage in closest(sources, topic, 1):
        if len(topic & passage.topic) < 0.8 * len(topic) or excludes(topic, passage.topic):
            break
        if side := stated_side(passage.text):
            return Finding(passage, side, topic)
        side = implied_side(passage.text, question)
        rules = _RULING.occurs_in(words_of(passage.text)) and topic - _LIGHT_VERBS <= passage.topic
        answers = (rules or terms_of(question) <= terms_of(passage.text)) and _is_plain(passage.text)
        if side == said or answers or not passage.own - topic - _SAYS_NOTHING:
            return Finding(passage, side, topic)
    return None


def _is_plain(sentence: str) -> bool:
    """Negation says little beside a limit: "not after 30 days" and "within 30 days" agree."""
    return not is_conditional(sentence) and not figures_in(with_digits(sentence))
