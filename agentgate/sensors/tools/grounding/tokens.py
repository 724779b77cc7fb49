"""Finding an id, an address or a name in text, whole, however it is cased and punctuated."""

import re
import unicodedata
from collections.abc import Iterator

from agentgate.conversation.brief_cache import brief_cache

Span = tuple[int, int]

_TOKEN = re.compile(r"\d+|(?:[^\W\d_]|[\u0900-\u0dff\u0e31-\u0e4e])+")
_WIDEST_GAP = 3
_GAP = rf"[\W_]{{0,{_WIDEST_GAP}}}"
# Only Latin letters and digits can extend a token, because other scripts put no space around an id.
_WORD_EDGES = re.compile(r"[a-z0-9]_?\Z"), re.compile(r"(?!'?e?s\b)_?[a-z0-9]")
_CODE_EDGES = re.compile(r"(?:[a-z0-9]|\d[-.])\Z"), re.compile(r"[a-z0-9]|[-_.]\d")
_EMAIL_EDGES = re.compile(r"[a-z0-9][._+-]?\Z"), re.compile(r"[.-]?[a-z0-9]")
_NO_EDGES = re.compile("(?!)"), re.compile("(?!)")
_ESCAPED_SPACE = re.compile(r"\\[nrt]")
_VARIANT = re.compile("[\u00c0-\u024f\u1e00-\u1eff\u2019\uff01-\uff5e]+")
_PLAIN = {
    code: unicodedata.normalize("NFKD", chr(code))[0]
    for code in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00), *range(0xFF01, 0xFF5F))
} | str.maketrans("’øłđı", "'oldi")
_NATIONAL_DIGITS = 9
_MOST_TRIES = 2000


def fold(text: str) -> str:
    """The text in lower case and without accents, with every character still at its own offset."""
    lower = text.replace("İ", "i").lower()
    if not lower.isascii():
        lower = _VARIANT.sub(lambda match: match[0].translate(_PLAIN), lower)
    return _ESCAPED_SPACE.sub("  ", lower) if "\\" in lower else lower


def tokens_of(value: str) -> list[str]:
    return _TOKEN.findall(fold(value))


def find_email(email: str, folded: str) -> Iterator[Span]:
    return _whole(_occurrences(fold(email), folded), folded, _EMAIL_EDGES)


def find_phone(phone: str, folded: str) -> Iterator[Span]:
    """A country code or a trunk prefix may differ, so only the last digits must agree."""
    digits = re.sub(r"\D", "", phone)
    if len(digits) < _NATIONAL_DIGITS:
        return find_tokens(phone, folded)
    pattern = _GAP.join(digits[-_NATIONAL_DIGITS:]) + r"(?!\d)"
    return (match.span() for match in re.finditer(pattern, folded))


def find_tokens(value: str, folded: str) -> Iterator[Span]:
    """Each place where the value's letters and digits occur in order, and are not part of a longer token."""
    parts, edges = _plan(value)
    if parts and parts[0] in folded and parts[-1] in folded:
        yield from _whole(_sequences(parts, folded), folded, edges)


def first_part(value: str) -> str:
    """What every match of ``find_tokens`` starts with."""
    return next(iter(_plan(value)[0]), "")


@brief_cache(1024)
def _plan(value: str) -> tuple[list[str], tuple[re.Pattern[str], re.Pattern[str]]]:
    tokens = tokens_of(value)
    characters = "".join(tokens)
    digits = sum(map(str.isdigit, characters))
    # Long numbers, such as an IBAN or an account's, are written in groups of any size.
    parts = list(characters) if digits >= 8 and (len(characters) >= 12 or len(tokens) == 1) else tokens
    return parts, _CODE_EDGES if digits else _WORD_EDGES if characters[:1] < "\u0250" else _NO_EDGES


def _sequences(parts: list[str], folded: str) -> Iterator[Span]:
    if len(folded) > _MOST_TRIES and len(parts) > 1:
        # Compiling a pattern costs more than a short search, and far less than a long one.
        yield from (match.span() for match in re.finditer(_GAP.join(map(re.escape, parts)), folded))
        return
    for start, end in _occurrences(parts[0], folded):
        position = end
        for part in parts[1:]:
            found = folded.find(part, position, position + _WIDEST_GAP + len(part))
            if found < 0 or any(map(str.isalnum, folded[position:found])):
                break
            position = found + len(part)
        else:
            yield start, position


def _occurrences(needle: str, folded: str) -> Iterator[Span]:
    start = folded.find(needle)
    while start >= 0:
        yield start, start + len(needle)
        start = folded.find(needle, start + 1)


def _whole(
    spans: Iterator[Span], folded: str, edges: tuple[re.Pattern[str], re.Pattern[str]]
) -> Iterator[Span]:
    before, after = edges
    for start, end in spans:
        if not after.match(folded, end) and not before.search(folded, max(start - 2, 0), start):
            yield start, end
