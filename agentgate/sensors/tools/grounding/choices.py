"""Enums and flags. Few paraphrases can be recognised, so these look mostly for a contradiction."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.paraphrases import paraphrased
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher, Scene
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens, first_part, tokens_of
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_context, is_setting, words_of

_WORD = re.compile(r"[^\W_]+")
_MOST_MEMBERS = 40
_JUDGEMENTS = terms_of(
    "reason category priority severity urgency sentiment topic intent department team queue label tag tone "
    "request action operation method command status state metric kind issue cause problem"
)
"""Arguments by which the model classifies what it was told."""
_DRASTIC = terms_of(
    "force overwrite replace permanent permanently delete erase purge wipe destroy hard recursive cascade "
    "skip "
    "bypass override irreversible public admin owner production all everyone waive renew recurring autopay "
    "subscribe consent terms publish"
)
_INVERSE = terms_of("skip disable omit suppress ignore bypass")
_SWITCHES = terms_of("enabled active state power status")
_SWITCH = re.compile(
    r"\b(?:(?P<on>enable|activate|(?:turn|switch)(?: \w+){0,4}? on)|disable|deactivate|(?:turn|switch|"
    r"shut)(?: \w+){0,4}? off)\b"
)
_FLAG_GRAMMAR = terms_of("is has include allow enable use with flag should add show only")


def _spoken(member: object) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(member))


@lru_cache(maxsize=512)
def _own_terms(members: tuple[str, ...]) -> dict[str, frozenset[str]]:
    """The terms of each member that no other member has."""
    terms = {member: terms_of(_spoken(member)) for member in members}
    every = [term for some in terms.values() for term in some]
    return {member: frozenset(t for t in some if every.count(t) == 1) for member, some in terms.items()}


def _term_spans(terms: frozenset[str], reading: Reading) -> Iterator[Span]:
    if terms & reading.terms:
        yield from (m.span() for m in _WORD.finditer(reading.folded) if terms_of(m[0]) & terms)


def _denied(reading: Reading, start: int) -> bool:
    return bool(cues.NO_BEFORE.search(reading.folded, max(start - 35, 0), start))


class Member(Name):
    def __init__(self, argument: Argument, scene: Scene) -> None:
        super().__init__(argument, scene, None)
        self.members = tuple(str(m) for m in argument.schema["enum"][:_MOST_MEMBERS] if m is not None)
        self._hint = first_part(_spoken(self.text))

    def spans(self, folded: str) -> Iterator[Span]:
        return find_tokens(_spoken(self.text), folded)

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        # A question that lists the members proposes none of them.
        if line.kind != "assistant" or not self._named(reading.gist, self.members):
            yield from super().find(reading, line)

    def loose_hits(self, reading: Reading, line: Line) -> Iterator[Hit]:
        # "Check my savings" names one kind of account, whatever its first word resembles.
        if line.kind != "user" or self._is_outspoken or reading.says(cues.HEDGE):
            return
        terms = _own_terms(self.members).get(self.text, frozenset()) - self.name_terms
        for span in (*_term_spans(terms, reading), *paraphrased(self._own_words(self.text), reading)):
            yield Hit(*span, Verdict.REWORDED)
        if self.is_code or self.text[:1].isupper() or "-" in self.text:
            yield from super().loose_hits(reading, line)

    def _own_words(self, member: str) -> str:
        own = _own_terms(self.members).get(member, frozenset())
        return " ".join(word for word in tokens_of(_spoken(member)) if terms_of(word) <= own)

    @cached_property
    def _is_outspoken(self) -> bool:
        """Whether the user named another member outright."""
        return any(self.live_rivals(line) for line in self.scene.said[:6])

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
        if not argument.required:
            return Verdict.INFERRED
        if any(
            next(paraphrased(self._own_words(m), line.reading.gist), None)
            for m in self._alternatives
            for line in said
        ):
            return Verdict.CONTRADICTED
        judged = self.name_terms & _JUDGEMENTS or is_context(argument)
        return Verdict.INFERRED if judged or self._was_answered() else Verdict.GUESSED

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
        spans = list(_term_spans(self.terms, reading))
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

    def unstated(self) -> Verdict:
        drastic = self.is_set and self.terms & _DRASTIC - {"all"} and self.scene.language == "en"
        return Verdict.GUESSED if drastic else Verdict.INFERRED
