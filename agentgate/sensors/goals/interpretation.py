"""What a side reply says about a request, and the tolerant reading of one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Literal

from agentgate.conversation.messages import Reply
from agentgate.conversation.repaired_json import repaired_json
from agentgate.conversation.text import Words, clip, words_of
from agentgate.sensors.sensed import SensorError

Answers = Literal["same", "differ", "exclusive"]
"""One answer serves every reading; each needs its own; or only one can be carried out."""

CLEAR_KINDS = ("chat", "fact", "clear")
OPEN_KINDS = ("ambiguous", "vague")
MAX_READINGS = 4
MAX_READING_CHARS = 80
MAX_QUESTION_CHARS = 200
MAX_REPLY_CHARS = 4000
USUAL_WORDS = 120

_NUMBER = re.compile(r"-?\d*\.?\d+(?:e[-+]?\d\d?)?")
_ANSWERS: Mapping[str, Answers] = {"same": "same", "exclusive": "exclusive"}


@dataclass(frozen=True, slots=True)
class Meaning:
    text: str
    probability: float
    words: float = USUAL_WORDS
    """How long a good answer to it would be."""


@dataclass(frozen=True, slots=True)
class Interpretation:
    meanings: tuple[Meaning, ...] = ()
    """Distinct, likeliest first, with probabilities that sum to 1. Empty for a clear request."""
    question: str | None = None
    answers: Answers = "differ"
    new_topic: bool = False
    """True if the user left our pending question for another request."""
    doubt: float = 0.0
    """For a clear request, the chance that it means something else after all. At most a half."""
    remembered: bool = False
    """True if a belief about the user gave the likeliest reading, which the model may not know."""


def read_object(reply: Reply) -> Mapping[str, Any]:
    """The JSON object in a side reply, past any reasoning, prose or code fence, and repaired if need be."""
    text = reply.text.rpartition("</think>")[2].partition("<think>")[0]
    found = repaired_json(text, MAX_REPLY_CHARS)
    if isinstance(found, list):
        found = next((item for item in found if isinstance(item, dict)), None)
    if not isinstance(found, dict):
        cause = "ran out of tokens before any" if reply.finish_reason == "length" else "did not reply with"
        raise SensorError(f"the side model {cause} JSON; choose another with side_model")
    return _lower_keys(found)


def interpret(data: Mapping[str, Any]) -> Interpretation:
    """Raises ``SensorError`` unless the object either calls the request clear or gives its readings."""
    kind = str(data.get("kind")).strip().lower()
    new_topic = str(data.get("new_topic")).lower() in ("true", "yes")
    if kind in CLEAR_KINDS or (kind in OPEN_KINDS and data.get("choice", {}) is None):
        return Interpretation(new_topic=new_topic)
    nested = data.get("choice")
    choice = _lower_keys(nested) if isinstance(nested, dict) else data
    meanings = _meanings(_entries(choice))
    if not meanings:
        raise SensorError("the side model's reply neither calls the request clear nor gives its readings")
    if len(meanings) == 1:
        return Interpretation(new_topic=new_topic)
    question = choice.get("question")
    return Interpretation(
        meanings=tuple(meanings),
        question=clip(question, MAX_QUESTION_CHARS) or None if isinstance(question, str) else None,
        answers=_ANSWERS.get(str(choice.get("answers")).strip().lower(), "differ"),
        new_topic=new_topic,
    )


def _lower_keys(data: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in data.items()}


def _entries(choice: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One object for each reading, from parallel lists or the shapes that a model with no schema prefers."""
    readings = choice.get("readings")
    if isinstance(readings, dict):
        readings = [{"text": text, "odds": odds} for text, odds in readings.items()]
    if not isinstance(readings, list):
        return []
    entries = [_lower_keys(entry) if isinstance(entry, dict) else {"text": entry} for entry in readings]
    for name in ("odds", "words"):
        column = choice.get(name)
        for entry, value in zip(
            entries, column if isinstance(column, list) else repeat(column), strict=False
        ):
            entry.setdefault(name, value)
    return [entry for entry in entries if words_of(_label(entry))]


def _meanings(entries: Sequence[Mapping[str, Any]]) -> list[Meaning]:
    stated = _odds([entry.get("probability", entry.get("odds")) for entry in entries])
    merged: dict[Words, Meaning] = {}
    for entry, odds in zip(entries, _completed(stated), strict=True):
        label = _label(entry)
        first = merged.get(words_of(label), Meaning(label, 0, _number(entry.get("words")) or USUAL_WORDS))
        merged[words_of(label)] = Meaning(first.text, first.probability + odds, first.words)
    likeliest = sorted(merged.values(), key=lambda meaning: -meaning.probability)[:MAX_READINGS]
    total = sum(meaning.probability for meaning in likeliest)
    return [Meaning(one.text, one.probability / total, one.words) for one in likeliest if one.probability]


def _label(entry: Mapping[str, Any]) -> str:
    text = entry.get("text", entry.get("reading"))
    return clip(str(text), MAX_READING_CHARS).rstrip(".。") if isinstance(text, str | int | float) else ""


def _number(value: object) -> float | None:
    """A figure that is not negative, even from text such as "60%"."""
    match = _NUMBER.search(str(value)[:32])
    return max(0.0, float(match[0])) if match else None


def _odds(values: Sequence[object]) -> list[float | None]:
    """The odds on one scale, even where fractions are mixed with percentages."""
    numbers = [_number(value) for value in values]
    if not any(number and number < 1 for number in numbers):
        return numbers
    return [
        number and (number / 100 if "%" in str(value) else number)
        for value, number in zip(values, numbers, strict=True)
    ]


def _completed(odds: Sequence[float | None]) -> list[float]:
    """Readings without odds share what the others leave; if that is nothing, they match the least likely."""
    known = [value for value in odds if value is not None]
    if not any(known):
        return [1.0] * len(odds)
    left = (100 if max(known) > 1 else 1) - sum(known)
    share = left / max(1, len(odds) - len(known)) if left > 1e-9 else min(known)
    return [share if value is None else value for value in odds]
