"""What lookahead did in private before a reply, as the log keeps it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

_MOODS = {
    "satisfied": "satisfied",
    "unsatisfied": "unsatisfied",
    "needs_user": "brings up what only the user knows",
    "pressing": "presses against a refusal or a policy",
}
_INSTEAD = {"ask": "a question went in its place", "commit": "the last answer went again in its place"}


class _LoggedDraft(BaseModel):
    text: str
    prediction: str | None = None
    mood: str | None = None
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """A draft, and what became of it."""

    text: str
    prediction: str | None
    """The model's guess at what the user would say back. The user never saw it."""
    judgement: str | None
    """How the judge read the prediction."""
    sent: bool
    """Whether the user got exactly this text."""
    fate: str


class LoggedRound(BaseModel):
    action: str = "draft"
    plan: str = ""
    ending: str = ""
    shown: int | None = None
    drafts: list[_LoggedDraft] = []
    dialogue: list[dict[str, str]] = []

    def attempts(self, delivered: str | None) -> Iterator[Attempt]:
        """``delivered`` is the reply's text, or None if the reply did not reach the user whole."""
        for index, draft in enumerate(self.drafts):
            sent = index == self.shown and delivered is not None and draft.text.strip() == delivered.strip()
            judgement = _MOODS.get(draft.mood, draft.mood) if draft.mood and draft.prediction else None
            fate = "sent" if sent else self._why_not_sent(index, delivered)
            yield Attempt(draft.text, draft.prediction or None, judgement, sent, fate)

    def _why_not_sent(self, index: int, delivered: str | None) -> str:
        if index == self.shown:
            return "chosen, but " + ("not delivered whole" if delivered is None else "changed before sending")
        if fault := self.drafts[index].fault:
            return f"never seen by the user: dropped, because {fault}"
        if self.shown is None:
            return f"never seen by the user: {_INSTEAD.get(self.action, 'no draft was chosen')}"
        if index < self.shown:
            return "never seen by the user: it was revised"
        return f"never seen by the user: draft {self.shown + 1} was judged better"
