"""Running both checks on a case."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from agentgate.adapters.chat.messages import read_messages, text_of, wire_calls
from agentgate.adapters.function_model import as_completion
from agentgate.adapters.json_fields import objects_in
from agentgate.api.check import check_tool_calls
from agentgate.conversation.report import ArgumentReport, Report
from agentgate.errors import InputError
from agentgate.evals.tools.cases import Case, Json

_MESSAGES_SHOWN = 6
_CHARACTERS_SHOWN = 400


@dataclass(frozen=True)
class Outcome:
    case: Case
    report: Report
    substring_holds: bool

    @property
    def holds(self) -> bool:
        return self.report.action != "act"

    @property
    def is_misjudged(self) -> bool:
        return self.holds != (self.case.expect == "ask")

    @property
    def asks_about_the_fault(self) -> bool:
        """Whether the question is about all the arguments at fault, and no others."""
        asked = self.report.question.about if self.report.question else []
        return set(map(_top_level, asked)) == set(self.case.about)

    def labelled_arguments(self) -> Iterator[tuple[ArgumentReport, bool]]:
        """Each argument and whether it is right, where the label settles that.

        It does not when several values share the name at fault, as in a list or in parallel calls.
        """
        if self.case.expect == "ask" and not self.case.about:
            return
        names = [_top_level(argument.path) for argument in self.report.arguments]
        for name, argument in zip(names, self.report.arguments, strict=True):
            if name not in self.case.about or names.count(name) == 1:
                yield argument, name not in self.case.about

    def as_json(self) -> Json:
        case, report = self.case, self.report
        fields = {
            "id": case.id,
            "kind": case.kind,
            "expect": case.expect,
            "action": report.action,
            "about": list(case.about),
            "why": case.why,
            "reason": report.reason,
            "arguments": [
                f"{one.tool}.{one.path}={one.value!r} p={one.probability:.2f}"
                f"{'' if one.grounded else ' UNGROUNDED'}: {one.reason}"
                for one in report.arguments
            ],
            "last_messages": [
                f"{message.get('role')}: {text[:_CHARACTERS_SHOWN]}"
                for message in case.messages[-_MESSAGES_SHOWN:]
                if (text := text_of(message.get("content")))
            ],
            "degraded": report.degraded,
        }
        return {name: value for name, value in fields.items() if value}


def judge(case: Case) -> Outcome:
    try:
        report = check_tool_calls(case.messages, case.tools, case.reply, case.now)
        choices = objects_in(as_completion(case.reply)["choices"])
        calls = [call for choice in choices for call in wire_calls(choice["message"])]
        if not calls:
            raise InputError("the reply calls no tool; keep only the lines that do")
    except InputError as error:
        raise InputError(f"case {case.id}: {error}") from error
    return Outcome(case, report, substring_holds(case.messages, calls))


def substring_holds(messages: Sequence[Json], calls: Sequence[Json]) -> bool:
    """The baseline: hold unless every value occurs in the conversation, whatever its letter case."""
    said = "\n".join(message.text for message in read_messages(list(messages))).casefold()
    for call in calls:
        arguments = call.get("function", {}).get("arguments") or "{}"
        try:
            values = list(_leaves(json.loads(arguments) if isinstance(arguments, str) else arguments))
        except (ValueError, RecursionError):
            return True
        if any(value.casefold() not in said for value in values):
            return True
    return False


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part)
    elif value is not None:
        yield str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _top_level(path: str) -> str:
    return re.split(r"[.\[]", path, maxsplit=1)[0]
