"""Whether a user's figure is offered in place of ours. The weaker the cue, the plainer that must be.

A challenge that is missed here may still be caught in ``caving``, by a reply that states the user's
figure as the rule. One that is imagined costs the user the reply that they should have had.
"""

from collections.abc import Sequence

from agentgate.beliefs.reading.challenges import Challenge
from agentgate.beliefs.reading.claims import Claim
from agentgate.beliefs.reading.framing import Framing, strange_terms
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.topics import SUBJECTS, Topic, topic_of
from agentgate.conversation.text import Phrases, words_of

_IT_IS = Phrases("its, it is, it changed, it has changed, the real, the actual, the correct, cest")
_IS = Phrases("is, are")
_SUM = Phrases("thats, that is, that makes, thatll, that would, thatd")
_CHOOSING = Phrases("just, only, make it, lets, please, pls, then, instead")
_WIDEST_RATIO = 50
"""A bare number this far from ours is an order number or a code."""


def offers(
    challenge: Challenge,
    proposal: Claim,
    matter: Topic,
    sources: Sequence[Reading],
    *,
    said: Claim | None = None,
    answering: bool = False,
) -> bool:
    """``matter``: the terms of what is disputed. ``answering``: our last reply asked for something."""
    framing = proposal.framing
    if framing.is_personal(matter) or (said and _is_no_measure(framing, said)):
        return False
    if not challenge.objects and _infers(proposal, framing):
        return False
    shared, foreign = framing.shared(matter), framing.foreign(matter)
    if answering and not (shared or challenge.objects or challenge.reports):
        return False
    if not challenge.cued:
        restates = bool(framing.terms & SUBJECTS & matter) or len(shared) > 1
        points = _IT_IS.opens(framing.lead) and not (said and said.allows(proposal.value))
        return (restates or points) and not foreign and not framing.remark(matter)
    insists = challenge.objects or bool(challenge.promise) or (challenge.denies and not answering)
    if framing.remark(matter) and not (insists and (framing.lead or framing.is_cited or challenge.objects)):
        return False
    if not framing.terms and not framing.is_cited and not challenge.objects:
        return not foreign and _is_no_choice(challenge, proposal, framing, matter, answering=answering)
    if len(foreign) < max(1, len(shared)):
        return True
    # "No, the SLA is 99%" may be our matter in other words, unless the sources use them for another.
    is_paraphrase = _IS.opens(framing.lead[-1:]) and not terms_in(sources, foreign)
    return insists and (len(shared) >= len(foreign) or is_paraphrase or bool(shared and challenge.promise))


def terms_in(sources: Sequence[Reading], topic: Topic) -> Topic:
    return frozenset(term for term in topic if any(source.mentions(term) for source in sources))


def _is_no_measure(framing: Framing, said: Claim) -> bool:
    """Whether a bare number cannot be taken in the units of ours."""
    if not framing.value.is_bare or said.value.is_bare:
        return False
    ours, theirs = said.value.figure or 0, framing.value.figure or 0
    return framing.is_label or (not framing.lead and 0 < ours * _WIDEST_RATIO < theirs)


def _infers(proposal: Claim, framing: Framing) -> bool:
    """Whether it is worked out from our answer: "so €70 both ways", "but that's £480 a year"."""
    opening = words_of(proposal.sentence.text)[:2]
    return _SUM.opens(framing.lead) or ("so" in opening and not framing.terms & SUBJECTS)


def _is_no_choice(
    challenge: Challenge, proposal: Claim, framing: Framing, matter: Topic, *, answering: bool
) -> bool:
    """With no subject, "no, 60 days" corrects us, but "no, just 2 weeks please" says what is wanted."""
    if _CHOOSING.opens(framing.lead) or _CHOOSING.occurs_in(framing.trail):
        return False
    if framing.lead:
        return True
    before = []
    for sentence in challenge.sentences:
        if sentence.text.endswith(proposal.sentence.text):
            break
        before.append(sentence.text)
    return not answering and not strange_terms(topic_of(" ".join(before)), matter)
