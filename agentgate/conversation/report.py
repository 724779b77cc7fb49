"""The report that comes with every response: what agentgate decided, and why."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Action = Literal["act", "ask", "handoff", "decline"]


class ReportPart(BaseModel):
    """Fields read as attributes or as keys, so that one piece of code serves the library and the proxy."""

    model_config = ConfigDict(frozen=True)

    def __getitem__(self, name: str) -> Any:
        if name not in type(self).model_fields:
            raise KeyError(name)
        return getattr(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in type(self).model_fields else default


class Question(ReportPart):
    text: str
    about: list[str] = []
    """The tool arguments or the slot that it asks for."""
    options: list[str] = []


class Reading(ReportPart):
    """One thing that the request may mean."""

    text: str
    probability: float


class ArgumentSource(ReportPart):
    kind: str
    """Who supplied the value: ``user``, ``system``, ``tool``, ``assistant``, ``document`` or ``schema``."""
    message: int | None = None
    """An index into the request's messages."""
    span: tuple[int, int] | None = None
    """Character offsets into that message's text."""
    text: str = ""


class ArgumentReport(ReportPart):
    tool: str
    call_id: str
    path: str
    """Where the value sits in the arguments, such as ``items[1].quantity``."""
    value: Any
    probability: float
    """The estimated chance that the value is what the user meant."""
    grounded: bool
    reason: str
    source: ArgumentSource | None = None
    unconfirmed: bool = False
    """True if the value is above the tool's ``confirm_above``, and the user has not said yes to it."""
    enforced: bool = True
    """False if the tool is in shadow mode, so that this value held nothing."""


class RevisionReport(ReportPart):
    """An attempt to change a belief."""

    id: str
    """The log entry that records it."""
    accepted: bool
    acknowledged: bool = False
    """Whether this reply admits the error."""
    subject: str = ""
    attribute: str = ""
    old: str | None = None
    new: str | None = None
    reason: str = ""


class Handoff(ReportPart):
    """What the ``on_handoff`` callback is given when a person should look at a conversation."""

    kind: Literal["promise", "unresolved"]
    """The user says that they were promised something, or the assistant could not settle the request."""
    text: str
    """The user's claim, or the reason."""
    turn: str
    user: str | None
    conversation: str | None
    tenant: str = "default"


class LookaheadReport(ReportPart):
    """Counts only. The drafts and predictions themselves are in the log."""

    reason: str
    """Why it stopped, or did not start."""
    drafts: int = 1
    shown: int | None = 0
    """The draft that was sent, where 0 is the first. None if a question or an earlier answer was."""
    calls: int = 0
    """Its share of ``side_calls``."""


class SideUsage(ReportPart):
    """Tokens that side calls spent. The response's own ``usage`` never includes them."""

    prompt_tokens: int = 0
    completion_tokens: int = 0


class Report(ReportPart):
    """What agentgate did on one turn. A figure that nothing measured is None."""

    turn: str
    """The id under which the turn is logged."""
    action: Action = "act"
    enforced: bool = True
    """False in shadow mode, where ``action`` is what would have happened."""
    reason: str
    sensor: str | None = None
    """The sensor whose problem settled the turn."""
    uncertainty: float | None = None
    """1 minus the probability of the likeliest goal."""
    answer_cost: float | None = None
    """What an answer that covers every goal would lose, through its length."""
    regret: float | None = None
    """The expected loss from the best answer now; 1.0 is one ordinary request."""
    price: float | None = None
    p_ask: float | None = None
    """The fitted gate's chance of asking. It decides only with the ``stochastic`` setting."""
    question: Question | None = None
    route: str | None = None
    """The workflow's option that the request goes to."""
    readings: list[Reading] = []
    arguments: list[ArgumentReport] = []
    revisions: list[RevisionReport] = []
    confidence: float | None = None
    """The measured chance that the model's answer is right."""
    lookahead: LookaheadReport | None = None
    changes: list[str] = []
    """Every alteration to the request or the reply. Empty means that both passed unchanged."""
    side_calls: int = 0
    side_usage: SideUsage = SideUsage()
    degraded: list[str] = []
    """Each part that failed on this turn, with its cause."""
