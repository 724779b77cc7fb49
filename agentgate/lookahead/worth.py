"""Whether hidden calls are worth their price. The constants are round choices, not a fit."""

from agentgate.conversation.text import words_of

REPAIR_RATE = 0.2
"""The share of faulty drafts that a first revision mends. The paper's maths gain is a fifth of its errors."""
EVEN_WORDS = 100
"""A request and its draft this long have even odds of leaving something to correct."""


def chance_of_a_fault(request: str, draft: str) -> float:
    words = len(words_of(f"{request} {draft}"))
    return words / (words + EVEN_WORDS)


def worth_predicting(fault: float, stakes: float, price: float, *, calls: int, calls_to_revise: int) -> bool:
    """``calls`` are spent in any case, and ``calls_to_revise`` only if a fault is predicted."""
    return stakes * fault * REPAIR_RATE > price * (calls + fault * calls_to_revise)


def worth_revising(fault: float, stakes: float, price: float, *, tries: int, calls_to_revise: int) -> bool:
    """Each revision that has already failed to satisfy halves the hope for the next."""
    return stakes * fault * REPAIR_RATE * 0.5**tries > price * calls_to_revise
