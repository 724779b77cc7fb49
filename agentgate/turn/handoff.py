"""Telling the operator's application that a person should look at a conversation."""

from typing import Literal

from agentgate.conversation.report import Handoff
from agentgate.conversation.requests import Flow, RunHook
from agentgate.turn.account import Account


def hand_off(account: Account, kind: Literal["promise", "unresolved"], text: str) -> Flow[None]:
    callback, who = account.policy.on_handoff, account.turn.who
    if callback is None or account.policy.mode != "enforce":
        return
    event = Handoff(
        kind=kind, text=text, turn=account.id, user=who.user, conversation=who.conversation, tenant=who.tenant
    )
    try:
        yield RunHook(callback, event)
    except Exception as error:
        account.note_failure("on_handoff", error)
