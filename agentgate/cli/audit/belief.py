"""A belief with its history, for ``audit show --user``."""

from typing import Any

from agentgate.audit.history import BeliefHistory
from agentgate.audit.kinds import SCOPES, belief_fields, body_fields
from agentgate.cli.audit import render


def history_json(history: BeliefHistory) -> dict[str, Any]:
    return {
        "subject": history.subject,
        "attribute": history.attribute,
        "scope": history.scope,
        "belief": history.belief and history.belief.to_json(),
        "history": [render.as_json(entry) for entry in history.entries],
    }


def history_text(history: BeliefHistory) -> str:
    fields = [("About", f"{history.subject} / {history.attribute}"), *belief_fields(history.belief)]
    if history.scope in SCOPES:
        fields.append(("Scope", SCOPES[history.scope]))
    lines = [*render.labelled(fields), "History"]
    for entry in history.entries:
        lines.append(render.one_line(f"  {entry.at:%Y-%m-%d %H:%M:%S}Z  {entry.id}  {entry.kind}"))
        lines += (f"    {line}" for line in render.labelled(body_fields(entry)))
    return "\n".join(lines)
