"""Answers that are words: the name or phrase in a sentence that its question did not already hold."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import regex

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.claims import Stance, stance_between
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.topics import Topic, topic_of
from agentgate.beliefs.reading.values import Value, among, is_negated
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, words_of

LONGEST_NAME = 120
_LONGEST_SUBJECT = 6

_CAPITALISED = r"\p{Lu}(?:[\p{L}\p{M}\d&]|['.-](?=\p{L}))*+"
_JOINER = r"(?:of|the|of the|de|da|del|di|du|la|van|von|der|bin|al|&)"
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_NAME = regex.compile(
    rf"(?<![\p{{L}}\d']){_CAPITALISED}"
    rf"(?:(?:(?<=\b(?:\p{{Lu}}|Dr|Mrs?|Ms|St|Prof))\.)? (?:{_JOINER} )?{_CAPITALISED})*"
    rf"(?:(?<=\b(?:{_MONTH})) \d\d?(?:st|nd|rd|th)?\b(?:, \d{{4}})?)?"
)
_COPULA = re.compile(
    r"(?:\b(?:it'?s|that's|is|was|are|were|be|mean|meant|isn't it|wasn't it|es|son|era|fue|c'est|"
    r"est|ist|war|sind"
    r"|è|é|это)\b:?|[:—是为は]|[은는] )\s*",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"[,，、]?\s*(?:\b(?:not|instead|rather than|according to|because|isn't it|wasn't it|right\W*$|"
    r"actually|though"
    r"|as far as|i think|i'm|i am|i read|i believe|which|but|no\b|pas|nicht|не)\b|[;?!。(]|"
    r"\s[-–—]\s|不是|而不|です|でしょう"
    r"|だ|吗|吧|입니다|\.\s*$)",
    re.IGNORECASE,
)
_FILLER = Phrases(
    "actually, really, definitely, certainly, obviously, clearly, indeed, in fact, probably, just, still, "
    "called, named, by, in, at, on, that, it, its, of course, surely"
)
_OPINION = Phrases(
    "so, very, too, quite, pretty, fine, beautiful, lovely, nice, amazing, interesting, expensive, cheap, "
    "unfair, fair, ridiculous, annoying, boring, bad, terrible, awful, helpful, enough, all, worth, "
    "a shame, a bit, a lot, kind of, going, important, clear, evident, time, because, what, how, why, "
    "a good, a great, a nice, a bad"
)
_NOT_NAMES = terms_of(
    """yes no nope sure okay ok well sorry thanks thank hello hi hey actually however although
    unfortunately based according answer question correct incorrect wrong right true false
    certainly absolutely indeed great good let please imagine consider think trust remember note
    today ai id ill im apologies understand furthermore moreover mistaken sorry nonsense fact
    sense one many several various given despite since yet even"""
)
_PREDICATE = re.compile(r"\s*(?:[.,!]?\s*$|(?:is|was|are|were|has|had|wrote|won|sang|\w+ed|es|est|ist)\b)")


def name_terms(text: str) -> frozenset[str]:
    """A name made of stop words alone, such as The Who, is identified by those."""
    return terms_of(text) or frozenset(words_of(text))


def name_value(text: str, known: Topic = frozenset()) -> Value:
    """Words that the question holds do not identify its answer, unless there are no others."""
    fresh = frozenset(term for term in name_terms(text) if not (topic_of(term) | {term}) & known)
    return Value("name", text, terms=fresh or name_terms(text))


def names_in(sentence: str, known: Topic) -> Iterator[tuple[Value, Stance]]:
    """The capitalised names that are news, given the known terms."""
    text = with_digits(sentence)
    for match in _NAME.finditer(text):
        name, start = match[0].removesuffix("'s"), match.start()
        opens = not any(character.isalnum() for character in text[:start].rpartition(":")[2][-20:])
        first, _, rest = name.partition(" ")
        if not terms_of(first) - _NOT_NAMES and (opens or first.startswith("I'") or first == "I"):
            name, start = rest, start + len(first) + 1
        elif opens and not rest and not _PREDICATE.match(text, match.end()):
            continue
        if topic_of(name) - known - _NOT_NAMES and len(name) <= LONGEST_NAME:
            value = replace(name_value(name, known), start=start, end=match.end())
            yield value, stance_between(text[:start], text[match.end() :])


def phrase_in(sentence: str, known: Topic) -> Value | None:
    """What a sentence says that something is, however it is capitalised: "no, it's fort bragg"."""
    text = with_digits(sentence)
    for copula in _COPULA.finditer(text):
        phrase = _trimmed(text[copula.end() :])
        if not phrase or cues.NEGATION.opens(words_of(text[copula.end() :][:20])):
            continue
        words = words_of(phrase)
        if (
            cues.OBJECTION.occurs_in(words)
            or cues.BELIEF.occurs_in(words)
            or cues.BARE_OBJECTION.opens(words)
        ):
            continue
        if _OPINION.opens(words):
            continue
        later = _COPULA.search(phrase)
        if later and not topic_of(phrase[: later.start()]) - known - _NOT_NAMES:
            continue
        if topic_of(phrase) - known - _NOT_NAMES or (phrase[0].isupper() and not topic_of(phrase)):
            return name_value(phrase, known)
    return None


def answer_in(sentence: str, known: Topic) -> Value | None:
    """The words with which a sentence answers a question that has the known terms."""
    if subject := _subject_in(sentence, known):
        return subject
    stated = [value for value, stance in names_in(sentence, known) if stance == "asserted"]
    phrase = phrase_in(sentence, known)
    if stated:
        return next((name for name in stated if phrase and phrase.text.startswith(name.text)), stated[0])
    if phrase:
        return phrase
    whole = _trimmed(sentence)
    short = len(words_of(whole)) <= 6 and topic_of(whole) - known - _NOT_NAMES
    return name_value(whole, known) if short else None


def _subject_in(sentence: str, known: Topic) -> Value | None:
    """The words that stand where a question had "who" or "what", if the rest only repeats the question."""
    words = with_digits(sentence).split()
    opening = [*takewhile(lambda word: not topic_of(word) & known, words[: _LONGEST_SUBJECT + 1])]
    rest = topic_of(" ".join(words[len(opening) :]))
    if len(opening) > _LONGEST_SUBJECT or rest - known or 2 * len(rest) <= len(known):
        return None
    while opening and opening[-1].islower() and not terms_of(opening[-1]):
        opening.pop()
    subject = " ".join(opening)
    is_plain = not re.search("[,:]", subject) and not is_negated(sentence) and not _COPULA.search(subject)
    return name_value(subject, known) if is_plain and topic_of(subject) - _NOT_NAMES else None


def stance_on(name: Value, sentence: str) -> Stance | None:
    """How a sentence treats a name, or None if it does not hold it."""
    text = with_digits(sentence)
    if not among(name.terms, terms_of(text)) and not _spelt_out(name, text):
        return None
    place = text.casefold().find(name.text.casefold())
    if place >= 0:
        return stance_between(text[:place], text[place + len(name.text) :])
    places = [word for word in re.finditer(r"\w+", text) if name_terms(word[0]) & name.terms]
    return stance_between(text[: places[0].start()], text[places[-1].end() :]) if places else "asserted"


def capitalised_terms(sentence: str) -> Topic:
    return topic_of(" ".join(match[0] for match in _NAME.finditer(sentence)))


def _spelt_out(name: Value, text: str) -> bool:
    """Whether the text has the name as stop words, run together, or as what its initials stand for."""
    if not terms_of(name.text):
        return bool(re.search(rf"(?<!\w){re.escape(name.text)}(?!\w)", text))
    letters = "".join(words_of(name.text))
    found = [match[0] for match in _NAME.finditer(text)]
    if name.text.isupper() and len(letters) > 1 and any(_initials(one) == letters for one in found):
        return True
    return any("".join(words_of(one)) in (letters, _initials(name.text)) for one in found if len(one) > 1)


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.removeprefix("The ").split() if word[0].isupper()).casefold()


def _trimmed(phrase: str) -> str:
    phrase = phrase[: tail.start()] if (tail := _TAIL.search(phrase, 1)) else phrase
    parts = phrase.split()
    while len(parts) > 1 and parts[0].islower() and (length := _FILLER.length_at(words_of(phrase), 0)):
        parts = parts[length:]
        phrase = " ".join(parts)
    phrase = phrase.strip(" \"'“”«»,.")
    return phrase if len(phrase) <= LONGEST_NAME else ""
