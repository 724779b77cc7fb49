"""What every training command checks before it loads a model."""

import importlib.util
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from agentgate.errors import ConfigError

RUN = "run.json"
CHECKPOINT = "checkpoint.pt"


def check_libraries(names: Iterable[str]) -> None:
    if missing := [name for name in names if importlib.util.find_spec(name) is None]:
        raise ConfigError(
            f"training needs {', '.join(missing)}; run pip install '.[train]' in agentgate's source folder"
        )


def check_folder(out: Path, summary: Mapping[str, object]) -> None:
    """Passes an empty folder, or one whose run has the same summary."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        if not os.access(out, os.W_OK):
            raise ConfigError(f"cannot write in {out}; name another folder with --out")
        if not any(out.iterdir()):
            return
    except OSError as error:
        raise ConfigError(
            f"cannot use {out} as a folder: {error.strerror}; name another with --out"
        ) from error
    try:
        earlier = json.loads((out / RUN).read_bytes())
        changed = [name.replace("_", " ") for name, value in summary.items() if earlier[name] != value]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ConfigError(f"{out} holds other files; name a new or empty folder with --out") from error
    if changed:
        raise ConfigError(f"{out} holds a run that differs in {' and '.join(changed)}; name another --out")
