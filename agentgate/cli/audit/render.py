"""Laying entries out for the terminal.

Logged text is only ever printed to the right of a label, so it cannot pass for another field or entry.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentgate.audit.decision import Field, as_turn
from agentgate.audit.kinds import body_fields
from agentgate.audit.predictions import Pair
from agentgate.cli.output import printable
from agentgate.conversation.records import Entry

_LABEL_WIDTH = 12
_SUMMARY_CHARACTERS = 200
_LINE_BREAK = re.compile(r"\r?\n|[\u2028\u2029]")


def as_json(entry: Entry, answers: Sequence[Entry] = ()) -> dict[str, Any]:
    replies = [{"turn": one.turn, "text": one.body["request"]} for one in answers]
    return {
        "id": entry.id,
        "at": entry.at.isoformat(timespec="microseconds"),
        "kind": entry.kind,
        "tenant": entry.who.tenant,
        "user": entry.who.user,
        "conversation": entry.who.conversation,
        "turn": entry.turn,
        "subject": entry.subject,
        "body": entry.body,
        **({"real_replies": replies} if replies else {}),
    }


def summary(entry: Entry) -> str:
    """A heading and a line for each main field. Text that is cut short says by how much."""
    turn = as_turn(entry)
    fields = [*turn.exchange(), ("Reason", turn.report.reason)] if turn else body_fields(entry)
    name = entry.turn if turn and entry.turn else entry.id
    return _listed(entry, [name, turn.headline if turn else entry.kind], fields)


def pair_summary(pair: Pair) -> str:
    fields = [("Reply", pair.draft), ("Predicted", pair.prediction), ("Real reply", pair.reply)]
    return _listed(pair.predicted, [pair.predicted.turn or pair.predicted.id], fields)


def _listed(entry: Entry, names: Sequence[str], fields: Iterable[Field]) -> str:
    heading = [
        f"{entry.at:%Y-%m-%d %H:%M:%S}Z",
        *names,
        *(f"{label.lower()}={text}" for label, text in _identity(entry)),
    ]
    lines = labelled((label, _shortened(text)) for label, text in fields)
    return "\n".join([one_line("  ".join(heading)), *(f"  {line}" for line in lines)])


def explanation(entry: Entry, answers: Sequence[Entry] = ()) -> str:
    """Everything in an entry, in full."""
    turn = as_turn(entry)
    fields = [
        *([("Turn", entry.turn)] if entry.turn else []),
        ("Entry", f"{entry.id} ({entry.kind})"),
        ("Time", f"{entry.at:%Y-%m-%d %H:%M:%S} UTC"),
        *_identity(entry),
        *(turn.account([one.body["request"] for one in answers]) if turn else body_fields(entry)),
    ]
    return "\n".join(labelled(fields))


def _identity(entry: Entry) -> list[Field]:
    names = {
        "Tenant": None if entry.who.tenant == "default" else entry.who.tenant,
        "User": entry.who.user,
        "Conversation": entry.who.conversation,
        "Subject": entry.subject,
    }
    return [(label, name) for label, name in names.items() if name]


def labelled(fields: Iterable[Field]) -> Iterator[str]:
    for label, text in fields:
        for number, line in enumerate(_LINE_BREAK.split(text)):
            yield f"{'' if number else one_line(label):{_LABEL_WIDTH}}  {one_line(line)}".rstrip()


def _shortened(text: str) -> str:
    kept, hidden = " ".join(text[:_SUMMARY_CHARACTERS].split()), len(text) - _SUMMARY_CHARACTERS
    return f"{kept} [+{hidden:,} characters]" if hidden > 0 else kept


def one_line(text: str) -> str:
    return printable(_LINE_BREAK.sub(r"\\n", text))
