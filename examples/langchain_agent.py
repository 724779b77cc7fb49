"""A LangChain agent whose questions are interrupts. It needs the langchain extra and langchain-openai.

    OPENAI_API_KEY=... python examples/langchain_agent.py

Try "Order A-1042 arrived scratched, give her something back". OPENAI_MODEL chooses another model.
"""

import os
import sys

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from agentgate.integrations.langchain import GateMiddleware


def refund_order(order_id: str, amount: float) -> str:
    """Refund part or all of an order, in dollars."""
    print(f"[refunded ${amount:.2f} on {order_id}]")
    return "refunded"


gate = GateMiddleware(db="agent.db", tools={"refund_order": {"risk": "irreversible"}})
model = "openai:" + os.environ.get("OPENAI_MODEL", "gpt-4.1-mini")
agent = create_agent(model, [refund_order], middleware=[gate], checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "c-17", "agentgate": {"user": "ann"}}}

questions = []
for line in map(str.strip, sys.stdin):
    result = agent.invoke(Command(resume=line) if questions else {"messages": [line]}, config)
    questions = result.get("__interrupt__", [])
    print(questions[0].value["text"] if questions else result["messages"][-1].text)
gate.close()
