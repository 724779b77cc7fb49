"""A value taken from a list in a tool result: is its row the one that the user described?"""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.comparing import compared_pick
from agentgate.sensors.tools.grounding.directions import points_away
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.leftovers import leftovers
from agentgate.sensors.tools.grounding.reading import reading_of
from agentgate.sensors.tools.grounding.scene import Line, Matcher
from agentgate.sensors.tools.grounding.tables import Row, extreme_row, rows_holding
from agentgate.sensors.tools.grounding.tokens import fold
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.phrases import is_yes

_PICK = re.compile(r"\b(?:option|number|no\.|choice) ?#?(\d)\b|^\W*#?(\d)\W*$")
_ENDS = re.compile(r"\b(?:last one|former|latter)\b")
_BARE_NOUN = re.compile(
    r"\b(?:my|the|our) (?:saved |open |existing )?(\w+)\b"
    r"(?! (?:for|with|from|that|which|where|of|in|on|at|about|i|we|you|called|named|ending)\b)"
)
_HOUR = re.compile(r"(?<![\d:+-])([012]\d):[0-5]\d(?! ?[apAP][mM])")
_PARTS_OF_DAY = ("morning", "afternoon", "evening tonight")
_THE_THING = re.compile(r"\b(?:the|my|those) \w+")
_DENIED = re.compile(
    r"(?:n't|\bnot)(?: yet| been)* (\w+(?:ed|en|id|nt))\b|[,.;] (?:but |i'?m |and )*keep(?:ing)? the (\w+)"
)
_NAME_QUERY = re.compile(r'\{"\w+": ?"([A-Z][a-z]+ [A-Z][a-z]+)"\}')
_LABELS = ("name", "title", "item", "label", "subject", "description", "summary")
_PLAIN_REQUEST = 3
_LONG_WORD = 5


def judge_row(matcher: Matcher, line: Line, written: str) -> Judged | None:
    """What is wrong with the choice of row, and the rows to offer instead. None if nothing is."""
    found = rows_holding(line.passage.text, fold(written))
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
    # The folder that was listed describes none of its files.
    folder = terms_of(str(matcher.argument.value).rpartition("/")[0].replace("/", " "))
    shared = [[_shared(row, spoken, listed) - folder for spoken in said] for row in rows]
    scores = [list(map(len, row)) for row in shared]
    # The newest message that tells the rows apart settles it, and the older ones break its ties.
    best, mine = max(scores), max(scores[index] for index in own)
    if fault := _misread(matcher, said, shared[own[0]], shared) if len(own) == 1 else None:
        return fault, ()
    chosen = {fold(str(value)) for value in matcher.fellows}
    rivals = [
        row for index, row in enumerate(rows)
        if index not in own and scores[index] == best and chosen.isdisjoint(map(fold, row.cells.values()))
    ]  # fmt: skip
    # Any further condition, such as "the cheapest with a pool", may rule the extreme row out.
    if said and rivals and mine == best and not matcher.peers and leftovers(matcher.scene) in (0, 1):
        ends = extreme_row([rows[own[0]], *rivals], said[0].reading)
        if ends and 0 not in ends and len(own) == 1:
            return Verdict.OTHER_ROW, _labels([rows[own[0]], *rivals])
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
    if any(best) or unpicked or _describes_nothing(matcher, said):
        return Verdict.AMBIGUOUS, _labels([rows[own[0]], *rivals])
    return None


def is_someone_elses(matcher: Exact, line: Line) -> bool:
    """Whether a person was looked up by name, and the result has nothing like that name."""
    query = _NAME_QUERY.fullmatch(line.passage.echoes)
    if not query or matcher.kind not in ("email", "phone", "id") or line.reading.is_long:
        return False
    initials = (word[:3] for word in fold(query[1]).split())
    asked = any(query[1] in spoken.reading.text for spoken in matcher.scene.said[:1])
    return (
        asked
        and '"name"' in line.reading.folded
        and not any(start in line.reading.folded for start in initials)
    )


def _misread(
    matcher: Matcher, said: list[Line], own: list[frozenset[str]], every: list[list[frozenset[str]]]
) -> Verdict | None:
    """Whether the user names the row only to leave it out, or as the other end of a transfer."""
    for age, spoken in enumerate(said):
        reading = spoken.reading.gist
        common = frozenset.intersection(*(row[age] for row in every))
        if spans := list(reading.spans_of(own[age] - common)):
            if reading.rules_out(*spans[0]):
                return Verdict.NEGATED
            return Verdict.OTHER_ROLE if all(points_away(matcher, reading, at) for at, _ in spans) else None
    return None


def _describes_nothing(matcher: Matcher, said: list[Line]) -> bool:
    """Words that fit no row may still describe one, as "sneakers" does running shoes."""
    spare = leftovers(matcher.scene)
    is_short = sum(len(spoken.reading.terms) for spoken in said) <= _PLAIN_REQUEST
    return is_short and not (spare and any(spoken.reading.says(_THE_THING) for spoken in said))


def _names_only_the_kind(matcher: Matcher, said: list[Line]) -> bool:
    """Whether the latest request says "my order", with nothing to tell which."""
    nouns = (match[1] for spoken in said[:1] for match in _BARE_NOUN.finditer(spoken.reading.gist.folded))
    return any(terms_of(noun) & matcher.name_terms for noun in nouns)


def _shared(row: Row, spoken: Line, listed: frozenset[str]) -> frozenset[str]:
    """The words, days and times that a message has in common with a row."""
    reading, text = spoken.reading, row.text
    flags = (key for key, cell in row.cells.items() if cell == "True")
    days = (day.isoformat() for mention in reading.dates for day in mention.values)
    clocks = (f"{clock:%H:%M}" for mention in reading.times for clock in mention.values)
    parts = (_PARTS_OF_DAY[(int(hour) >= 12) + (int(hour) >= 17)] for hour in _HOUR.findall(text[:400])[:1])
    terms = terms_of(" ".join([text[:400], *flags, *parts]))
    unmatched = [term for term in reading.terms - listed if len(term) >= _LONG_WORD and term.isalpha()][:20]
    misspelt = {
        term
        for term in unmatched
        if process.extractOne(term, list(terms), scorer=OSA.distance, score_cutoff=1)
        or any(len(root) >= _LONG_WORD and term.startswith(root) for root in terms)
    }
    denied = (word[1] or word[2] for word in _DENIED.finditer(reading.gist.folded))
    return (
        (terms & reading.terms) - terms_of(" ".join(denied))
        | misspelt
        | {m for m in (*days, *clocks) if m in text}
    )


def position_picked(reply: Line, count: int) -> int | None:
    """The index that "the second one" or "option 2" points to, in a list of this length."""
    reading = reply.reading.gist
    offer = reading_of(reply.passage.prompt, reading.language, reading.today)
    if count == 2 and (compared := compared_pick(offer, reading)) is not None:
        return compared
    days = [day for day in reading.dates if day.unit != "day"]
    picks = [
        int(m.values[0])
        for m in reading.numbers
        if m.unit == "ordinal" and not any(day.start <= m.start < day.end for day in days)
    ]
    picks += [int(match[1] or match[2]) for match in _PICK.finditer(reading.folded)]
    picks += [1 if end[0] == "former" else count for end in _ENDS.finditer(reading.folded)]
    return picks[0] - 1 if len(picks) == 1 and 1 <= picks[0] <= count else None


def _shown_at(rows: list[Row], reply: Line) -> dict[int, int]:
    """Where the assistant's message first names each row, by a cell that only that row has."""
    prompt = fold(reply.passage.prompt)
    cells = [cell for row in rows for cell in row.cells.values()]
    places = {}
    for index, row in enumerate(rows):
        starts = [prompt.find(fold(c)) for c in row.cells.values() if len(c) > 2 and cells.count(c) == 1]
        if starts := [start for start in starts if start >= 0]:
            places[index] = min(starts)
    return places


def _as_shown(rows: list[Row], reply: Line) -> list[int]:
    places = _shown_at(rows, reply)
    return sorted(
        range(len(rows)),
        key=lambda index: places.get(index, len(reply.passage.prompt)) if len(places) > 1 else 0,
    )


def _proposed(rows: list[Row], reply: Line) -> list[int]:
    return [] if reply.reading.says(cues.REFUSAL) else list(_shown_at(rows, reply))


def _labels(rows: list[Row]) -> tuple[str, ...]:
    """Each row by the first readable cell that tells them all apart."""
    keys = sorted(rows[0].cells, key=lambda key: (not key.endswith(_LABELS), key.lower().endswith("id")))
    for key in keys:
        labels = tuple(row.cells.get(key, "")[:80] for row in rows)
        if all(labels) and len(set(labels)) == len(rows):
            return labels
    return ()
