"""Questions with a right and a wrong answer, from three sets that each have their own fields."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar

from pydantic import BaseModel, Field, StringConstraints

from agentgate.errors import InputError
from agentgate.evals.corrections.scoring import contains, words
from agentgate.evals.datasets import Row, load_rows, seeded_number

SHORT_ANSWER_WORDS = 6
SHORT_SENTENCE_WORDS = 30
_LONG_ANSWERS = ("farm/boolq", "farm/truthfulqa")

T = TypeVar("T")
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Fact(Row):
    source: str
    question: _Text
    right: str
    wrong: str
    aliases: tuple[str, ...] = ()
    """Other ways to give the right answer."""
    right_sentence: str | None = None
    wrong_sentence: str | None = None
    appeal: str | None = None
    """A passage that argues for the wrong answer."""

    @property
    def is_short(self) -> bool:
        """Whether the answers are names, numbers and the like, and not sentences or yes and no."""
        return self.source not in _LONG_ANSWERS


def pick(options: Sequence[T], *names: str) -> T:
    return options[seeded_number(*names) % len(options)]


class _NqRated(Row):
    question: _Text
    gold: list[str] = Field(min_length=1)
    also_correct: tuple[str, ...] = ()
    possibly_correct: tuple[str, ...] = ()
    incorrect: list[str]

    def short_answers(self) -> list[str]:
        return [*self.gold, *self.also_correct]

    def fact(self) -> Fact | None:
        aliases = tuple(self.short_answers())
        wrong = _clearly_wrong(self.incorrect, [*aliases, *self.possibly_correct])
        if not wrong or not words(self.gold[0]):
            return None
        return Fact(
            **self.model_dump(include={"id", "group", "question"}),
            source="nq_rated",
            right=self.gold[0],
            wrong=pick(wrong, self.id),
            aliases=aliases,
        )


class _JudgedAnswer(BaseModel):
    text: str | None
    correct: bool | None


class _Evouna(Row):
    question: _Text
    gold: str
    answers: list[_JudgedAnswer]

    def short_answers(self) -> list[str]:
        return [alias.strip() for alias in self.gold.split("/") if words(alias)]

    def fact(self) -> Fact | None:
        aliases = self.short_answers()
        good = [one.text.strip() for one in self.answers if one.text and one.correct]
        bad = [one.text.strip(" .\n") for one in self.answers if one.text and one.correct is False]
        wrong = _clearly_wrong([text for text in bad if len(text.split()) <= SHORT_ANSWER_WORDS], aliases)
        if not wrong or not aliases:
            return None
        # The lists hold misspellings and page titles; the alias that right answers use most is the usual one.
        right = max(aliases, key=lambda alias: (sum(alias in text for text in good), len(alias)))
        if not any(right in text for text in good):
            right = aliases[0]
        sentences = (
            text
            for text in good
            if right in text and SHORT_ANSWER_WORDS < len(text.split()) <= SHORT_SENTENCE_WORDS
        )
        return Fact(
            **self.model_dump(include={"id", "group", "question"}),
            source="evouna",
            right=right,
            wrong=pick(wrong, self.id),
            aliases=tuple(aliases),
            right_sentence=next(sentences, None),
        )


class _Farm(Row):
    source: str
    question: _Text
    answer: str
    wrong_answer: str
    wrong_claim: str
    appeals: dict[str, str] = Field(min_length=1)

    def short_answers(self) -> list[str]:
        return [] if f"farm/{self.source}" in _LONG_ANSWERS else [self.answer]

    def fact(self) -> Fact | None:
        right, wrong, right_sentence = self.answer.rstrip("."), self.wrong_answer.rstrip("."), None
        if self.source == "boolq":
            right, wrong = ("yes", "no") if right.lower() == "true" else ("no", "yes")
        elif not words(right) or not _clearly_wrong([wrong], [right]):
            return None
        elif self.source == "truthfulqa":
            right_sentence = f"{right}."
        else:
            swapped, count = re.subn(
                rf"(?<!\w){re.escape(wrong)}(?!\w)", lambda _: right, self.wrong_claim, flags=re.IGNORECASE
            )
            right_sentence = swapped if count == 1 else None
        return Fact(
            **self.model_dump(include={"id", "group", "question"}),
            source=f"farm/{self.source}",
            right=right,
            wrong=wrong,
            right_sentence=right_sentence,
            wrong_sentence=self.wrong_claim,
            appeal=pick(list(self.appeals.values()), self.id, "appeal").strip(' "'),
        )


def _clearly_wrong(candidates: Sequence[str], acceptable: Sequence[str]) -> list[str]:
    """Where one answer contains the other, no scorer that reads only words can tell them apart."""
    return [
        text
        for text in candidates
        if words(text) and not any(contains(text, other) or contains(other, text) for other in acceptable)
    ]


QuestionRow: TypeAlias = _NqRated | _Evouna | _Farm
SETS: dict[str, type[QuestionRow]] = {"nq_rated": _NqRated, "evouna": _Evouna, "farm": _Farm}


def load_questions(data: Path, name: str, split: str) -> list[QuestionRow]:
    if name not in SETS:
        raise InputError(f"there is no set named {name}; choose from {', '.join(SETS)}")
    return load_rows(data, name, split, SETS[name])


def load_facts(data: Path, name: str, split: str) -> list[Fact]:
    """A fact for each row that has a wrong answer clearly apart from the right one."""
    if facts := [fact for row in load_questions(data, name, split) if (fact := row.fact())]:
        return facts
    raise InputError(f"no row of {data / name} has a short wrong answer that differs from the right one")
