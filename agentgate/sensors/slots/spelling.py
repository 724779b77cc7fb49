"""One spelling for what people write in several ways. Messages and the workflow's texts both get it."""

import re

from agentgate.conversation.text import Words, words_of
from agentgate.sensors.slots import cues

_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS.split())
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_HOUR = rf"(\d\d?|{'|'.join(cues.NUMBERS)})(?: o.?clock)?"
_STOP = r"(?:stop|stops|stopped)"
_SUFFIXES = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def _days(match: re.Match[str]) -> str:
    """A range such as "May 12-20" becomes "May 12th to 20th"."""
    month, *days = match.groups()
    return f"{month} " + " to ".join(f"{int(day)}{_SUFFIXES.get(int(day), 'th')}" for day in days if day)


_RULES = (
    (r"_", " "),
    # Without their apostrophes, these would be taken for "ill" and "ID".
    (r"\bi['’]ll\b|\bill(?= (?:be|do|go|have|need|take)\b)", "i will"),
    (r"\bi['’]d\b|\bid(?= (?:have|like|love|prefer|rather|say)\b)", "i would"),
    (r"\bbetween((?: \w+)? \d\w*(?: [ap]m)?) and(?=(?: \w+)? \d)", r"from\1 to"),
    (r"\b(\d\d?)(?::00)? ?([ap])\.?m\b", r"\1 \2m"),
    (rf"\b{_HOUR} in the morning\b", r"\1 am"),
    (rf"\b{_HOUR} in the (?:afternoon|evening)\b", r"\1 pm"),
    (r"\b(?:noon|midday)\b", "12 pm"),
    (r"\bmidnight\b", "12 am"),
    (rf"\b({_MONTH}) {_DAY}(?: ?(?:-|–|to|through) ?{_DAY})?\b(?![:.]\d| [ap]m\b)", _days),
    (r"(?<!\w)['’]([0-3]\d)\b(?!['’])", r"20\1"),
    (r"(\d(?:st|nd|rd|th)) ?[-–] ?(?=\d\d?(?:st|nd|rd|th)\b)", r"\1 to "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"[👍✅✔]", " yes "),
    (r"[👎❌]", " no "),
    (r"\bye+s{2,}\b|\byee+s\b", "yes"),
    (r"\bno{2,}\b", "no"),
    (r"\bno wait\b", "wait"),
    (r"\boh i forgot\s*$", "actually"),
    (r"\bany(?:thing|where)? (?:but|except)\b", "not"),
    # Politeness that supposes nothing.
    (r"\bif (?:possible|available|i can|you can|you could)\b|(?<=\bbe )(?:great|good|nice) if\b", ""),
    # Negations that deny nothing, and verbs that deny what follows.
    (rf"(?:\bnot|n['’]?t|\bnever|\bcannot) {_STOP} (?:the )?(\w+ing)\b", r" and \1"),
    (r"\b(?:do not|don['’]?t) (?:forget|know what to do)\b", "and"),
    (r"^\s*(i|we|it|he|she|they) used to\b", r"\1 not"),
    (r"\bstopped (\w+ing)\b", r"not \1"),
    (r"\b(\w+ing)(?<!thing) (?:has |have |had )?(?:now )?stopped\b(?! \w+ing)", r"not \1"),
    (r"\b(\w+ing) but (?:it|that)(?:['’]?s| has)? (?:now )?stopped\b(?! \w+ing)", r"not \1"),
    (r"\bnot only (is|are|was|do|does|did|has|have|am)\b", r"\1"),
    (r"\b(?:do not|would not|don['’]?t|wouldn['’]?t) mind (\w+ing)\b", r"like \1"),
)
_RESPELT = [(re.compile(pattern, re.IGNORECASE), spelling) for pattern, spelling in _RULES]


def plain_words(text: str) -> Words:
    for pattern, spelling in _RESPELT:
        text = pattern.sub(spelling, text)
    return words_of(text)
