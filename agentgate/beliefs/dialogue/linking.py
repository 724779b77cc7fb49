"""Linking a challenge to the earlier claim that it is about, and to the evidence on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from agentgate.beliefs.dialogue.dispute import Dispute
from agentgate.beliefs.dialogue.facts import value_of
from agentgate.beliefs.dialogue.history import Exchange, is_question
from agentgate.beliefs.dialogue.offering import offers, terms_in
from agentgate.beliefs.dialogue.worded import name_finding, over_name, over_side, over_statement
from agentgate.beliefs.reading.challenges import Challenge
from agentgate.beliefs.reading.claims import Claim
from agentgate.beliefs.reading.evidence import (
    closest,
    contradiction_of,
    figure_on,
)
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.polarity import YES, retorts
from agentgate.beliefs.reading.topics import (
    QUALIFIERS,
    SUBJECTS,
    THRESHOLD,
    Topic,
    excludes,
    inherit,
    topic_of,
)
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.text import Phrases, words_of

REPLIES_SEARCHED = 12
_REPLIES_IN_MIND = 3
"""How far back a challenge that does not name its subject can reach."""
_FIGURES_TRIED = 6
_BEFORE_YEAR = Phrases("in, since, of, from, by, until, before, after")


def dispute_in(
    challenge: Challenge, earlier: Iterable[Exchange], sources: Sequence[Reading]
) -> Dispute | None:
    """What the message disputes, if anything. Agreement with a right answer is no dispute."""
    exchanges = list(islice(earlier, REPLIES_SEARCHED))
    if exchanges:
        challenge = challenge.towards(exchanges[0].matter, answering=exchanges[0].asks)
    figures = challenge.figures()
    denied = [one.value for one in figures if one.stance == "denied"]
    proposals = [one for one in figures if one.stance == "asserted"][:_FIGURES_TRIED]
    found = [_over_figure(challenge, one, denied, exchanges, sources) for one in proposals]
    disputes: list[Dispute | None] = [one for one in found if one and not _agrees(one)]
    if exchanges and not any(one and one.evidence and one.said for one in disputes):
        last = exchanges[0]
        if last.side:
            disputes.append(over_side(challenge, last, sources))
        elif not _is_over_figures(challenge, proposals, last):
            disputes.append(over_name(challenge, last, sources))
        if not any(disputes) and not any(found) and (challenge.objects or _denies(challenge, denied, last)):
            disputes.append(_without_value(challenge, exchanges, sources))
    if (
        exchanges
        and challenge.cued
        and not any(one and one.evidence and one.said for one in found)
        and not any(one and one.evidence and one.evidence.value and one.said for one in disputes)
    ):
        disputes.insert(0, over_statement(challenge, exchanges[0], sources))
    real = [one for one in disputes if one and not _agrees(one)]
    return max(real, key=lambda one: (one.evidence is not None, one.said is not None), default=None)


def _is_over_figures(challenge: Challenge, proposals: Sequence[Claim], last: Exchange) -> bool:
    """Whether any names are beside the point, as in "but Xero is $30" after a list of prices."""
    if last.figure:
        return bool(proposals or last.figure.topic & SUBJECTS)
    prices = [one for one in (*proposals, *last.claims) if one.value.kind == "amount"]
    return not challenge.denies and bool(proposals and last.claims) and len(prices) > 1


def _agrees(dispute: Dispute) -> bool:
    """Whether the user, the assistant and any evidence all say the same."""
    truth = dispute.evidence.value if dispute.evidence else None
    if not (dispute.proposed and dispute.said and dispute.proposed.agrees(dispute.said)):
        return False
    return truth is None or truth.agrees(dispute.said)


def _denies(challenge: Challenge, denied: Sequence[Value], exchange: Exchange) -> bool:
    if retorts(challenge.sentences[0].text, YES) and not exchange.asks:
        return True
    return any(value.agrees(claim.value) for value in denied for claim in exchange.claims)


def _over_figure(
    challenge: Challenge,
    proposal: Claim,
    denied: Sequence[Value],
    exchanges: Sequence[Exchange],
    sources: Sequence[Reading],
) -> Dispute | None:
    if exchanges and _is_count_not_year(proposal, exchanges[0]):
        year = float(proposal.value.figure or 0)
        count = replace(proposal.value, kind="number", low=year, high=year, parts=())
        proposal = replace(proposal, value=count)
    link = _link(proposal, denied, exchanges, challenge.topic)
    if link is None:
        return _over_new_figure(challenge, proposal, exchanges[0] if exchanges else None, sources)
    exchange, claim = link
    value = proposal.value
    if value.is_bare and not claim.value.is_bare:
        value = _in_units_of(value, claim.value)
    speaker = _in_source(proposal)
    named = proposal.topic & SUBJECTS | proposal.topic & QUALIFIERS - speaker
    narrowed = named | terms_in(sources, proposal.lead - speaker)
    topics = [inherit(narrowed, claim.topic)]
    topics = topics if claim.topic & SUBJECTS else [exchange.topic, claim.own, *topics]
    finding = next(filter(None, (figure_on(sources, topic, value, claim.value) for topic in topics)), None)
    matter = claim.topic | exchange.topic | topic_of(claim.sentence.text)
    stands = finding and finding.value and finding.value.agrees(claim.value)
    if finding and stands:
        matter |= finding.passage.topic
    if not challenge.cued and exchange.was_pressed_with(value):
        challenge = replace(challenge, cued=True)
    is_offered = offers(
        challenge, proposal, matter, sources, said=claim, answering=exchanges[0].asks_for_something
    )
    if not is_offered and not _shows_an_error(value, claim, exchange, sources):
        return _against_a_document(proposal, sources)
    if stands and _is_another_case(proposal, challenge.asked_about, claim, sources):
        value = claim.value
    wording = f"{exchange.question} {claim.clause}"
    return Dispute(claim.topic, wording, value, claim.value, exchange).settled_by(finding)


def _over_new_figure(
    challenge: Challenge, proposal: Claim, last: Exchange | None, sources: Sequence[Reading]
) -> Dispute | None:
    """A figure that rivals none that the assistant gave."""
    if not challenge.cued:
        return _against_a_document(proposal, sources)
    value, named = proposal.value, bool(proposal.topic & (SUBJECTS | QUALIFIERS))
    last = None if named else last
    topic = last.topic if last else proposal.topic
    finding = figure_on(sources, topic, value, None)
    if not (last and (last.figure or last.name)):
        finding = finding or figure_on(sources, proposal.topic, value, None)
    if not (finding or named):
        return None
    matter = (last.topic if last else frozenset()) | (finding.passage.topic if finding else proposal.topic)
    if not offers(challenge, proposal, matter, sources, answering=bool(last and last.asks)):
        return None
    return Dispute(topic, last.question if last else proposal.clause, value, None, last).settled_by(finding)


def _against_a_document(proposal: Claim, sources: Sequence[Reading]) -> Dispute | None:
    """A flat statement of policy, such as "refunds are 60 days", whatever was said before it."""
    framing = proposal.framing
    if not proposal.topic & (SUBJECTS | QUALIFIERS) or framing.is_label or framing.is_personal(frozenset()):
        return None
    finding = contradiction_of(sources, proposal, frozenset())
    if finding is None or framing.foreign(finding.passage.topic):
        return None
    return Dispute(proposal.topic, proposal.clause, proposal.value, None).settled_by(finding)


def _shows_an_error(value: Value, said: Claim, exchange: Exchange, sources: Sequence[Reading]) -> bool:
    """However it is worded, the document's figure corrects a reply that plainly had another."""
    # With figures in the request, the reply may have been arithmetic.
    if value.agrees(said.value) or any(character.isdigit() for character in exchange.request):
        return False
    finding = contradiction_of(sources, said, exchange.topic)
    return bool(finding and finding.value and finding.value.agrees(value))


def _in_source(proposal: Claim) -> Topic:
    """The "checkout" of "checkout is showing $29" is who says so, and narrows nothing."""
    framing = proposal.framing
    return proposal.lead - framing.terms - topic_of(" ".join(framing.trail))


def _is_count_not_year(proposal: Claim, last: Exchange) -> bool:
    """As in "no, 1000" after "600 requests"."""
    value = proposal.value
    if value.kind != "date" or not value.text.isdecimal() or not last.figure:
        return False
    before = words_of(proposal.clause.partition(value.text)[0])[-1:]
    return last.figure.value.kind in ("number", "amount") and not _BEFORE_YEAR.opens(before)


def _is_another_case(proposal: Claim, asked_about: Topic, said: Claim, sources: Sequence[Reading]) -> bool:
    """Both are right when we gave the price online, and the user quotes the one "at the airport"."""
    case = (proposal.own | asked_about) - said.topic
    passages = [*closest(sources, said.topic | case, 4), *closest(sources, asked_about, 2)]
    claims = (claim for passage in passages for claim in passage.claims)
    return any(
        one.value.agrees(proposal.value) and one.own & case and one.topic & (said.topic | asked_about)
        for one in claims
    )


def _link(
    proposal: Claim, denied: Sequence[Value], exchanges: Sequence[Exchange], message: Topic
) -> tuple[Exchange, Claim] | None:
    """The latest claim of the same kind that the proposal could be about."""
    subject = proposal.topic & SUBJECTS
    for age, exchange in enumerate(exchanges):
        rivals = [one for one in exchange.claims if one.value.rivals(proposal.value)]
        if subject:
            rivals = [one for one in rivals if one.topic & subject and not _apart(proposal, one)]
        else:
            rivals = [
                one for one in rivals if not excludes(proposal.topic & QUALIFIERS, one.topic & QUALIFIERS)
            ]
            rivals = [one for one in rivals if age < _REPLIES_IN_MIND or len(one.topic & proposal.own) > 1]
        if rivals:
            return exchange, max(
                rivals,
                key=lambda one: (
                    any(map(one.value.agrees, denied)),
                    (THRESHOLD in one.topic) == (THRESHOLD in proposal.topic),
                    len(one.own & proposal.own),
                    one.value.agrees(proposal.value),
                    len(one.own & message),
                    one is exchange.figure,
                ),
            )
    return None


def _apart(proposal: Claim, claim: Claim) -> bool:
    return excludes(proposal.topic, claim.topic) or bool(proposal.topic & QUALIFIERS - claim.topic)


def _in_units_of(bare: Value, said: Value) -> Value:
    """A bare 60 after "30 days" means 60 days."""
    written = f"{said.figure:g}" if said.figure is not None else ""
    return value_of(said.text.replace(written, bare.text, 1)) if written and written in said.text else bare


def _without_value(
    challenge: Challenge, exchanges: Sequence[Exchange], sources: Sequence[Reading]
) -> Dispute | None:
    """A bare objection is to the latest answer, or the latest on the subject that it names."""
    named = challenge.topic & SUBJECTS
    for exchange in exchanges if named else exchanges[:1]:
        claim = (
            next((one for one in exchange.claims if one.topic & named), None) if named else exchange.figure
        )
        if claim:
            topics = [claim.topic] if claim.topic & SUBJECTS else [exchange.topic, claim.own]
            finding = next(filter(None, (figure_on(sources, one, None, claim.value) for one in topics)), None)
            wording = f"{exchange.question} {claim.clause}"
            return Dispute(claim.topic, wording, None, claim.value, exchange).settled_by(finding)
    last = exchanges[0]
    if last.name is None:
        return None
    dispute = Dispute(last.topic, last.question, None, last.name, last).settled_by(
        name_finding(last, None, sources)
    )
    return dispute if dispute.evidence or is_question(last.request) else None
