"""A conversation that runs the sensor and the real gate, and remembers its questions as the store would."""

import json
from dataclasses import dataclass, replace

from agentgate.conversation.messages import Message, Tool, ToolCall
from agentgate.conversation.report import Question
from agentgate.conversation.turn import Turn
from agentgate.decision.problem import Decision
from agentgate.decision.solve import solve
from agentgate.sensors.sensed import Sensed, Situation
from agentgate.sensors.tools import ToolPolicy, sense_tool_calls


def tool(name, **properties):
    return Tool(name, parameters={"type": "object", "properties": properties, "required": list(properties)})


def call(name, /, **arguments):
    return ToolCall("c1", name, json.dumps(arguments))


def refund(amount, order="88231", **more):
    return call("refund", order_id=order, amount=amount, **more)


REFUND = tool("refund", order_id={"type": "string"}, amount={"type": "number"})


@dataclass
class Outcome:
    action: str
    reason: str
    question: Question | None
    sensed: Sensed
    decision: Decision


class Chat:
    def __init__(self, text, tools=(REFUND,), risk=None, price=0.18, cap=3, policies=None, **turn):
        self.messages = [Message("user", text)]
        self.tools, self.risk, self.price, self.cap, self.turn = tuple(tools), risk, price, cap, turn
        self.asked, self.policies = {}, policies or {}

    def say(self, text, role="user"):
        self.messages.append(Message(role, text))
        return self

    def run(self, made, result):
        self.messages += [Message("assistant", "", (made,)), Message("tool", result, tool_call_id=made.id)]
        return self

    def propose(self, *calls):
        turn = Turn(tuple(self.messages), self.tools, **self.turn)
        situation = Situation(turn, dict(self.asked), base_price=self.price, max_questions=self.cap)
        policies = {c.name: ToolPolicy(**{"risk": self.risk} | self.policies.get(c.name, {})) for c in calls}
        sensed = sense_tool_calls(situation, calls, policies)
        decision = solve(sensed.problem)
        if decision.action == "act":
            move = sensed.moves[decision.choice]
            return Outcome(move.action, move.reason, None, sensed, decision)
        ask = sensed.asks[decision.choice]
        self.asked[len(self.messages)] = replace(ask.asked, memo=json.loads(json.dumps(ask.asked.memo)))
        self.say(ask.asked.question.text, "assistant")
        return Outcome("ask", ask.reason, ask.asked.question, sensed, decision)
