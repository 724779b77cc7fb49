"""Cutting a document into passages that make sense when read alone."""

import re
from collections.abc import Iterator

PASSAGE_CHARACTERS = 1200

_HEADING = re.compile(r"(#{1,6})\s")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")


def passages_of(text: str) -> Iterator[str]:
    """Runs of lines from one section, each under its Markdown headings and, in a table, its header row."""
    headings: dict[int, str] = {}
    table_header: list[str] = []
    lines: list[str] = []
    size = 0

    def passage() -> Iterator[str]:
        if body := "\n".join(lines).strip():
            yield "\n".join([*headings.values(), body])

    for line in _short_lines(text):
        heading = _HEADING.match(line)
        in_table = line.lstrip().startswith("|")
        if heading or size + len(line) > PASSAGE_CHARACTERS:
            yield from passage()
            lines, size = [*table_header] if in_table else [], 0
        table_header = [*table_header, line][:2] if in_table else []
        if heading:
            level = len(heading[1])
            headings = {depth: title for depth, title in headings.items() if depth < level} | {level: line}
        else:
            lines.append(line)
            size += len(line) + 1
    yield from passage()


def _short_lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for piece in _SENTENCE_END.split(line) if len(line) > PASSAGE_CHARACTERS else [line]:
            starts = range(0, len(piece) or 1, PASSAGE_CHARACTERS)
            yield from (piece[start : start + PASSAGE_CHARACTERS] for start in starts)
