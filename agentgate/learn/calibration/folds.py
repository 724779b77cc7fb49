"""Splitting labels so that nothing is tested on a repeat of what it was fitted on."""

import zlib
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from agentgate.conversation.text import words_of

FOLDS = 5
LEAST_GROUPS = 10

Numbers: TypeAlias = NDArray[np.intp]


def grouped(texts: Sequence[str], names: Sequence[str | None]) -> Numbers:
    """A group number for each row, whatever the rows' order. Rows with the same words always share one.

    Named groups count too, unless they are so few that most of the labels would be held out at once.
    """
    wordings = [" ".join(words_of(text[:2000])) for text in texts]
    name_of: dict[str, str] = {}
    for wording, name in zip(wordings, names, strict=True):
        if name:
            name_of[wording] = min(name, name_of.get(wording, name))
    keys = [name_of.get(wording, wording) for wording in wordings]
    keys = keys if len(set(keys)) >= LEAST_GROUPS else wordings
    shuffled = sorted(set(keys), key=lambda key: (zlib.crc32(key.encode(errors="replace")), key))
    numbers = {key: number for number, key in enumerate(shuffled)}
    return np.array([numbers[key] for key in keys], np.intp)


def splits(groups: Numbers) -> list[tuple[Numbers, Numbers]]:
    """For each fold, the rows to fit on and the rows to test on."""
    folds = np.unique(groups, return_inverse=True)[1] % FOLDS
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]
