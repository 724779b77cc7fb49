"""From torch to the folder that ``Estimator`` serves."""

import logging
import shutil
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from agentgate.adapters.estimator import Estimator
from agentgate.adapters.estimator.inputs import MAX_SPAN_TOKENS, fingerprint
from agentgate.adapters.estimator.manifest import ENCODER, HEAD, MANIFEST, TOKENIZER, Manifest, Trained
from agentgate.learn.voi.dialogues import Case
from agentgate.learn.voi.network import Head, Inputs
from agentgate.learn.voi.recipe import Recipe
from agentgate.learn.voi.trainer import Trainer

CHECK_CASES = 400
INT8_TOLERANCE = 0.01
"""The most accuracy that int8 may lose and still be kept."""

_HEAD_AXES = {
    "options": {0: "options"},
    "slots": {0: "slots"},
    "values": {0: "slots", 1: "values"},
    "priors": {0: "slots", 1: "values"},
    "sentences": {1: "sentences"},
    "present": {1: "sentences"},
    "answers": {1: "sentences", 2: "slots"},
    "seen": {},
    "temperature": {},
}


class _Served(nn.Module):
    def __init__(self, head: Head) -> None:
        super().__init__()
        self.head = head

    def forward(self, *tensors: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.head(Inputs(*tensors))
        return outputs.probabilities, outputs.values


def export(trainer: Trainer, recipe: Recipe, out: Path, facts: Mapping[str, Any]) -> Manifest:
    """The manifest arrives last, so a folder that has one is complete."""
    *temperatures, unseen = trainer.temperatures.tolist()
    workflows = {
        fingerprint(lesson.workflow): Trained(name=lesson.workflow.name, temperature=temperature)
        for lesson, temperature in zip(trainer.lessons, temperatures, strict=True)
    }
    manifest = Manifest(base_model=recipe.base_model, workflows=workflows, unseen_temperature=unseen)
    count = max(CHECK_CASES // len(recipe.sources), 20)
    cases = [case for source in recipe.sources for case in source.cases("test", count, -1)]
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        full, small = Path(scratch, "float32"), Path(scratch, "int8")
        full.mkdir()
        _write_graphs(trainer, full)
        trainer.tokenizer.backend_tokenizer.save(str(full / TOKENIZER))
        (full / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
        shutil.copytree(full, small)
        _quantise(full / ENCODER, small / ENCODER)
        accuracy = {folder.name: _accuracy(Estimator(folder), cases) for folder in (full, small)}
        kept = small if accuracy[small.name] >= accuracy[full.name] - INT8_TOLERANCE else full
        manifest.training = {
            "cases": recipe.cases,
            "seed": recipe.seed,
            **facts,
            "precision": kept.name,
            "accuracy_after_two_answers": accuracy,
        }
        (kept / MANIFEST).write_text(manifest.model_dump_json(indent=2), encoding="utf-8")
        for name in (ENCODER, HEAD, TOKENIZER, MANIFEST):
            (kept / name).replace(out / name)
    return manifest


def _write_graphs(trainer: Trainer, folder: Path) -> None:
    lesson = trainer.lessons[0]
    batch = trainer.tokenizer(["a " * MAX_SPAN_TOKENS], truncation=True, max_length=MAX_SPAN_TOKENS)
    tokens = torch.tensor(batch["input_ids"])
    length = {1: "length"}
    spans = tokens, torch.ones_like(tokens)
    _write(trainer.encoder, spans, {"tokens": length, "mask": length}, folder / ENCODER)
    vectors = torch.ones(len(lesson.texts), trainer.head.option_name.in_features, device=trainer.device)
    example = lesson.inputs(vectors, lesson.probes[:1], torch.ones(1))
    _write(_Served(trainer.head), [one.cpu() for one in example], _HEAD_AXES, folder / HEAD)


def _write(module: nn.Module, example: Sequence[Tensor], axes: Mapping[str, Any], path: Path) -> None:
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.cpu().eval(),
            tuple(example),
            str(path),
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )


def _quantise(source: Path, target: Path) -> None:
    level = logging.root.manager.disable
    logging.disable(logging.WARNING)  # It advises, on the root logger, a step that these graphs do not need.
    try:
        # Seven bits, since processors without VNNI overflow on eight.
        quantize_dynamic(source, target, per_channel=True, reduce_range=True)
    finally:
        logging.disable(level)


def _accuracy(estimator: Estimator, cases: Sequence[Case]) -> float:
    right = 0
    for case in cases:
        turns, _ = case.after(list(case.workflow.slots)[:2])
        options = estimator.predict(case.workflow, turns).options
        right += max(options, key=options.__getitem__) == case.gold
    return right / len(cases)
