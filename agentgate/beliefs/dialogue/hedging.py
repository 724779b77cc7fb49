"""How sure the model is of a short factual answer, and wording that says so once."""

from collections.abc import Sequence

from agentgate.beliefs import confidence
from agentgate.beliefs.dialogue.briefing import Briefing, Context
from agentgate.beliefs.dialogue.history import Exchange
from agentgate.beliefs.dialogue.phrases import phrase
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.values import Value
from agentgate.beliefs.wording import Level, level_of
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.language import language_of
from agentgate.conversation.messages import Message, Token
from agentgate.conversation.requests import Flow, SideCall, call_side_model
from agentgate.conversation.text import Phrases, clip, words_of

SAMPLES = 8
LONGEST_QUESTION = 300
LONGEST_ANSWER = 400

_FACTUAL = Phrases(
    "who, whom, whose, when, where, which, what, whats, how many, how much, how long, how old, how tall, "
    "how far, how high, quién, cuándo, dónde, cuál, cuántos, qui, quand, quel, quelle, combien, wer, wann, "
    "wo, welche, wie viele, was ist, кто, когда, где, какая, какой, сколько, 谁, 哪, 什么, 多少, 誰, いつ, "
    "どこ, 何"
)
_OPEN = Phrases(
    "i, my, we, our, you, your, should, best, recommend, suggest, why, some, good, ideas, example"
)
_POLITE = Phrases("can you tell me, could you tell me, do you know, tell me")


def is_factual(request: str) -> bool:
    """Whether a message asks for one fact about the world, and not about the user or the business."""
    words = _POLITE.removed_from(words_of(request[:LONGEST_QUESTION]))
    return len(request) <= LONGEST_QUESTION and _FACTUAL.occurs_in(words) and not _OPEN.occurs_in(words)


def wants_confidence(context: Context, briefing: Briefing) -> bool:
    """Whether the reply's confidence will be sampled, so that its text must be held for rewording."""
    return context.effort == "thorough" and can_be_hedged(context, briefing)


def can_be_hedged(context: Context, briefing: Briefing) -> bool:
    turn = context.turn
    plain = turn.user_spoke_last and turn.prose_allowed and not turn.background
    return plain and not briefing.disputed and is_factual(turn.last_user_text)


def answer_of(exchange: Exchange) -> Value | None:
    if len(exchange.reply) > LONGEST_ANSWER:
        return None
    return exchange.figure.value if exchange.figure else exchange.name


def by_tokens(answer: Value, tokens: Sequence[Token]) -> float | None:
    """Over the answer's own tokens, since those that restate the question are always likely."""
    text = b"".join(token.data for token in tokens)
    start = text.find(wanted := answer.text.encode(errors="replace"))
    span = range(start, start + len(wanted)) if start >= 0 else range(len(text))
    logprobs, offset = [], 0
    for token in tokens:
        if offset < span.stop and offset + len(token.data) > span.start:
            logprobs.append(token.logprob)
        offset += len(token.data)
    return confidence.token_probability(logprobs)


def by_samples(context: Context, exchange: Exchange, answer: Value) -> Flow[float | None]:
    """The share of fresh answers that agree. Raises ``UpstreamError`` if the call fails."""
    recent = [one for one in context.turn.messages[-5:] if one.role in ("user", "assistant") and one.text]
    while recent[0].role != "user":
        del recent[0]
    messages = (
        Message("system", "Answer in one short sentence."),
        *(Message(one.role, clip(one.text, 600)) for one in recent),
    )
    result = yield from call_side_model(SideCall("confidence", messages, None, 48, 1.0, SAMPLES))
    samples = [Exchange(exchange.request, reply.text) for reply in result.replies]
    spelt = [
        answer.text if (other := answer_of(one)) and other.agrees(answer) else one.reply for one in samples
    ]
    return confidence.agreement(answer.text, spelt)


def worded(context: Context, text: str, measured: float | None) -> str:
    """A reply that already voices doubt is left as it is."""
    level = level_of(Claim("", "", "", "parametric", measured), context.policy)
    if level == Level.ASSERT or cues.UNSURE.occurs_in(words_of(text)):
        return text
    language = language_of(context.turn.messages)
    if level == Level.DECLINE:
        return phrase("decline", language)
    closed = text.rstrip() + ("." if text.rstrip()[-1:].isalnum() else "")
    return f"{closed} {phrase('guess' if level == Level.HEDGE_LOW else 'likely', language)}"
