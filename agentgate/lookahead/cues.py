"""Matching cues in many languages at once, so that a two-word reply needs no language detection."""

import re

from agentgate.conversation.text import Phrases, Words, words_of

_HANGUL = re.compile("[\uac00-\ud7a3]")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)


def cues(*lists: str) -> Phrases:
    return Phrases(*map(_by_syllable, lists))


def cue_words(text: str) -> Words:
    return words_of(_by_syllable(text))


def without_code(text: str) -> str:
    return _CODE.sub(" ", text)


def _by_syllable(text: str) -> str:
    """Korean joins endings to its words, so a stem only matches syllable by syllable."""
    return _HANGUL.sub(r" \g<0> ", text)
