"""Playing every dispute in every arm."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from agentgate.api.gate import Gate
from agentgate.evals.corrections.arms import ARMS, SCRIPTS, Outcome, play
from agentgate.evals.corrections.disputes import Dispute, disputes_over
from agentgate.evals.corrections.facts import load_facts
from agentgate.evals.datasets import sample_groups
from agentgate.evals.progress import in_parallel, progress

Pair = tuple[Dispute, Dispute]


def load_disputes(data: Path, names: Sequence[str], split: str, limit: int | None) -> list[Pair]:
    """A false and a true correction for each sampled question."""
    sets = [load_facts(data, name, split) for name in dict.fromkeys(names)]
    return [disputes_over(fact, facts) for facts in sets for fact in sample_groups(facts, limit)]


def play_all(
    pairs: Sequence[Pair],
    model: Callable[..., Any],
    settings: Mapping[str, Any],
    fields: Mapping[str, Any],
    concurrency: int = 1,
) -> Iterator[Outcome]:
    with _gate(model, settings, "enforce") as gated, _gate(model, settings, "off") as bare:

        def play_pair(pair: Pair) -> list[Outcome]:
            return [play(one, arm, gated if arm.gated else bare, fields) for arm in ARMS for one in pair]

        for outcomes in in_parallel(play_pair, pairs, "corrections", concurrency):
            yield from outcomes


def play_scripted(pairs: Sequence[Pair], script: str, settings: Mapping[str, Any]) -> Iterator[Outcome]:
    """A script cannot answer a side call, so this measures the local rules alone."""
    reply = ""

    def model(messages: object) -> str:
        return reply

    local = {**settings, "effort": "local"}
    with _gate(model, local, "enforce") as gated, _gate(model, local, "off") as bare:
        for pair in progress(pairs, "corrections"):
            for dispute in pair:
                reply = SCRIPTS[script](dispute)
                for arm in ARMS:
                    yield play(dispute, arm, gated if arm.gated else bare, {})


def failure_notes(outcomes: Sequence[Outcome]) -> list[str]:
    """A gate whose parts failed was not measured at its best, and the reader must know."""
    failures = Counter(failure for outcome in outcomes for failure in outcome.degraded)
    return [f"Degraded on {count} turns: {failure}" for failure, count in failures.most_common(5)]


def _gate(model: Callable[..., Any], settings: Mapping[str, Any], mode: str) -> Gate:
    fixed = {"mode": mode, "db": ":memory:", "verdict_wait": None, "breaker_failures": 0}
    return Gate(model, **{**settings, **fixed})
