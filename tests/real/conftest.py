"""A real llama.cpp server with a small real model, and the proxy in front of it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from agentgate.errors import ConfigError


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@contextmanager
def serving(command, health_path, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, log = f"http://127.0.0.1:{port}", folder / "log"
    clean = {name: value for name, value in os.environ.items() if not name.startswith("AGENTGATE_")}
    environment = clean | {"OMP_WAIT_POLICY": "PASSIVE"}
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, "--port", str(port)], stdout=output, stderr=output, env=environment
        ) as server,
    ):
        try:
            for _ in range(1200):
                assert server.poll() is None, log.read_text()
                with suppress(httpx.TransportError):
                    if httpx.get(address + health_path).is_success:
                        break
                time.sleep(0.1)
            else:
                pytest.fail(f"the server never became ready:\n{log.read_text()}")
            yield f"{address}/v1"
        finally:
            server.kill()


@pytest.fixture(scope="session")
def model_file():
    try:
        from agentgate.adapters.local.weights import gguf_file
    except ImportError:
        missing("needs the local extra: pip install '.[local]'")
    try:
        return gguf_file("HuggingFaceTB/SmolLM2-360M-Instruct")
    except ConfigError as error:
        if not str(error).startswith("cannot download"):
            raise
        missing(str(error))


@pytest.fixture(scope="session")
def llama_url(request, tmp_path_factory):
    program = shutil.which(os.environ.get("LLAMA_SERVER") or "llama-server")
    if program is None:
        missing("needs llama.cpp's llama-server: put it on PATH, or set LLAMA_SERVER to its path")
    model = request.getfixturevalue("model_file")
    command = [program, "--model", model, "--jinja", "--ctx-size", "8192", "--parallel", "2"]
    # The model's own template cannot write a tool call, so the server would never parse one.
    command += ["--chat-template-file", Path(__file__).with_name("chatml_tools.jinja")]
    with serving(command, "/health", tmp_path_factory.mktemp("llama")) as url:
        yield url


@pytest.fixture(scope="session")
def proxy_url(llama_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    options = ["--upstream", llama_url, "--db", folder / "gate.db", "--effort", "local"]
    with serving([sys.executable, "-m", "agentgate", "serve", *options], "/healthz", folder) as url:
        yield url
