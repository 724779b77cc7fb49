"""What a training run is made from, checked before any model is loaded."""

import hashlib
import importlib.util
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agentgate.adapters.estimator.inputs import fingerprint
from agentgate.errors import ConfigError
from agentgate.learn.voi.sources import Source

RUN = "run.json"
CHECKPOINT = "checkpoint.pt"
MAX_CASES = 2_000_000
"""Over all workflows, since the cases are held in memory."""
_LIBRARIES = ("torch", "transformers", "onnx", "onnxruntime", "tokenizers")


@dataclass(frozen=True)
class Recipe:
    sources: Sequence[Source]
    base_model: str
    cases: int
    """For each workflow."""
    seed: int

    def summary(self) -> dict[str, str | int]:
        """Equal for two runs only if one may resume the other."""
        data = [
            [fingerprint(one.workflow), list(one.wording.of("train").sentences())] for one in self.sources
        ]
        digest = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
        return {"workflows": digest, "base_model": self.base_model, "cases": self.cases, "seed": self.seed}


def check(recipe: Recipe, out: Path) -> None:
    """Refuses a run that cannot finish, or that would overwrite something else."""
    summary = recipe.summary()
    if recipe.cases * len(recipe.sources) > MAX_CASES:
        raise ConfigError(f"more than {MAX_CASES:,} cases in all; lower --cases")
    if missing := [name for name in _LIBRARIES if importlib.util.find_spec(name) is None]:
        raise ConfigError(
            f"training needs {', '.join(missing)}; run pip install '.[train]' in agentgate's source folder"
        )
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
