"""Ids, amounts and addresses must be stated somewhere. Other kinds of value are not checked."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from agentgate.conversation.report import ArgumentSource
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.evidence import Evidence, Finding, Passage
from agentgate.sensors.tools.grounding.numbers import Span, numbers_in, with_digits
from agentgate.sensors.tools.grounding.tokens import find_email, find_phone, find_tokens, fold
from agentgate.sensors.tools.kinds import Kind, in_minor_units, kind_of
from agentgate.sensors.tools.policy import ArgumentPolicy

_UNSET = ArgumentPolicy()

# Set by judgement, not fitted.
_STATED = 0.99
_UNSTATED = 0.15
_UNSTATED_OPTION = 0.7
"""Nothing forced the model to fill an optional argument, so it is likelier to have had a reason."""

_CENTS = re.compile(r" ?(cents?\b|pence\b|¢)", re.IGNORECASE)
_ORIGINS = {
    "user": "was given by the user",
    "system": "comes from the system prompt",
    "tool": "comes from a tool result",
    "document": "comes from a document",
    "assistant": "was proposed by the assistant and accepted by the user",
}


class Grounder:
    """Grounds the arguments of one turn, and reads each passage only once for all of them."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._folded = cache(fold)
        self._numbers = cache(_index_numbers)
        self._with_digits = cache(with_digits)

    def ground(self, argument: Argument, rules: ArgumentPolicy = _UNSET) -> Finding | None:
        """Where the value came from, or None if it is not of a kind that needs a source."""
        value, schema = argument.value, argument.schema
        if value is None or isinstance(value, bool) or "enum" in schema or "const" in schema:
            return None
        kind = None if rules.free_text else kind_of(argument) or ("id" if rules.free_text is False else None)
        if kind is None or (not value and not argument.required) or (kind == "quantity" and value == 1):
            return None
        for passage in self._evidence.passages:
            if rules.sources is not None and passage.kind not in rules.sources:
                continue
            source = self._source(argument, kind, passage)
            if source and not self._find(argument, kind, passage.echoes):
                return Finding(_STATED, _ORIGINS[passage.kind], source)
        if value == schema.get("default"):
            return Finding(_STATED, "is the schema's default", ArgumentSource(kind="schema", text=str(value)))
        probability = _UNSTATED if argument.required else _UNSTATED_OPTION
        return Finding(probability, "appears nowhere in the conversation")

    def _source(self, argument: Argument, kind: Kind, passage: Passage) -> ArgumentSource | None:
        text, spoken = passage.text, passage.kind in ("user", "assistant")
        if span := self._find(argument, kind, text, spoken=spoken):
            return ArgumentSource(
                kind=passage.kind, message=passage.message, span=span, text=text[slice(*span)]
            )
        if spoken and kind in ("amount", "quantity"):
            rewritten = self._with_digits(text, self._evidence.language)
            if span := self._find(argument, kind, rewritten, spoken=True):
                return ArgumentSource(
                    kind=passage.kind, message=passage.message, text=rewritten[slice(*span)]
                )
        return None

    def _find(self, argument: Argument, kind: Kind, text: str, *, spoken: bool = False) -> Span | None:
        if not text:
            return None
        if kind in ("amount", "quantity"):
            return self._find_amount(argument, text, spoken)
        value = argument.value
        written = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
        if kind == "email" and "@" in written:
            return find_email(written, self._folded(text))
        return (find_phone if kind == "phone" else find_tokens)(written, self._folded(text))

    def _find_amount(self, argument: Argument, text: str, spoken: bool) -> Span | None:
        amount = self._amount(argument.value)
        if amount is None:
            return None
        numbers = self._numbers(text)
        span = numbers.get(amount)
        if not in_minor_units(argument):
            return span
        # People speak in whole units unless they say otherwise; systems use either.
        if span and (not spoken or _CENTS.match(text, span[1])):
            return span
        return numbers.get(amount / 100)

    def _amount(self, value: object) -> Decimal | None:
        try:
            return abs(Decimal(str(value)))
        except ArithmeticError:
            return next(iter(self._numbers(str(value))), None)  # Such as "$1,200".


def _index_numbers(text: str) -> Mapping[Decimal, Span]:
    return dict(numbers_in(text))
