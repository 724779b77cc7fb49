"""Starting and stopping the process that runs a local model."""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agentgate.errors import ConfigError

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_EXTRA_MODULES = ("gguf", "huggingface_hub", "xllamacpp")
_SERVER_SCRIPT = Path(__file__).with_name("server.py")


@contextmanager
def local_model(name: str | Path = DEFAULT_MODEL) -> Iterator[str]:
    """Serve a model on a free loopback port, and yield its base URL, which ends in ``/v1``.

    ``name`` is a Hugging Face id, a folder of safetensors or a ``.gguf`` file. The first use of an id
    downloads and converts the model, with progress on stderr; later uses need no network.
    The server stops when the block ends or this process dies, however it dies.
    """
    if not all(importlib.util.find_spec(module) for module in _EXTRA_MODULES):
        raise ConfigError(
            "a local model needs the 'local' extra; in your clone of agentgate, run: pip install '.[local]'"
        )
    from agentgate.adapters.local.weights import gguf_file

    model = gguf_file(name)
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            # -P keeps the script's neighbours from shadowing installed modules.
            [sys.executable, "-P", _SERVER_SCRIPT, model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            # Threads that spin while they wait make a busy machine write many times more slowly.
            env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ},
            # Ctrl-C is the caller's to handle: it may mean only "stop this reply".
            start_new_session=True,
        ) as server,
    ):
        try:
            address = next((line.strip() for line in server.stdout or () if line.startswith("http")), None)
            if address is None:
                status = server.wait()
                log.seek(0)
                raise ConfigError(
                    f"llama.cpp could not load {model}: {_cause(log.read(), status)}; check that it is "
                    "a whole GGUF file of a chat model, and that it fits in memory"
                )
            yield f"{address}/v1"
        finally:
            server.kill()


def _cause(log: str, status: int) -> str:
    """llama.cpp's first error is the specific one; the rest are its consequences."""
    if first_error := re.search(r"^\S+ E (.+)", log, re.MULTILINE):
        return first_error[1]
    return log.strip().rpartition("\n")[2] or f"it exited with status {status}"
