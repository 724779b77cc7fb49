"""Linking a challenge to the earlier claim that it is about, and to the evidence on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from agentgate.beliefs.dialogue.dispute import Dispute
from agentgate.beliefs.dialogue.facts import value_of
from agentgate.beliefs.dialogue.history import Exchange, is_question
from agentgate.beliefs.dialogue.worded import name_finding, over_name, over_side, over_statement
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.challenges import Challenge
from agentgate.beliefs.reading.claims import Claim
from agentgate.beliefs.reading.evidence import (
    closest,
    contradiction_of,
    figure_on,
)
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.polarity import YES, retorts
from agentgate.beliefs.reading.topics import QUALIFIERS, SUBJECTS, Topic, excludes, inherit, topic_of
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
    figures = challenge.figures()
    denied = [one.value for one in figures if one.stance == "denied"]
    proposals = [one for one in figures if one.stance == "asserted"][:_FIGURES_TRIED]
    found = [_over_figure(challenge, one, denied, exchanges, sources) for one in proposals]
    disputes: list[Dispute | None] = [one for one in found if one and not _agrees(one)]
    if exchanges and not any(one and one.evidence and one.said for one in disputes):
        last = exchanges[0]
        if last.side:
            disputes.append(over_side(challenge, last, sources))
        elif not (last.figure and (proposals or last.figure.topic & SUBJECTS)) and (
            named := over_name(challenge, last, sources)
        ):
            disputes.append(named)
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
    value, words = proposal.value, words_of(proposal.clause)
    if not challenge.cued and cues.FIRST_PERSON.occurs_in(words):
        return None
    if exchanges and _is_count_not_year(proposal, exchanges[0]):
        year = float(value.figure or 0)
        value = Value("number", value.text, year, year, figure=year)
        proposal = replace(proposal, value=value)
    link = _link(proposal, denied, exchanges)
    if link is None:
        named = bool(proposal.topic & (SUBJECTS | QUALIFIERS))
        last = exchanges[0] if exchanges and not named else None
        topic = last.topic if last else proposal.topic & (SUBJECTS | QUALIFIERS) | proposal.topic
        dispute = Dispute(topic, last.question if last else proposal.clause, value, None, last)
        if not challenge.cued:
            return dispute.settled_by(contradiction_of(sources, proposal, frozenset())) if named else None
        if last and (last.figure or last.name) and not (finding := figure_on(sources, topic, value, None)):
            return None
        finding = figure_on(sources, topic, value, None) or figure_on(sources, proposal.topic, value, None)
        return dispute.settled_by(finding) if finding or named else None
    exchange, claim = link
    restates = proposal.own & claim.topic and (proposal.own & SUBJECTS or len(proposal.own & claim.topic) > 1)
    answers_us = exchanges[0].asks and not proposal.own
    if not challenge.cued and (answers_us or (proposal.own and not restates)):
        return None
    if value.is_bare and not claim.value.is_bare:
        value = _in_units_of(value, claim.value)
    narrowed = proposal.topic & (SUBJECTS | QUALIFIERS) | proposal.lead & _terms_in(sources, proposal.lead)
    topics = [inherit(narrowed, claim.topic), exchange.topic, claim.own] if claim.topic & SUBJECTS else []
    topics = topics[:1] or [exchange.topic, claim.own, inherit(narrowed, claim.topic)]
    finding = next(filter(None, (figure_on(sources, topic, value, claim.value) for topic in topics)), None)
    wording = f"{exchange.question} {claim.clause}"
    stands = finding and finding.value and finding.value.agrees(claim.value)
    if stands and _is_another_case(proposal, claim, sources):
        value = claim.value
    return Dispute(claim.topic, wording, value, claim.value, exchange).settled_by(finding)


def _is_count_not_year(proposal: Claim, last: Exchange) -> bool:
    """As in "no, 1000" after "600 requests"."""
    value = proposal.value
    if value.kind != "date" or not value.text.isdecimal() or not last.figure:
        return False
    before = words_of(proposal.clause.partition(value.text)[0])[-1:]
    return last.figure.value.kind in ("number", "amount") and not _BEFORE_YEAR.opens(before)


def _is_another_case(proposal: Claim, said: Claim, sources: Sequence[Reading]) -> bool:
    """Both are right when we gave the price online, and the user quotes the one "at the airport"."""
    case = proposal.own - said.topic
    claims = (claim for passage in closest(sources, said.topic | case, 4) for claim in passage.claims)
    return any(
        one.value.agrees(proposal.value) and one.own & case and one.topic & said.topic for one in claims
    )


def _terms_in(sources: Sequence[Reading], topic: Topic) -> Topic:
    return frozenset(term for term in topic if any(source.mentions(term) for source in sources))


def _link(
    proposal: Claim, denied: Sequence[Value], exchanges: Sequence[Exchange]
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
                    len(one.own & proposal.own),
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
    named = topic_of(" ".join(one.text for one in challenge.sentences)) & SUBJECTS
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
