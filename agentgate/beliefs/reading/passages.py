"""Documents and tool results as passages: sentences that know their heading, row or key."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from agentgate.beliefs.reading.claims import Claim, claims_of
from agentgate.beliefs.reading.markup import without_markup
from agentgate.beliefs.reading.sentences import Sentence, sentences_of
from agentgate.beliefs.reading.topics import SUBJECTS, Topic, inherit, leans_back, topic_of, with_payout
from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.lazy import cached_property
from agentgate.conversation.messages import Document

LONGEST_DOCUMENT = 2_000_000
"""Characters of one document that are read."""
_DEEPEST_JSON = 20

Origin = Literal["document", "tool", "system"]

_HEADING = re.compile(r"(#{1,6})\s+(.+)|\*\*([^*]{1,80})(?<![.!])\*\*:?|([^.!?|:]{1,80}):")
_BULLET = re.compile(r"(?:[-*+•>]|\d{1,2}[.)])\s+")
_RULE = re.compile(r"[\s|:=-]+")
_UNIT_IN_KEY = re.compile(r"\b(days|hours|minutes|weeks|months|years|percent|usd|eur|gbp)\b|([%$€£])", re.I)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_ANSWER = re.compile(r"(?:A|Answer)\s?:", re.IGNORECASE)
_QUESTION = re.compile(r"^(?:Q|Question):\s*")
_BARE_SIDE = re.compile(r"(?:yes|no)[.!]?", re.IGNORECASE)
_UNTIL = re.compile(r"\b(?:until|till|through|thru|to|expires?(?: on| at)?) (?:the )?$", re.IGNORECASE)
_FROM = re.compile(r"\b(?:from|since) (?:the )?$", re.IGNORECASE)
_ENDING, _STARTING = topic_of("end close"), topic_of("start open")


@dataclass(frozen=True)
class Passage:
    text: str
    own: Topic
    outer: Topic
    """From its headings, its question, and the sentence before it."""
    source: Document
    origin: Origin
    question: Topic = frozenset()
    """The terms of the question that it directly answers, as in a list of questions and answers."""

    @cached_property
    def topic(self) -> Topic:
        return inherit(self.own, self.outer)

    @cached_property
    def claims(self) -> list[Claim]:
        claims = claims_of(Sentence(self.text, 0), self.outer)
        return [_with_bound(claim) for claim in claims if claim.stance != "denied"]


def _with_bound(claim: Claim) -> Claim:
    """A sale that "runs until" a date ends then, and a shop that is "open until" a time closes then."""
    if claim.value.kind not in ("date", "time"):
        return claim
    before = claim.clause.partition(claim.value.text)[0]
    bound = (_UNTIL.search(before[-20:]) and _ENDING) or (_FROM.search(before[-20:]) and _STARTING)
    if not bound:
        return claim
    return replace(claim, own=inherit(bound, claim.own), topic=inherit(bound, claim.topic))


class Reading:
    """One source, indexed by term. The values of a passage are read only when it is looked at."""

    def __init__(self, source: Document, origin: Origin) -> None:
        self.passages = list(_passages(source, origin))
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, passage in enumerate(self.passages):
            for term in passage.topic:
                self._places[term].append(place)

    def mentions(self, term: str) -> bool:
        return term in self._places

    def about(self, topic: Topic) -> list[Passage]:
        """The passages that share a term with the topic, in order."""
        places = {place for term in topic for place in self._places.get(term, ())}
        return [self.passages[place] for place in sorted(places)]


@brief_cache(64)
def read_document(document: Document) -> Reading:
    """Cached, since the same documents come with every turn."""
    return Reading(document, "document")


def _passages(source: Document, origin: Origin) -> Iterator[Passage]:
    text = source.text[:LONGEST_DOCUMENT].lstrip("\ufeff")
    title = topic_of(_CAMEL.sub(" ", source.id)) & SUBJECTS
    question: Topic = frozenset()
    asking = ""
    for block, headings in _json_blocks(text) or _text_blocks(without_markup(text)):
        outer = title if len(title) == 1 else frozenset()
        for heading in headings:
            outer = with_payout(inherit(topic_of(heading), outer), heading)
        if headings and headings[-1].endswith("?"):
            question, asking = topic_of(headings[-1]), headings[-1]
        previous: Topic = frozenset()
        for sentence in _sentences(block):
            own = topic_of(sentence.text)
            if sentence.asks or sentence.text.startswith(("Q:", "Question:")):
                question, asking = with_payout(own, sentence.text), sentence.text
                continue
            around = inherit(question, inherit(previous, outer) if leans_back(sentence.text, own) else outer)
            said = _ANSWER.sub("", sentence.text).strip()
            if question and _BARE_SIDE.fullmatch(said):
                said = f"{_QUESTION.sub('', asking).rstrip('?')}: {said}"
            yield Passage(said, own, around, source, origin, question)
            previous = inherit(own, around) & SUBJECTS or own | question
            question = frozenset()


def _sentences(block: str) -> list[Sentence]:
    """A bare "No." is joined to the sentence that explains it, since alone it cannot be quoted."""
    found = list(sentences_of(block))
    if len(found) > 1 and _BARE_SIDE.fullmatch(_ANSWER.sub("", found[0].text).strip()) and not found[1].asks:
        found[:2] = [Sentence(f"{found[0].text} {found[1].text}", 0)]
    return found


def _text_blocks(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Paragraphs, list items and table cells, each with the headings above it."""
    headings: dict[int, str] = {}
    columns: list[str] = []
    paragraph: list[str] = []
    for line in (*map(str.strip, text.splitlines()), ""):
        heading, bullet = _HEADING.fullmatch(line), _BULLET.match(line)
        is_row = line.count("|") >= (1 if columns else 2) or "\t" in line or " | " in line
        # Only a line that starts in lower case or with a figure can be the rest of a wrapped sentence.
        goes_on = line and (not line[0].isupper() or (paragraph and len(paragraph[-1]) > 60))
        if paragraph and (heading or bullet or is_row or not goes_on or _is_field(line)):
            yield " ".join(paragraph), tuple(headings.values())
            paragraph = []
        if not line:
            columns = []
        elif _RULE.fullmatch(line):
            continue
        elif is_row:
            cells = [cell.strip() for cell in re.split(r"[|\t]", line.strip("|"))]
            if not columns and not any(character.isdigit() for character in line):
                columns = cells
            else:
                yield from ((cell, tuple(headings.values())) for cell in _cells(cells, columns))
        elif heading:
            level = len(heading[1]) if heading[1] else 7
            headings = {above: name for above, name in headings.items() if above < level}
            headings[level] = heading[2] or heading[3] or heading[4]
        else:
            paragraph.append(line[bullet.end() :] if bullet else line)


def _is_field(line: str) -> bool:
    return ": " in line[:40]


def _cells(cells: list[str], columns: list[str]) -> Iterator[str]:
    for place, cell in enumerate(cells[1:], 1):
        column = columns[place] if place < len(columns) else ""
        yield _field(", ".join(filter(None, (cells[0][:80], column[:80]))), cell)


def _field(key: str, value: object) -> str:
    """A key and its value as a sentence. A unit that the key names goes with a bare number."""
    unit = _UNIT_IN_KEY.search(key)
    bare = re.fullmatch(r"[\d.,]+", str(value))
    return f"{key}: {value} {unit[0]}" if unit and bare else f"{key}: {value}"


def _json_blocks(text: str) -> list[tuple[str, tuple[str, ...]]]:
    if not text.lstrip().startswith(("{", "[")):
        return []
    try:
        return list(_leaves(json.loads(text), ()))
    except (ValueError, RecursionError):
        return []


def _leaves(node: Any, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    if len(path) > _DEEPEST_JSON:
        return
    if isinstance(node, dict):
        label = next((node[key] for key in ("name", "title", "plan", "type") if key in node), None)
        path = (*path, label[:80]) if isinstance(label, str) else path
        for key, child in node.items():
            yield from _leaves(child, (*path, _CAMEL.sub(" ", key[:80])))
    elif isinstance(node, list):
        for child in node:
            yield from _leaves(child, (*path, "") if isinstance(child, list) else path)
    elif node is not None:
        yield _field(path[-1], node) if path else str(node), path[:-1]
