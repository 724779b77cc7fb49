"""How well lookahead's predictions match what users really said, and the pairs as training data."""

import random
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agentgate.audit.predictions import Pair
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import mean
from agentgate.lookahead.measures import reply_f1
from agentgate.lookahead.prompts import prediction_after
from agentgate.lookahead.rule_judge import judge_by_rules

MOST_SCORED = 5000
SCORED_CHARACTERS = 2000

_SURROGATE = re.compile("[\ud800-\udfff]")


def training_line(pair: Pair) -> dict[str, Any]:
    """Half of a surrogate pair, which no tokenizer takes, becomes U+FFFD."""
    who = pair.predicted.who
    messages = prediction_after(pair.dialogue, pair.draft).messages
    return {
        "messages": [{"role": one.role, "content": _SURROGATE.sub("\ufffd", one.text)} for one in messages],
        "reply": _SURROGATE.sub("\ufffd", pair.reply),
        "prediction": _SURROGATE.sub("\ufffd", pair.prediction),
        "turn": pair.predicted.turn,
        "reply_turn": pair.answering.turn,
        "tenant": who.tenant,
        "user": who.user,
        "conversation": who.conversation,
    }


@dataclass(frozen=True, slots=True)
class _Said:
    text: str
    mood: str


@dataclass(frozen=True, slots=True)
class _Scored:
    group: Hashable
    request: _Said
    prediction: _Said
    reply: _Said


class Sample:
    """At most ``MOST_SCORED`` pairs, drawn evenly and with a fixed seed from however many come."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs = 0
        self._kept: list[_Scored] = []
        dice = random.Random(0)
        for pair in pairs:
            self.pairs += 1
            if len(self._kept) < MOST_SCORED:
                self._kept.append(_scored(pair))
            elif (place := dice.randrange(self.pairs)) < MOST_SCORED:
                self._kept[place] = _scored(pair)
        dice.shuffle(self._kept)

    @property
    def groups(self) -> int:
        return len({one.group for one in self._kept})

    def table(self) -> Table:
        kept = self._kept
        predictions = [one.prediction for one in kept]
        own = self._scores(predictions)
        baselines = {"the user's previous message": self._scores([one.request for one in kept])}
        if len(kept) > 1:
            # They are in random order, so this gives each reply another pair's prediction.
            baselines["shuffled predictions"] = self._scores([*predictions[1:], predictions[0]])
        rows = [self._row(name, scores, (0, 1)) for name, scores in {"prediction": own, **baselines}.items()]
        for name, scores in baselines.items():
            gains = {key: [a - b for a, b in zip(own[key], scores[key], strict=True)] for key in own}
            rows.append(self._row(f"gain over {name}", gains, (-1, 1)))
        return Table("Match with the real reply, with 95% intervals", rows)

    def _scores(self, guesses: Sequence[_Said]) -> dict[str, list[float]]:
        both = [(guess, one.reply) for guess, one in zip(guesses, self._kept, strict=True)]
        return {
            "reply_f1": [reply_f1(guess.text, reply.text) for guess, reply in both],
            "same_mood": [float(guess.mood == reply.mood) for guess, reply in both],
        }

    def _row(self, name: str, scores: Mapping[str, list[float]], bounds: tuple[int, int]) -> dict[str, Cell]:
        groups = [one.group for one in self._kept]
        return {"guess": name, **{key: mean(values, groups, bounds=bounds) for key, values in scores.items()}}


def _scored(pair: Pair) -> _Scored:
    def said(text: str) -> _Said:
        # Not the logged mood: both sides need the same judge, and an audit calls no model.
        return _Said(text[:SCORED_CHARACTERS], judge_by_rules(text, pair.draft).mood)

    who = pair.predicted.who
    # Without ids, conversations that open alike may be one and the same.
    within = None if who.user else who.conversation or str(pair.dialogue[:1])
    return _Scored(
        (who.tenant, who.user, within), said(pair.request), said(pair.prediction), said(pair.reply)
    )
