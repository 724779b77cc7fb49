"""The worked examples that open every side prompt. They never vary, so an upstream can cache them."""

from typing import Any

Example = tuple[dict[str, Any], dict[str, Any]]


def _clear(message: str, kind: str) -> Example:
    return {"message": message}, {"kind": kind, "choice": None}


def _open(
    message: str, kind: str, question: str, odds: dict[str, int], words: int, answers: str = "differ"
) -> Example:
    readings = [{"text": text, "odds": share, "words": words} for text, share in odds.items()]
    choice = {"question": question, "readings": readings, "answers": answers}
    return {"message": message}, {"kind": kind, "choice": choice}


EXAMPLES = (
    _clear("who painted the night watch", "fact"),
    _open(
        "Tell me about jaguars.",
        "ambiguous",
        "Which jaguars do you mean?",
        {"the animal": 55, "the cars": 45},
        150,
    ),
    _clear("Write a haiku about autumn rain.", "clear"),
)
