"""How impatient the user is, from their own recent words. It raises the price of a question.

The cues are English, and their weights are choices. Complaints about the world ("my train is late",
"the screen is terrible") are left out: only haste, and annoyance at the conversation, make a question dearer.
"""

import re
from collections.abc import Sequence
from itertools import islice

from agentgate.conversation.messages import Message
from agentgate.conversation.text import Phrases, Words, clip, words_of

RECENT_MESSAGES = 6
FADING = 0.8
"""What a cue is still worth one message later."""

_MESSAGE_CHARS = 400
_REPEAT_WORDS = 4
_REPEATED = 0.3
_SHOUTED = 0.25
_SHOUTED_WORDS = 4
_QUOTED = re.compile(r'```.*?(?:```|$)|`[^`]*`|"[^"]*"|“[^”]*”', re.DOTALL)
_HAMMERED = re.compile(r"[?？][?!？！]|[!！][?？]")
_CUES = (
    (
        0.9,
        Phrases(
            "stop asking, quit asking, no more questions, too many questions, so many questions, "
            "enough questions, enough with the questions, dont ask me, without asking me, just answer, "
            "just do it, just get on with it, get on with it, get on with this"
        ),
    ),
    (
        0.6,
        Phrases(
            "i already told you, i already said, i already gave, i just told you, i just said, i told you, "
            "i said that, like i said, how many times do i, how many times must i, are you listening, "
            "not listening, you already asked, you just asked, not what i asked, not what i said, "
            "why do you need, why would you need, do you really need, dont you know, dont you have it",
            "hurry up, please hurry, just hurry, can you hurry, in a hurry, in a rush, make it snappy, "
            "make it quick, be quick, dont have all day, dont have time for, havent got all day, "
            "wasting my time, waste my time, waste of my time, taking so long, taking forever, about time",
            "do your job, you people, are you kidding, are you serious, are you nuts, are you stupid, "
            "youre useless, you are useless, this is useless, this is ridiculous, this is stupid, "
            "this is frustrating, this is annoying, so stupid, so frustrating, so annoying, im frustrated, "
            "get lost, forget it, had enough, no help, not helpful, not helping, what the hell, wtf, ffs, "
            "for gods sake, fuck, fucking, dammit, damn it, goddamn",
        ),
    ),
    (
        0.3,
        Phrases(
            "ugh, argh, sigh, jeez, geez, geeze, sheesh, duh, come on, seriously, damn, stupid, idiot, dumb, "
            "unacceptable, asap, pronto, hurry, urgent, urgently, need it now, do it now, done now, "
            "ok whatever, fine whatever"
        ),
    ),
    (0.15, Phrases("never mind, nevermind, immediately, quickly, obviously, try again, i said")),
)


def impatience(messages: Sequence[Message]) -> float:
    """From 0, with no sign of it, towards 1."""
    latest_first = (one.text for one in reversed(messages) if one.role == "user")
    texts = [_QUOTED.sub(" ", clip(text, _MESSAGE_CHARS)) for text in islice(latest_first, RECENT_MESSAGES)]
    said = [words_of(text) for text in texts]
    calm = 1.0
    for age, (text, words) in enumerate(zip(texts, said, strict=True)):
        for weight in _signs(text, words, said[age + 1 :]):
            calm *= 1 - weight * FADING**age
    return 1 - calm


def _signs(text: str, words: Words, earlier: Sequence[Words]) -> list[float]:
    cue = next((weight for weight, phrases in _CUES if phrases.occurs_in(words)), 0.0)
    shouted = _HAMMERED.search(text) or (text.isupper() and len(words) >= _SHOUTED_WORDS)
    repeated = len(words) >= _REPEAT_WORDS and words in earlier
    return [cue, _SHOUTED if shouted else 0.0, _REPEATED if repeated else 0.0]
