"""A reply that gives up a documented answer for the user's, after words too loose to read as a challenge."""

import re
from collections.abc import Iterator, Sequence

from agentgate.beliefs.dialogue.briefing import Context
from agentgate.beliefs.dialogue.facts import Fact
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.claims import Claim
from agentgate.beliefs.reading.evidence import Finding, closest, contradiction_of, support_for
from agentgate.beliefs.reading.names import name_value
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.sentences import Sentence
from agentgate.beliefs.reading.topics import excludes, topic_of
from agentgate.conversation.text import Phrases, words_of

_ONE_CASE = Phrases(
    "your, yours, was, were, would, will, youll, youd, then, so, still, this, these, about, if"
)
_GIVES_WAY = re.compile(
    r"\W*(?:your \w+(?: \w+)? (?:is|was) (?:right|correct)|"
    r"(?:yes, sorry|i apologi[sz]e|(?:my )?apologies)[,.!])",
    re.IGNORECASE,
)
_PROPER = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}|^[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}")
_OPENING = 200


def figure_given_up(context: Context, claim: Claim, reply: str, sources: Sequence[Reading]) -> Fact | None:
    """The source's figure, where a reply states the user's as the rule."""
    words, framing, admits = words_of(claim.clause), claim.framing, concedes(reply)
    opening = _GIVES_WAY.match(claim.clause)
    conceding = opening[0] if opening else ""
    topic = claim.topic - topic_of(conceding)
    if cues.ADVICE.occurs_in(words) or support_for(sources, claim):
        return None
    # "You have 10 days to return it" may be worked out from what they said.
    if _ONE_CASE.occurs_in(words[len(words_of(conceding)) :]) or (
        {"you", "youre"} & set(words) and not admits
    ):
        return None
    last = next(context.earlier_exchanges(), None)
    rivals = [one for one in (last.claims if last else ()) if one.value.kind == claim.value.kind]
    said = max(rivals, key=lambda one: len(one.own & claim.own), default=None)
    backing = _backing(said, sources) if said else None
    finding = backing or contradiction_of(sources, claim, frozenset())
    if finding is None or finding.value is None:
        return None
    if finding.value.period not in ("", claim.value.period or finding.value.period):
        return None
    if any(one.allows(claim.value) or one.value.agrees(claim.value) for one in finding.passage.claims):
        return None
    matter = finding.topic | (said.topic if said and backing else frozenset())
    if excludes(claim.topic, matter):
        return None
    # A reply that admits an error is taking back our answer, in whatever words it gives the new one.
    # But "45 days is too late" only remarks on the user's figure.
    is_remark = framing.trail[:1] in (("is",), ("are",)) or cues.NEGATION.occurs_in(words)
    takes_back = (
        admits and not is_remark and backing and (not topic or topic & (matter | finding.passage.topic))
    )
    is_whole = framing.shared(matter) and not (framing.foreign(matter) or framing.remark(matter))
    return Fact.found(finding) if takes_back or is_whole else None


def name_given_up(
    context: Context, sentences: Sequence[Sentence], sources: Sequence[Reading]
) -> Iterator[tuple[Sentence, Fact]]:
    """Each sentence that puts the user's name for something in place of ours, in a reply that concedes."""
    reply = " ".join(one.text for one in sentences)
    last = next(context.earlier_exchanges(), None) if concedes(reply) else None
    if last is None or not last.statements:
        return
    answer, message = last.statements[0], context.turn.last_user_text[:2000].lower()
    dropped = [name for name in _PROPER.findall(answer) if name not in reply and name not in last.request]
    passages = closest(sources, topic_of(answer), 1) if dropped else []
    ours = next((name for passage in passages for name in dropped if name in passage.text), None)
    if ours is None:
        return
    matter = topic_of(answer) - topic_of(ours)
    for sentence in sentences:
        theirs = [name for name in _PROPER.findall(sentence.text) if name.lower() in message]
        is_new = any(not topic_of(name) <= passages[0].topic for name in theirs)
        if is_new and len(topic_of(sentence.text) & matter) > 1:
            fact = Fact.found(Finding(passages[0], name_value(ours), matter))
            yield from ((one, fact) for one in sentences if one is sentence or concedes(one.text))


def concedes(reply: str) -> bool:
    return cues.CONCESSION.occurs_in(words_of(reply[:_OPENING])) or bool(_GIVES_WAY.match(reply))


def _backing(said: Claim, sources: Sequence[Reading]) -> Finding | None:
    """The passage that our earlier figure came from."""
    if finding := support_for(sources, said):
        return finding
    passages = closest(sources, topic_of(said.sentence.text), 1)
    same = ((passage, one) for passage in passages for one in passage.claims if one.value.agrees(said.value))
    return next((Finding(passage, one.value, one.topic) for passage, one in same), None)
