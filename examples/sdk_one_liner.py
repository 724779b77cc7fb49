"""Gate an existing OpenAI client by changing one line.

    OPENAI_API_KEY=... python examples/sdk_one_liner.py "Tell me about Mercury"

OPENAI_BASE_URL and OPENAI_MODEL choose another endpoint and model.
"""

import os
import sys

from openai import OpenAI

import agentgate

client = agentgate.wrap(OpenAI(), db="gate.db")

response = client.chat.completions.create(
    model=os.environ.get("OPENAI_MODEL", "gpt-4.1-mini"),
    messages=[{"role": "user", "content": " ".join(sys.argv[1:]) or "Tell me about Mercury"}],
)
print(response.choices[0].message.content)
print(f"[{response.agentgate.action}: {response.agentgate.reason}]")
