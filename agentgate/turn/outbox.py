"""The main call's response on its way to the caller: what has gone out, and what is still held."""

from collections import deque

from agentgate.conversation.report import Report
from agentgate.turn.exchange import Kind, Part, Piece, Response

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
    def sent_text(self) -> str:
        return "".join(self._sent_text)

    @property
    def full_text(self) -> str:
        """The text that the caller has once the rest is sent."""
        return self.sent_text + "".join(piece.text or "" for piece in self._unsent)

    def receive(self, part: Part | None) -> None:
        for piece in self.response.read(part):
            self.has_output |= piece.kind is not Kind.FRAMING
            self.failed |= piece.kind is Kind.FAILURE
            self._unsent.append(self._led(piece) if self._lead else piece)

    def lead_with(self, text: str) -> None:
        """Put our own words ahead of the model's. Nothing may have been released yet."""
        self._lead += text + PARAGRAPH
        self._unsent = deque(self._led(piece) for piece in self._unsent)

    def release(self, *, calls_too: bool = False) -> list[Part]:
        """Everything before the first piece that must wait for the review."""
        waits = (Kind.FINISH, Kind.FAILURE) if calls_too else (Kind.CALLS, Kind.FINISH, Kind.FAILURE)
        parts: list[Part] = []
        while self._unsent and self._unsent[0].kind not in waits:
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
