"""Conversations and tools that several test folders use."""

import json
import sqlite3
from contextlib import closing

AMBIGUOUS = "Tell me about Mercury"
READINGS = {AMBIGUOUS: {"the planet": 0.5, "the element": 0.5}}
REFUND = {
    "type": "function",
    "function": {
        "name": "refund_order",
        "parameters": {
            "type": "object",
            "properties": {"order_id": {"type": "string"}, "amount": {"type": "number"}},
            "required": ["order_id", "amount"],
        },
    },
}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def logged(db="agentgate.db", kind="turn"):
    with closing(sqlite3.connect(db)) as connection:
        rows = connection.execute("SELECT body FROM entries WHERE kind = ? ORDER BY rowid", [kind])
        return [json.loads(body) for (body,) in rows]
