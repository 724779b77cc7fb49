"""A conversation: each turn with its decision, and where each tool argument came from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection, select

from agentgate.audit.decision import LoggedTurn
from agentgate.audit.drafts import Attempt
from agentgate.audit.predictions import answers_among
from agentgate.audit.scan import NEWEST_FIRST, Place
from agentgate.conversation.report import ArgumentSource
from agentgate.server.console.audited import Audited
from agentgate.server.console.entries import LogEntry, View, newest_row, shown
from agentgate.server.console.queries import ConversationQuery
from agentgate.store import LogFilter
from agentgate.store.encoding import decode_name, encode_name
from agentgate.store.feedback import FEEDBACK
from agentgate.store.search import ORDER, matching
from agentgate.store.tables import entries

AROUND = 10
"""How many turns are shown on each side of the one asked for."""
_MOST_RELATED = 500

Side = Literal["request", "reply"]


class Origin(View):
    """Where in the logged text a tool argument was found."""

    argument: int
    """An index into the report's `arguments`."""
    turn: str | None
    side: Side
    start: int
    end: int


class RealReply(View):
    turn: str | None
    text: str


class TurnView(View):
    entry: LogEntry
    related: list[LogEntry]
    """What else the turn wrote, and any feedback on it, oldest first."""
    judged: Literal["right", "wrong"] | None
    """What the latest feedback says of the decision."""
    origins: list[Origin]
    drafts: list[Attempt] = Field(default_factory=list)
    """What lookahead wrote in private. Its plan is in the entry's `lookahead`."""
    real_replies: list[RealReply] = Field(default_factory=list)
    """What the user said to the draft that was sent with a prediction: one for each branch on this page."""


class Conversation(View):
    tenant: str
    user: str | None
    conversation: str | None
    """If null, the turns are all of the user's; with no user either, there is only the one."""
    turns: list[TurnView]
    """Oldest first."""
    earlier: str | None
    """The turn before the first that is shown."""
    later: str | None


def conversation(audited: Audited, query: ConversationQuery) -> Conversation:
    """Read a conversation, with the decision on each turn."""
    asked = LogFilter(kind="turn", **query.model_dump())
    with audited.store.snapshot() as connection:
        row = newest_row(connection, asked)
        wanted = LogFilter(kind="turn", tenant=decode_name(row.tenant), user=decode_name(row.user_id))
        if query.turn or query.conversation:
            wanted = replace(wanted, conversation=decode_name(row.conversation))
        before, after = [], []
        if wanted.user or wanted.conversation:
            place = Place(row.at, row.chain, row.position)
            some = select(entries).where(*matching(wanted)).limit(AROUND + 1)
            if not wanted.user:
                # Somebody with a name may have used the same conversation id.
                some = some.where(entries.c.user_id.is_(None))
            before = [*map(shown, connection.execute(some.where(*place.earlier()).order_by(*NEWEST_FIRST)))]
            after = [*map(shown, connection.execute(some.where(*place.later()).order_by(*ORDER)))]
        anchor = shown(row)
        turns = with_related(connection, [*reversed(before[:AROUND]), anchor, *after[:AROUND]])
    for number, turn in enumerate(turns):
        turn.origins = _origins([one.entry for one in turns[: number + 1]])
        turn.drafts = turn.entry.logged_turn.attempts if turn.entry.logged_turn else []
    by_id = {turn.entry.id: turn for turn in turns}
    for id, answer in answers_among(one.record for one in [*(turn.entry for turn in turns), *after[AROUND:]]):
        by_id[id].real_replies.append(RealReply(turn=answer.turn, text=answer.body["request"]))
    return Conversation(
        tenant=anchor.tenant,
        user=anchor.user,
        conversation=wanted.conversation and anchor.conversation,
        turns=turns,
        earlier=before[-1].turn if before[AROUND:] else None,
        later=after[-1].turn if after[AROUND:] else None,
    )


def with_related(connection: Connection, turns: Sequence[LogEntry]) -> list[TurnView]:
    ids = [encode_name(turn.turn) for turn in turns if turn.turn]
    others = select(entries).where(entries.c.turn.in_(ids), entries.c.kind != "turn")
    related: defaultdict[tuple[str, str | None], list[LogEntry]] = defaultdict(list)
    for entry in map(shown, connection.execute(others.order_by(*NEWEST_FIRST).limit(_MOST_RELATED))):
        related[entry.tenant, entry.turn].insert(0, entry)
    pairs = ((turn, related[turn.tenant, turn.turn]) for turn in turns)
    return [TurnView(entry=turn, related=own, judged=_judged(turn, own), origins=[]) for turn, own in pairs]


def text_on(turn: LoggedTurn, side: Side) -> str:
    return turn.request if side == "request" else (turn.reply and turn.reply.text) or ""


def _judged(entry: LogEntry, related: Sequence[LogEntry]) -> Literal["right", "wrong"] | None:
    expected = [one.body["expect"] for one in related if one.kind == FEEDBACK and one.body.get("expect")]
    if not (expected and entry.logged_turn):
        return None
    return "right" if (expected[-1] == "act") == (entry.logged_turn.report.action == "act") else "wrong"


def _origins(so_far: Sequence[LogEntry]) -> list[Origin]:
    turn = so_far[-1].logged_turn
    sources = enumerate(argument.source for argument in (turn.report.arguments if turn else []))
    found = (_locate(number, source, so_far) for number, source in sources if source)
    return [origin for origin in found if origin]


def _locate(argument: int, source: ArgumentSource, so_far: Sequence[LogEntry]) -> Origin | None:
    """The log keeps no numbered messages, so it is the latest with the quoted words at the same offsets."""
    if source.kind not in ("user", "assistant") or not (source.span and source.text):
        return None
    side: Side = "request" if source.kind == "user" else "reply"
    start, end = source.span
    for entry in reversed(so_far if side == "request" else so_far[:-1]):
        if entry.logged_turn and text_on(entry.logged_turn, side)[start:end].startswith(source.text):
            return Origin(argument=argument, turn=entry.turn, side=side, start=start, end=end)
    return None
