"""Beliefs in a live conversation: before the main call, on its reply, and once that is delivered."""

from agentgate.beliefs.dialogue.briefing import Briefing, Context, Reviewed
from agentgate.beliefs.dialogue.delivery import note_delivery
from agentgate.beliefs.dialogue.hedging import wants_confidence
from agentgate.beliefs.dialogue.prepare import brief
from agentgate.beliefs.dialogue.review import review_text

__all__ = ["Briefing", "Context", "Reviewed", "brief", "note_delivery", "review_text", "wants_confidence"]
