"""Choosing the sets, and judging them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from agentgate.errors import ConfigError, InputError
from agentgate.evals.progress import progress
from agentgate.evals.results import Result
from agentgate.evals.tools import bfcl, recorded, sgd, star
from agentgate.evals.tools.cases import Case
from agentgate.evals.tools.judging import Outcome, judge
from agentgate.evals.tools.tables import tables


class _Set(NamedTuple):
    load: Callable[[Path, str, int | None], Iterable[Case]]
    note: str


SETS = {
    "sgd": _Set(sgd.load, sgd.NOTE),
    "when2call": _Set(bfcl.load_when2call, bfcl.WHEN2CALL_NOTE),
    "grounding_cases": _Set(recorded.load, recorded.NOTE),
    "star": _Set(star.load, star.NOTE),
    "bfcl_miss_param": _Set(bfcl.load_miss_param, bfcl.MISS_PARAM_NOTE),
}
_KEY = (
    "Caught: bad calls held. False asks: good calls held. Told apart: a bad call held and its good twin "
    "released. About right: of those caught, the question covers exactly the arguments at fault. Calibration "
    "error is over single arguments, and depends on the share of bad ones in the set."
)


def load_sets(data: Path, names: Sequence[str], split: str, limit: int | None) -> dict[str, list[Case]]:
    """The named sets or, with no names, every one that has this split."""
    if unknown := [name for name in names if name not in SETS]:
        raise ConfigError(f"there is no set named {unknown[0]}; pass --set with one of {', '.join(SETS)}")
    present = [name for name in SETS if (data / name).is_dir()]
    # If no set has the split, reading one of them names the splits that it does have.
    chosen = names or [name for name in present if (data / name / f"{split}.jsonl").is_file()] or present
    if not chosen:
        raise InputError(f"{data} holds none of {', '.join(SETS)}; pass --data with the folder that does")
    return {name: list(SETS[name].load(data, split, limit)) for name in chosen}


def judge_sets(sets: Mapping[str, Sequence[Case]]) -> dict[str, list[Outcome]]:
    return {name: list(map(judge, progress(cases, name))) for name, cases in sets.items()}


def summarise(sets: Mapping[str, Sequence[Outcome]], setup: Mapping[str, str | int | None]) -> Result:
    notes = [_KEY, *(SETS[name].note for name in sets if name in SETS)]
    for name, outcomes in sets.items():
        if failures := [outcome.report.degraded[0] for outcome in outcomes if outcome.report.degraded]:
            notes.append(f"{name}: the check failed on {len(failures)} cases, first with {failures[0]}")
    return Result("tools", tables(sets), setup, notes)
