"""Where a calibration changes how a turn is sensed."""

from dataclasses import replace
from typing import cast

from agentgate.calibration.curve import Curve, tempered
from agentgate.conversation.requests import Flow, RunHook
from agentgate.sensors.goals import screen
from agentgate.sensors.screened import frame_screened
from agentgate.sensors.sensed import Sensed, Situation
from agentgate.turn.account import Account
from agentgate.turn.verdict import Verdict, decide


def stands_alone(situation: Situation) -> bool:
    """Whether the user's message can be judged by its own words, which are all that the screen reads."""
    turn = situation.turn
    if turn.last_user_index is None or turn.messages[turn.last_user_index].has_media or situation.pending:
        return False
    rules = screen(replace(situation, effort="balanced"))
    opens = not any(message.role == "assistant" for message in turn.messages)
    return rules.worth_reading or (opens and rules.uncertainty != 0)


def is_screened(account: Account, situation: Situation) -> bool:
    """Whether the calibrated screen takes this turn from the rules."""
    return bool(account.calibration.screen) and situation.effort != "thorough" and stands_alone(situation)


def screen_calibrated(account: Account, situation: Situation) -> Flow[Verdict | None]:
    """The calibrated screen's verdict. None leaves the turn to a side call, which words a better question."""
    fitted = account.calibration.screen
    if fitted is None or not is_screened(account, situation):
        return None
    # Drivers run a hook off the event loop, which an encoder would hold up.
    chance = cast(float, (yield RunHook(fitted.chance, situation.turn.last_user_text)))
    is_last = situation.effort == "local"
    sensed = frame_screened(chance, situation)
    verdict = decide(sensed, stochastic=is_last and account.policy.stochastic, gate=account.gate)
    return replace(verdict, uncertainty=chance) if is_last or verdict.action == "act" else None


def with_fitted_odds(sensed: Sensed, curve: Curve | None) -> Sensed:
    """The report's readings keep the odds that the model gave, so that a later fit starts from those."""
    odds = {goal: chance for goal, chance in sensed.problem.goals.items() if chance is not None}
    if curve is None or min(len(odds), len(sensed.readings)) < 2:
        return sensed
    return replace(sensed, problem=replace(sensed.problem, goals=tempered(odds, curve)))
