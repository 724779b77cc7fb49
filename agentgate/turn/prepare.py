"""The first stage: what is already known about this conversation."""

from agentgate.conversation.records import Asked
from agentgate.conversation.requests import Flow, read_store
from agentgate.errors import StoreError
from agentgate.sensors.sensed import Situation
from agentgate.turn.account import Account


def prepare(account: Account) -> Flow[Situation]:
    return situation_of(account, (yield from _recall_questions(account)))


def situation_of(account: Account, asked: dict[int, Asked]) -> Situation:
    policy = account.policy
    return Situation(account.turn, asked, policy.effort, policy.price, policy.max_questions)


def _recall_questions(account: Account) -> Flow[dict[int, Asked]]:
    keys = account.keys.of_replies
    if not keys:
        return {}
    try:
        kept = yield from read_store(lambda records: records.questions(account.turn.who, keys.values()))
    except StoreError as error:
        account.note_failure("store", error)
        return {}
    return {index: kept[key] for index, key in keys.items() if key in kept}
