"""Measure the open-goal sensor.

    python benchmarks/open_goals.py screen DATA
    python benchmarks/open_goals.py asks DATA --upstream http://127.0.0.1:8080/v1 [--rows 20]

DATA holds the folders sgd, in3, clamber and nq_rated, each with a JSON Lines file for each split.
"""

import argparse
import json
import math
import os
import random
import re
import sys
import time
from pathlib import Path

import httpx

from agentgate.conversation.messages import Message, Reply, Token
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.conversation.turn import Turn
from agentgate.decision.solve import solve
from agentgate.sensors.goals import screen, sense_goals
from agentgate.sensors.goals.interpretation import CLEAR_KINDS, OPEN_KINDS
from agentgate.sensors.sensed import SensorError, Situation

# Model-written and model-labelled.
EVERYDAY_OPEN = (
    "Tell me about Java.",
    "Write me an email.",
    "what should i watch",
    "How do I care for a bat?",
    "Can you help me with my presentation?",
    "i want to learn an instrument",
    "Find me a flight.",
    "How do I change the filter?",
    "Make me a playlist",
    "my device won't turn on",
    "How much does a license cost?",
    "Plan a party for me.",
)
EVERYDAY_CLEAR = (
    "How many legs does a spider have?",
    "Write a SQL query that counts the rows in the table orders.",
    "how do i make pancakes",
    "Explain how vaccines work.",
    "Tell me about Marie Curie.",
    "Convert 5 miles to kilometres.",
    "write a short poem about the sea",
    "What's the difference between a list and a tuple in Python?",
    "Give me a synonym for happy.",
    "Summarise the plot of Hamlet.",
    "name three rivers in africa",
    "How do I tie a bow tie?",
)


def read_rows(arguments: argparse.Namespace, name: str) -> list[dict]:
    with (arguments.data / name / f"{arguments.split}.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def share(outcomes: list[bool]) -> str:
    """A rate with its 95% Wilson interval."""
    n, z = len(outcomes), 1.96
    centre = (sum(outcomes) + z * z / 2) / (n + z * z)
    spread = z * math.sqrt(sum(outcomes) * (n - sum(outcomes)) / n + z * z / 4) / (n + z * z)
    return (
        f"{sum(outcomes)}/{n} = {sum(outcomes) / n:.1%} ({max(0, centre - spread):.0%}–{centre + spread:.0%})"
    )


def measure_screen(arguments: argparse.Namespace) -> None:
    dialogues = [
        [Message("user" if turn["speaker"] == "user" else "assistant", turn["text"]) for turn in row["turns"]]
        for row in read_rows(arguments, "sgd")
    ]
    prefixes = [[tuple(messages[: end + 1]) for end in range(len(messages))] for messages in dialogues]
    turns = [[Situation(Turn(one)) for one in group if one[-1].role == "user"] for group in prefixes]
    started = time.process_time()
    read = [[screen(situation).worth_reading for situation in group] for group in turns]
    seconds, count = time.process_time() - started, sum(map(len, read))
    draw = random.Random(0)
    samples = (draw.choices(read, k=len(read)) for _ in range(400))
    rates = sorted(sum(map(sum, sample)) / sum(map(len, sample)) for sample in samples)
    print(f"sgd: {sum(map(sum, read)) / count:.1%} of {count} turns read ({rates[10]:.0%}–{rates[-11]:.0%})")

    started = time.process_time()
    for group in turns:
        for situation in group:
            next(sense_goals(situation))
    ratio = seconds / (time.process_time() - started)
    print(f"{seconds / count * 1e6:.0f} µs a turn, {ratio:.2f} times the cost of building the side prompt")

    histories = [one for group in prefixes for one in group if one[-1].role == "assistant"]
    vague = [row["task"] for row in read_rows(arguments, "in3") if row["vague"]]
    placings = {
        "opening": [(Message("user", task),) for task in vague],
        "mid-dialogue": [(*draw.choice(histories), Message("user", task)) for task in vague],
        "mid-dialogue, no capitals or punctuation": [
            (*draw.choice(histories), Message("user", re.sub(r"[^\w\s]", "", task.lower()))) for task in vague
        ],
    }
    for name, placed in placings.items():
        print(f"in3 vague, {name}: {share([screen(Situation(Turn(one))).worth_reading for one in placed])}")


def complete(client: httpx.Client, model: str, call: SideCall) -> Reply:
    body = {
        "model": model,
        "messages": [{"role": message.role, "content": message.text} for message in call.messages],
        "max_tokens": call.max_tokens,
        "temperature": call.temperature,
    }
    if call.schema:
        schema = {"name": call.purpose, "schema": call.schema, "strict": True}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if call.top_logprobs:
        body |= {"logprobs": True, "top_logprobs": call.top_logprobs}
    choice = client.post("chat/completions", json=body).raise_for_status().json()["choices"][0]
    tokens = tuple(
        Token(
            bytes(one["bytes"]), one["logprob"], {top["token"]: top["logprob"] for top in one["top_logprobs"]}
        )
        for one in (choice.get("logprobs") or {}).get("content") or ()
    )
    return Reply(choice["message"]["content"] or "", finish_reason=choice["finish_reason"], tokens=tokens)


def sensor_asks(client: httpx.Client, model: str, request: str) -> bool:
    situation = Situation(Turn((Message("user", request),)))
    if not screen(situation).worth_reading:
        return False
    flow = sense_goals(situation)
    reply = complete(client, model, next(flow))
    try:
        flow.send(SideResult((reply,)))
    except StopIteration as stop:
        action = solve(stop.value.problem).action
    except SensorError:
        action = "unreadable"
    print(f"{action}: {request!r} {reply.text!r}", file=sys.stderr)
    return action == "ask"


def first_token_leans(
    client: httpx.Client, model: str, messages: tuple[Message, ...], yes: tuple[str, ...], no: tuple[str, ...]
) -> bool:
    """Whether the likeliest next token that begins any of these words begins one in ``yes``."""
    reply = complete(client, model, SideCall("lean", messages, max_tokens=1, top_logprobs=20))
    odds = reply.tokens[0].alternatives
    starts = filter(None, (token.strip().lower() for token in sorted(odds, key=odds.get, reverse=True)))
    return next((word for start in starts for word in no + yes if word.startswith(start)), None) in yes


def verdict_is_open(client: httpx.Client, model: str, request: str) -> bool:
    """The side reply's ``kind`` alone, which bounds the ask rate from above. It needs prefill."""
    call = next(sense_goals(Situation(Turn((Message("user", request),)))))
    messages = (*call.messages, Message("assistant", '{"kind":"'))
    return first_token_leans(client, model, messages, OPEN_KINDS, CLEAR_KINDS)


def baseline_asks(client: httpx.Client, model: str, request: str) -> bool:
    """The same model, asked outright."""
    instruction = (
        "Is the user's message too ambiguous to answer without a clarifying question? Say yes or no."
    )
    messages = (Message("system", instruction), Message("user", json.dumps(request)))
    return first_token_leans(client, model, messages, ("yes",), ("no",))


def measure_asks(arguments: argparse.Namespace) -> None:
    clamber = [row for row in read_rows(arguments, "clamber") if row["subclass"] != "ICL"]
    pools = {
        "everyday, open": EVERYDAY_OPEN,
        "everyday, clear": EVERYDAY_CLEAR,
        "nq_rated": [row["question"] for row in read_rows(arguments, "nq_rated")],
        "in3, vague": [row["task"] for row in read_rows(arguments, "in3") if row["vague"]],
        "clamber, ambiguous": [row["question"] for row in clamber if row["require_clarification"]],
        "clamber, clear": [row["question"] for row in clamber if not row["require_clarification"]],
    }
    headers = {"Authorization": f"Bearer {os.environ.get('OPENAI_API_KEY', 'none')}"}
    with httpx.Client(base_url=arguments.upstream, headers=headers, timeout=600) as client:
        for method in (verdict_is_open if arguments.verdict_only else sensor_asks, baseline_asks):
            for name, pool in pools.items():
                sample = random.Random(0).sample(pool, min(arguments.rows, len(pool)))
                outcomes = [method(client, arguments.model, request) for request in sample]
                print(f"{method.__name__} on {name}: {share(outcomes)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["screen", "asks"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--upstream", default="http://127.0.0.1:8080/v1")
    parser.add_argument("--model", default="local")
    parser.add_argument("--rows", type=int, default=20, help="how many requests to draw from each set")
    parser.add_argument("--verdict-only", action="store_true", help="one token a request, for a slow model")
    arguments = parser.parse_args()
    {"screen": measure_screen, "asks": measure_asks}[arguments.measure](arguments)


if __name__ == "__main__":
    main()
