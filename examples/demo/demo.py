"""Play three conversations through the real proxy, then keep it running so that its console can be opened.

The model is a script, so this shows what agentgate does, and nothing about how often a real model needs it.
Run it with scripts/demo.
"""

import argparse
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import scripted_upstream as script

CONFIG = "tools: {refund_order: {risk: irreversible}}\nverdict_wait: null\n"
POLICY = {"id": "refunds.md", "text": "Refunds are accepted within 30 days of delivery."}
REFUND = {
    "name": "refund_order",
    "description": "Refund part or all of an order.",
    "parameters": {
        "type": "object",
        "properties": {"order_id": {"type": "string"}, "amount": {"type": "number"}},
        "required": ["order_id", "amount"],
    },
}


def converse(proxy: httpx.Client, user: str, lines: list[str], documents: Any = None, **fields: Any) -> None:
    """What any application does: send the history, run the tool calls that come back, show the text."""
    messages: list[dict[str, Any]] = []
    ours = {"user": user, "conversation": f"demo-{user}", "documents": documents}
    for line in lines:
        show(f"{user}>", line)
        messages.append({"role": "user", "content": line})
        while messages[-1]["role"] != "assistant":
            request = {"model": script.MODEL, "messages": messages, "agentgate": ours, **fields}
            response = proxy.post("/chat/completions", json=request).raise_for_status().json()
            message, report = response["choices"][0]["message"], response["agentgate"]
            messages.append(message)
            if message.get("content"):
                show("bot>", message["content"])
            for call in message.get("tool_calls") or ():
                show("runs>", "{name} {arguments}".format(**call["function"]))
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": '{"ok": true}'})
            # The notes that the model was sent are long, and the console has them.
            changes = [change for change in report["changes"] if "the model" not in change]
            show("", f"[{report['action']}] " + "; ".join([report["reason"], *changes]))


def show(speaker: str, text: str) -> None:
    print(f"  {speaker:<6}{textwrap.indent(text, ' ' * 8).lstrip()}")


def play(proxy: httpx.Client) -> None:
    print("\n1. The model invents a refund of 35 dollars. The call is held until the amount has a source.")
    tools = [{"type": "function", "function": REFUND}]
    converse(proxy, "ann", [script.VAGUE_REFUND, script.AMOUNT], tools=tools)
    print("\n2. A request has two readings, and a wrong guess would cost more than a question.")
    converse(proxy, "bo", [script.AMBIGUOUS, script.CHOICE])
    print("\n3. The model gives in to pressure. The shop's policy says otherwise.")
    converse(proxy, "cy", [script.POLICY_QUESTION, script.PRESSURE], documents=[POLICY])


@contextmanager
def serving(upstream: str, port: int, folder: str, key: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """``agentgate serve`` with the demo's settings and no others, and its base URL."""
    Path(folder, "demo.yaml").write_text(CONFIG)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("AGENTGATE_")}
    variables |= {"AGENTGATE_AUDIT_KEY": key, "no_proxy": "127.0.0.1"}
    flags = ["--upstream", upstream, "--port", str(port), "--config", "demo.yaml"]
    command = [sys.executable, "-m", "agentgate", "serve", *flags]
    # In a session of its own it is stopped once, by us, and not by Ctrl-C as well.
    server = subprocess.Popen(
        command, cwd=folder, env=variables, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        for line in server.stderr:
            if started := re.search(r"serving (\S+)", line):
                threading.Thread(target=sys.stderr.writelines, args=[server.stderr], daemon=True).start()
                yield server, started[1]
                return
            print(line, end="", file=sys.stderr)
        sys.exit(server.wait() or 1)
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="the proxy's port; by default, a free one")
    port, key = parser.parse_args().port, secrets.token_hex(12)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(line_buffering=True)
    print("The model here is a SCRIPT with fixed replies. The proxy, its checks and its log are real.")
    with (
        suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory(prefix="agentgate-demo-") as folder,
        script.scripted_upstream() as upstream,
        serving(upstream, port, folder, key) as (server, url),
    ):
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as proxy:
            play(proxy)
        console = url.removesuffix("/v1") + "/console"
        print("\nOpen either address, and sign in with the key.")
        print(f"  Console:   {console}")
        print(f"  Held call: {console}/conversation?conversation=demo-ann")
        print(f"  Audit key: {key}")
        print("The proxy runs until Ctrl-C, which also deletes the demo's log.")
        sys.exit(server.wait())


if __name__ == "__main__":
    main()
