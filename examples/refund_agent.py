"""A refund agent that talks to its model through the proxy, streamed. It imports nothing from agentgate.

    agentgate serve --upstream https://api.openai.com/v1 --config examples/refund_agent.yaml
    OPENAI_API_KEY=... python examples/refund_agent.py

Try "Order A-1042 arrived scratched, give her something back". If the model makes up an amount, the agent
never sees that call: it gets a question to show instead. PROXY_URL and OPENAI_MODEL choose other ones.
"""

import json
import os
import sys

from openai import OpenAI

TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "refund_order",
            "description": "Refund part or all of an order. This cannot be undone.",
            "parameters": {
                "type": "object",
                "properties": {
                    "order_id": {"type": "string"},
                    "amount": {"type": "number", "description": "The amount in dollars"},
                },
                "required": ["order_id", "amount"],
            },
        },
    }
]

client = OpenAI(base_url=os.environ.get("PROXY_URL", "http://127.0.0.1:8000/v1"))


def refund_order(order_id, amount):
    print(f"[refunded ${amount:.2f} on {order_id}]")
    return {"status": "refunded"}


def next_message(history):
    model = os.environ.get("OPENAI_MODEL", "gpt-4.1-mini")
    with client.chat.completions.stream(model=model, messages=history, tools=TOOLS) as stream:
        for event in stream:
            if event.type == "content.delta":
                print(event.delta, end="", flush=True)
        message = stream.get_final_completion().choices[0].message
    if message.content:
        print()
    return message


history = [{"role": "system", "content": "You handle refunds for a shop."}]
for line in sys.stdin:
    history.append({"role": "user", "content": line.strip()})
    while True:
        message = next_message(history)
        history.append(message.to_dict(exclude_none=True))
        if not message.tool_calls:
            break
        for call in message.tool_calls:
            result = refund_order(**json.loads(call.function.arguments))
            history.append({"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)})
