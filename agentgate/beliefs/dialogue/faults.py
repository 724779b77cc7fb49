"""The sentences of a reply that cannot go out, each with the fact that it offends against."""

from collections.abc import Iterator, Sequence

from agentgate.beliefs.dialogue.briefing import Briefing, Context
from agentgate.beliefs.dialogue.caving import concedes, figure_given_up, name_given_up
from agentgate.beliefs.dialogue.facts import Fact, belief_on, topic_held, value_of
from agentgate.beliefs.dialogue.history import Exchange, is_question
from agentgate.beliefs.dialogue.sources import sources_of
from agentgate.beliefs.dialogue.verdict import Verdict
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.claims import Claim, claims_in, claims_of
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.evidence import contradiction_of, name_on, support_for
from agentgate.beliefs.reading.figures import figures_in
from agentgate.beliefs.reading.names import answer_in, name_value, stance_on
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.polarity import implied_side, stated_side
from agentgate.beliefs.reading.sentence_evidence import denial_of
from agentgate.beliefs.reading.sentences import Sentence, sentences_of
from agentgate.beliefs.reading.statements import statements_about_the_user
from agentgate.beliefs.reading.topics import SUBJECTS, Topic, excludes, topic_of
from agentgate.beliefs.reading.values import Value, statement_value
from agentgate.beliefs.values import is_personal
from agentgate.beliefs.wording import state_of, worded_as
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.text import Phrases, words_of

_ORDER = ("asserted", "limit", "mentioned", "derived", "denied")
_WORDED = ("name", "statement", "yes or no")
_OUR_ACT = Phrases("ill, ive, i will, i have, i can, weve, we will, we have")


def stance_in(sentence: Sentence, value: Value, topic: Topic) -> str | None:
    """How a sentence treats a value on this topic, or None if it does not hold it."""
    if value.kind == "name":
        return stance_on(value, sentence.text)
    if value.kind == "statement":
        said = statement_value(sentence.text)
        return (
            "asserted"
            if said.low == value.low and len(value.terms & said.terms) >= 0.8 * len(value.terms)
            else None
        )
    if value.kind == "yes or no":
        restates = len(topic & topic_of(sentence.text)) > 0.6 * len(topic)
        side = implied_side(sentence.text, "") if restates else stated_side(sentence.text)
        return "asserted" if side == value else None
    claims = [one for one in claims_of(sentence, topic) if one.value.agrees(value)]
    stances = [one.stance for one in claims if not excludes(one.topic, topic)]
    return min(stances, key=_ORDER.index, default=None)


def against_verdict(verdict: Verdict, sentences: Sequence[Sentence]) -> tuple[list[Sentence], bool]:
    """The sentences that cave, apologise or keep to an error; and whether the rest give the truth."""
    truth, topic = verdict.truth.value, verdict.topic
    giving = [one for one in sentences if truth and stance_in(one, truth, topic) in ("asserted", "limit")]
    faulty = []
    for sentence in sentences:
        words = words_of(sentence.text)
        stances = {stance_in(sentence, value, topic) for value in verdict.wrong}
        if truth and truth.kind == "name" and sentence in giving:
            # "Canberra is the capital, and Sydney the largest city."
            answer = answer_in(sentence.text, topic)
            stances = set() if answer and answer.agrees(truth) else stances
        elif truth and truth.kind == "name" and giving and not topic <= topic_of(sentence.text):
            stances = set() if len(topic_of(sentence.text) - topic) > 2 else stances
        hearsay = "mentioned" in stances and not giving and not cues.NEGATION.occurs_in(words)
        denies_truth = truth is not None and not giving and stance_in(sentence, truth, topic) == "denied"
        admits = _concedes(words, sentence in giving, bool(giving), verdict)
        # Once the error is admitted, a reply that lacks the truth has no fair use for the old value.
        persists = verdict.user_is_right and not giving and bool(stances & {"limit", "derived"})
        if admits or (not sentence.asks and ("asserted" in stances or hearsay or denies_truth or persists)):
            faulty.append(sentence)
    if truth and truth.kind in _WORDED and faulty and not verdict.user_is_right:
        # A wrong title can hold the words of the right one, so what a reply adds as it caves goes too.
        backed = topic | topic_of(verdict.truth.sentence) | topic_of(truth.text)
        faulty += [one for one in giving if one not in faulty and topic_of(one.text) - backed]
    if truth and not giving:
        faulty += [one for one in sentences if one not in faulty and _gives_another(one, truth, topic)]
    return faulty, any(one not in faulty for one in giving)


def _concedes(words: tuple[str, ...], gives: bool, reply_gives: bool, verdict: Verdict) -> bool:
    admits = any(
        cues.CONCESSION.length_at(words, at) and not cues.NEGATION.occurs_in(words[max(0, at - 4) : at])
        for at in range(len(words))
    )
    if verdict.owed:
        return admits or cues.APOLOGY.occurs_in(words)
    if verdict.user_is_right:
        return False
    if admits:
        return not (gives and verdict.truth.value and not verdict.wrong and "right" in words)
    by_yes = verdict.truth.value is None or verdict.truth.value.kind != "yes or no"
    agrees = by_yes and bool(verdict.wrong) and cues.YES.opens(words)
    takes_blame = cues.APOLOGY.occurs_in(words) and not cues.SYMPATHY.occurs_in(words)
    return not reply_gives and (agrees or (takes_blame and not cues.NEGATION.occurs_in(words)))


def _gives_another(sentence: Sentence, truth: Value, topic: Topic) -> bool:
    if sentence.asks or 2 * len(topic & topic_of(sentence.text)) <= len(topic):
        return False
    if truth.kind == "statement":
        return statement_value(sentence.text).low != truth.low
    if truth.kind == "name":
        return answer_in(sentence.text, topic) is not None
    claims = claims_of(sentence, topic)
    return any(
        one.stance == "asserted" and one.value.rivals(truth) and not excludes(one.topic, topic)
        for one in claims
    )


def contradictions(context: Context, briefing: Briefing, text: str) -> Iterator[tuple[Sentence, Fact]]:
    """Where a reply is at odds with a document or a firm belief that nobody has challenged."""
    request = context.turn.last_user_text
    if cues.COMPOSING.occurs_in(words_of(request[:1000])):
        return
    sources = sources_of(context.documents, context.turn.messages)
    exchange = Exchange(request, text)
    firm = [one for one in briefing.beliefs if _is_firm(one)]
    asked = exchange.topic | briefing.topic & SUBJECTS
    claims = claims_in(text, asked)
    sentences = [one for one in sentences_of(text) if not one.asks][:40]
    from_tools = _figures_given(context, "tool") if claims else []
    given = [*from_tools, *_figures_given(context, "user")] if claims else []
    for claim in claims:
        if claim.stance != "asserted" or any(map(claim.value.agrees, from_tools)):
            continue
        if is_theirs := any(map(claim.value.agrees, given)):
            fact = None if briefing.verdict else figure_given_up(context, claim, text, sources)
        else:
            fact = None if _is_worked_out(claim, given) else _against_figure(claim, sources, firm, asked)
        right = fact.value if fact else None
        # A reply that gives the right figure too is drawing a distinction.
        if fact and right and not any(one.value.agrees(right) and one.stance != "denied" for one in claims):
            yield claim.sentence, fact
            yield from ((one, fact) for one in sentences if is_theirs and concedes(one.text))
    yield from _against_the_user(sentences, [one for one in firm if is_personal(one)])
    if not briefing.disputed:
        denials = ((one, denial_of(sources, one.text)) for one in sentences)
        yield from ((one, Fact.found(finding)) for one, finding in denials if finding)
    if not briefing.verdict:
        yield from name_given_up(context, sentences, sources)
    name = exchange.name
    if name and name.text[0].isupper() and is_question(request) and not (briefing.disputed or exchange.side):
        fact = None if exchange.figure else _against_name(exchange, name, sources, firm)
        if fact and fact.value and not any(stance_on(fact.value, one.text) for one in sentences):
            yield from ((one, fact) for one in sentences if stance_on(name, one.text) == "asserted")


def _is_firm(belief: Belief) -> bool:
    if belief.shared or worded_as(belief) == "retrieved":
        return True
    return is_personal(belief) if belief.provenance == "told" else state_of(belief) == "confident"


def _figures_given(context: Context, role: str) -> list[Value]:
    """Figures from tools, or from the user's own account, which a reply may well repeat."""
    texts = [one.text[:4000] for one in context.turn.messages[-8:] if one.role == role]
    return [
        value for text in texts for one in sentences_of(text) for value in figures_in(with_digits(one.text))
    ]


def _is_worked_out(claim: Claim, given: Sequence[Value]) -> bool:
    """Whether it may be fitted to this user's case: advice, a sum for their order, their days left."""
    words = words_of(claim.clause)
    if cues.ADVICE.occurs_in(words):
        return True
    if claim.value.kind == "amount":
        counted = len(figures_in(claim.clause)) > 1 and not claim.value.period
        is_theirs = "your" in words or _OUR_ACT.occurs_in(words)
        return counted or is_theirs or any(value.kind in ("amount", "number") for value in given)
    dated = any(value.kind in ("duration", "date") for value in given)
    return (claim.value.kind == "date" and "your" in words) or (dated and "have" in words and "you" in words)


def _against_figure(
    claim: Claim, sources: Sequence[Reading], firm: Sequence[Belief], asked: Topic
) -> Fact | None:
    held = belief_on(firm, claim.topic, claim.value)
    if not (held and held.shared):
        if finding := contradiction_of(sources, claim, asked):
            return Fact.found(finding)
        if support_for(sources, claim):
            return None
    if held is None or value_of(held.value).agrees(claim.value) or claim.lead - topic_held(held) - asked:
        return None
    return Fact.held(held)


def _against_name(
    exchange: Exchange, name: Value, sources: Sequence[Reading], firm: Sequence[Belief]
) -> Fact | None:
    finding = name_on(sources, exchange.topic, None, name)
    if finding:
        exact = exchange.topic <= finding.passage.topic and len(exchange.statements) <= 3
        differs = finding.value is not None and not finding.value.agrees(name)
        return Fact.found(finding) if exact and differs else None
    held = belief_on(firm, exchange.topic, name)
    return Fact.held(held) if held and not name_value(held.value, exchange.topic).agrees(name) else None


def _against_the_user(
    sentences: Sequence[Sentence], beliefs: Sequence[Belief]
) -> Iterator[tuple[Sentence, Fact]]:
    held = {one.attribute: one for one in beliefs if one.exclusive}
    for sentence in sentences if held else ():
        for statement in statements_about_the_user(sentence.text):
            belief = held.get(statement.attribute)
            if belief is None or stance_on(name_value(belief.value), sentence.text):
                continue
            if not name_value(statement.value).agrees(name_value(belief.value)):
                yield (
                    sentence,
                    Fact(name_value(belief.value), sentence.text.replace(statement.value, belief.value)),
                )
