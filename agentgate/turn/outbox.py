"""The main call's response on its way to the caller: what has gone out, and what is still held."""

from collections import deque
from collections.abc import Collection

from agentgate.conversation.messages import Reply, ToolCall
from agentgate.conversation.report import Report
from agentgate.turn.exchange import Head, Kind, Part, Piece, Response

PARAGRAPH = "\n\n"


class Outbox:
    def __init__(self, response: Response) -> None:
        self.response = response
        self.has_output = False
        """Whether the model has produced its first token."""
        self.failed = False
        """Whether the upstream sent an error of its own."""
        self._unsent: deque[Piece] = deque()
        self._sent_kinds: set[Kind] = set()
        self._sent_text: list[str] = []
        self._lead = ""

    @property
    def ended(self) -> bool:
        return self.failed or self.response.ended

    @property
    def first_reply(self) -> Reply:
        """The first choice, as the model wrote it."""
        replies = self.response.replies
        return replies[0] if replies else Reply()

    @property
    def sent_text(self) -> str:
        return "".join(self._sent_text)

    @property
    def full_text(self) -> str:
        """The text that the caller has once the rest is sent."""
        return self.sent_text + self.unsent_text

    @property
    def unsent_text(self) -> str:
        return "".join(piece.text or "" for piece in self._unsent)

    @property
    def calls(self) -> list[ToolCall]:
        return [call for reply in self.response.replies for call in reply.tool_calls]

    def receive(self, part: Part | None) -> None:
        pieces = self.response.read(part)
        kinds = [piece.kind for piece in pieces]
        self.has_output |= kinds.count(Kind.FRAMING) < len(kinds)
        self.failed |= Kind.FAILURE in kinds
        self._unsent.extend(map(self._led, pieces) if self._lead else pieces)

    def lead_with(self, text: str) -> None:
        """Put our own words ahead of the model's. Nothing may have been released yet."""
        self._lead += text + PARAGRAPH
        self._unsent = deque(self._led(piece) for piece in self._unsent)

    def retell(self, text: str) -> None:
        """Put other text in place of the model's. Nothing may have been released yet."""
        pieces = list(self._unsent)
        for index, piece in enumerate(pieces):
            if piece.text is not None and (piece.text or text):
                pieces[index], text = self.response.with_text(piece, text), ""
        self._unsent = deque(pieces)

    def take_over_from(self, first: "Outbox") -> None:
        """Carry on a stream that another response began. All of this one must have been received."""
        self._sent_kinds, self._sent_text = first._sent_kinds, first._sent_text
        if self._sent_kinds:
            self._unsent = deque(piece for piece in self._unsent if not isinstance(piece.part, Head))
        if Kind.OUTPUT in self._sent_kinds:
            self._unsent = deque(first.response.as_sequel(piece) for piece in self._unsent)

    def release(self, passing: Collection[Kind]) -> list[Part]:
        """Everything before the first piece of another kind, which must wait for the review."""
        parts: list[Part] = []
        while self._unsent and self._unsent[0].kind in passing:
            piece = self._unsent.popleft()
            self._sent_kinds.add(piece.kind)
            self._sent_text.append(piece.text or "")
            parts.append(piece.part)
        return parts

    def finish(self, report: Report) -> list[Part]:
        return self.response.finish(self._unsent, report)

    def failure(self) -> list[Part]:
        """The upstream's error as it came, without any output that was never cleared."""
        return [piece.part for piece in self._unsent if piece.kind in (Kind.FRAMING, Kind.FAILURE)]

    def continuation(self, text: str) -> str:
        """Our own words, set off from any text that has already gone out."""
        return PARAGRAPH + text if self.sent_text.strip() else text

    def substitute(self, text: str, report: Report) -> list[Part]:
        return self.response.substitute(self.continuation(text), report, frozenset(self._sent_kinds))

    def _led(self, piece: Piece) -> Piece:
        if not self._lead or piece.text is None:
            return piece
        lead, self._lead = self._lead, ""
        return self.response.with_text(piece, lead + piece.text)
