"""The summary that ends a replay."""

import re
from collections import Counter

from agentgate.cli.output import printable
from agentgate.conversation.report import ArgumentReport, Report

_SHOWN = 10


class Summary:
    def __init__(self) -> None:
        self.bad_lines = 0
        self._actions: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._arguments: Counter[str] = Counter()
        self._shadowed: Counter[str] = Counter()
        self._released: Counter[str] = Counter()
        self._degraded: Counter[str] = Counter()
        self._side_calls = 0

    @property
    def is_empty(self) -> bool:
        return not self._actions and not self.bad_lines

    def add(self, report: Report) -> None:
        self._actions[report.action] += 1
        self._reasons[f"{report.action}: {report.reason}"] += 1
        self._degraded.update(report.degraded)
        self._side_calls += report.side_calls
        doubts = [one for one in report.arguments if not one.grounded or one.unconfirmed]
        enforced = self._released if report.action == "act" else self._arguments
        enforced.update({_fault(one): 1 for one in doubts if one.enforced})
        self._shadowed.update({_fault(one): 1 for one in doubts if not one.enforced})

    def __str__(self) -> str:
        turns = self._actions.total()
        actions = ", ".join(f"{count} {action}" for action, count in self._actions.most_common())
        rate = f"{self._actions['ask'] / turns:.1%} ({actions})" if turns else "unknown"
        lines = [
            f"Turns: {turns}. Ask rate: {rate}. Side calls: {self._side_calls}. Bad lines: {self.bad_lines}."
        ]
        lines += _ranking("Reasons", self._reasons)
        lines += _ranking("Arguments at fault", self._arguments)
        lines += _ranking("Arguments in doubt, but released", self._released)
        lines += _ranking("Arguments in doubt, of tools in shadow mode", self._shadowed)
        lines += _ranking("Failures", self._degraded)
        return "\n".join(lines)


def _fault(argument: ArgumentReport) -> str:
    """The items of a list share a line, as they share a setting."""
    path = re.sub(r"\[\d+\]", "", argument.path)
    return f"{'.'.join(filter(None, [argument.tool, path]))}: {argument.reason}"


def _ranking(title: str, counts: Counter[str]) -> list[str]:
    top = counts.most_common(_SHOWN)
    lines = [f"{count:6}  {printable(' '.join(text.split()))}" for text, count in top]
    if rest := counts.total() - sum(count for _, count in top):
        lines.append(f"{rest:6}  others")
    return [f"{title}:", *lines] if lines else []
