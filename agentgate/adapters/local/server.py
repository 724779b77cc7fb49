"""The script that runs llama.cpp's server: ``python server.py MODEL.gguf``.

It prints its address once the model is loaded, and exits when its stdin closes. The operating system
closes that pipe when the parent dies, so even a killed parent leaves no model in memory.
"""

import os
import sys
from pathlib import Path

import xllamacpp  # type: ignore[import-untyped]

SLOTS = 2
"""One prompt cache for side calls and one for main calls, which take turns and share no prefix."""
CONTEXT_TOKENS = 4096
"""What each slot holds, prompt and reply together."""


def serve(model: Path) -> None:
    settings = xllamacpp.CommonParams()
    settings.model.path = str(model)
    settings.model_alias = {model.stem}
    settings.hostnames = ["127.0.0.1"]
    settings.port = 0
    settings.ui = False
    settings.endpoint_slots = False
    settings.verbosity = 1  # errors only
    settings.n_parallel = SLOTS
    settings.n_ctx = SLOTS * CONTEXT_TOKENS
    settings.kv_unified = False
    # At llama.cpp's default of 0.1, the template's opening words are enough to claim the other slot.
    settings.slot_prompt_similarity = 0.5
    settings.cache_ram_mib = 512
    # On a CPU, a model that thinks first would take minutes over each reply.
    settings.default_template_kwargs = {"enable_thinking": "false"}

    server = xllamacpp.Server(settings)
    print(server.listening_address, flush=True)
    sys.stdin.read()
    # A normal exit would wait for the reply in progress.
    os._exit(0)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
