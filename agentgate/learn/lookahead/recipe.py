"""What a training run is made from, checked before any model is loaded."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from agentgate.errors import ConfigError
from agentgate.learn.lookahead.material import Material
from agentgate.learn.runs import check_folder, check_libraries
from agentgate.lookahead.judges import judge_named

PRECISIONS = ("bfloat16", "float32")
_LIBRARIES = ("torch", "transformers", "peft", "accelerate")
_FREE_TO_CHANGE = ("steps", "pack_tokens")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The command's options, whose help explains each."""

    base_model: str
    steps: int
    batch: int
    group: int
    updates: int
    learning_rate: float
    temperature: float
    rank: int
    layers: int | None
    rounds: int | None
    revisions: int
    plans: bool
    judge: str
    draft_tokens: int
    hidden_tokens: int
    effort_penalty: bool
    supervision: bool
    prediction_weight: float
    entropy_bonus: float
    precision: str
    pack_tokens: int
    seed: int

    def summary(self, material: Material) -> dict[str, Any]:
        """Equal for two runs only if one may resume the other."""
        fixed = {name: value for name, value in asdict(self).items() if name not in _FREE_TO_CHANGE}
        return {**fixed, "tasks_or_pairs": material.digest()}


def check(recipe: Recipe, material: Material, out: Path) -> None:
    """Refuses a run that cannot finish, or that would overwrite something else."""
    judge_named(recipe.judge)
    if recipe.precision not in PRECISIONS:
        raise ConfigError(f"--precision is {' or '.join(PRECISIONS)}")
    if not (0 < recipe.learning_rate <= 1 and 0 < recipe.temperature <= 2 and 0 <= recipe.entropy_bonus <= 1):
        raise ConfigError(
            "keep --learning-rate above 0 and at most 1, --temperature above 0 and at most 2, "
            "and --entropy-bonus from 0 to 1"
        )
    if recipe.updates > recipe.batch:
        raise ConfigError("each update needs a task; lower --updates or raise --batch")
    if not 0 <= recipe.prediction_weight <= 100:
        raise ConfigError("--prediction-weight must be from 0 to 100")
    if recipe.entropy_bonus and not recipe.plans:
        raise ConfigError("--entropy-bonus acts on the plan's action, so it cannot go with --no-plan")
    if material.pairs and not recipe.supervision:
        raise ConfigError("--pairs supervises predictions, so it cannot go with --no-supervision")
    check_libraries(_LIBRARIES)
    check_folder(out, recipe.summary(material))
