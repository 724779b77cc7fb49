"""A whole run: the order of its stages, its checkpoints and its export."""

import json
import pickle
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers

from agentgate.adapters.estimator.manifest import MANIFEST, Manifest, read_manifest
from agentgate.errors import ConfigError
from agentgate.learn.runs import CHECKPOINT, RUN
from agentgate.learn.voi.export import export
from agentgate.learn.voi.lessons import Lesson
from agentgate.learn.voi.recipe import Recipe
from agentgate.learn.voi.trainer import Trainer


@dataclass(frozen=True)
class Stage:
    name: str
    rates: tuple[float, float]
    """The share of the full learning rate, at the start of the epoch and at its end."""
    new_targets: bool = False
    """Fit the temperatures and compute the value targets first."""


STAGES = (
    Stage("warm-up 1", (0.1, 1.0)),
    Stage("warm-up 2", (1.0, 1.0)),
    Stage("warm-up 3", (1.0, 0.7)),
    Stage("warm-up 4", (0.7, 0.3)),
    Stage("joint 1", (0.3, 0.3), new_targets=True),
    Stage("joint 2", (0.3, 0.15)),
    Stage("joint 3", (0.15, 0.0), new_targets=True),
)


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Tiny probabilities are common here, and slow on a CPU."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def train(
    recipe: Recipe,
    out: Path,
    device_name: str,
    say: Callable[[str], None],
    track: Callable[..., Iterable[Any]],
) -> Manifest:
    """Trains into ``out``, which ``recipe.check`` has passed, from the last finished epoch if there is one.

    ``track(items, label=...)`` yields the items and may report progress.
    """
    if (out / MANIFEST).exists():
        say(f"{out} is already trained")
        return read_manifest(out)
    started = time.monotonic()
    device = _device(device_name)
    say(f"generating {recipe.cases} cases for each workflow")
    lessons = [
        Lesson(source.workflow, source.cases("train", recipe.cases, recipe.seed), recipe.seed, device)
        for source in recipe.sources
    ]
    base, tokenizer = _load_base(recipe.base_model)
    torch.manual_seed(recipe.seed)
    trainer = Trainer(base, tokenizer, lessons, device)
    (out / RUN).write_text(json.dumps(recipe.summary()), encoding="utf-8")
    losses, earlier_seconds = _resume(trainer, out / CHECKPOINT)
    started -= earlier_seconds
    if losses:
        say(f"resuming after {STAGES[len(losses) - 1].name}")
    say("encoding the sentences")
    trainer.encode_spans()
    for number, stage in list(enumerate(STAGES, start=1))[len(losses) :]:
        # Seeded by stage, so a resumed run is the same as an unbroken one.
        torch.manual_seed(recipe.seed + number)
        if stage.new_targets:
            trainer.fit_temperatures()
            trainer.compute_targets()
        label = f"epoch {number} of {len(STAGES)} ({stage.name})"
        losses.append(trainer.epoch(stage.rates, partial(track, label=label)))
        _save(trainer, losses, time.monotonic() - started, out / CHECKPOINT)
        say(f"{label}: loss {losses[-1]:.3f}")
    torch.manual_seed(recipe.seed)
    trainer.fit_temperatures()
    say("exporting")
    facts = {"losses": losses, "device": device_name, "seconds": round(time.monotonic() - started)}
    manifest = export(trainer, recipe, out, facts)
    (out / CHECKPOINT).unlink()
    return manifest


def _device(name: str) -> torch.device:
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ConfigError(f"torch cannot use the device {name} here; pass --device cpu") from error
    return torch.device(name)


def _load_base(name: str) -> tuple[Any, Any]:
    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    try:
        tokenizer = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        base = library.AutoModel.from_pretrained(name, attn_implementation="eager", trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise ConfigError(
            f"cannot load {name} ({cause}); give --base-model an encoder's id or folder"
        ) from error
    if base.config.is_encoder_decoder or tokenizer.pad_token is None or not tokenizer.is_fast:
        raise ConfigError(f"{name} is not a plain text encoder; give --base-model one such as BERT or MiniLM")
    return base.float(), tokenizer


def _save(trainer: Trainer, losses: Sequence[float], seconds: float, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    try:
        torch.save({**trainer.state(), "losses": losses, "seconds": seconds}, unfinished)
        unfinished.replace(path)
    except (OSError, RuntimeError) as error:
        raise ConfigError(f"cannot write {path}; free some disk space, then run again to resume") from error


def _resume(trainer: Trainer, path: Path) -> tuple[list[float], float]:
    """The loss of each finished epoch, and the seconds that they took."""
    if not path.exists():
        return [], 0.0
    try:
        state = torch.load(path, map_location=trainer.device, weights_only=True)
        trainer.restore(state)
        return state["losses"], state["seconds"]
    except (OSError, EOFError, RuntimeError, LookupError, ValueError, pickle.UnpicklingError) as error:
        raise ConfigError(f"{path} is damaged; delete it to train from the start") from error
