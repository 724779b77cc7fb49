"""The assistant's earlier replies, each with the question that it was really answering."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from agentgate.beliefs.dialogue.phrases import as_last_stated
from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.challenges import LONGEST_CHALLENGE, challenge_in
from agentgate.beliefs.reading.claims import LONGEST_MESSAGE, Claim, claims_in
from agentgate.beliefs.reading.names import answer_in
from agentgate.beliefs.reading.polarity import implied_side, is_yes_or_no, stated_side
from agentgate.beliefs.reading.sentences import sentences_of
from agentgate.beliefs.reading.topics import SUBJECTS, Topic, inherit, topic_of, with_payout
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.lazy import cached_property
from agentgate.conversation.messages import Message
from agentgate.conversation.text import Phrases, words_of

MESSAGES_READ = 40
_SHORT_REPLY = 5
_ASKING = Phrases("who, what, whats, when, where, which, how, why, name, tell me, in what, in which")
_PLAIN_SIDE = re.compile(r"(?:yes|no)[,.!]", re.IGNORECASE)
_NO_ANSWER = Phrases(
    "dont know, do not know, dont have, do not have, not sure, as an ai, unable to, im sorry"
)
_COURTESY = Phrases("anything else, else can, other questions, that help, that answer, make sense")


@dataclass(frozen=True)
class Exchange:
    request: str
    """The user's message that opened the matter, before any back and forth over it."""
    reply: str
    prompt: str = ""
    """The message just before the reply, which may have been pressing a point."""

    @cached_property
    def question(self) -> str:
        sentences = [*sentences_of(self.request[:LONGEST_CHALLENGE])]
        asking = [one for one in sentences if one.asks or _ASKING.opens(words_of(one.text))]
        fullest = max(asking or sentences, key=lambda one: len(topic_of(one.text)), default=None)
        return fullest.text if fullest else ""

    @property
    def asks(self) -> bool:
        """Whether the reply ends with a question, so that the next message may only be answering it."""
        return self.reply.rstrip().endswith(("?", "？"))

    @property
    def asks_for_something(self) -> bool:
        """Whether it ends with a real question, and not a courtesy such as "Anything else?"."""
        return self.asks and not _COURTESY.occurs_in(words_of(self.reply[-80:]))

    @cached_property
    def topic(self) -> Topic:
        topic = inherit(topic_of(self.question), topic_of(self.request[:LONGEST_CHALLENGE]) & SUBJECTS)
        return with_payout(topic, self.question)

    def was_pressed_with(self, value: Value) -> bool:
        """Whether the reply answered a challenge that already had this value."""
        if self.prompt == self.request:
            return False
        challenge = challenge_in(self.prompt)
        return challenge.presses and any(one.value.agrees(value) for one in challenge.figures())

    @property
    def matter(self) -> Topic:
        """Every term that a remark on the reply might use."""
        return self.topic | topic_of(self.reply[:LONGEST_CHALLENGE])

    @cached_property
    def claims(self) -> list[Claim]:
        return [one for one in claims_in(self.reply, self.topic) if one.stance in ("asserted", "limit")]

    @cached_property
    def statements(self) -> list[str]:
        return [one.text for one in sentences_of(self.reply[:LONGEST_MESSAGE]) if not one.asks]

    @cached_property
    def side(self) -> Value | None:
        """The reply's yes or no, if the question calls for one."""
        if not self.statements:
            return None
        first = self.statements[0]
        if not is_yes_or_no(self.question):
            # People drop the verb, as in "dogs allowed?", and then only the reply shows what was asked.
            is_open = _ASKING.opens(words_of(self.question)) or not self.question.endswith("?")
            return stated_side(first) if _PLAIN_SIDE.match(first) and not is_open else None
        restates = len(self.topic & topic_of(first)) > 0.6 * len(self.topic)
        return stated_side(first) or (implied_side(first, self.question) if restates else None)

    @cached_property
    def name(self) -> Value | None:
        """The reply's answer, taken as words."""
        for sentence in self.statements[:3]:
            words = words_of(sentence)
            aside = _NO_ANSWER.occurs_in(words) or (cues.CONCESSION.occurs_in(words) and len(words) < 7)
            if not aside and (answer := answer_in(sentence, self.topic)):
                return answer
        # An answer may be one of the question's own words, as after "tea or coffee?".
        is_short = len(self.statements) == 1 and len(words_of(self.statements[0])) <= _SHORT_REPLY
        return (
            answer_in(self.statements[0], frozenset()) if is_short and not aside and not self.side else None
        )

    @cached_property
    def figure(self) -> Claim | None:
        """The figure that answers the question, unless a name does."""
        asked = [claim.value for claim in claims_in(self.question.rstrip("?？") + ".")]
        news = [one for one in self.claims if not any(one.value.agrees(value) for value in asked)]
        by_name = words_of(self.question)[:1] in (("who",), ("where",))
        best = max(news, key=lambda one: len(one.own & self.topic), default=None)
        if best is None or by_name:
            return None
        wants_figure = {"when", "how", "year", "date"} & set(words_of(self.question)) or best.topic & SUBJECTS
        name = self.name
        named = name and name.text[0].isupper() and best.value.text not in name.text
        return None if named and not wants_figure else best


def is_question(text: str) -> bool:
    return any(one.asks or _ASKING.opens(words_of(one.text)) for one in sentences_of(text[:500]))


def exchanges_before(messages: Sequence[Message], end: int, ours: Collection[int]) -> Iterator[Exchange]:
    """Newest first. ``ours`` are the places of agentgate's own questions, which claim nothing."""
    start = max(0, end - MESSAGES_READ)
    for place in reversed(range(start, end)):
        message = messages[place]
        if message.role == "assistant" and message.text and place not in ours:
            requests = [one.text for one in reversed(messages[start:place]) if one.role == "user"]
            yield Exchange(_opening(requests), as_last_stated(message.text), requests[0] if requests else "")


def _opening(requests: Sequence[str]) -> str:
    """The latest of the user's messages that is not pressing a point."""
    for text, earlier in zip(requests, [*requests[1:], None], strict=False):
        challenge = challenge_in(text)
        plain_question = is_question(text) and not (challenge.objects or challenge.cued)
        if earlier is None or plain_question:
            return text
        goes_on = any(topic_of(text[:2000]) & topic_of(one[:2000]) for one in requests if one is not text)
        if not challenge.cued and not goes_on and len(words_of(text[:200])) > 4:
            return text
    return ""
