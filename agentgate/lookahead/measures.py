"""The paper's measures: user effort, reward and the match between two replies."""

from dataclasses import dataclass

from agentgate.conversation.text import words_of

TURN_WEIGHT = 0.5
READING_WEIGHT = 0.4
EFFORT_PENALTY = 0.01


@dataclass(frozen=True, slots=True)
class Patience:
    """What a user will put up with: messages sent, tokens written and tokens read."""

    messages: int
    user_tokens: int
    assistant_tokens: int


PATIENCE = {
    "math": Patience(4, 332, 1024),
    "coding": Patience(6, 2000, 600),
    "writing": Patience(6, 2000, 900),
}


def effort(messages: int, user_tokens: int, assistant_tokens: int, patience: Patience) -> float:
    """C, charged once for a whole conversation. ``messages`` includes the opener; hidden text is free."""
    return (
        TURN_WEIGHT * messages / patience.messages
        + (1 - TURN_WEIGHT - READING_WEIGHT) * min(1, user_tokens / patience.user_tokens)
        + READING_WEIGHT * min(1, assistant_tokens / patience.assistant_tokens)
    )


def reward(score: float, user_effort: float, penalty: float = EFFORT_PENALTY) -> float:
    return score - penalty * user_effort


def reply_f1(predicted: str, said: str) -> float:
    """Over sets of words. An empty side scores 0."""
    guessed, real = set(words_of(predicted)), set(words_of(said))
    return 2 * len(guessed & real) / (len(guessed) + len(real)) if guessed and real else 0.0
