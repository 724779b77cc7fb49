"""Finding an id or an address in text, whole, however it is cased and punctuated."""

import re
import unicodedata

from agentgate.sensors.tools.grounding.numbers import Span

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_WIDEST_GAP = 3
_GAP = rf"[\W_]{{0,{_WIDEST_GAP}}}"
# Only Latin letters and digits can extend a token, because other scripts put no space around an id.
_EXTENDS_BEFORE = re.compile(r"(?:[a-z0-9]|\d\.)\Z")
_EXTENDS_AFTER = re.compile(r"[a-z0-9]|[-_.]\d")
_EMAIL_EXTENDS_BEFORE = re.compile(r"[a-z0-9][._+-]?\Z")
_EMAIL_EXTENDS_AFTER = re.compile(r"[.-]?[a-z0-9]")
_ESCAPED_SPACE = re.compile(r"\\[nrt]")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_NATIONAL_DIGITS = 9


def fold(text: str) -> str:
    """The text in lower case, with every character still at its own offset."""
    narrow = _FULL_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _ESCAPED_SPACE.sub("  ", narrow.replace("İ", "i").lower())


def find_email(email: str, folded: str) -> Span | None:
    pattern = re.escape(fold(email))
    return _find(pattern, folded, _EMAIL_EXTENDS_BEFORE, _EMAIL_EXTENDS_AFTER)


def find_phone(phone: str, folded: str) -> Span | None:
    """A country code or a trunk prefix may differ, so only the last digits must agree."""
    digits = re.sub(r"\D", "", phone)
    if len(digits) < _NATIONAL_DIGITS:
        return find_tokens(phone, folded)
    match = re.search(_GAP.join(digits[-_NATIONAL_DIGITS:]) + r"(?!\d)", folded)
    return match.span() if match else None


def find_tokens(value: str, folded: str) -> Span | None:
    tokens = _TOKEN.findall(fold(value))
    if not tokens:
        return None
    characters = "".join(tokens)
    # Long numbers, such as an IBAN or a card's, are written in groups of any size.
    grouped = len(characters) >= 12 and sum(map(str.isdigit, characters)) >= 8
    parts = list(characters) if grouped else tokens
    # A plain search is far quicker than a pattern, and rules out all the text before the longest part.
    longest = folded.find(max(parts, key=len))
    if longest < 0:
        return None
    earliest = max(longest - len(characters) - _WIDEST_GAP * len(parts), 0)
    return _find(_GAP.join(map(re.escape, parts)), folded, _EXTENDS_BEFORE, _EXTENDS_AFTER, earliest)


def _find(
    pattern: str, folded: str, before: re.Pattern[str], after: re.Pattern[str], earliest: int = 0
) -> Span | None:
    # The edges are checked apart from the pattern, which then keeps its fast search for a literal prefix.
    for match in re.compile(pattern).finditer(folded, earliest):
        start, end = match.span()
        if not before.search(folded[max(start - 2, 0) : start]) and not after.match(folded, end):
            return start, end
    return None
