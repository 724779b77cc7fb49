"""A pydantic-ai agent on a gated model. It needs the pydantic-ai extra and pydantic-ai-slim[openai].

    OPENAI_API_KEY=... python examples/pydantic_ai_agent.py

Try "Order A-1042 arrived scratched, give her something back". OPENAI_MODEL chooses another model.
"""

import os
import sys

from pydantic_ai import Agent

from agentgate.integrations.pydantic_ai import GatedModel


def refund_order(order_id: str, amount: float) -> str:
    """Refund part or all of an order, in dollars."""
    print(f"[refunded ${amount:.2f} on {order_id}]")
    return "refunded"


name = "openai-chat:" + os.environ.get("OPENAI_MODEL", "gpt-4.1-mini")
model = GatedModel(name, db="agent.db", tools={"refund_order": {"risk": "irreversible"}})
agent = Agent(model, tools=[refund_order], model_settings={"agentgate": {"user": "ann"}})

history = []
for line in map(str.strip, sys.stdin):
    result = agent.run_sync(line, message_history=history)
    history = result.all_messages()
    print(result.output)
model.close()
