"""The second stage: is the user's goal clear enough to act on? A failed sensor never fails the turn."""

from functools import partial

from agentgate.beliefs.dialogue.settle import ledger_for
from agentgate.beliefs.values import is_personal
from agentgate.conversation.beliefs import SPEAKER, Belief
from agentgate.conversation.requests import Flow, read_store
from agentgate.conversation.terms import terms_of
from agentgate.errors import StoreError
from agentgate.sensors.goals import recall_reply, screen, sense_goals
from agentgate.sensors.sensed import Situation
from agentgate.turn.account import Account
from agentgate.turn.calibrated import is_screened, screen_calibrated, with_fitted_odds
from agentgate.turn.prepare import Prepared
from agentgate.turn.verdict import Verdict, decide

DISPUTED = Verdict("the user is disputing a claim, not making a new request")
_BELIEFS_RECALLED = 20
_UNREAD = "the request could not be read for ambiguity"


def sense_at_once(account: Account, situation: Situation) -> Verdict | None:
    """The verdict, if it needs no side call."""
    if reason := _why_not_to_sense(account):
        return Verdict(reason)
    try:
        if sensed := recall_reply(situation):
            return decide(sensed)
        if is_screened(account, situation):
            return None
        screening = screen(situation)
    except Exception as error:
        account.note_failure("goals", error)
        return Verdict(_UNREAD)
    return None if screening.worth_reading else Verdict(screening.reason, uncertainty=screening.uncertainty)


def sense(account: Account, prepared: Prepared) -> Flow[Verdict]:
    if prepared.briefing.disputed:
        return DISPUTED
    try:
        if screened := (yield from screen_calibrated(account, prepared.situation)):
            return screened
        known = list(filter(is_personal, prepared.briefing.beliefs))
        recall = partial(_recall, account, prepared) if account.turn.who.user else None
        sensed = yield from account.metered(sense_goals(prepared.situation, known, recall))
        sensed = with_fitted_odds(sensed, account.calibration.readings)
        return decide(sensed, stochastic=account.policy.stochastic, gate=account.gate)
    except Exception as error:
        account.note_failure("goals", error)
        return Verdict(_UNREAD)


def _recall(account: Account, prepared: Prepared, text: str) -> Flow[list[Belief]]:
    terms = terms_of(f"{SPEAKER} {text}")
    try:
        found = yield from read_store(
            lambda records: ledger_for(records, prepared.context).recall(terms, _BELIEFS_RECALLED)
        )
    except StoreError as error:
        account.note_failure("beliefs", error)
        return []
    return list(filter(is_personal, found))


def _why_not_to_sense(account: Account) -> str | None:
    turn = account.turn
    if turn.background:
        return "a background prompt is not conversation"
    if not turn.user_spoke_last:
        return "the user has said nothing new"
    if not turn.prose_allowed:
        return "the caller demands JSON or a tool call, so no question can stand in"
    if account.policy.on_ask == "error":
        return "nobody is there to answer a question"
    return None
