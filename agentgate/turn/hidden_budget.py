"""The caps on one turn's lookahead: calls, tokens and time."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar, cast

from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import AgentgateError, UpstreamError
from agentgate.turn.policy import LookaheadPolicy
from agentgate.turn.stepping import Stepper
from agentgate.turn.steps import Steps

T = TypeVar("T")

_CHARACTERS_A_TOKEN = 4


class CapReachedError(AgentgateError):
    """The next call would pass a cap that the operator set. Nothing has failed."""


class HiddenBudget:
    def __init__(self, policy: LookaheadPolicy) -> None:
        self._policy = policy
        self._deadline = time.monotonic() + policy.seconds
        self.calls = 0
        self._tokens = 0

    def seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise UpstreamError(f"it took more than {self._policy.seconds:g} s; see lookahead.seconds")
        return left

    def reserve(self, texts: Iterable[str], reply_tokens: int = 0) -> int:
        """Charge a call at its estimate, which stands if the upstream counts no tokens."""
        self.seconds_left()
        tokens = sum(map(len, texts)) // _CHARACTERS_A_TOKEN + reply_tokens
        if self.calls >= self._policy.calls:
            raise CapReachedError("lookahead.calls is reached")
        if self._tokens + tokens > self._policy.tokens:
            raise CapReachedError("lookahead.tokens is reached")
        self.calls += 1
        self._tokens += tokens
        return tokens

    def settle(self, reserved: int, used: int) -> None:
        self._tokens += used - reserved if used else 0

    def capping(self, steps: Steps[T]) -> Steps[T]:
        """The same steps. A side call that would pass a cap has the error thrown in, and is not made."""
        stepper = Stepper(steps)
        for step in stepper:
            try:
                stepper.result = (yield from self._call(step)) if isinstance(step, SideCall) else (yield step)
            except Exception as error:
                stepper.error = error
        return cast(T, stepper.value)

    def _call(self, call: SideCall) -> Steps[SideResult]:
        reserved = self.reserve((message.text for message in call.messages), call.max_tokens)
        try:
            result: SideResult = yield replace(call, seconds=self.seconds_left())
        except UpstreamError:
            self.seconds_left()  # Names our own limit, if that was the cause.
            raise
        self.calls += result.calls - 1
        self.settle(reserved, result.prompt_tokens + result.completion_tokens)
        return result
