"""Once a reply is delivered: remember what it told this user, and log its acknowledgment."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from agentgate.beliefs.dialogue import hedging
from agentgate.beliefs.dialogue.briefing import Briefing, Context, Reviewed
from agentgate.beliefs.dialogue.facts import Fact, belief_on, key_for, value_of
from agentgate.beliefs.dialogue.history import Exchange, is_question
from agentgate.beliefs.dialogue.settle import ledger_for
from agentgate.beliefs.dialogue.sources import sources_of
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.evidence import Finding, name_on, support_for
from agentgate.beliefs.reading.topics import QUALIFIERS, SUBJECTS, Topic
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.messages import Reply
from agentgate.conversation.records import Records
from agentgate.conversation.text import clip, words_of

CLAIMS_KEPT = 6
_CHARACTERS_READ = 3000


def note_delivery(
    context: Context, briefing: Briefing, reviewed: Reviewed, reply: Reply
) -> Callable[[Records], None] | None:
    """The writes for the transaction that logs the turn, or None if there are none."""
    owed = briefing.verdict.owed if briefing.verdict else None
    admitted = owed if owed and owed.acknowledgment and owed.acknowledgment in reviewed.text else None
    turn = context.turn
    # A dispute's outcome is on record already, and what the model says under pressure is not its belief.
    keeps = turn.who.user and turn.prose_allowed and not turn.background and not briefing.disputed
    claims = list(_claims_made(context, briefing, reviewed, reply)) if keeps else []
    if not (admitted or claims):
        return None

    def write(records: Records) -> None:
        ledger = ledger_for(records, context)
        if admitted:
            ledger.acknowledge(admitted)
        for claim in claims:
            ledger.hold(claim)

    return write


def _claims_made(context: Context, briefing: Briefing, reviewed: Reviewed, reply: Reply) -> Iterator[Claim]:
    request = context.turn.last_user_text
    if not is_question(request) or cues.COMPOSING.occurs_in(words_of(request[:1000])):
        return
    exchange = Exchange(request, reviewed.text[:_CHARACTERS_READ])
    answer = hedging.answer_of(exchange) if hedging.is_factual(request) else None
    policies = [
        one for one in exchange.claims if one.topic & (SUBJECTS | QUALIFIERS) and not one.value.is_bare
    ]
    if answer is None and not policies:
        return
    sources = sources_of(context.documents, context.turn.messages)
    made: dict[tuple[str, str], Claim] = {}
    for one in policies[:CLAIMS_KEPT]:
        finding = support_for(sources, one)
        # The user's own words for the thing, such as "my blue jacket", are no part of the policy.
        topic = one.topic - (
            one.topic - finding.topic - QUALIFIERS if finding else one.topic - one.own - SUBJECTS - QUALIFIERS
        )
        topic = frozenset(term for term in one.topic if term in topic or term.startswith("@"))
        topic -= one.own - one.lead - SUBJECTS - QUALIFIERS
        claim = _claim(briefing, topic, one.clause, one.value, one.sentence.text, finding)
        made.setdefault((claim.subject, claim.attribute), claim)
    if answer and exchange.topic and not any(one.value == answer for one in policies):
        figure = exchange.figure
        finding = support_for(sources, figure) if figure else name_on(sources, exchange.topic, None, answer)
        finding = finding if finding and finding.value and finding.value.agrees(answer) else None
        claim = _claim(briefing, exchange.topic, exchange.question, answer, exchange.statements[0], finding)
        if claim.provenance == "parametric":
            measured = reviewed.confidence
            if measured is None and reviewed.text == reply.text:
                measured = hedging.by_tokens(answer, reply.tokens)
            claim = replace(claim, confidence=measured)
        made.setdefault((claim.subject, claim.attribute), claim)
    yield from made.values()


def _claim(
    briefing: Briefing, topic: Topic, wording: str, value: Value, sentence: str, finding: Finding | None
) -> Claim:
    held = belief_on(briefing.beliefs, topic, value)
    key = (held.subject, held.attribute) if held else key_for(topic, wording, value)
    repeats = held if held and value_of(held.value).agrees(value) else None
    text = repeats.value if repeats else value.text
    if finding:
        return Fact.found(finding).claim(key, text)
    if repeats:
        return Claim(*key, text, repeats.provenance, repeats.confidence, repeats.source, repeats.version)
    return Claim(*key, text, "parametric", sentence=clip(sentence, 300))
