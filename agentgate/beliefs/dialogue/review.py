"""After the main call: hold the reply to the verdict, the documents and its own confidence."""

import re
from collections.abc import Mapping
from dataclasses import replace

from agentgate.beliefs.confidence import combined
from agentgate.beliefs.dialogue import hedging, notes
from agentgate.beliefs.dialogue.briefing import Briefing, Context, Reviewed
from agentgate.beliefs.dialogue.faults import against_verdict, contradictions
from agentgate.beliefs.dialogue.history import Exchange
from agentgate.beliefs.dialogue.phrases import citation, statement
from agentgate.beliefs.dialogue.sources import is_sourced
from agentgate.beliefs.dialogue.verdict import Verdict
from agentgate.beliefs.reading.claims import LONGEST_MESSAGE
from agentgate.beliefs.reading.sentences import Sentence, sentences_of
from agentgate.conversation.language import language_of
from agentgate.conversation.messages import Reply
from agentgate.conversation.requests import Flow
from agentgate.errors import UpstreamError

_MARKER = re.compile(r"(?:[-*+•]|\d{1,2}[.)])\s+|")


def review_text(context: Context, briefing: Briefing, reply: Reply) -> Flow[Reviewed]:
    """The text to send. It is the model's own unless ``changes`` says otherwise; JSON is never edited."""
    reviewed = Reviewed(reply.text, revisions=briefing.revisions)
    if context.turn.background or not context.turn.prose_allowed or not reply.text.strip():
        return reviewed
    if briefing.verdict:
        reviewed = _hold_to_verdict(context, briefing.verdict, reviewed)
    if briefing.bears:
        reviewed = _hold_to_sources(context, briefing, reviewed)
    if reviewed.changes or not hedging.can_be_hedged(context, briefing):
        return reviewed
    return (yield from _word_by_confidence(context, briefing, reply, reviewed))


def _hold_to_verdict(context: Context, verdict: Verdict, reviewed: Reviewed) -> Reviewed:
    text, language = reviewed.text, language_of(context.turn.messages)
    admission = verdict.owed.acknowledgment if verdict.owed else None
    if admission:
        text = text.replace(admission, "")
    sentences = list(sentences_of(text[:LONGEST_MESSAGE]))
    faulty, gives_truth = against_verdict(verdict, sentences)
    ignores = verdict.user_is_right and not gives_truth
    if not (faulty or admission or ignores):
        return reviewed
    # What follows from a false value is false too, so a reply that never gives the truth goes whole.
    rest = _edited(text, dict.fromkeys(faulty, "")) if gives_truth or not faulty else ""
    if admission:
        opening = f"{admission} {'' if gives_truth else citation(verdict.truth, language)}".strip()
    else:
        opening = (
            ""
            if gives_truth
            else statement(verdict.truth, language, against_the_user=not verdict.user_is_right)
        )
    if not (opening or rest):
        return reviewed
    changes = ["replaced text that went against the verdict"] if faulty or (ignores and not admission) else []
    owed = verdict.owed.id if verdict.owed else None
    return Reviewed(
        f"{opening} {rest}".strip(),
        (*changes, *(["acknowledged an error"] if admission else [])),
        tuple(one.model_copy(update={"acknowledged": one.id == owed}) for one in reviewed.revisions),
        repair=notes.verdict_note(verdict) if faulty and not gives_truth and not admission else None,
    )


def _hold_to_sources(context: Context, briefing: Briefing, reviewed: Reviewed) -> Reviewed:
    found = dict(contradictions(context, briefing, reviewed.text[:LONGEST_MESSAGE]))
    if not found:
        return reviewed
    language = language_of(context.turn.messages)
    edits: dict[Sentence, str] = {}
    for sentence, fact in found.items():
        mended = fact.sentence if fact.source is None and fact.sentence else statement(fact, language)
        marker = _MARKER.match(sentence.text)
        edits[sentence] = "" if mended in edits.values() else (marker[0] if marker else "") + mended
    repair = " ".join(dict.fromkeys(map(notes.fact_note, found.values())))
    return replace(
        reviewed,
        text=_edited(reviewed.text, edits),
        changes=(*reviewed.changes, "replaced text that contradicted a document or a belief"),
        repair=reviewed.repair or f"{repair} Keep to that in your answer.",
    )


def _word_by_confidence(
    context: Context, briefing: Briefing, reply: Reply, reviewed: Reviewed
) -> Flow[Reviewed]:
    samples = hedging.wants_confidence(context, briefing)
    exchange = Exchange(context.turn.last_user_text, reply.text)
    answer = hedging.answer_of(exchange) if reply.tokens or samples else None
    if answer is None or is_sourced(answer, context.documents, context.turn.messages, briefing.beliefs):
        return reviewed
    measured = hedging.by_tokens(answer, reply.tokens)
    if samples:
        try:
            measured = combined(measured, (yield from hedging.by_samples(context, exchange, answer)))
        except UpstreamError as error:
            reviewed = replace(reviewed, degraded=(f"confidence: {error}",))
    if measured is not None and context.confidence_curve:
        measured = context.confidence_curve.corrected(measured)
    text = hedging.worded(context, reply.text, measured)
    changes = ("worded the answer by its confidence",) if text != reply.text else ()
    return replace(reviewed, text=text, changes=changes, confidence=measured)


def _edited(text: str, edits: Mapping[Sentence, str]) -> str:
    pieces, position = [], 0
    for sentence in sorted(edits, key=lambda one: one.start):
        pieces += [text[position : sentence.start], edits[sentence]]
        position = sentence.end + (not edits[sentence] and text[sentence.end : sentence.end + 1] == " ")
    return ("".join(pieces) + text[position:]).strip()
