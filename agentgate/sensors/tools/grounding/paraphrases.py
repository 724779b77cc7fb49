"""Everyday words for what a schema's own words mean."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens


def paraphrased(words: str, reading: Reading) -> Iterator[Span]:
    for term in sorted(terms_of(words)) or [words.lower()]:
        for phrase in _paraphrases().get(term, ()):
            if phrase in reading.folded:
                yield from find_tokens(phrase, reading.folded)


@cache
def _paraphrases() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for line in files(__package__).joinpath("paraphrases.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            words, _, phrases = line.partition(": ")
            for word in words.split():
                table.setdefault(min(terms_of(word), default=word), []).extend(phrases.split("|"))
    return table
