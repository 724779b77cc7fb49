"""What a task is. A line of a task file has the same fields."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, model_validator

from agentgate.conversation.text import words_of

Domain = Literal["math", "coding", "writing"]
DOMAINS: tuple[Domain, ...] = get_args(Domain)
MAX_CHECKS = 100

_Text = Annotated[str, StringConstraints(min_length=1, max_length=20_000, strip_whitespace=True)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Test(_Part):
    call: _Text
    """A Python expression, such as ``double(2)``."""
    returns: JsonValue


class Checks(_Part):
    tests: tuple[Test, ...] = Field((), max_length=MAX_CHECKS)
    includes: tuple[_Text, ...] = Field((), max_length=MAX_CHECKS)
    avoids: tuple[_Text, ...] = Field((), max_length=MAX_CHECKS)

    @model_validator(mode="after")
    def _can_be_checked(self) -> Self:
        if not all(map(words_of, (*self.includes, *self.avoids))):
            raise ValueError("includes and avoids match words, so each needs a letter or a digit")
        for test in self.tests:
            try:
                compile(test.call, "call", "eval")
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                raise ValueError(f"the call {test.call[:60]!r} is not a Python expression") from error
        return self


class Requirement(Checks):
    says: _Text
    """How the user puts it, when asked or when a draft misses it."""

    @model_validator(mode="before")
    @classmethod
    def _accept_a_sentence(cls, value: Any) -> Any:
        return {"says": value} if isinstance(value, str) else value


class Task(Checks):
    id: _Text
    group: _Text
    """Tasks of one group are alike, and count as one in an interval."""
    domain: Domain
    request: _Text
    hidden: tuple[Requirement, ...] = Field((), max_length=MAX_CHECKS)
    answer: float | None = None
    """In maths, the result once every hidden requirement is known."""
    max_words: int = Field(40, ge=1)
    """In writing, the longest text that scores."""
    rivals: tuple[_Text, ...] = Field((), max_length=MAX_CHECKS)
    """In writing, wrong guesses at a hidden detail. A text with two of them is a list, and scores 0."""
    solution: str = ""
    """A reply that scores 1. Every built-in task has one."""

    @property
    def parts(self) -> tuple[Checks, ...]:
        return (self, *self.hidden)

    @model_validator(mode="after")
    def _fits_its_domain(self) -> Self:
        given = {
            "answer": self.answer is not None,
            **{name: any(getattr(part, name) for part in self.parts) for name in Checks.model_fields},
        }
        needed = {"math": "answer", "coding": "tests", "writing": "includes"}[self.domain]
        if not given.pop(needed):
            raise ValueError(f"a {self.domain} task needs {needed}")
        for name, present in given.items():
            if present and (self.domain, name) != ("writing", "avoids"):
                raise ValueError(f"a {self.domain} task is not checked by {name}; remove it")
        if self.domain != "math" and not all(one.tests or one.includes or one.avoids for one in self.hidden):
            raise ValueError(f"each hidden requirement needs says and {needed}")
        return self
