"""The worked examples that open every side prompt. They never vary, so an upstream can cache them.

Each open example has a clear neighbour that is worded much like it. A small model leans towards the kinds
that it saw last, so the order matters: measure again after any change. Messages are written
as the user's is sent, with no capitals or punctuation: a model would otherwise sort by those.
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
    _after_question("mostly i swim", "chat", new_topic=False),
    _after_question("how tall is everest", "fact", new_topic=True),
    _open(
        "suggest a film",
        "vague",
        "What kind of film would you like?",
        {"a comedy": 40, "a thriller": 30, "a drama": 30},
        [90, 90, 90],
    ),
    _clear("suggest a board game for two adults", "clear"),
    _clear("when did the roman empire fall", "fact"),
    _open(
        "tell me about phoenix",
        "ambiguous",
        "Which Phoenix do you mean?",
        {"the city": 55, "the mythical bird": 45},
        [200, 200],
    ),
    _clear("tell me a riddle", "clear"),
    _clear("who sings the theme song of top gun", "fact"),
    _open(
        "can you write a speech for me",
        "vague",
        "What is the speech for?",
        {"a wedding": 40, "a work event": 35, "a graduation": 25},
        [300, 300, 300],
    ),
    _clear("write a haiku about rain", "clear"),
    _clear("find the three longest rivers in africa and their lengths", "clear"),
    _open(
        "tell me about apollo",
        "ambiguous",
        "Which Apollo do you mean?",
        {"the Greek god": 50, "the Moon missions": 50},
        [200, 200],
    ),
    _open(
        "i need a new laptop",
        "vague",
        "What will you mainly use it for?",
        {"work": 40, "gaming": 30, "school": 30},
        [200, 200, 200],
    ),
    _open(
        "find a good place for a holiday",
        "vague",
        "What kind of holiday would you like?",
        {"a beach": 40, "a city": 35, "the mountains": 25},
        [200, 200, 200],
    ),
)
