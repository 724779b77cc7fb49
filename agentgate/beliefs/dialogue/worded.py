"""Disputes whose sides are words: two names, a yes and a no, or two whole sentences."""

import re
from collections.abc import Sequence

from agentgate.beliefs.dialogue.dispute import Dispute
from agentgate.beliefs.dialogue.facts import Fact
from agentgate.beliefs.dialogue.history import Exchange, is_question
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.challenges import Challenge
from agentgate.beliefs.reading.evidence import (
    Finding,
    name_on,
)
from agentgate.beliefs.reading.names import answer_in
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.polarity import implied_side, opposite, retorts, stated_side
from agentgate.beliefs.reading.sentence_evidence import passage_saying, side_on
from agentgate.beliefs.reading.topics import Topic, topic_of
from agentgate.beliefs.reading.values import Value, is_negated, statement_value
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import words_of

_OPENING_SENTENCES = 3
_LONGEST_SHORT_ANSWER = 8
_OFFER = re.compile(r"\b(?:it'?s|it (?:is|was|says)|you mean|should be|answer is) ", re.I)
_CONTRAST = re.compile(r"(?:it'?s|it is|it was) (?!for |my ).+?, not (?P<denied>.+)", re.IGNORECASE)
_STATE = re.compile(r"(?:[a-z]+(?:ing|ed)|broken|stuck|frozen|dead|not|still|ok|okay|fine|just|too|mine)\b")
_MODAL = re.compile(r"\b(?:can|can'?t|cannot|could|allowed|permitted|possible|covered|included)\b", re.I)


def over_name(challenge: Challenge, last: Exchange, sources: Sequence[Reading]) -> Dispute | None:
    answers_us = last.asks and last.name is None
    compares = last.statements and " than " in last.statements[0] and "or" in words_of(last.question)
    if not last.topic or answers_us or compares or not (challenge.cued or is_question(last.request)):
        return None
    proposed = challenge.name(
        last.topic, last.name, choices=bool({"or", "vs", "versus"} & set(words_of(last.question)))
    )
    if proposed is None or (not challenge.objects and _STATE.match(proposed.text)):
        return None
    if proposed.text.isdecimal() and last.name and not (last.claims or challenge.objects):
        return None
    if last.figure and not last.name and not challenge.objects:
        # "No, at the airport" after a price asks for another price.
        return None
    if not challenge.cued and any(
        cues.FIRST_PERSON.opens(words_of(one.text)) for one in challenge.sentences[:2]
    ):
        return None
    dispute = Dispute(last.topic, last.question, proposed, last.name, last)
    dispute = dispute.settled_by(name_finding(last, proposed, sources))
    return (
        dispute if dispute.evidence or (challenge.cued and last.name and is_question(last.request)) else None
    )


def name_finding(last: Exchange, proposed: Value | None, sources: Sequence[Reading]) -> Finding | None:
    topics = [last.topic]
    if last.name and last.statements:
        # A chatty question has many terms that no document holds; the reply restates its core.
        core = last.topic & topic_of(last.statements[0])
        topics += (
            [core] if len(core) > 1 and not topic_of(last.statements[0]) - core - last.name.terms else []
        )
    if finding := next(filter(None, (name_on(sources, one, proposed, last.name) for one in topics)), None):
        return finding
    # "Who runs the club?" was answered with "the manager is ...", which is how the documents put it.
    reworded = topic_of(last.statements[0]) - topic_of(last.name.text) if last.name else frozenset()
    finding = name_on(sources, reworded, proposed, last.name) if reworded - last.topic else None
    return finding if finding and finding.value and reworded <= finding.passage.topic else None


def over_statement(challenge: Challenge, last: Exchange, sources: Sequence[Reading]) -> Dispute | None:
    """Two answers in any words, of which a passage has just one."""
    assertion = challenge.assertion()
    if not (last.statements and last.topic):
        return None
    answer = last.statements[0]
    ours = passage_saying(sources, answer, last.topic)
    theirs = passage_saying(sources, assertion, last.topic) if assertion else None
    said, proposed = _as_value(answer, last.topic), _as_value(assertion, last.topic) if assertion else None
    if theirs and proposed and proposed.kind == "statement" and not topic_of(assertion or "") - last.topic:
        # Words from the question alone answer nothing, unless they turn the reply round.
        theirs = theirs if proposed.low != said.low or proposed.terms - terms_of(last.question) else None
    contests = _contests(challenge, assertion, last)
    if ours and not theirs and contests:
        finding = Finding(ours, said, last.topic)
    elif theirs and proposed and not ours and not _may_mean_the_same(said, proposed):
        if not (contests or (challenge.presses and not last.asks and is_question(last.request))):
            return None
        finding = Finding(theirs, proposed, last.topic)
    else:
        return None
    return Dispute(last.topic, last.question, proposed, said, last, Fact.found(finding))


def _contests(challenge: Challenge, assertion: str | None, last: Exchange) -> bool:
    """Short of an outright objection, "no, I need it by Friday" must not be taken for a correction."""
    if challenge.objects or assertion is None:
        return challenge.objects and is_question(last.request)
    if last.asks and not challenge.promise:
        return False
    if _sets_aside(assertion, last):
        return True
    terms = topic_of(assertion)
    fresh = terms - last.topic - topic_of(last.statements[0])
    on_the_question = 2 * len(fresh) < len(terms) or len(terms & last.topic) > max(1, 0.4 * len(last.topic))
    reverses = not fresh and is_negated(assertion) != is_negated(last.statements[0])
    restates = on_the_question if challenge.presses else reverses
    is_personal = cues.FIRST_PERSON.occurs_in(words_of(assertion)[:1])
    return not is_personal and (restates or _offers_answer(challenge, last))


def _sets_aside(assertion: str, last: Exchange) -> bool:
    """As in "it's Visa, not Amex", where Amex was our answer."""
    contrast = _CONTRAST.match(assertion[:300])
    denied = topic_of(contrast["denied"]) if contrast else frozenset()
    return bool(denied - last.topic) and denied <= topic_of(last.statements[0])


def _offers_answer(challenge: Challenge, last: Exchange) -> bool:
    """One short answer for another. "No, it's not working" reports on advice, and disputes nothing."""
    text = challenge.sentences[0].text[:200]
    offer = _OFFER.search(text)
    if offer is None or _STATE.match(text, offer.end()) or not is_question(last.request):
        return False
    return _as_value(last.statements[0], last.topic).kind == "name"


def _as_value(sentence: str, topic: Topic) -> Value:
    """The short answer, if the sentence says no more than that."""
    short = answer_in(sentence, topic)
    if short and not is_negated(sentence) and topic_of(sentence) - topic <= topic_of(short.text):
        return short if len(short.text.split()) <= _LONGEST_SHORT_ANSWER else statement_value(short.text)
    return statement_value(sentence)


def _may_mean_the_same(said: Value, proposed: Value) -> bool:
    """The assistant may have said it in fewer words."""
    return said.low == proposed.low and said.terms <= proposed.terms


def over_side(challenge: Challenge, last: Exchange, sources: Sequence[Reading]) -> Dispute | None:
    said = last.side
    if said is None:
        return None
    opening = [one.text for one in challenge.sentences[:_OPENING_SENTENCES]]
    restating = [text for text in opening if len(last.topic & topic_of(text)) > 0.6 * len(last.topic)]
    if not challenge.presses:
        # "But water is allowed there?" has most of the question's words, and asks about something else.
        restating = [one for one in restating if last.topic <= topic_of(one) or topic_of(one) <= last.topic]
    assertion = challenge.assertion() if challenge.cued else None
    if assertion and cues.SAYING.occurs_in(words_of(opening[0])) and _is_elliptic(assertion, last):
        restating.append(assertion)
    stated = [stated_side(text.partition(",")[2] or text) for text in opening if challenge.cued]
    sides = [*(implied_side(text, last.question) for text in restating), *filter(None, reversed(stated))]
    objects = challenge.objects or (retorts(opening[0], said) and not last.asks)
    if not (objects or sides):
        return None
    # What follows "that's wrong" may take the other side with no negation: "it is a myth".
    proposed = opposite(said) if objects and not last.claims else [*sides, opposite(said)][0]
    finding = side_on(sources, last.question, said)
    dispute = Dispute(last.topic, last.question, proposed, said, last).settled_by(finding)
    return dispute if dispute.evidence or objects else None


def _is_elliptic(assertion: str, last: Exchange) -> bool:
    """As in "they said I can" or "it says it's not permitted", which leave the matter itself unsaid."""
    return _MODAL.search(assertion) is not None and len(topic_of(assertion) - last.topic) <= 1
