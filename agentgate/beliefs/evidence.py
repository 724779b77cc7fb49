"""What the operator's documents give for a claim whose subject and attribute are already known."""

from collections.abc import Iterator
from dataclasses import replace

from agentgate.beliefs.confidence import RETRIEVED
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.figures import figures_in
from agentgate.beliefs.reading.names import answer_in, name_value, stance_on
from agentgate.beliefs.reading.passages import Passage, read_document
from agentgate.beliefs.reading.topics import Topic, excludes, search_terms, topic_of, with_payout
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.records import Records

_PASSAGES_READ = 8


def evidence_for(records: Records, tenant: str, claim: Claim) -> list[Claim]:
    """The values in the passages that best match the claim. One that confirms it is spelt as the claim is."""
    about = f"{claim.subject} {claim.attribute}"
    subject, topic = topic_of(claim.subject), with_payout(topic_of(about), about)
    if not subject:
        return []
    passages = [
        passage
        for document in records.passages(tenant, search_terms(about), _PASSAGES_READ)
        for passage in read_document(document).about(topic)
    ]
    figures = figures_in(with_digits(claim.value))
    found = list(
        _figures(passages, subject, topic, figures[0], claim.value)
        if len(figures) == 1
        else _names(passages, topic, claim.value)
    )
    best = max((fit for fit, _, _ in found), default=None)
    retrieved = replace(claim, provenance="retrieved", confidence=RETRIEVED)
    return [
        replace(retrieved, value=value, source=one.source.id, version=one.source.version, sentence=one.text)
        for fit, value, one in found
        if fit == best
    ]


def _figures(
    passages: list[Passage], subject: Topic, topic: Topic, proposed: Value, spelling: str
) -> Iterator[tuple[int, str, Passage]]:
    for passage in passages:
        for stated in passage.claims:
            if (
                subject <= stated.topic
                and not excludes(topic, stated.topic)
                and stated.value.rivals(proposed)
            ):
                # A unit says what a figure is about. A bare number needs the attribute's words as well.
                if proposed.is_bare and not topic <= stated.topic:
                    continue
                value = spelling if stated.value.confirms(proposed) else stated.value.text
                yield len(topic & stated.topic), value, passage


def _names(passages: list[Passage], topic: Topic, proposed: str) -> Iterator[tuple[int, str, Passage]]:
    name = name_value(proposed, topic)
    for passage in passages:
        if topic <= passage.topic:
            if stance_on(name, passage.text) == "asserted":
                yield len(topic), proposed, passage
            elif answer := answer_in(passage.text, topic):
                yield len(topic), answer.text, passage
