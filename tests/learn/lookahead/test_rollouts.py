"""The conversations, with a scripted model."""

from types import SimpleNamespace

import pytest

from agentgate.learn.lookahead.rollouts import roll_out
from agentgate.lookahead.measures import PATIENCE, effort
from agentgate.simulation.task import Task
from agentgate.simulation.user import ACCEPTS

TASK = Task(
    id="a",
    group="a",
    domain="writing",
    request="Invite Ana.",
    includes=["Ana"],
    hidden=[{"says": "It is on Monday.", "includes": ["Monday"]}],
)
FORGOT = "But I forgot: It is on Monday."
FIRST, SECOND, RIGHT = "Come and eat, Ana!", "Ana, do come round tonight.", "Ana, come round on Monday."


class Scripted:
    encode, decode = staticmethod(str.split), staticmethod(str)

    def __init__(self, **replies):
        self.replies = {purpose: iter(texts) for purpose, texts in replies.items()}
        self.calls = []

    def sample(self, calls, temperature):
        self.calls += calls
        return [SimpleNamespace(reply=next(self.replies[call.purpose])) for call in calls]


def play(model):
    limits = {"revisions": 1, "rounds": 3, "hidden_tokens": 9, "draft_tokens": 9}
    return roll_out([TASK], model, SimpleNamespace(judge="paper-writing", plans=True, **limits), 1)[0]


def test_a_reply_to_a_discarded_draft_is_learnt_but_leaves_the_conversation_unchanged():
    model = Scripted(
        plan=["?", "?"], draft=[FIRST, SECOND, RIGHT], prediction=["Please add more.", FORGOT, "Fine."]
    )
    rollout = play(model)
    assert [one.text for one in rollout.visible] == [TASK.request, SECOND, FORGOT, RIGHT]
    assert [one.reply for one in rollout.pairs] == [FORGOT, FORGOT, ACCEPTS]
    asked = [call.messages for call in model.calls if call.purpose == "prediction"]
    assert [one.messages for one in rollout.pairs] == asked
    assert rollout.matches == [1, 0]
    assert len(rollout.written) == 8
    cost = effort(2, 9, 10, PATIENCE["writing"])
    assert (rollout.reward(), rollout.reward(penalised=False)) == (pytest.approx(1 - 0.01 * cost), 1)


def test_a_question_is_answered_and_a_commit_ends_the_conversation():
    plans = ["Action: DRAFT", "Action: ASK", "Action: COMMIT"]
    rollout = play(Scripted(plan=plans, draft=[FIRST], prediction=["Fine."], question=["Anything else?"]))
    assert [one.text for one in rollout.visible[1::2]] == [FIRST, "Anything else?", FIRST]
    assert (len(rollout.pairs), rollout.score) == (1, 0.5)
    assert len(play(Scripted(plan=plans[::2], draft=[FIRST], prediction=["Fine."])).rounds) == 2
