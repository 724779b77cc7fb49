"""How large local models are, and how fast they start, read and write.

    python benchmarks/local_model.py [MODEL ...]

Each MODEL is a Hugging Face id, a folder or a .gguf file. Speeds are also given as a ratio to the
first model's. The prompt cache is measured against the same prompt read afresh.
"""

import json
import sys
import time
from pathlib import Path

import httpx

from agentgate.adapters.local import DEFAULT_MODEL, local_model
from agentgate.adapters.local.weights import gguf_file

SIDE_PROMPT = "List the things that a request may mean, with the odds of each. " * 12
MAIN_PROMPT = "You are a patient guide who answers in full sentences."


def timings(base_url: str, system: str, request: str, tokens: int) -> dict[str, float]:
    messages = [{"role": "system", "content": system}, {"role": "user", "content": request}]
    body = {"messages": messages, "max_tokens": tokens, "temperature": 0, "ignore_eos": True}
    response = httpx.post(f"{base_url}/chat/completions", json=body, timeout=600)
    return response.raise_for_status().json()["timings"]


def measure(name: str) -> dict[str, float]:
    began = time.perf_counter()
    file = gguf_file(name)
    prepared = time.perf_counter()
    with local_model(file) as base_url:
        started = time.perf_counter()
        fresh = timings(base_url, SIDE_PROMPT, "Tell me about Mercury.", 1)
        written = timings(base_url, MAIN_PROMPT, "Tell me about Mercury.", 32)
        cached = timings(base_url, SIDE_PROMPT, "Where is the bank?", 1)
    return {
        "file_mb": file.stat().st_size / 1e6,
        "prepare_seconds": prepared - began,
        "start_seconds": started - prepared,
        "read_tokens_per_second": fresh["prompt_per_second"],
        "written_tokens_per_second": written["predicted_per_second"],
        "cached_to_fresh_prompt_time": cached["prompt_ms"] / fresh["prompt_ms"],
    }


def main() -> None:
    baseline = None
    for name in sys.argv[1:] or [DEFAULT_MODEL, "HuggingFaceTB/SmolLM2-360M-Instruct"]:
        figures = measure(name)
        baseline = baseline or dict(figures)
        for speed in ("read", "written"):
            key = f"{speed}_tokens_per_second"
            figures[f"{speed}_ratio"] = figures[key] / baseline[key]
        rounded = {key: round(value, 2) for key, value in figures.items()}
        print(json.dumps({"model": Path(name).name, **rounded}), flush=True)


if __name__ == "__main__":
    main()
