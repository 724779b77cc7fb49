"""Sentences, with their place in the text so that one can be replaced and the rest left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

LONGEST_SENTENCE = 1000

_END = re.compile(r"""\n|[。！？।]+[」”]?|(?<![.!?])[.!?؟]++["'”’)*_]*+(?=\s|\Z)""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Mrs?|Ms|Dr|St|Mt|Jr|Sr|Prof|Gen|Rev|Inc|Ltd|Co|vs|approx|incl|ca|bzw|e\.g|i\.e|Rs"
    r"|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)|^\s*\d{1,2})\Z"
)
_ASKING = re.compile(r"""[?？؟][!"'”’)*_」]*\Z|[吗嗎]\W*\Z""")
_FENCE = re.compile(r"```.*?(?:```|\Z)|<think>.*?(?:</think>|\Z)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def asks(self) -> bool:
        return bool(_ASKING.search(self.text[-8:]))


def sentences_of(text: str) -> Iterator[Sentence]:
    """Code and reasoning blocks hold none. A run with no full stop is cut at ``LONGEST_SENTENCE``."""
    text = _FENCE.sub(lambda block: "\n" * len(block[0]), text)
    start = 0
    for end in _END.finditer(text):
        if end[0] == "." and _ABBREVIATION.search(text[max(start, end.start() - 8) : end.start()]):
            continue
        yield from _trimmed(text, start, end.end())
        start = end.end()
    yield from _trimmed(text, start, len(text))


def _trimmed(text: str, start: int, end: int) -> Iterator[Sentence]:
    while start < end:
        cut = end
        if end - start > LONGEST_SENTENCE:
            cut = text.rfind(" ", start + 1, start + LONGEST_SENTENCE) + 1 or start + LONGEST_SENTENCE
        piece = text[start:cut]
        if stripped := piece.strip():
            yield Sentence(stripped, start + len(piece) - len(piece.lstrip()))
        start = cut
