"""The calibration file: one JSON object, whose arrays are little-endian numbers in base64."""

import base64
import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, ValidationError

from agentgate.calibration.curve import Curve
from agentgate.calibration.features import SURFACE_WIDTH, Encoder, Features, Hashes
from agentgate.calibration.fitted import Calibration, GateFit
from agentgate.calibration.screen import Screen, Weights
from agentgate.errors import ConfigError, InputError
from agentgate.files import MAX_DOCUMENT_BYTES, parse_json, read_text
from agentgate.validation import first_fault
from agentgate.version import VERSION

FORMAT = "agentgate calibration"
FORMAT_VERSION = 1
"""Raise it with any change to the features or the likeness, since old weights would not fit them."""

_REFIT = "make it again with agentgate calibrate"
_PROBE = "which of these two did you mean"
_SAME_ENCODER = 0.95


class _StoredScreen(BaseModel):
    model_config = ConfigDict(extra="forbid")

    encoder: str | None
    curve: Curve
    probe: str
    """The encoder's vector for a fixed sentence, which tells another model under the same name."""
    votes: str
    trust: str
    surfaces: str
    meanings: str
    phrases: list[str]
    runs: list[str]


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str = FORMAT
    version: int = FORMAT_VERSION
    made_by: str = VERSION
    gate: GateFit | None
    readings: Curve | None
    confidence: Curve | None
    screen: _StoredScreen | None


def write_calibration(calibration: Calibration, path: Path) -> None:
    """A reader sees the old file or the new one, never a part."""
    content = _Stored(
        gate=calibration.gate,
        readings=calibration.readings,
        confidence=calibration.confidence,
        screen=_stored(calibration.screen) if calibration.screen else None,
    ).model_dump_json(indent=1)
    if len(content) >= MAX_DOCUMENT_BYTES:
        raise InputError("the calibration is too large to load; use fewer labels or a smaller encoder")
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text(f"{content}\n", encoding="utf-8", newline="\n")
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise InputError(f"cannot write {path}: {error.strerror}; check the path") from error


def read_calibration(path: Path, load_encoder: Callable[[str], Encoder]) -> Calibration:
    """Raises ``ConfigError`` unless the whole file, and its encoder, can be used."""
    try:
        content = f"{read_text(path)}\n".encode()
    except InputError as error:
        raise ConfigError(f"setting calibration: {error}") from error
    try:
        values = parse_json(content)
    except InputError as error:
        raise ConfigError(f"{path} is not a calibration ({error}); {_REFIT}") from error
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise ConfigError(f"{path} is not a calibration; name the file that agentgate calibrate wrote")
    if values.get("version") != FORMAT_VERSION:
        raise ConfigError(f"{path} is not in version {FORMAT_VERSION} of the format; {_REFIT}")
    try:
        stored = _Stored.model_validate(values)
        screen = _screen(stored.screen, load_encoder) if stored.screen else None
    except ConfigError as error:
        raise ConfigError(f"{path} was fitted with an encoder, but {error}") from error
    except ValidationError as error:
        raise ConfigError(f"{path} is damaged at {': '.join(first_fault(error, _Stored))}") from None
    except ValueError as error:
        raise ConfigError(f"the screen in {path} is damaged; {_REFIT}") from error
    digest = hashlib.sha256(content).hexdigest()[:16]
    return Calibration(screen, stored.readings, stored.confidence, stored.gate, digest)


def _stored(screen: Screen) -> _StoredScreen:
    examples, encoder = screen.examples, screen.encoder
    return _StoredScreen(
        encoder=encoder.name if encoder else None,
        curve=screen.weights.curve,
        probe=_packed(Features.of(_PROBE, encoder).meaning, "<f4"),
        votes=_packed(screen.weights.votes, "<f4"),
        trust=_packed(screen.weights.trust, "<f4"),
        surfaces=_packed([one.surface for one in examples], "<f4"),
        meanings=_packed([one.meaning for one in examples], "<f2"),
        phrases=[_packed(one.phrases, "<u4") for one in examples],
        runs=[_packed(one.runs, "<u4") for one in examples],
    )


def _screen(stored: _StoredScreen, load_encoder: Callable[[str], Encoder]) -> Screen:
    votes, probe = _unpacked(stored.votes, "<f4"), _unpacked(stored.probe, "<f4")
    surfaces = _unpacked(stored.surfaces, "<f4").reshape(len(votes), SURFACE_WIDTH)
    meanings = _unpacked(stored.meanings, "<f2").astype(np.float32).reshape(len(votes), len(probe))
    weights = Weights(votes, _unpacked(stored.trust, "<f4").reshape(len(votes)), stored.curve)
    parts = zip(_hashes(stored.phrases), _hashes(stored.runs), surfaces, meanings, strict=True)
    examples = [Features(*part) for part in parts]
    encoder = load_encoder(stored.encoder) if stored.encoder else None
    found = Features.of(_PROBE, encoder).meaning
    if found.shape != probe.shape or (encoder and found @ probe < _SAME_ENCODER):
        raise ConfigError(f"{stored.encoder} is now another model; {_REFIT}")
    return Screen(examples, weights, encoder)


def _hashes(texts: Sequence[str]) -> list[Hashes]:
    return [_unpacked(text, "<u4") for text in texts]


def _packed(numbers: Any, kind: str) -> str:
    return base64.b64encode(np.asarray(numbers, kind).tobytes()).decode()


def _unpacked(text: str, kind: str) -> NDArray[Any]:
    numbers = np.frombuffer(base64.b64decode(text, validate=True), kind)
    if not np.isfinite(numbers).all():
        raise ValueError("an array holds something that is not a number")
    return numbers
