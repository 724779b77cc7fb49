"""Proposed tool calls as a ``Problem``: run them as they are, or ask first?

The goals are that the user means the calls as proposed, or one of several rivals. Acting on the wrong
goal loses what a wrong call costs, and the question reveals the goal. A batch is one problem, so holding
one call holds them all. Calls to a tool in shadow mode are reported, but are no part of the problem.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from agentgate.conversation.language import language_of
from agentgate.conversation.messages import ToolCall
from agentgate.conversation.records import Asked
from agentgate.conversation.report import ArgumentReport
from agentgate.decision.problem import Inquiry, Problem
from agentgate.sensors.sensed import Ask, Move, Sensed, Situation
from agentgate.sensors.tools.checks import CheckedCall, check_call
from agentgate.sensors.tools.evidence import gather_evidence
from agentgate.sensors.tools.grounding import Grounder
from agentgate.sensors.tools.held import SENSOR, apply_confirmations, memo_of, open_questions, questions_asked
from agentgate.sensors.tools.phrases import Phrases, phrases_for
from agentgate.sensors.tools.picks import apply_picks, picks_in, spelled_out
from agentgate.sensors.tools.policy import WRONG_CALL_LOSS, ToolPolicy
from agentgate.sensors.tools.question import word_question
from agentgate.sensors.tools.repair import repair_note

_PROPOSED = "as proposed"
_QUESTION = "arguments"
_HANDOFF_LOSS = 1.0
"""A request that ends with a person was not handled, however low its stakes."""
_LEAST_PRIOR = 0.1
"""Bounds the number of rivals."""
_MOST_PRIOR = 0.99
"""While a call is held, some doubt remains."""
_REASONS_GIVEN = 3
_UNSET = ToolPolicy()


def sense_tool_calls(
    situation: Situation, calls: Sequence[ToolCall], policies: Mapping[str, ToolPolicy]
) -> Sensed:
    """Check the calls that a model proposes. No I/O, no model call, and no argument is ever changed."""
    language = language_of(situation.turn.messages)
    picks = list(picks_in(situation))
    grounder = Grounder(gather_evidence(spelled_out(situation, picks), language), calls)
    tools = {tool.name: tool for tool in situation.turn.tools}
    checked = [check_call(call, tools, policies.get(call.name, _UNSET), grounder) for call in calls]
    checked = apply_confirmations(situation, apply_picks(situation, checked, picks), language)
    shadowed = {name for name, policy in policies.items() if policy.mode == "shadow"}
    enforced = [call for call in checked if call.call.name not in shadowed]
    arguments = _reports(checked, shadowed)
    if doubted := [call for call in enforced if call.doubts]:
        repair = repair_note(situation.turn, doubted, policies)
        return replace(
            _in_doubt(situation, enforced, phrases_for(language)), arguments=arguments, repair=repair
        )

    # No question is offered: whatever the stakes, asking for what was already given gains nothing.
    problem = _problem(enforced, _loss(enforced, situation), price=None)
    reason = "no argument lacks a source"
    if doubted := [call for call in checked if call.doubts]:
        reason = f"{_reason(doubted)}, but the tool is in shadow mode"
    return Sensed(SENSOR, problem, dict.fromkeys(problem.answers, Move(reason)), arguments=arguments)


def _in_doubt(situation: Situation, calls: Sequence[CheckedCall], phrases: Phrases) -> Sensed:
    doubted = [call for call in calls if call.doubts]
    reason = _reason(doubted)
    count = questions_asked(situation, calls)
    used = {asked.question.text for asked in open_questions(situation).values()} if count else set()
    wording = word_question(calls, phrases, used) if count < situation.max_questions else None

    asks = {}
    if wording:
        memo = memo_of(doubted, wording, phrases.language)
        asks[_QUESTION] = Ask(reason, Asked(SENSOR, wording.question, count + 1, memo))

    doubts = [check for call in doubted for check in call.doubts]
    price = None
    if wording:
        cause = "a question would cost more than it saves"
        # A confirmation that the operator demands is not weighed against the user's patience.
        price = 0.0 if any(check.above is not None for check in doubts) else situation.price(count)
    elif all(check.user_may_settle for check in doubts):
        cause = "no more questions may be asked"
    else:
        cause = "the user may not supply it"
    handoff = Move(f"{reason}, and {cause}", "handoff", say=phrases.handoff)
    loss = _loss(doubted, situation)
    releasable = all(_may_release(call, can_ask=wording is not None) for call in doubted)
    problem = _problem(doubted, loss if releasable else max(loss, _HANDOFF_LOSS), price)
    # We never write a call ourselves, so acting on a rival means leaving it to a person.
    moves = dict.fromkeys(problem.answers, handoff)
    if releasable:
        moves[_PROPOSED] = Move(f"{reason}, but {cause}")
    return Sensed(SENSOR, problem, moves, asks)


def _may_release(call: CheckedCall, *, can_ask: bool) -> bool:
    """Whether the gate is free to let a call run in spite of its doubts."""
    binding = any(check.binding for check in call.checks)
    return not binding and (call.risk == "read" or (call.risk == "write" and can_ask))


def _loss(calls: Sequence[CheckedCall], situation: Situation) -> float:
    return situation.turn.stakes * max((WRONG_CALL_LOSS[call.risk] for call in calls), default=0.0)


def _problem(calls: Sequence[CheckedCall], loss: float, price: float | None) -> Problem:
    # A model that invents one value tends to invent the others, so the weakest stands for them all.
    weakest = min((check.finding.probability for call in calls for check in call.checks), default=1.0)
    return _problem_at(weakest, loss, price)


@lru_cache(256)
def _problem_at(weakest: float, loss: float, price: float | None) -> Problem:
    prior = max(weakest if price is None else min(weakest, _MOST_PRIOR), _LEAST_PRIOR)
    # We know of no particular value likelier than the model's, so the rest is spread thinner than it.
    rivals = math.floor((1 - prior) / prior + 1e-6) + 1 if prior < 1 else 0
    goals = {_PROPOSED: prior} | {f"other value {n + 1}": (1 - prior) / rivals for n in range(rivals)}
    answers = {answer: {goal: -loss for goal in goals if goal != answer} for answer in goals}
    if price is None:
        return Problem(goals, answers, max_questions=0)
    question = Inquiry(price, {goal: {goal: 1.0} for goal in goals})
    return Problem(goals, answers, {_QUESTION: question}, max_questions=1)


def _reason(calls: Sequence[CheckedCall]) -> str:
    doubts = ((call, check) for call in calls for check in call.doubts)
    reasons = list(dict.fromkeys(f"{c.argument.path or call.call.name} {c.reason}" for call, c in doubts))
    more = len(reasons) - _REASONS_GIVEN
    return "; ".join(reasons[:_REASONS_GIVEN] + ([f"and {more} more"] if more > 0 else []))


def _reports(calls: Sequence[CheckedCall], shadowed: Collection[str]) -> tuple[ArgumentReport, ...]:
    return tuple(
        ArgumentReport(
            tool=call.call.name,
            call_id=call.call.id,
            path=check.argument.path,
            value=check.argument.value,
            probability=check.finding.probability,
            grounded=check.finding.grounded,
            reason=check.reason,
            unconfirmed=check.above is not None,
            enforced=call.call.name not in shadowed,
            source=check.finding.source,
        )
        for call in calls
        for check in call.checks
    )
