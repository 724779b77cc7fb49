"""Running a model's code within limits. They stop accidents, and are no security sandbox."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from agentgate.errors import ConfigError

CPU_SECONDS = 1
WALL_SECONDS = 10
MEMORY_BYTES = 256 * 2**20
FILE_BYTES = 2**20

# The expected values stay with the parent, so neither an early exit nor a lenient __eq__ passes a test.
_RUNNER = f"""
import json, resource, sys
code, calls = json.load(sys.stdin)
limits = dict(CPU={CPU_SECONDS}, AS={MEMORY_BYTES}, FSIZE={FILE_BYTES}, NPROC=0, CORE=0)
for name, limit in limits.items():
    resource.setrlimit(getattr(resource, "RLIMIT_" + name), (limit, limit))
results, names = open("results", "w"), dict(__name__="draft")
try:
    exec(code, names)
except Exception:
    pass  # An example after the function may fail without the function being wrong.
for call in calls:
    try:
        result = json.dumps(eval(call, names))
    except Exception:
        result = ""
    print(result, file=results, flush=True)
"""


@lru_cache(maxsize=1024)
def results_of(code: str, calls: tuple[str, ...]) -> tuple[str, ...]:
    """Each call's value as JSON, or "" if it raised or never ended."""
    if os.name != "posix":
        raise ConfigError("coding tasks need Linux's limits on processes; choose other domains, or use WSL")
    with tempfile.TemporaryDirectory(prefix="agentgate-", ignore_cleanup_errors=True) as folder:
        with subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _RUNNER],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={},
            start_new_session=True,
        ) as process:
            try:
                with suppress(subprocess.TimeoutExpired):
                    process.communicate(json.dumps([code, calls]).encode(), WALL_SECONDS)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        path = Path(folder, "results")
        lines = path.read_text(errors="replace").split("\n")[:-1] if path.is_file() else []
    return (*lines, *[""] * len(calls))[: len(calls)]
