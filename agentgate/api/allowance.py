"""What one caller of an engine may do. The proxy derives it from the key, never from the request."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from agentgate.adapters.protocol import WireProtocol
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import InputError, SideCallSkippedError
from agentgate.turn.account import Account

BUDGET_SPENT = "this key's side_calls_per_minute is spent"


class Budget(Protocol):
    def wait(self) -> float:
        """Seconds until there is one to take; 0 if there is one now."""

    def take(self) -> float:
        """Like ``wait``, and takes one if it is there."""


@dataclass(frozen=True, slots=True)
class Allowance:
    tenant: str
    stored_objects: bool = True
    """False where the upstream may be storing other tenants' files and replies under the same account."""
    side_calls: Budget | None = None


async def within_budget(
    budget: Budget, side_model: Callable[[SideCall], Awaitable[SideResult]], call: SideCall
) -> SideResult:
    if budget.take():
        raise SideCallSkippedError(BUDGET_SPENT)
    return await side_model(call)


def charge_retry(budget: Budget, account: Account) -> None:
    """Hidden repeats of the main call are extra calls too, but are known only when the turn ends."""

    def charge(*_outcome: object) -> None:
        for _ in range(account.extra_main_calls):
            budget.take()

    account.watchers.append(charge)


def refuse_stored_objects(request: Mapping[str, Any], protocol: WireProtocol, *, gated: bool) -> None:
    """Raises ``InputError`` if the request would have the model read something by its id at the upstream."""
    if field := protocol.stored_object(request) or (None if gated else protocol.stored_history(request)):
        raise InputError(
            f"{field} refers to an object in an upstream account that tenants may share; "
            "send its data instead, or give this key an upstream_key of its own",
            field=field,
        )
