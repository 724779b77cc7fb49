"""What a training run is made from, checked before any model is loaded."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agentgate.adapters.estimator.inputs import fingerprint
from agentgate.errors import ConfigError
from agentgate.learn.runs import check_folder, check_libraries
from agentgate.learn.voi.sources import Source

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
    check_libraries(_LIBRARIES)
    check_folder(out, summary)
