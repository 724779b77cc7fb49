"""Workflows on public text that people wrote: banking77, sgd, star and or_sharc."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from agentgate.errors import InputError
from agentgate.evals.results import Table
from agentgate.evals.voi.real_conditions import condition_tables
from agentgate.evals.voi.real_dialogues import sgd_cases, star_cases
from agentgate.evals.voi.real_reading import reading_table
from agentgate.evals.voi.real_routing import routing_tables
from agentgate.sensors.slots import Encoder
from agentgate.sensors.slots.ngrams import Floats

REAL_SETS = ("banking77", "sgd", "star", "or_sharc")


def real_text_tables(
    data: Path,
    split: str = "dev",
    *,
    encoder: Encoder | None = None,
    limit: int | None = None,
    sets: Sequence[str] = REAL_SETS,
) -> list[Table]:
    """The tables of each of ``sets`` that has a folder under ``data``; ``limit`` samples that many groups.

    Everything is measured without the encoder, and again with it if there is one.
    """
    found = [name for name in sets if (data / name).is_dir()]
    if not found:
        raise InputError(f"{data} has none of {', '.join(sets)}; pass --data with the folder that holds them")
    encoders: dict[str, Encoder | None] = {"words": None}
    if encoder is not None:
        encoders["words and encoder"] = _Remembering(encoder)
    tables = []
    if "banking77" in found:
        tables += routing_tables(data, split, encoders, limit)
    for name, cases in (("sgd", sgd_cases), ("star", star_cases)):
        if name in found:
            tables.append(reading_table(name, cases(data, split, limit), encoders))
    if "or_sharc" in found:
        tables += condition_tables(data, split, encoders, limit)
    return tables


class _Remembering:
    """Several arms read the same texts, and encoding is most of a run."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._rows: dict[str, Floats] = {}

    def encode(self, texts: Sequence[str]) -> Floats:
        if not texts:
            return self._encoder.encode(texts)
        if new := [text for text in dict.fromkeys(texts) if text not in self._rows]:
            self._rows.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._rows[text] for text in texts])
