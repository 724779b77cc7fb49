"""Line charts for evaluations. They need the ``plot`` extra."""

import os
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from typing import TypeAlias

from agentgate.errors import ConfigError

FORMATS = (".svg", ".png", ".pdf")

Lines: TypeAlias = Mapping[str, Sequence[tuple[float, float]]]
"""Each line's label, and its points in order."""


def check_plot(path: Path) -> None:
    """Refuses, before a long run, a plot that could not be written after it."""
    if path.suffix.lower() not in FORMATS:
        raise ConfigError(f"cannot draw {path}; end its name with one of {', '.join(FORMATS)}")
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise ConfigError(f"cannot write {path}; name a file in a folder that exists")
    if find_spec("matplotlib") is None:
        raise ConfigError("a plot needs an extra; run pip install '.[plot]' in agentgate's source folder")


def plot_lines(path: Path, panels: Mapping[str, Lines], x_label: str, y_label: str) -> None:
    """Titled panels side by side, on shared axes. A label has the same look in every panel."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    labels = dict.fromkeys(label for lines in panels.values() for label in lines)
    # Dashes as well as colours, so that the lines can be told apart in grey.
    looks = dict(zip(labels, enumerate(cycle(["-", "--", "-.", ":"])), strict=False))
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "agentgate", "text.parse_math": False}):
        figure = Figure(figsize=(4.5 * len(panels) + 3, 4.2), layout="constrained")
        [row] = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)
        legend = {}
        for axes, (title, lines) in zip(row, panels.items(), strict=True):
            for label, points in lines.items():
                colour, dashes = looks[label]
                [legend[label]] = axes.plot(*zip(*points, strict=True), dashes, color=f"C{colour}")
                if len(points) == 1:
                    legend[label].set_marker("o")
            axes.set(title=title, xlabel=x_label)
            axes.grid(alpha=0.3)
        row[0].set_ylabel(y_label)
        figure.legend(legend.values(), legend, loc="outside right center", frameon=False)
        try:
            figure.savefig(path, dpi=150, metadata={"Date": None} if path.suffix.lower() == ".svg" else None)
        except OSError as error:
            raise ConfigError(f"cannot write {path}: {error.strerror}; check the path") from error
