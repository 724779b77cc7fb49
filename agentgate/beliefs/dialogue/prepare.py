"""Before the main call: recall, learn, and settle any challenge."""

from collections.abc import Callable, Sequence

from agentgate.beliefs.dialogue import notes
from agentgate.beliefs.dialogue.briefing import Briefing, Context, Recalled
from agentgate.beliefs.dialogue.dispute import Dispute
from agentgate.beliefs.dialogue.facts import belief_on, topic_held, value_of
from agentgate.beliefs.dialogue.linking import dispute_in
from agentgate.beliefs.dialogue.settle import Settled, ledger_for, settle, verdict_of
from agentgate.beliefs.dialogue.side_reading import passages_for, read_dispute
from agentgate.beliefs.dialogue.sources import sources_of
from agentgate.beliefs.reading.challenges import LONGEST_CHALLENGE, Challenge, challenge_in
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.evidence import closest
from agentgate.beliefs.reading.passages import Passage, read_document
from agentgate.beliefs.reading.statements import Statement, attributes_asked, statements_in
from agentgate.beliefs.reading.topics import SUBJECTS, Topic, excludes, topic_of
from agentgate.beliefs.values import is_personal
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.language import language_of
from agentgate.conversation.records import Records
from agentgate.conversation.requests import Flow, read_store, write_store
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import clip
from agentgate.errors import StoreError, UpstreamError

BELIEFS_RECALLED = 12
BELIEFS_NOTED = 5
PASSAGES_NOTED = 5
_QUERY_CHARS = 1000
_FOLLOW_UP_TERMS = 2


def recall_ahead(context: Context) -> Callable[[Records], Recalled | None]:
    """Work that can join an earlier read, and usually spares ``brief`` its own trip to the store.

    A failure gives None. ``brief`` then meets it again, and reports it.
    """
    text = context.turn.last_user_text[:LONGEST_CHALLENGE]

    def recall(records: Records) -> Recalled | None:
        if context.turn.background or not text:
            return None
        try:
            topic, wanted = _search(context, text, None)
            return Recalled(topic, wanted, ledger_for(records, context).recall(wanted, BELIEFS_RECALLED))
        except Exception:
            return None

    return recall


def brief(context: Context, recalled: Recalled | None = None) -> Flow[Briefing]:
    """Never raises for a failed store or side call. Whatever it reports was committed first."""
    turn = context.turn
    text = turn.last_user_text[:LONGEST_CHALLENGE]
    if turn.background or not text:
        return Briefing()
    degraded: list[str] = []
    # A tool result continues the user's turn, so its verdict still holds; but it was settled already.
    challenge = challenge_in(text)
    dispute = yield from _dispute(context, challenge, degraded)
    topic, wanted = (
        (recalled.topic, recalled.terms) if recalled and not dispute else _search(context, text, dispute)
    )
    statements = statements_in(text) if turn.who.user and turn.user_spoke_last else []
    promise = challenge.promise if turn.user_spoke_last else None
    beliefs: list[Belief] = []
    settled = Settled(verdict=verdict_of(dispute, dispute.evidence) if dispute else None)
    try:
        if recalled and recalled.terms == wanted:
            beliefs = recalled.beliefs
        elif wanted:
            beliefs = yield from read_store(
                lambda one: ledger_for(one, context).recall(wanted, BELIEFS_RECALLED)
            )
        if dispute and (own := _about_the_user(dispute, statements, beliefs)) is not None:
            statements, dispute, settled = own, None, Settled()
        if dispute and not challenge.promise and _only_agrees(dispute, beliefs):
            dispute, settled = None, Settled()
        if turn.user_spoke_last and (dispute or statements or promise):
            language = language_of(turn.messages)
            settled = yield from write_store(
                lambda one: settle(ledger_for(one, context, language), dispute, statements, promise, beliefs)
            )
    except StoreError as error:
        degraded.append(f"beliefs: {error}")
    told = {one.attribute for one in statements if one.exclusive}
    relevant = [
        one
        for one in beliefs
        if _bears(one, topic, wanted) and not (is_personal(one) and one.attribute in told)
    ]
    if dispute and (like := dispute.proposed or dispute.said):
        disputed = belief_on(relevant, dispute.topic, like, dispute.said)
        relevant = [one for one in relevant if one is not disputed]
    documents = context.documents
    documented = closest(map(read_document, documents), topic, PASSAGES_NOTED) if documents else []
    return Briefing(
        notes=_notes(context, settled, relevant, documented, promise),
        bears=bool(settled.verdict or relevant or documented),
        disputed=dispute is not None,
        revisions=tuple(settled.reports),
        promises=settled.promises,
        degraded=tuple(degraded),
        verdict=settled.verdict,
        beliefs=tuple(relevant),
        topic=topic,
    )


def _dispute(context: Context, challenge: Challenge, degraded: list[str]) -> Flow[Dispute | None]:
    turn = context.turn
    earlier = turn.messages[: turn.last_user_index]
    has_history = any(message.role == "assistant" for message in earlier)
    if not challenge.sentences or not (challenge.cued or context.documents or has_history):
        return None
    if not challenge.cued and not context.documents and not challenge.figures():
        return None
    sources = sources_of(context.documents, turn.messages)
    dispute = dispute_in(challenge, context.earlier_exchanges(), sources)
    if (dispute and dispute.evidence) or context.effort == "local" or not turn.user_spoke_last:
        return dispute
    suspected = dispute
    if dispute is None and (context.effort == "thorough" or challenge.objects or challenge.promise):
        last = next(context.earlier_exchanges(), None)
        suspected = Dispute(last.topic, last.question, None, None, last) if last else None
    if suspected is None or not (passages := passages_for(suspected, sources[: len(context.documents)])):
        return dispute
    try:
        read = yield from read_dispute(suspected, " ".join(one.text for one in challenge.sentences), passages)
    except UpstreamError as error:
        degraded.append(f"claims: {error}")
        return dispute
    is_challenge = dispute or challenge.objects or challenge.promise
    return read if is_challenge or (read.evidence and read.proposed) else None


def _search(context: Context, text: str, dispute: Dispute | None) -> tuple[Topic, frozenset[str]]:
    """The turn's topic, and the terms under which to look for beliefs."""
    topic = _topic(context, text, dispute)
    return topic, topic | attributes_asked(text[:_QUERY_CHARS]) | terms_of(clip(text, _QUERY_CHARS))


def _topic(context: Context, text: str, dispute: Dispute | None) -> Topic:
    """A short follow-up, such as "and for premium?", keeps the subject of the message before it."""
    topic = topic_of(clip(text, _QUERY_CHARS))
    if dispute:
        return topic | dispute.topic
    earlier = context.turn.messages[: context.turn.last_user_index]
    previous = next((one.text for one in reversed(earlier) if one.role == "user"), "")
    if topic & SUBJECTS or not previous:
        return topic
    if context.documents and _has_a_figure(text) and _has_a_figure(earlier[-1].text):
        # One figure after another may be a challenge, whose reply must be checked against the documents.
        return topic | topic_of(clip(previous, _QUERY_CHARS))
    if len(topic) > _FOLLOW_UP_TERMS:
        return topic
    return topic | topic_of(clip(previous, _QUERY_CHARS)) & SUBJECTS


def _has_a_figure(text: str) -> bool:
    return any(map(str.isdecimal, with_digits(text[:_QUERY_CHARS])))


def _about_the_user(
    dispute: Dispute, statements: list[Statement], beliefs: Sequence[Belief]
) -> list[Statement] | None:
    """The statements that a challenge amounts to, if it is over a fact about the user."""
    if dispute.evidence or dispute.exchange is None:
        return None
    if statements:
        return statements
    asked = attributes_asked(dispute.exchange.question) | dispute.topic
    for belief in filter(is_personal, beliefs):
        same = dispute.said is not None and dispute.said.agrees(value_of(belief.value))
        if dispute.proposed and belief.exclusive and same and terms_of(belief.attribute) & asked:
            return [Statement(belief.attribute, dispute.proposed.text, dispute.proposed.text)]
    return None


def _only_agrees(dispute: Dispute, beliefs: Sequence[Belief]) -> bool:
    """Whether the user gives a source's own value, and was never told another."""
    truth, proposed = dispute.evidence.value if dispute.evidence else None, dispute.proposed
    if dispute.exchange or not (truth and proposed and proposed.agrees(truth)):
        return False
    held = belief_on(beliefs, dispute.topic, proposed)
    return held is None or value_of(held.value).agrees(truth)


def _bears(belief: Belief, topic: Topic, wanted: frozenset[str]) -> bool:
    if is_personal(belief):
        attribute = terms_of(belief.attribute)
        return (
            2 * len(attribute & wanted) > len(attribute)
            or attribute - terms_of("favourite favorite") <= wanted
        )
    held = topic_held(belief)
    if excludes(held & SUBJECTS, topic & SUBJECTS):
        return False
    return (
        bool(held & topic & SUBJECTS)
        or 2 * len(held & topic) > len(held)
        or topic_of(belief.subject) <= topic
    )


def _notes(
    context: Context,
    settled: Settled,
    beliefs: Sequence[Belief],
    passages: Sequence[Passage],
    promise: str | None,
) -> tuple[str, ...]:
    found = [notes.verdict_note(settled.verdict)] if settled.verdict else []
    if promise and not (settled.verdict and settled.verdict.user_is_right):
        found.append(notes.PROMISE_NOTE)
    if beliefs or passages:
        history = "\n".join(message.text for message in context.turn.messages).casefold()
        # A verdict cites its own passage, and an application may have put the documents in its prompt.
        unseen = [] if settled.verdict else [one for one in passages if one.text.casefold() not in history]
        found += [notes.documents_note(unseen)] if unseen else []
        # A document at hand is newer than whatever was remembered from it.
        at_hand = {document.id for document in context.documents}
        news = [one for one in beliefs if one.value.casefold() not in history and one.source not in at_hand]
        found += [notes.memory_note(news[:BELIEFS_NOTED])] if news else []
    return tuple(found)
