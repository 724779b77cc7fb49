"""A model before and after ``agentgate train lookahead``, on the same held-out rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import mean, paired_difference

MEASURES = ("reward", "score", "effort", "reply_f1", "real_reply_f1")


def training_gain(before: Sequence[Mapping[str, Any]], after: Sequence[Mapping[str, Any]]) -> Table:
    """A row counts for a measure only if it has it both times."""
    later = {_name(row): row for row in after}
    rows: list[dict[str, Cell]] = []
    for measure in MEASURES:
        both = [row for row in before if None not in (row.get(measure), later[_name(row)].get(measure))]
        if not both:
            continue
        old, new = [row[measure] for row in both], [later[_name(row)][measure] for row in both]
        groups = [row.get("group", _name(row)) for row in both]
        rows.append(
            {
                "measure": measure,
                "before": mean(old, groups),
                "after": mean(new, groups),
                "change": paired_difference(new, old, groups),
            }
        )
    return Table("Held out, with 95% intervals over groups of tasks", rows)


def _name(row: Mapping[str, Any]) -> object:
    return row.get("task", row.get("pair"))
