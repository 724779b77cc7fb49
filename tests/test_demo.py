"""The demo, run as a newcomer runs it, less the install."""

import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, str(ROOT / "examples/demo/demo.py")]


def test_the_demo_holds_a_call_keeps_serving_and_cleans_up(tmp_path):
    # The newcomer's own settings must not reach it.
    variables = os.environ | {"TMPDIR": str(tmp_path), "AGENTGATE_MODE": "off"}
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True, env=variables) as demo:
        try:
            printed = ""
            while "Ctrl-C" not in printed and (line := demo.stdout.readline()):
                printed += line
            link, key = re.search(r"Held call: (\S+)\s+Audit key: (\S+)", printed).groups()
            page = httpx.get(link, headers={"authorization": f"Bearer {key}"}, trust_env=False, timeout=60)
            assert "amount appears nowhere in the conversation" in page.text.lower()
            assert httpx.get(link, trust_env=False).status_code == 401
        finally:
            demo.send_signal(signal.SIGINT)
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])
    with pytest.raises(httpx.ConnectError):
        httpx.get(link, trust_env=False)
    assert "SCRIPT" in printed.splitlines()[0]
    assert re.findall(r"runs> (.*)", printed) == ['refund_order {"order_id": "A-1042", "amount": 20}']
    assert "1. the planet" in printed
    assert "within 60 days" not in printed
    quoted = re.search(r"```text\n(.*?)```", (ROOT / "docs/start.md").read_text(), re.DOTALL)[1]
    assert quoted in printed


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run([*COMMAND, "--port", port], capture_output=True, text=True, timeout=60)
    assert (result.returncode, "cannot listen" in result.stderr) == (2, True)
    assert "Traceback" not in result.stderr
