import json
import sys

import pytest

from agentgate.cli import main
from agentgate.evals import statistics
from tests.support.labels import ROWS, replay_line, write_lines


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs ``agentgate`` in this process, and gives its exit code, stdout and stderr."""
    monkeypatch.setattr(statistics, "DRAWS", 20)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agentgate", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def calibrate(command):
    """Writes calibration.json, and gives the printed result with its tables' rows by title."""

    def run(*arguments):
        code, out, err = command(
            "calibrate", "--out", "calibration.json", "--no-encoder", "--json", *arguments
        )
        assert code == 0, err
        result = json.loads(out)
        return result | {table["title"].split(",")[0]: table["rows"] for table in result["tables"]}

    return run


@pytest.fixture
def labels():
    return write_lines("labels.jsonl", [replay_line(*row) for row in ROWS])
