"""Facts given as on a form: "Damaged: no", "guests = 2", "registered? yes"."""

import re
from collections.abc import Mapping

from agentgate.sensors.slots.lexicon import Lexicon, stems_of

_FIELD = re.compile(
    r"(?<![^\n.,;!])([^\n.,;!:=?]{1,80}?)(?::(?!\d\d)|=|\?| [-–] )\s{0,3}([^\n.,;!:=?]{1,40})(?![^\n.,;!])"
)


def fields_of(text: str, lexicons: Mapping[str, Lexicon]) -> list[tuple[str, str, str]]:
    """For each field whose label is one slot's name or question: the slot, the entry and the whole field."""
    fields = []
    for match in _FIELD.finditer(text):
        label = stems_of(match[1])
        slots = [slot for slot, one in lexicons.items() if label and label in one.labels]
        if len(slots) == 1:
            fields.append((slots[0], match[2].strip(), match[0]))
    return fields
