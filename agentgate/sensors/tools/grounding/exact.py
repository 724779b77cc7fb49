"""Ids, addresses and codes: values that must have the same characters as their source."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher, Scene
from agentgate.sensors.tools.grounding.tokens import (
    Span,
    find_email,
    find_phone,
    find_tokens,
    first_part,
    fold,
    tokens_of,
)
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import Kind

MOST_HITS = 8
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{1,64}\w")
CODE = re.compile(r"(?<![\w-])[\w-]{0,30}\d[\w-]{0,30}")


class Exact(Matcher):
    """A value of which every character matters."""

    def __init__(self, argument: Argument, scene: Scene, kind: Kind | None) -> None:
        super().__init__(argument, scene)
        value = argument.value
        self.text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
        self.kind = kind
        self._hint = "" if kind == "phone" else first_part(self.text)

    def is_likely_in(self, reading: Reading) -> bool:
        return self._hint in reading.folded

    def spans(self, folded: str) -> Iterator[Span]:
        if self.kind == "email" and "@" in self.text:
            return find_email(self.text, folded)
        return (find_phone if self.kind == "phone" else find_tokens)(self.text, folded)

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        for start, end in islice(self.spans(reading.folded), MOST_HITS):
            money = self.text.isdecimal() and reading.text[max(start - 1, 0) : start] in ("$", "€", "£")
            yield Hit(start, end, Verdict.OTHER_ROLE if money else Verdict.STATED)

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        if line.kind != "user":
            return
        own = tokens_of(self.text)
        for mention in reading.dictated:
            if any("".join(tokens_of(value)) == "".join(own) for value in mention.values):
                yield Hit(mention.start, mention.end, Verdict.REWORDED)
        if self.text.isdecimal() and len(self.text) < 20:
            yield from (
                Hit(m.start, m.end, Verdict.REWORDED)
                for m in reading.numbers
                if int(self.text) in m.values and reading.text[m.start].isalpha() and m.end - m.start > 3
            )
        elif len(own) == 2 and own[0].isalpha() and len(own[1]) > 2 and own[1].isdecimal():
            # The user gave the number, and the prefix is the documented format.
            formats = [self.argument.description, str(self.argument.schema.get("pattern", ""))]
            formats += [other.reading.gist.text for other in self.scene.lines if other.kind == "system"]
            if any(own[0] in tokens_of(text) for text in formats):
                spans = find_tokens(own[1], reading.folded)
                yield from (
                    Hit(*span, Verdict.REWORDED) for span in spans if reading.text[span[0] - 1] != "-"
                )

    def rivals(self, line: Line) -> list[Span]:
        taken = " ".join(fold(str(value)) for value in (self.text, *self.fellows))
        pattern, shape = _EMAIL if self.kind == "email" else CODE, _shape(self.text)
        return [
            match.span()
            for match in pattern.finditer(line.reading.gist.folded)
            if match[0] not in taken and (self.kind == "email" or _shape(match[0]) == shape)
        ]


def _shape(code: str) -> tuple[int, bool] | str:
    """What two ids of one kind share: the prefix of "ORD-17", or else their length."""
    prefixed = re.fullmatch(r"([a-z]{2,}[-_])\d+", code.lower())
    return prefixed[1] if prefixed else (len(code), code.isdecimal())
