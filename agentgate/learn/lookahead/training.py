"""A whole run: the test before, the steps with their checkpoints, the adapter and the test after."""

import json
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import accelerate
import torch

from agentgate.errors import ConfigError
from agentgate.learn.lookahead import held_out
from agentgate.learn.lookahead.material import Material
from agentgate.learn.lookahead.policy import Policy
from agentgate.learn.lookahead.recipe import Recipe
from agentgate.learn.lookahead.trainer import Trainer
from agentgate.learn.runs import CHECKPOINT, RUN


@dataclass
class Record:
    """Each field is saved as a JSON Lines file of its name."""

    before: list[dict[str, Any]] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    after: list[dict[str, Any]] = field(default_factory=list)


def train(recipe: Recipe, material: Material, out: Path, say: Callable[[str], None]) -> Record | None:
    """Trains into ``out``, which ``recipe.check`` has passed, from its last step. None in other processes."""
    accelerator = accelerate.Accelerator()
    try:
        record = _Run(recipe, material, out, accelerator, say).finish()
    except torch.OutOfMemoryError as error:
        raise ConfigError("out of memory; run again with a lower --pack-tokens, to resume") from error
    leads = accelerator.is_main_process
    accelerator.end_training()
    return record if leads else None


class _Run:
    def __init__(
        self, recipe: Recipe, material: Material, out: Path, accelerator: Any, say: Callable[[str], None]
    ) -> None:
        self._recipe, self._material, self._out = recipe, material, out
        self._leads = accelerator.is_main_process
        self._say = say if self._leads else lambda message: None
        self._say(f"loading {recipe.base_model} on {accelerator.device.type}")
        self._policy = Policy(recipe, accelerator.device)
        self._trainer = Trainer(self._policy, recipe, material, accelerator)
        self._record = self._resume(out / CHECKPOINT)
        # No process may still be checking that the folder is empty.
        accelerator.wait_for_everyone()
        if self._leads:
            with _writing(out):
                (out / RUN).write_text(json.dumps(recipe.summary(material)), encoding="utf-8")

    def finish(self) -> Record:
        record, total = self._record, self._recipe.steps
        if not record.before:
            record.before = self._test("untrained")
            self._save()
        elif record.steps:
            self._say(f"resuming after step {len(record.steps)}")
        for number in range(len(record.steps), total):
            started = time.monotonic()
            facts = self._trainer.step(number)
            record.steps.append({"step": number + 1, **facts, "seconds": time.monotonic() - started})
            record.after = []
            self._save()
            self._say(_progress(record.steps, total))
        if not record.after:
            record.after = self._test("trained")
        self._save()
        return record

    def _test(self, state: str) -> list[dict[str, Any]]:
        tasks, pairs = self._material.held_out, [*enumerate(self._material.held_out_pairs)]
        self._say(f"testing the {state} model on {len(tasks)} held-out tasks")
        rows = held_out.conversations(self._trainer.share(tasks), self._policy, self._recipe)
        rows += held_out.real_matches(self._trainer.share(pairs), self._policy, self._recipe)
        return [*accelerate.utils.gather_object(rows)]

    def _save(self) -> None:
        """The checkpoint is replaced whole, and everything else can be written again from it."""
        if not self._leads:
            return
        record, unfinished = asdict(self._record), (self._out / CHECKPOINT).with_suffix(".part")
        with _writing(self._out):
            torch.save({**self._trainer.state(), "record": record}, unfinished)
            unfinished.replace(self._out / CHECKPOINT)
            self._policy.model.save_pretrained(self._out, save_embedding_layers=False)
            for name, rows in record.items():
                lines = "".join(f"{json.dumps(row)}\n" for row in rows)
                (self._out / f"{name}.jsonl").write_text(lines, encoding="utf-8")

    def _resume(self, path: Path) -> Record:
        if not path.exists():
            return Record()
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
            self._trainer.restore(state)
            return Record(**state["record"])
        except (OSError, EOFError, RuntimeError, LookupError, ValueError, pickle.UnpicklingError) as error:
            raise ConfigError(f"{path} is damaged; delete it to train from the start") from error


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise ConfigError(f"cannot write in {out}; free some disk space, then run again to resume") from error


def _progress(steps: Sequence[dict[str, Any]], total: int) -> str:
    last, each = steps[-1], sum(one["seconds"] for one in steps) / len(steps)
    return (
        f"step {len(steps)} of {total}: reward {last['reward']:.3f}, reply F1 {last['reply_f1']:.3f}, "
        f"KL {last['kl']:.4f}, about {timedelta(seconds=round(each * (total - len(steps))))} left"
    )
