"""A value taken from a list in a tool result: is its row the one that the user described?"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from rapidfuzz import process
from rapidfuzz.distance import OSA

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.scene import Line, Matcher
from agentgate.sensors.tools.grounding.tokens import fold
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.phrases import is_yes

_LONGEST_LIST = 20_000
_MOST_ROWS = 60
_PICK = re.compile(r"\b(?:option|number|no\.|choice) ?#?(\d)\b|^\W*#?(\d)\W*$")
_ENDS = re.compile(r"\b(?:last one|former|latter)\b")
_BARE_NOUN = re.compile(
    r"\b(?:my|the|our) (?:saved |open |existing )?(\w+)\b"
    r"(?! (?:for|with|from|that|which|where|of|in|on|at|about|i|we|you|called|named|ending)\b)"
)
_LABELS = ("name", "title", "item", "label", "subject", "description", "summary")
_PLAIN_REQUEST = 3
_LONG_WORD = 5


class _Row(NamedTuple):
    cells: dict[str, str]

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


def judge_row(matcher: Matcher, line: Line, written: str) -> Judged | None:
    """What is wrong with the choice of row, and the rows to offer instead. None if nothing is."""
    found = (
        _rows_holding(line.passage.text, fold(written)) if len(line.passage.text) <= _LONGEST_LIST else None
    )
    if found is None:
        return None
    rows, own = found
    said = matcher.scene.said[:3]
    replies = [reply for reply in said if reply.position < line.position]
    if replies and (pick := position_picked(replies[0], len(rows))) is not None:
        order = _as_shown(rows, replies[0])
        return None if order[pick] in own else (Verdict.OTHER_ROW, _labels(rows))
    if replies and _proposed(rows, replies[0]) == own:
        return None
    listed = terms_of(" ".join(row.text[:400] for row in rows))
    shared = [[_shared(row, spoken, listed) for spoken in said] for row in rows]
    scores = [list(map(len, row)) for row in shared]
    # The newest message that tells the rows apart settles it, and the older ones break its ties.
    best, mine = max(scores), max(scores[index] for index in own)
    chosen = {fold(str(value)) for value in matcher.fellows}
    rivals = [
        row for index, row in enumerate(rows)
        if index not in own and scores[index] == best and chosen.isdisjoint(map(fold, row.cells.values()))
    ]  # fmt: skip
    if not rivals or any(
        spoken.reading.says(cue) for spoken in said for cue in (cues.SELECTION, cues.DELEGATION)
    ):
        return None
    if mine < best:
        # A row with a word of its own may be a second thing that the user asked for.
        theirs = shared[rows.index(rivals[0])]
        outdone = all(
            words <= more for index in own for words, more in zip(shared[index], theirs, strict=True)
        )
        return (Verdict.OTHER_ROW, _labels([rows[own[0]], *rivals])) if outdone or replies else None
    # Shown the rows, the user answered with a question or a bare yes, which picks none.
    shown = replies and len(_shown_at(rows, replies[0])) > 1
    unpicked = shown and (
        "?" in replies[0].passage.text or is_yes(replies[0].passage.text, matcher.scene.language)
    )
    unpicked = unpicked or (replies and replies[0].reading.says(cues.ONE_THING))
    unpicked = unpicked or _names_only_the_kind(matcher, said)
    if any(best) or unpicked or sum(len(spoken.reading.terms) for spoken in said) <= _PLAIN_REQUEST:
        return Verdict.AMBIGUOUS, _labels([rows[own[0]], *rivals])
    return None


def _names_only_the_kind(matcher: Matcher, said: list[Line]) -> bool:
    """Whether the latest request says "my order", with nothing to tell which."""
    nouns = (match[1] for spoken in said[:1] for match in _BARE_NOUN.finditer(spoken.reading.gist.folded))
    return any(terms_of(noun) & matcher.name_terms for noun in nouns)


def _rows_holding(text: str, written: str) -> tuple[list[_Row], list[int]] | None:
    try:
        tables = list(_tables(orjson.loads(text), 0))
    except orjson.JSONDecodeError:
        lines = [part.strip() for part in text.splitlines() if part.strip()]
        # Lines of "key: value" describe one thing.
        tables = (
            []
            if all(re.match(r"[^\W\d][\w ]*: ", part) for part in lines[1:])
            else [[_Row({"": p}) for p in lines]]
        )
    for rows in tables:
        exact = [i for i, row in enumerate(rows) if written in map(fold, row.cells.values())]
        own = exact or [i for i, row in enumerate(rows) if written in fold(row.text)]
        if own and len(own) < len(rows) <= _MOST_ROWS:
            return rows, own
    return None


def _tables(node: Any, depth: int) -> Iterator[list[_Row]]:
    if depth < 6 and isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _tables(child, depth + 1)
        if isinstance(node, list) and len(node) > 1:
            yield [
                _Row({k: str(v) for k, v in (i.items() if isinstance(i, dict) else [("", i)])}) for i in node
            ]


def _shared(row: _Row, spoken: Line, listed: frozenset[str]) -> frozenset[str]:
    """The words, days and times that a message has in common with a row."""
    reading, text = spoken.reading, row.text
    flags = (key for key, cell in row.cells.items() if cell == "True")
    days = (day.isoformat() for mention in reading.dates for day in mention.values)
    clocks = (f"{clock:%H:%M}" for mention in reading.times for clock in mention.values)
    terms = terms_of(" ".join([text[:400], *flags]))
    unmatched = [term for term in reading.terms - listed if len(term) >= _LONG_WORD and term.isalpha()][:20]
    misspelt = {
        term
        for term in unmatched
        if process.extractOne(term, list(terms), scorer=OSA.distance, score_cutoff=1)
    }
    return terms & reading.terms | misspelt | {m for m in (*days, *clocks) if m in text}


def position_picked(reply: Line, count: int) -> int | None:
    """The index that "the second one" or "option 2" points to, in a list of this length."""
    reading = reply.reading.gist
    days = [day for day in reading.dates if day.unit != "day"]
    picks = [
        int(m.values[0])
        for m in reading.numbers
        if m.unit == "ordinal" and not any(day.start <= m.start < day.end for day in days)
    ]
    picks += [int(match[1] or match[2]) for match in _PICK.finditer(reading.folded)]
    picks += [1 if end[0] == "former" else count for end in _ENDS.finditer(reading.folded)]
    return picks[0] - 1 if len(picks) == 1 and 1 <= picks[0] <= count else None


def _shown_at(rows: list[_Row], reply: Line) -> dict[int, int]:
    """Where the assistant's message first names each row, by a cell that only that row has."""
    prompt = fold(reply.passage.prompt)
    cells = [cell for row in rows for cell in row.cells.values()]
    places = {}
    for index, row in enumerate(rows):
        starts = [prompt.find(fold(c)) for c in row.cells.values() if len(c) > 2 and cells.count(c) == 1]
        if starts := [start for start in starts if start >= 0]:
            places[index] = min(starts)
    return places


def _as_shown(rows: list[_Row], reply: Line) -> list[int]:
    places = _shown_at(rows, reply)
    return sorted(
        range(len(rows)),
        key=lambda index: places.get(index, len(reply.passage.prompt)) if len(places) > 1 else 0,
    )


def _proposed(rows: list[_Row], reply: Line) -> list[int]:
    return [] if reply.reading.says(cues.REFUSAL) else list(_shown_at(rows, reply))


def _labels(rows: list[_Row]) -> tuple[str, ...]:
    """Each row by the first readable cell that tells them all apart."""
    keys = sorted(rows[0].cells, key=lambda key: (not key.endswith(_LABELS), key.lower().endswith("id")))
    for key in keys:
        labels = tuple(row.cells.get(key, "")[:80] for row in rows)
        if all(labels) and len(set(labels)) == len(rows):
            return labels
    return ()
