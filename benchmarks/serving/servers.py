"""Starting the contenders, each as its own process on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import psutil

from serving.traffic import HEADERS, KEY, request_body

LITELLM = "litellm[proxy]==1.108.*"
_MOCK = str(Path(__file__).with_name("mock.py"))
_WORKFLOW = Path(__file__).parents[2] / "examples/workflows/train/broadband.yaml"
_START_SECONDS = 300
_BUNDLED = (
    "ANTHROPIC_BETA_HEADERS",
    "AUTOROUTER_PRESETS",
    "BLOG_POSTS",
    "MODEL_COST_MAP",
    "POLICY_TEMPLATES",
)


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    start_seconds: float
    """From launch to the first reply, so that work put off until the first request counts too."""

    def cpu_seconds(self) -> float:
        return sum(sum(one.cpu_times()[:2]) for one in self._processes())

    def resident_mb(self) -> float:
        return sum(one.memory_info().rss for one in self._processes()) / 2**20

    def _processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


def mock() -> AbstractContextManager[Server]:
    return _serve([sys.executable, _MOCK, "mock"])


def relay(upstream: Server) -> AbstractContextManager[Server]:
    return _serve([sys.executable, _MOCK, upstream.url])


def agentgate(
    upstream: Server, effort: str = "local", db: Path = Path("log.db"), *, encoder: bool = False
) -> AbstractContextManager[Server]:
    options = ["--upstream", upstream.url, "--effort", effort, "--db", str(db), "--port"]
    routing = {"AGENTGATE_WORKFLOW": str(_WORKFLOW), "AGENTGATE_ENCODER": "true", "HF_HUB_OFFLINE": "1"}
    return _serve([sys.executable, "-m", "agentgate", "serve", *options], routing if encoder else {})


def has_encoder() -> bool:
    """Whether the extra is installed, and its model has been fetched before."""
    if not (find_spec("onnxruntime") and find_spec("huggingface_hub")):
        return False
    from huggingface_hub import try_to_load_from_cache

    from agentgate.adapters.encoder import DEFAULT_MODEL

    return isinstance(try_to_load_from_cache(DEFAULT_MODEL, "tokenizer.json"), str)


def litellm(upstream: Server, environment: Path) -> AbstractContextManager[Server]:
    """One worker and a master key. It uses its bundled data, and any other request ends at the mock."""
    model = {"model": "openai/instant", "api_base": upstream.url, "api_key": KEY}
    config = {
        "model_list": [{"model_name": "instant", "litellm_params": model}],
        "general_settings": {"master_key": KEY},
    }
    variables = {f"LITELLM_LOCAL_{name}": "True" for name in _BUNDLED}
    variables |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), upstream.url.removesuffix("/v1"))
    variables |= {"NO_PROXY": "127.0.0.1", "LITELLM_MODE": "PRODUCTION", "LITELLM_LOG": "ERROR"}
    options = ["--config", "config.yaml", "--host", "127.0.0.1", "--num_workers", "1", "--port"]
    return _serve(
        [str(environment / "bin/litellm"), *options], variables, {"config.yaml": json.dumps(config)}
    )


def litellm_environment(folder: Path) -> Path:
    """The virtual environment in this folder, which is made if it is not there."""
    folder = folder.expanduser().absolute()
    if not (folder / "bin/litellm").exists():
        print(f"installing {LITELLM} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "-q", LITELLM], check=True, stdout=sys.stderr)
    return folder


def litellm_version(environment: Path) -> str:
    code = "import importlib.metadata as m; print(m.version('litellm'))"
    return subprocess.check_output([environment / "bin/python", "-c", code], text=True).strip()


@contextmanager
def _serve(
    command: Sequence[str], variables: Mapping[str, str] = {}, files: Mapping[str, str] = {}
) -> Iterator[Server]:
    """Runs the command with a free port, in an empty folder, without the caller's settings or keys."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/v1"
    with tempfile.TemporaryDirectory() as folder, Path(folder, "output").open("w+") as output:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        kept = {
            name: os.environ[name] for name in ("PATH", "PYTHONPATH", "HOME", "HF_HOME") if name in os.environ
        }
        began = time.perf_counter()
        with subprocess.Popen(
            [*command, str(port)], cwd=folder, env=kept | dict(variables), stdout=output, stderr=output
        ) as process:
            try:
                while not _replies(url):
                    if process.poll() is not None or time.perf_counter() - began > _START_SECONDS:
                        output.seek(0)
                        sys.exit(f"{' '.join(command)} did not start:\n{output.read()[-2000:]}")
                    time.sleep(0.02)
                yield Server(url, psutil.Process(process.pid), time.perf_counter() - began)
            finally:
                process.terminate()


def _replies(url: str) -> bool:
    request = urllib.request.Request(f"{url}/chat/completions", request_body(), HEADERS)
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()
    except urllib.error.HTTPError as error:
        sys.exit(f"{url} refused the first request: {error.read()[:500]!r}")
    except OSError:
        return False
    return True
