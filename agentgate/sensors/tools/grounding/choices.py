"""Enums and flags. Few paraphrases can be recognised, so these look mostly for a contradiction."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.leftovers import leftovers
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.paraphrases import paraphrased
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher, Scene
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens, first_part, tokens_of
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_context, is_setting, words_of
from agentgate.sensors.tools.phrases import is_yes

_MOST_MEMBERS = 40
_PARAPHRASE = 2
"""How many spare words it takes to describe a member without naming it."""
_JUDGEMENTS = terms_of(
    "reason category priority severity urgency sentiment topic intent department team queue label tag tone "
    "request action operation method command status state metric kind issue cause problem"
)
"""Arguments by which the model classifies what it was told."""
_DRASTIC = terms_of(
    "force overwrite replace permanent permanently delete erase purge wipe destroy hard recursive cascade "
    "skip "
    "bypass override irreversible public admin owner production all everyone waive renew recurring autopay "
    "subscribe consent terms publish immediately marketing newsletter"
)
_INVERSE = terms_of("skip disable omit suppress ignore bypass")
_SWITCHES = terms_of("enabled active state power status")
_SWITCH = re.compile(
    r"\b(?:(?P<on>enable|activate|(?:turn|switch)(?: \w+){0,4}? on)|disable|deactivate|(?:turn|switch|"
    r"shut)(?: \w+){0,4}? off)\b"
)
_JUST_DENIED = re.compile(r"(?:\bnothing(?:'s| is| was)|\b(?:is|was)n't|\bno) \Z")
_PRICE = re.compile(r"[$€£¥]|\d (?:euros?|dollars|pounds)")
_UPGRADES = terms_of("business first premium luxury suite deluxe vip enterprise")
_EVERY = re.compile(r"\b(?:all|every|each|both)((?: \w+){1,3})")
_FLAG_GRAMMAR = terms_of("is has include allow enable use with flag should add show only")


def _spoken(member: object) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(member))


@lru_cache(maxsize=512)
def _own_terms(members: tuple[str, ...]) -> dict[str, frozenset[str]]:
    """The terms of each member that no other member has."""
    terms = {member: terms_of(_spoken(member)) for member in members}
    every = [term for some in terms.values() for term in some]
    return {member: frozenset(t for t in some if every.count(t) == 1) for member, some in terms.items()}


def _denied(reading: Reading, start: int) -> bool:
    return bool(cues.NO_BEFORE.search(reading.folded, max(start - 35, 0), start))


class Member(Name):
    def __init__(self, argument: Argument, scene: Scene, members: Sequence[object]) -> None:
        super().__init__(argument, scene, None)
        self.members = tuple(str(m) for m in members[:_MOST_MEMBERS] if m is not None)
        self._hint = first_part(_spoken(self.text))

    def spans(self, folded: str) -> Iterator[Span]:
        return find_tokens(_spoken(self.text), folded)

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        # A question that lists the members proposes none of them.
        if line.kind != "assistant" or not self._named(reading.gist, self.members):
            yield from super().find(reading, line)

    def loose_hits(self, reading: Reading, line: Line) -> Iterator[Hit]:
        # "Check my savings" names one kind of account, whatever its first word resembles.
        if line.kind != "user" or self._is_outspoken(line) or reading.says(cues.HEDGE):
            return
        terms = _own_terms(self.members).get(self.text, frozenset()) - self.name_terms
        for span in (*reading.spans_of(terms), *paraphrased(self._own_words(self.text), reading)):
            yield Hit(
                *span,
                Verdict.NEGATED
                if _JUST_DENIED.search(reading.folded, max(span[0] - 16, 0), span[0])
                else Verdict.REWORDED,
            )
        if isinstance(self.argument.steps[-1], int):
            for every in _EVERY.finditer(reading.folded):
                if terms_of(every[1]) & self.name_terms:
                    yield Hit(*every.span(), Verdict.REWORDED)
        if self.is_code or self.text[:1].isupper() or "-" in self.text or self.text[:1].isdecimal():
            yield from super().loose_hits(reading, line)

    def _own_words(self, member: str) -> str:
        own = _own_terms(self.members).get(member, frozenset())
        return " ".join(word for word in tokens_of(_spoken(member)) if terms_of(word) <= own)

    def _is_outspoken(self, since: Line) -> bool:
        """Whether the user named another member outright."""
        # A proper name is no chance resemblance, so it outweighs older mentions.
        oldest = since.position if self.text.istitle() and " " in self.text else len(self.scene.lines)
        return any(self.live_rivals(line) for line in self.scene.said[:6] if line.position <= oldest)

    @cached_property
    def _alternatives(self) -> list[str]:
        taken = {self.text, *map(str, self.fellows)}
        return [member for member in self.members if member not in taken and len(member) > 1]

    def _named(self, reading: Reading, members: Sequence[str]) -> list[Span]:
        spans = (
            span
            for m in members
            if m != self.text and terms_of(m)
            for span in find_tokens(_spoken(m), reading.folded)
        )
        return [span for span in spans if not _denied(reading, span[0])]

    def rivals(self, line: Line) -> list[Span]:
        return self._named(line.reading.gist, self._alternatives)

    def unstated(self) -> Verdict:
        said, argument = self.scene.said, self.argument
        if any(self.rivals(line) for line in said) and not self.name_terms & _JUDGEMENTS - {"prioriti"}:
            return Verdict.CONTRADICTED
        if self.scene.language != "en":
            return Verdict.INFERRED
        if is_setting(argument):
            return super().unstated()
        if terms_of(_spoken(self.text)) & _DRASTIC - {"all"} or (said and said[0].reading.says(cues.HEDGE)):
            return Verdict.GUESSED
        own = _own_terms(self.members)
        variants = (own[m] for m in self._alternatives if terms_of(_spoken(m)) & terms_of(_spoken(self.text)))
        if said and any(terms and terms <= said[0].reading.terms for terms in variants):
            return Verdict.CONTRADICTED  # "We lost it", for "closed_won" beside "closed_lost".
        is_upgrade = terms_of(_spoken(self.text)) & _UPGRADES and not self.scene.batch.only_looks
        if is_upgrade or self._is_still_open():
            return Verdict.GUESSED
        if not argument.required:
            departs = "default" in argument.schema and not self.scene.batch.only_looks
            return Verdict.GUESSED if departs and leftovers(self.scene) == 0 else Verdict.INFERRED
        if any(
            not _denied(line.reading.gist, start)
            for m in self._alternatives
            for line in said
            for start, _ in paraphrased(self._own_words(m), line.reading.gist)
        ):
            return Verdict.CONTRADICTED
        judged = bool(self.name_terms & _JUDGEMENTS)
        if self._was_answered() or is_context(argument):
            return Verdict.INFERRED
        spare = leftovers(self.scene)
        if self.scene.batch.only_looks and not judged:
            spare = None  # A search is often wrapped in chat.
        described = judged if spare is None else spare >= (1 if judged else _PARAPHRASE)
        return Verdict.INFERRED if described else Verdict.GUESSED

    def _is_still_open(self) -> bool:
        """Whether the members were just put to the user, who asked something back or only said yes."""
        reply = next(iter(self.scene.said), None)
        question = reply and self.scene.question_before(reply)
        if not (reply and question and self._named(question.gist, self.members)):
            return False
        return reply.reading.says(cues.ENQUIRY) or is_yes(reply.passage.text, self.scene.language)

    def _was_answered(self) -> bool:
        """Whether the user replied to a question about this, in words that name no member."""
        questions = filter(None, map(self.scene.question_before, self.scene.said))
        return any(
            question.says(cues.PROPOSAL) and question.terms & self.name_terms for question in questions
        )


class Flag(Matcher):
    def __init__(self, argument: Argument, scene: Scene, is_set: bool) -> None:
        super().__init__(argument, scene)
        self.is_set = is_set
        self.terms = self.name_terms - _FLAG_GRAMMAR

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        if line.kind in ("tool", "document") or reading.is_long:
            return
        spans = list(reading.spans_of(self.terms))
        if self.is_set and self.terms & _DRASTIC:
            spans += paraphrased(" ".join(words_of(self.argument.name)), reading)
        if not self.terms - _SWITCHES:
            for switch in _SWITCH.finditer(reading.folded):
                agrees = bool(switch["on"]) == self.is_set
                yield Hit(*switch.span(), Verdict.REWORDED if agrees else Verdict.CONTRADICTED)
            return
        for start, end in spans:
            # For a flag such as "skip_backup", "no backup" is a yes.
            inverse = bool(self.terms & _INVERSE) and not terms_of(reading.folded[start:end]) & _INVERSE
            denied = _denied(reading, start) != inverse
            if denied != self.is_set:
                # The span takes in the denial, which is then not read as ruling the value out.
                yield Hit(reading.sentence(start, end)[0] if denied else start, end, Verdict.REWORDED)
            elif denied and line.kind == "user" and self.terms <= reading.terms:
                yield Hit(start, end, Verdict.NEGATED)
            elif (
                not denied and line.kind == "user" and self.terms <= reading.terms and self.argument.required
            ):
                yield Hit(start, end, Verdict.CONTRADICTED)

    def _was_declined(self) -> bool:
        """Whether the user has just turned down something that was offered at a price."""
        reply = next(iter(self.scene.said), None)
        offer = reply and self.scene.question_before(reply)
        if not (reply and offer and offer.says(cues.PROPOSAL) and offer.says(_PRICE)):
            return False
        return bool(cues.REFUSAL.match(reply.reading.folded))

    def unstated(self) -> Verdict:
        if self.is_set and self._was_declined():
            return Verdict.REJECTED
        drastic = self.is_set and self.terms & _DRASTIC - {"all"} and self.scene.language == "en"
        return Verdict.GUESSED if drastic else Verdict.INFERRED
