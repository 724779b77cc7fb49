"""Making side calls. Only they are retried: retrying a main call would multiply the client's own retries."""

from typing import Any, cast

import tenacity

from agentgate.adapters.chat.side_requests import Profile, side_requests
from agentgate.adapters.protocol import SideRequests
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import UpstreamError
from agentgate.events import log
from agentgate.turn.exchange import AsyncUpstream, Head, Part, Upstream
from agentgate.turn.stepping import Stepper


def _worth_retrying(received: tuple[Head, bytes]) -> bool:
    head = received[0]
    # A verdict is wanted within seconds, so an upstream that asks for a pause is not tried again.
    if head.header("x-should-retry") == "false" or head.header("retry-after") not in ("", "0"):
        return False
    return head.status in (408, 429) or head.status >= 500


_RETRY: dict[str, Any] = {
    "retry": tenacity.retry_if_result(_worth_retrying) | tenacity.retry_if_exception_type(UpstreamError),
    "stop": tenacity.stop_after_attempt(2) | tenacity.stop_after_delay(5),
    "wait": tenacity.wait_random(0.02, 0.1),
    "before_sleep": lambda state: log.info("side_call_retried", attempt=state.attempt_number),
    "retry_error_callback": lambda state: state.outcome.result(),
}


def call_side_model(
    upstream: Upstream, model: str, profile: Profile, call: SideCall, requests: SideRequests = side_requests
) -> SideResult:
    def send(body: bytes) -> tuple[Head, bytes]:
        return _whole(list(upstream(body)))

    stepper = Stepper(requests(call, model, profile))
    for body in stepper:
        stepper.result = tenacity.Retrying(**_RETRY)(send, body)
    return cast(SideResult, stepper.value)


async def acall_side_model(
    upstream: AsyncUpstream,
    model: str,
    profile: Profile,
    call: SideCall,
    requests: SideRequests = side_requests,
) -> SideResult:
    async def send(body: bytes) -> tuple[Head, bytes]:
        return _whole([part async for part in upstream(body)])

    stepper = Stepper(requests(call, model, profile))
    for body in stepper:
        stepper.result = await tenacity.AsyncRetrying(**_RETRY)(send, body)
    return cast(SideResult, stepper.value)


def _whole(parts: list[Part]) -> tuple[Head, bytes]:
    return cast(Head, parts[0]), b"".join(cast(list[bytes], parts[1:]))
