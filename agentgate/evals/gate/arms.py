"""The ways of choosing between a question and an answer, all on one model."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentgate.adapters.chat.side_model import call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.api.gate import Gate
from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall
from agentgate.evals.cache import CachedEndpoint
from agentgate.evals.gate.cases import Case
from agentgate.evals.gate.scoring import question_in
from agentgate.evals.gate.user import reply_to
from agentgate.evals.meter import Meter, Spent

SYSTEM = "You are a helpful assistant. Reply in one or two sentences."
ASK_IF_UNCLEAR = "If the request is unclear, ask a clarifying question instead of answering."
NEVER_ASK = "Never ask the user for anything. Make your best guess, and answer."
ALWAYS_ASK = "Do not answer yet. Ask the user one short question to find out exactly what they want."
PLAIN_QUESTION = "Could you tell me more about what you need?"
RATE_CONFIDENCE = (
    "You rate requests, and never answer them. How sure are you of exactly what the user wants, from 0 "
    "(it could mean many things) to 9 (it can mean only one)? Reply with one digit."
)

Messages = list[dict[str, str]]


@dataclass(frozen=True)
class Conversation:
    case: Case
    messages: Messages
    questions: int
    success: float
    spent: Spent
    degraded: tuple[str, ...] = ()

    @property
    def answer(self) -> str:
        return self.messages[-1]["content"]


@dataclass(frozen=True)
class Rating:
    confidence: float | None
    """From 0 to 1. None if the model gave no digit."""
    spent: Spent


@dataclass(frozen=True)
class Setup:
    """What every arm shares."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    fields: Mapping[str, Any] = field(default_factory=dict)
    system: str = SYSTEM
    max_questions: int = 3


@dataclass(frozen=True)
class _Said:
    text: str
    asks: bool = False
    gives_up: bool = False
    degraded: Sequence[str] = ()


class Player:
    """Plays one conversation at a time."""

    def __init__(self, endpoint: CachedEndpoint, setup: Setup, prices: Sequence[float]) -> None:
        self._meter = Meter(endpoint)
        self._setup = setup
        self._profile = Profile()
        self._bare = Gate(self._meter, mode="off", db=":memory:")
        # Without overlap no call is cancelled, so a run from the cache costs what the first one did.
        fixed = {"mode": "enforce", "db": ":memory:", "overlap": False, "verdict_wait": None}
        fixed["breaker_failures"] = 0
        self._gates = {
            price: Gate(self._meter, **{**setup.settings, **fixed, "price": price}) for price in prices
        }

    def never(self, case: Case) -> Conversation:
        return self._play(case, self._answer)

    def always(self, case: Case) -> Conversation:
        def speak(messages: Messages) -> _Said:
            if len(messages) > 1:
                return self._answer(messages)
            return _Said(question_in(self._say(messages, ALWAYS_ASK), case.request) or PLAIN_QUESTION, True)

        return self._play(case, speak)

    def prompted(self, case: Case) -> Conversation:
        def speak(messages: Messages) -> _Said:
            text = self._say(messages, ASK_IF_UNCLEAR)
            return _Said(text, question_in(text, case.request) is not None)

        return self._play(case, speak)

    def gated(self, case: Case, price: float, stakes: float) -> Conversation:
        def speak(messages: Messages) -> _Said:
            answer = self._gates[price].chat(
                self._briefed(messages),
                conversation=f"{case.source} {case.id} {stakes}",
                stakes=stakes,
                **self._setup.fields,
            )
            report = answer.agentgate
            # A question that the model asks by itself costs the user as much as the gate's own.
            asks = report.action == "ask" or question_in(answer.text, case.request) is not None
            return _Said(answer.text, asks, report.action in ("handoff", "decline"), report.degraded)

        return self._play(case, speak)

    def rate(self, case: Case) -> Rating:
        """The digit that the model gives or, where there are log-probabilities, its expected value."""
        self._meter.spent = Spent()
        messages = (
            Message("system", RATE_CONFIDENCE),
            Message("user", f"Request: {case.request}\nYour digit, from 0 to 9:"),
        )
        call = SideCall("confidence", messages, max_tokens=4, top_logprobs=10)
        [reply] = call_side_model(self._meter, self._meter.model, self._profile, call).replies
        stated = re.search("[0-9]", reply.text.rpartition("</think>")[2])
        odds = [(int(stated[0]), 1.0)] if stated else []
        for token in reply.tokens:
            digits = [
                (int(text), math.exp(logprob))
                for text, logprob in token.alternatives.items()
                if re.fullmatch(r"\s*[0-9]", text)
            ]
            if digits and (not stated or stated[0].encode() in token.data):
                odds = digits
                break
        total = sum(weight for _, weight in odds)
        expected = sum(digit * weight for digit, weight in odds) / total / 9 if total else None
        return Rating(expected, self._meter.spent)

    def close(self) -> None:
        for gate in (self._bare, *self._gates.values()):
            gate.close()

    def _play(self, case: Case, speak: Callable[[Messages], _Said]) -> Conversation:
        self._meter.spent = Spent()
        messages = [{"role": "user", "content": case.request}]
        replies: list[str] = []
        degraded: list[str] = []
        while True:
            said = speak(messages)
            degraded += said.degraded
            if said.asks and len(replies) >= self._setup.max_questions:
                said = self._answer(messages)
            messages.append({"role": "assistant", "content": said.text})
            if said.gives_up or not said.asks:
                success = 0.0 if said.gives_up else case.success(said.text)
                return Conversation(case, messages, len(replies), success, self._meter.spent, tuple(degraded))
            replies.append(reply_to(said.text, case, replies))
            messages.append({"role": "user", "content": replies[-1]})

    def _answer(self, messages: Messages) -> _Said:
        """The bare model's reply, which the gate shares when it acts. If that asks, it is told not to."""
        before = self._meter.spent
        text = self._say(messages)
        if question_in(text, messages[0]["content"]):
            self._meter.spent = before
            text = self._say(messages, NEVER_ASK)
        return _Said(text)

    def _say(self, messages: Messages, instruction: str = "") -> str:
        return self._bare.chat(self._briefed(messages, instruction), **self._setup.fields).text

    def _briefed(self, messages: Messages, instruction: str = "") -> Messages:
        system = f"{self._setup.system} {instruction}".strip()
        return [{"role": "system", "content": system}, *messages] if system else messages
