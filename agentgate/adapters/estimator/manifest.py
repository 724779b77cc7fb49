"""The plain description that sits beside a model's weights."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, PositiveFloat, ValidationError

from agentgate.errors import ConfigError
from agentgate.files import read_document
from agentgate.validation import first_fault

MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
ENCODER = "encoder.onnx"
HEAD = "head.onnx"


class Trained(BaseModel):
    name: str
    temperature: PositiveFloat


class Manifest(BaseModel):
    format: Literal[1] = 1
    base_model: str
    workflows: dict[str, Trained]
    """By fingerprint, so a workflow that was edited after training counts as unseen."""
    unseen_temperature: PositiveFloat
    training: dict[str, Any] = {}
    """How the model was made and how it scored. Serving does not read it."""


def read_manifest(folder: Path) -> Manifest:
    for name in (MANIFEST, TOKENIZER, ENCODER, HEAD):
        if not (folder / name).is_file():
            raise ConfigError(f"{folder} has no {name}; name a folder that `agentgate train voi` finished")
    try:
        return Manifest.model_validate(read_document(folder / MANIFEST))
    except ValidationError as error:
        fault = ": ".join(filter(None, first_fault(error, Manifest)))
        raise ConfigError(f"{folder / MANIFEST}: {fault}; train again with this version") from error
