"""The bundled runtime, with a real model."""

import json
import subprocess
import sys
import time

import httpx
import pytest

from agentgate.adapters.local import local_model

pytestmark = pytest.mark.real_model


def test_chat_answers_piped_input(model_file):
    command = [
        sys.executable,
        "-m",
        "agentgate",
        "chat",
        "--model",
        model_file,
        "--effort",
        "local",
        "--json",
        # Without this, the small model declines the question half of the time.
        "--system",
        "Answer in one word.",
    ]
    done = subprocess.run(command, input="What is the capital of France?\n", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    turn = json.loads(done.stdout)
    assert "Paris" in turn["reply"]
    assert (turn["action"], turn["degraded"]) == ("act", [])


def test_output_follows_a_schema_and_has_logprobs(model_file):
    schema = {"type": "object", "properties": {"k": {"const": "zq"}}, "required": ["k"]}
    body = {
        "messages": [{"role": "user", "content": "Hello"}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "k", "schema": schema}},
        "temperature": 0,
        "max_tokens": 40,
        "logprobs": True,
    }
    with local_model(model_file) as url:
        [choice] = httpx.post(f"{url}/chat/completions", json=body, timeout=300).json()["choices"]
    assert json.loads(choice["message"]["content"])["k"] == "zq"
    assert choice["logprobs"]["content"]
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"{url}/models")


def test_the_server_dies_with_a_killed_parent(model_file):
    script = (
        "import sys; from agentgate.adapters.local import local_model\n"
        "with local_model(sys.argv[1]) as url: print(url, flush=True); input()"
    )
    command = [sys.executable, "-c", script, model_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        models = f"{parent.stdout.readline().strip()}/models"
        assert httpx.get(models).is_success
        parent.kill()
    with pytest.raises(httpx.TransportError):
        for _ in range(300):
            httpx.get(models)
            time.sleep(0.1)


def test_a_downloaded_model_is_found_again_with_no_network(monkeypatch, model_file):
    from agentgate.adapters.local.weights import _download

    folder = _download("HuggingFaceTB/SmolLM2-360M-Instruct")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert _download("HuggingFaceTB/SmolLM2-360M-Instruct") == folder
    assert (folder / "model.safetensors").is_file()
