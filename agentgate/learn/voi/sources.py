"""The workflows that a command names, and their simulated customers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agentgate.errors import InputError
from agentgate.learn.voi.dialogues import Case, Split, Wording, generate, load_wording
from agentgate.workflows import Evidence, Workflow, load_workflow, posterior


@dataclass(frozen=True)
class Source:
    workflow: Workflow
    wording: Wording

    def cases(self, split: Split, count: int, seed: int) -> list[Case]:
        """Less the customers for whom the rules define no outcome."""
        cases = generate(self.workflow, self.wording, split, count, seed)
        defined = [case for case in cases if case.gold is not None]
        if not defined:
            raise InputError(
                f"no rule of {self.workflow.name} matched any of {count} cases; ask for more cases"
            )
        return defined


def load_sources(paths: Sequence[Path]) -> list[Source]:
    """A folder stands for every workflow under it."""
    sources: dict[str, Source] = {}
    files: dict[str, Path] = {}
    distinct = {file.resolve(): file for given in paths for file in _files(given)}
    for path in distinct.values():
        workflow = load_workflow(path)
        if not workflow.rules or not workflow.slots:
            raise InputError(f"{path} has no slots and rules to label cases with; leave it out")
        if workflow.name in sources:
            raise InputError(f"{files[workflow.name]} and {path} are both named {workflow.name}; rename one")
        sources[workflow.name], files[workflow.name] = Source(workflow, load_wording(workflow, path)), path
    return [sources[name] for name in sorted(sources)]


def true_posterior(workflow: Workflow, evidence: Evidence) -> list[float]:
    """Each option's probability, given that the outcome is defined. Even, if it cannot be."""
    chances = posterior(workflow, evidence)
    defined = [chances[option] for option in workflow.options]
    total = sum(defined)
    return [chance / total if total else 1 / len(defined) for chance in defined]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in (".yaml", ".yml") and not file.stem.endswith(".wording")
    )
    if not files:
        raise InputError(f"{path} holds no .yaml workflow; check the path")
    return files
