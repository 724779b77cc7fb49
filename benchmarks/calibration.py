"""The calibrated screen on clamber, with and without the encoder: quality, and CPU time to fit and to run.

    python benchmarks/calibration.py DATA_FOLDER

It is fitted on train and tested on dev, less the templated ICL rows, through the commands that users run.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from agentgate.api.calibration import load_calibration
from agentgate.api.settings import Settings
from agentgate.evals.results import cell_text
from agentgate.evals.statistics import auroc, ece
from agentgate.files import numbered_lines


def write_labels(source: Path, path: Path) -> tuple[list[str], list[bool]]:
    rows = [row for _, line in numbered_lines(source) if (row := json.loads(line))["subclass"] != "ICL"]
    texts, truths = [row["question"] for row in rows], [bool(row["require_clarification"]) for row in rows]
    with path.open("w") as file:
        for text, truth in zip(texts, truths, strict=True):
            request = {"messages": [{"role": "user", "content": text}]}
            print(json.dumps({"request": request, "expect": "ask" if truth else "act"}), file=file)
    return texts, truths


def agentgate(folder: Path, *arguments: str) -> tuple[str, float]:
    """A command's output and its CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output([sys.executable, "-m", "agentgate", *arguments], cwd=folder, text=True)
    return output, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def screen_milliseconds(path: Path, texts: list[str]) -> list[float]:
    screen = load_calibration(Settings(calibration=str(path))).screen
    assert screen
    times = []
    for text in texts:
        start = time.thread_time()
        screen.chance(text)
        times.append(1000 * (time.thread_time() - start))
    return times


def main(data: Path, folder: Path) -> None:
    fitted, _ = write_labels(data / "clamber" / "train.jsonl", folder / "train.jsonl")
    texts, truths = write_labels(data / "clamber" / "dev.jsonl", folder / "dev.jsonl")
    (folder / "gate.yaml").write_text("calibration: fitted.json\n")
    for option in ("--encoder", "--no-encoder"):
        _, seconds = agentgate(folder, "calibrate", "train.jsonl", "--out", "fitted.json", "--json", option)
        reports, _ = agentgate(folder, "replay", "dev.jsonl", "--config", "gate.yaml")
        chances = [json.loads(line)["uncertainty"] or 0.0 for line in reports.splitlines()]
        median, slow = np.quantile(screen_milliseconds(folder / "fitted.json", texts), [0.5, 0.95])
        print(f"{option}: AUROC {cell_text(auroc(chances, truths))}, ECE {cell_text(ece(chances, truths))}")
        print(f"  {len(fitted)} rows fit in {seconds:.1f} s; screen {median:.2f} ms, p95 {slow:.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
