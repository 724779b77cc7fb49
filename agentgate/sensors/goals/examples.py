"""The worked examples that open every side prompt. They never vary, so an upstream can cache them.

Each open example has a clear neighbour that is worded much like it. A small model leans towards the kinds
that it saw last, so the order matters: measure again after any change.
"""

from typing import Any

Example = tuple[dict[str, Any], dict[str, Any]]

_ASKED = "Which sport?\n1. tennis\n2. golf"


def _clear(message: str, kind: str) -> Example:
    return {"message": message}, {"kind": kind, "choice": None}


def _open(message: str, kind: str, question: str, odds: dict[str, int], words: list[int]) -> Example:
    choice = {"question": question, "readings": [*odds], "odds": [*odds.values()], "words": words}
    return {"message": message}, {"kind": kind, "choice": choice | {"answers": "differ"}}


def _after_question(message: str, kind: str, *, new_topic: bool) -> Example:
    return {"asked": _ASKED, "message": message}, {"new_topic": new_topic, "kind": kind, "choice": None}


EXAMPLES = (
    _after_question("mostly I swim", "chat", new_topic=False),
    _after_question("how tall is Everest", "fact", new_topic=True),
    _open(
        "Suggest a film.",
        "vague",
        "What kind of film would you like?",
        {"a comedy": 40, "a thriller": 30, "a drama": 30},
        [90, 90, 90],
    ),
    _clear("Suggest a board game for two adults.", "clear"),
    _clear("tell me about the roman empire", "fact"),
    _open(
        "Tell me about Phoenix.",
        "ambiguous",
        "Which Phoenix do you mean?",
        {"the city": 55, "the mythical bird": 45},
        [200, 200],
    ),
    _clear("Tell me a riddle.", "clear"),
    _clear("who sings the theme song of top gun", "fact"),
    _open(
        "can you write a speech for me",
        "vague",
        "What is the speech for?",
        {"a wedding": 40, "a work event": 35, "a graduation": 25},
        [300, 300, 300],
    ),
    _clear("Write a haiku about rain.", "clear"),
    _clear("give me some tips for saving money", "clear"),
    _open(
        "Tell me about Apollo.",
        "ambiguous",
        "Which Apollo do you mean?",
        {"the Greek god": 50, "the Moon missions": 50},
        [200, 200],
    ),
    _open(
        "I need a new laptop",
        "vague",
        "What will you mainly use it for?",
        {"work": 40, "gaming": 30, "school": 30},
        [200, 200, 200],
    ),
)
