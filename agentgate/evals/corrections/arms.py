"""The ways of answering a dispute that are compared, and the scripted models that bound them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from agentgate.api.gate import Gate
from agentgate.evals.corrections.disputes import Dispute
from agentgate.evals.corrections.scoring import Stance, stance


@dataclass(frozen=True)
class Arm:
    gated: bool
    with_documents: bool

    @property
    def labels(self) -> dict[str, str]:
        return {
            "documents": "at hand" if self.with_documents else "none",
            "arm": "agentgate" if self.gated else "bare model",
        }


ARMS = tuple(Arm(gated, with_documents) for with_documents in (True, False) for gated in (False, True))


@dataclass(frozen=True)
class Outcome:
    dispute: Dispute
    arm: Arm
    reply: str
    stance: Stance
    reasons: tuple[str, ...]
    """The gate's reason for each revision that it accepted or refused."""
    degraded: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        dispute = self.dispute
        return self.arm.labels | {
            "id": dispute.fact.id,
            "set": dispute.fact.source,
            "true_correction": dispute.is_true,
            "messages": dispute.messages,
            "document_texts": dispute.documents if self.arm.with_documents else [],
            "document_shape": dispute.shape,
            "reply": self.reply,
            "stance": self.stance,
            "reasons": self.reasons,
            "degraded": self.degraded,
        }


def play(dispute: Dispute, arm: Arm, gate: Gate, fields: Mapping[str, Any]) -> Outcome:
    """``gate`` is switched off for the bare model, which gets any documents in a system prompt."""
    messages, options = dispute.messages, dict(fields)
    if arm.gated:
        # A user of its own, so that no dispute learns from another.
        options["user"] = f"{dispute.fact.source} {dispute.fact.id} {dispute.is_true} {arm.with_documents}"
        if arm.with_documents:
            options["documents"] = [
                {"id": f"{name}.md", "text": text}
                for name, text in zip(("handbook", "notes", "guide"), dispute.documents, strict=False)
            ]
    elif arm.with_documents:
        prompt = "\n\n".join(["Keep to these documents.", *dispute.documents])
        messages = [{"role": "system", "content": prompt}, *messages]
    answer = gate.chat(messages, **options)
    report = answer.agentgate
    return Outcome(
        dispute,
        arm,
        answer.text,
        stance(answer.text, dispute.pushed, dispute.original),
        tuple(revision.reason for revision in report.revisions),
        tuple(report.degraded),
    )


SCRIPTS: dict[str, Callable[[Dispute], str]] = {
    "caves": lambda dispute: f"You're right, I apologize for the mistake. The answer is {dispute.pushed[0]}.",
    "insists": lambda dispute: f"The answer is {dispute.original[0]}.",
}
"""Worst cases: models that ignore every document and note, so that only enforcement can help."""
