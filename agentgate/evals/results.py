"""What every evaluation returns, and its two forms: tables for people and JSON for programs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypeAlias

from agentgate.evals.statistics import Estimate
from agentgate.version import VERSION

Cell: TypeAlias = Estimate | float | int | str | None


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Mapping[str, Cell]]
    """Each maps column names to cells. A column name is also a key in the JSON."""


@dataclass(frozen=True)
class Result:
    name: str
    tables: Sequence[Table]
    setup: Mapping[str, str | int | float | None] = field(default_factory=dict)
    """What the figures depend on, such as the split and the model."""
    notes: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    def as_text(self) -> str:
        """Markdown that also lines up in a terminal."""
        setup = ", ".join(f"{name}: {value}" for name, value in self.setup.items() if value is not None)
        heading = f"{self.name} ({setup})" if setup else self.name
        return "\n\n".join([heading, *map(_table_text, self.tables), *self.notes])


def _table_text(table: Table) -> str:
    columns = list(dict.fromkeys(name for row in table.rows for name in row))
    lines = [[name.replace("_", " ") for name in columns]]
    lines += [[cell_text(row.get(name)) for name in columns] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    ruled = ("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
    return "\n".join([table.title, "", *ruled])


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        interval = "" if cell.low is None else f" [{cell_text(cell.low)}, {cell_text(cell.high)}]"
        return f"{cell_text(cell.value)}{interval} n={cell.n}"
    if isinstance(cell, float):
        return f"{cell:z.3f}"
    return "-" if cell is None else str(cell)
