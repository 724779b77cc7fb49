"""The first stage: recall what is known about this conversation, and settle any correction."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from agentgate.beliefs.dialogue import Briefing, Context, brief
from agentgate.beliefs.dialogue.briefing import Recalled
from agentgate.beliefs.dialogue.prepare import recall_ahead
from agentgate.beliefs.reading.topics import search_terms
from agentgate.conversation.messages import Document
from agentgate.conversation.records import Asked, Records
from agentgate.conversation.requests import Flow, RunHook, read_store
from agentgate.conversation.text import clip
from agentgate.conversation.turn import Turn
from agentgate.errors import ConfigError, StoreError
from agentgate.sensors.impatience import impatience
from agentgate.sensors.sensed import Situation
from agentgate.turn.account import Account
from agentgate.turn.handoff import hand_off

_QUERY_CHARACTERS = 600
_PASSAGES_PER_QUERY = 4
_MOST_RETRIEVED = 50

_Found: TypeAlias = tuple[dict[int, Asked], list[Document], Recalled | None]


@dataclass(frozen=True, slots=True)
class Prepared:
    situation: Situation
    context: Context
    briefing: Briefing


def prepare(account: Account) -> Flow[Prepared]:
    turn, policy = account.turn, account.policy
    asked, passages, recalled = yield from _recall(account)
    retrieved = yield from _retrieve(account)
    account.documents = documents = (*turn.documents, *retrieved, *passages)
    shadow = policy.mode == "shadow"
    context = Context(
        turn,
        account.id,
        account.keys.of_request,
        policy,
        policy.effort,
        documents,
        asked,
        shadow,
        account.calibration.confidence,
    )
    try:
        briefing = Briefing() if turn.background else (yield from account.metered(brief(context, recalled)))
    except Exception as error:
        account.note_failure("beliefs", error)
        briefing = Briefing()
    account.revisions = briefing.revisions
    account.degraded.extend(briefing.degraded)
    for promise in briefing.promises:
        yield from hand_off(account, "promise", promise)
    return Prepared(situation_of(account, asked), context, briefing)


def situation_of(account: Account, asked: Mapping[int, Asked]) -> Situation:
    policy = account.policy
    hurry = impatience(account.turn.messages)
    return Situation(account.turn, asked, policy.effort, policy.price, policy.max_questions, hurry)


def _recall(account: Account) -> Flow[_Found]:
    """In one read: our earlier questions in this history, and the passages and beliefs that bear on it."""
    turn, keys, policy = account.turn, account.keys.of_replies, account.policy
    beliefs = recall_ahead(
        Context(turn, account.id, account.keys.of_request, policy, shadow=policy.mode == "shadow")
    )

    def read(records: Records) -> _Found:
        kept = records.questions(turn.who, keys.values()) if keys else {}
        queries = _queries(turn) if records.has_documents(turn.who.tenant) else []
        found = (
            records.passages(turn.who.tenant, search_terms(query), _PASSAGES_PER_QUERY) for query in queries
        )
        passages = dict.fromkeys(passage for some in found for passage in some)
        return (
            {index: kept[key] for index, key in keys.items() if key in kept},
            list(passages),
            beliefs(records),
        )

    try:
        return (yield from read_store(read))
    except StoreError as error:
        account.note_failure("store", error)
        return {}, [], None


def _retrieve(account: Account) -> Flow[list[Document]]:
    retriever = account.policy.retriever
    if not retriever or not (queries := _queries(account.turn)):
        return []
    try:
        found = yield RunHook(retriever, queries[-1])
        return [_as_document(one) for one in list(found or ())[:_MOST_RETRIEVED]]
    except Exception as error:
        account.note_failure("retriever", error)
        return []


def _queries(turn: Turn) -> list[str]:
    """The user's message alone, and with what led up to it, since "no, it's 60" names no topic."""
    end = turn.last_user_index
    if end is None or turn.background:
        return []
    recent = turn.messages[max(0, end - 4) : end + 1]
    spoken = [clip(one.text, _QUERY_CHARACTERS) for one in recent if one.role in ("user", "assistant")]
    return list(dict.fromkeys([spoken[-1], "\n".join(spoken)]))


def _as_document(found: Any) -> Document:
    if isinstance(found, str):
        return Document.versioned("retrieved", found)
    if not isinstance(found, Mapping) or not isinstance(found.get("text"), str):
        raise ConfigError('it should return a list of texts, or of {"id": ..., "text": ...}')
    return Document.versioned(
        str(found.get("id", "retrieved")), found["text"], str(found.get("version") or "")
    )
