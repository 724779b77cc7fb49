"""When two spellings mean the same, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

import regex

from agentgate.conversation.beliefs import SPEAKER, Claim

# Marks on other scripts spell vowels or change the letter, so dropping them would merge different words.
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}])\p{Mn}+|\p{Cf}")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_TOKEN = regex.compile(
    r"(?P<number>(?:(?<![\w-])-)?\d+(?:[.,]\d+)*)"
    rf"|[{_UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+|[\p{{S}}%#]|(?<=\b\p{{L}})-(?!\S)",
    regex.V1,
)
_ASCII_TOKEN = re.compile("[a-z]+|[0-9]+")
_GROUPED = regex.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_CENTS = regex.compile(r"-?\d+[.,]\d{1,2}")
_APOSTROPHE = regex.compile(r"(?<=\p{L})['’.](?=\p{L})")


def normalise(text: str) -> str:
    """Lower case, without accents, punctuation or a leading "the". Signs, decimals and symbols stay."""
    if text.isascii() and text.replace(" ", "").isalnum():
        # The usual case, and recall meets it three times for each belief that it finds.
        plain = text.lower()
        tokens = _ASCII_TOKEN.findall(plain)
    else:
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text.replace("−", "-")).casefold())
        tokens = [
            _number(match[0]) if match["number"] else match[0]
            for match in _TOKEN.finditer(_APOSTROPHE.sub("", plain))
        ]
    if len(tokens) > 1 and tokens[0] == "the":
        del tokens[0]
    return " ".join(tokens) or plain.strip()


def same_value(one: str, other: str) -> bool:
    return one == other or normalise(one) == normalise(other)


def snap(text: str, known: Iterable[str]) -> str:
    """The longest known value that the text contains as whole words, or else the text itself."""
    words = f" {normalise(text)} "
    return max((value for value in known if f" {normalise(value)} " in words), key=len, default=text)


def is_personal(claim: Claim) -> bool:
    """Whether it is about the user who is speaking."""
    return normalise(claim.subject) == SPEAKER


def belief_key(subject: str, attribute: str, value: str | None = None) -> str:
    """Claims compete only if they share a key. Give ``value`` for an attribute that is not exclusive."""
    parts = (subject, attribute) if value is None else (subject, attribute, value)
    return digest(*map(normalise, parts))


def key_of(claim: Claim) -> str:
    return belief_key(claim.subject, claim.attribute, None if claim.exclusive else claim.value)


def digest(*parts: str) -> str:
    return blake2b(ascii(parts).encode(), digest_size=12).hexdigest()


def _number(token: str) -> str:
    token = "".join(str(unicodedata.decimal(character, character)) for character in token)
    if _GROUPED.fullmatch(token):
        token = token.replace(",", "")
    if _CENTS.fullmatch(token):
        return token.replace(",", ".").removesuffix(".00").removesuffix(".0")
    return token
