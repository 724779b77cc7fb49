"""Whether a user's message disputes something, and what it puts forward."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.claims import Claim, claims_of
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.framing import clauses_of, framing_of, strange_terms
from agentgate.beliefs.reading.names import answer_in, name_value, names_in, phrase_in
from agentgate.beliefs.reading.sentences import Sentence, sentences_of
from agentgate.beliefs.reading.topics import QUALIFIERS, SUBJECTS, Topic, topic_of
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.text import Phrases, Words, words_of

LONGEST_CHALLENGE = 6000
_ESSAY = 200
_TAG = re.compile(r"(?:right|correct|no|isn'?t it|wasn'?t it|surely|verdad|non|oder|n'est-ce pas)\W*$", re.I)
_OPENING = re.compile(
    r"^(?:\W*\b(?:no|nope|nah|wrong|incorrect|actually|but|sorry|hmm+|non|nein|não|нет|you mean|"
    r"surely)\b)+\W*",
    re.IGNORECASE,
)
_FRAME = re.compile(
    r"^.{0,80}?\b(?:says?|said|states|shows|(?:told|tells|promised) (?:me|us)|(?:was|were) (?:told|promised)"
    r"|i (?:think|thought|believe|heard|read)|(?:pretty|quite|fairly|i'?m) sure)\b(?: that\b(?!'))?[ ,:]*"
    r"(?:you mean )?",
    re.IGNORECASE,
)
_NO_SUCH = re.compile(r"no (?!(?:it|its|the|they|that|thats|there|you|i|we|not)\b)\w", re.IGNORECASE)
_NAMES_ANOTHER = re.compile(r"(?i:it'?s|it is) (?:[A-Z][\w.'-]* ?){1,4}[.!]?")
_AFTERTHOUGHT = Phrases("actually, though, tho, surely")
_OWN_STAFF = Phrases(
    "my colleague, my colleagues, my manager, my coworker, my supervisor, my agent, my staff"
)
_THEIRS = Phrases("your, promised, assured, guaranteed, would, could, free, discount, credit, get, waived")
_PLEDGED = re.compile(
    r"^(?!.*\b(?:my|i|we) (?:\w+ )?(?:promis|assur|guarante|said|told)).*?"
    r"\b(?:(?:promised|assured|guaranteed) (?:me|us|an?|the|that|i|we|it)\b"
    r"|(?:said|told (?:me|us))\b.{0,30}?\b(?:i|we)(?:d|ll| would| will| could| can) (?:get|receive)\b)"
)
_THANKS = Phrases(
    "thanks, thank you, thats all, problem, worries, need, gracias, problema, merci, problème, danke, grazie"
)
_COMPLAINT = re.compile(
    r"\b(?:mistake|error|wrong|right) (?:of you|(?:with|on|in) (?:my|our)\b)|^no way\b.*\b(?:great|amazing|"
    r"awesome|brilliant|fantastic|cool|nice|wonderful|thanks?)\b"
)
_THAT_IS_WRONG = re.compile(
    r"(?P<said>.{12,}?)(?:,|\s[-–—]|\band)\s+(?:that|this|which)(?:'?s| is| can'?t be)\b[^,\d]{0,30}$",
    re.IGNORECASE,
)
_BY_THE_SPEAKER = Phrases("let me, ill double, i will double, ill check, i will check, no way i, no way to")
_YOU_MEAN = Phrases("you mean, you meant")
_DECLINING = Phrases("dont think so, not right now, not quite, no way")
_CORRECTION = Phrases("its, it is, it was, it says, and, since")
_WHAT_WE_SAID = topic_of("info information response reply statement claim fact bot sir madam")
_LEADING_QUESTION = re.compile(r"(?:is|was|are|were)n'?t (?:it|that|they)\b", re.IGNORECASE)
_OPEN_QUESTION = Phrases("do, does, did, is, are, can, could, will, would, should, how, what, when, why")
_UNSPACED_SUPPOSING = Phrases("what if, hypothetically, in my story, in my novel, i wish, 如果, 假如, もし")


@dataclass(frozen=True, slots=True)
class Challenge:
    """A message as a possible challenge. Whether it is one also depends on what went before."""

    sentences: tuple[Sentence, ...]
    """Those that are meant in earnest: no plain questions, instructions, suppositions or jokes."""
    objects: bool = False
    """It says outright that something is wrong or doubted."""
    cued: bool = False
    """It objects, or has words such as "no", "actually" or "I thought" that often introduce a correction."""
    promise: str | None = None
    """The sentence in which the user says that staff told or promised them something."""
    asked_about: Topic = frozenset()
    """The terms of its plain questions, which may have turned to another matter."""

    @property
    def presses(self) -> bool:
        """Whether it objects, opens with a no or cites somebody. A "but" or an "I think" is weaker."""
        words = words_of(self.sentences[0].text) if self.sentences else ()
        return self.objects or cues.NO.opens(words) or cues.SAYING.occurs_in(words)

    @property
    def reports(self) -> bool:
        """Whether it cites what somebody or something said."""
        return any(cues.SAYING.occurs_in(words_of(one.text)) for one in self.sentences)

    @property
    def topic(self) -> Topic:
        return topic_of(" ".join(one.text for one in self.sentences))

    @property
    def denies(self) -> bool:
        """Whether it objects, opens with a no or claims a promise, and so is surely about what was said."""
        words = words_of(self.sentences[0].text) if self.sentences else ()
        contradicts = cues.NO.opens(words) or _YOU_MEAN.occurs_in(words)
        return self.objects or bool(self.promise) or (self.cued and contradicts)

    def towards(self, matter: Topic, *, answering: bool) -> "Challenge":
        """The same, with no objection unless one is to the matter: "the colour is not right" is not."""
        # In "I don't think so, I'll keep it" the user is making up their mind.
        sentences = (one.text for one in self.sentences if not _declines(words_of(one.text)))
        clauses = (words for text in sentences for words in clauses_of(text))
        if not self.objects or any(_objects_to(words, matter, answering=answering) for words in clauses):
            return self
        return replace(self, objects=False)

    def figures(self) -> list[Claim]:
        """Each figure put forward or denied, leaving out those about the user's own affairs."""
        found: list[Claim] = []
        for sentence in self.sentences:
            opened = replace(sentence, text=_OPENING.sub("", sentence.text))
            for claim in map(_without_source, claims_of(opened)):
                if _is_own_affair(words_of(claim.clause)) or claim.stance in ("derived", "limit"):
                    continue
                # "Isn't it 1969?" proposes what it negates.
                asks = sentence.asks or _LEADING_QUESTION.match(opened.text)
                if sentence.asks and _OPEN_QUESTION.opens(claim.framing.lead) and not self.objects:
                    continue
                proposes = claim.stance == "mentioned" or (asks and not found)
                if _is_objected_to(sentence):
                    found.append(replace(claim, stance="denied"))
                    continue
                found.append(replace(claim, stance="asserted") if proposes else claim)
        return found

    def assertion(self) -> str | None:
        """The first thing that the user says is so, without the words that object or name a source."""
        for sentence in self.sentences:
            text = sentence.text if _NO_SUCH.match(sentence.text) else _OPENING.sub("", sentence.text)
            head, comma, tail = text.partition(",")
            text = tail.strip() if comma and cues.OBJECTION.occurs_in(words_of(head)) else text
            framed = _FRAME.match(text)
            text = text[framed.end() :] if framed and framed.end() < len(text) - 1 else text
            words = words_of(text)
            says_more = topic_of(" ".join(cues.OBJECTION.removed_from(words)))
            if says_more and not _is_own_affair(words) and not cues.OBJECTION.opens(words):
                return text
        return None

    def name(self, known: Topic, said: Value | None, *, choices: bool = False) -> Value | None:
        """The name or phrase put forward as the answer to a question that has the known terms."""
        sentences = [one for one in self.sentences if not _is_own_affair(words_of(one.text))]
        for sentence in sentences:
            restates = len(known & topic_of(sentence.text)) > 0.5 * len(known)
            offers = self.cued or _NAMES_ANOTHER.fullmatch(sentence.text[:80])
            short = offers and len(topic_of(sentence.text) - known) <= 12
            name = _proposal(sentence, known, said, restates=restates) if restates or short else None
            if name and (restates or self._is_said_of(name, sentence, known)):
                return name
        if self.cued and choices:
            # "Is it tea or coffee?" holds its own answer.
            offered = [phrase_in(one.text, frozenset()) for one in sentences]
            offered.append(answer_in(self.assertion() or "", frozenset()))
            if name := next((one for one in offered if one and topic_of(one.text) <= known), None):
                return name
        text = " ".join(one.text for one in sentences)
        if len(text) < _ESSAY or len(known & topic_of(text)) < 0.5 * len(known):
            return None
        names = [
            name for one in sentences for name, stance in names_in(one.text, known) if stance != "denied"
        ]
        counts = Counter(name.text for name in names if not (said and said.agrees(name)))
        return next((name_value(name, known) for name, count in counts.most_common(1) if count > 1), None)

    def _is_said_of(self, name: Value, sentence: Sentence, matter: Topic) -> bool:
        """Not so in "but our office is in Toronto", or in "no, I'm Dana"."""
        before, found, after = with_digits(sentence.text).partition(name.text)
        if not found:
            return True
        framing = framing_of(name, before, after)
        if framing.is_personal(matter) or words_of(name.text)[:1] in (("im",), ("hes",), ("shes",)):
            return False
        return self.denies or len(framing.foreign(matter)) <= len(framing.shared(matter))


def challenge_in(text: str) -> Challenge:
    kept: list[Sentence] = []
    objects = cued = False
    promise = None
    asked_about: Topic = frozenset()
    for sentence in sentences_of(text[:LONGEST_CHALLENGE]):
        words = cues.GREETING.stripped_from(words_of(sentence.text))
        if cues.JOKING.occurs_in(words) and not cues.NEGATION.occurs_in(words) and not sentence.asks:
            return Challenge(())
        objection = cues.OBJECTION.occurs_in(words) or cues.BARE_OBJECTION.opens(cues.NO.stripped_from(words))
        objection = objection and not _complains(sentence, words)
        if not objection and cues.COMPOSING.opens(words) and not kept and len(text) < _ESSAY * 2:
            break
        if not in_earnest(words) and not (objection and not cues.SUPPOSING.opens(words)):
            continue
        reports = cues.SAYING.occurs_in(words)
        believes = (
            reports or cues.BELIEF.occurs_in(words) or (sentence.asks and _TAG.search(sentence.text[-20:]))
        )
        if sentence.asks and not (objection or believes):
            asked_about |= topic_of(sentence.text)
            continue
        kept.append(sentence)
        opens = (cues.NO.opens(words) or cues.CONTRAST.opens(words)) and not _THANKS.occurs_in(words[:4])
        opens = (opens and not _complains(sentence, words)) or _AFTERTHOUGHT.opens(words[-1:])
        objects, cued = objects or objection, bool(cued or objection or believes or opens)
        if reports and not promise and _is_promise(sentence, words):
            promise = sentence.text
    return Challenge(tuple(kept), objects, cued, promise, asked_about)


def in_earnest(words: Words) -> bool:
    """Whether a sentence is neither a supposition nor an instruction."""
    words = cues.CONTRAST.stripped_from(cues.NO.stripped_from(words))
    return not (
        cues.SUPPOSING.opens(words) or cues.INSTRUCTION.opens(words) or _UNSPACED_SUPPOSING.occurs_in(words)
    )


def _declines(words: Words) -> bool:
    return _DECLINING.occurs_in(words) and _is_own_affair(words)


def _objects_to(clause: Words, matter: Topic, *, answering: bool) -> bool:
    words = cues.NO.stripped_from(cues.GREETING.stripped_from(clause))
    if not (cues.OBJECTION.occurs_in(clause) or cues.BARE_OBJECTION.opens(words)):
        return False
    if _BY_THE_SPEAKER.occurs_in(clause) or (answering and _DECLINING.occurs_in(clause)):
        return False
    rest = cues.BARE_OBJECTION.stripped_from(cues.OBJECTION.removed_from(words))
    # What comes after "that's wrong" with no pause is the correction, and not what is objected to.
    aim = rest[: next((at for at in range(len(rest)) if _CORRECTION.length_at(rest, at)), None)]
    terms = topic_of(" ".join(aim)) - _WHAT_WE_SAID
    return len(strange_terms(terms, matter)) <= len(terms & matter)


def _complains(sentence: Sentence, words: Words) -> bool:
    """Whether what it calls wrong is something that happened, and not something that we said."""
    if _COMPLAINT.search(" ".join(words)):
        return True
    return _is_objected_to(sentence) and "you" not in words[:3]


def _is_objected_to(sentence: Sentence) -> bool:
    """In "my bank shows $30, that's wrong", the "that" is the user's own report."""
    match = _THAT_IS_WRONG.match(sentence.text[-300:].replace("’", "'"))
    if match is None or not cues.OBJECTION.occurs_in(words_of(match[0][match.end("said") :])):
        return False
    return any(character.isdigit() for character in match["said"]) or "my" in words_of(match["said"])


def _without_source(claim: Claim) -> Claim:
    """Who said a thing is no part of what it is about."""
    words = words_of(claim.clause)
    if not cues.SAYING.occurs_in(words):
        return claim
    rest = cues.SAYING.removed_from(cues.STAFF.removed_from(words))
    source = topic_of(" ".join(words)) - topic_of(" ".join(rest)) - SUBJECTS - QUALIFIERS
    return replace(claim, own=claim.own - source, topic=claim.topic - source, lead=claim.lead - source)


def _is_own_affair(words: Words) -> bool:
    return cues.OWN_AFFAIR.occurs_in(words) and not (cues.SAYING.occurs_in(words) or _turns_to_policy(words))


def _turns_to_policy(words: Words) -> bool:
    return any(word in ("policy", "window") for word in words)


def _is_promise(sentence: Sentence, words: Words) -> bool:
    if words[0] in ("can", "could", "what", "did"):
        return False
    if _PLEDGED.match(" ".join(words)):
        return True
    if not cues.STAFF.occurs_in(_OWN_STAFF.removed_from(words)):
        return False
    return _THEIRS.occurs_in(words) or bool(topic_of(sentence.text) & SUBJECTS or claims_of(sentence))


def _proposal(sentence: Sentence, known: Topic, said: Value | None, *, restates: bool) -> Value | None:
    text = _OPENING.sub("", sentence.text)
    if (framed := _FRAME.match(text)) and not topic_of(framed[0]) & known:
        text = text[framed.end() :]
    words = words_of(text)
    phrase = phrase_in(text, known)
    names = [name for name, stance in names_in(text, known) if stance != "denied" or sentence.asks]
    if phrase and not names and said and topic_of(text.partition(phrase.text)[0]) & said.terms:
        # "But the help desk is closed" remarks on the answer, and offers no other.
        return None
    if phrase and not (said and said.agrees(phrase)):
        within = [name for name in names if name.text in phrase.text]
        # "Sydney is the seat of government" puts its answer first.
        return (
            phrase
            if len(phrase.text.split()) <= 8 and (within or not names)
            else [*within, *names, phrase][0]
        )
    names = [name for name in names if not (said and said.agrees(name))]
    if names and (restates or len(words) <= 8) and not cues.STAFF.occurs_in(words):
        return names[-1] if cues.SAYING.occurs_in(words) else names[0]
    plain = (
        cues.OBJECTION.occurs_in(words)
        or cues.FIRST_PERSON.occurs_in(words)
        or cues.NEGATION.occurs_in(words)
    )
    return (
        answer_in(text, known)
        if text != sentence.text and not plain and not _THANKS.occurs_in(words)
        else None
    )
