"""The three arms. Each speaks through the gate, so equal histories share their first draft."""

import json
from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agentgate.api.answer import TextStream
from agentgate.api.engine import Engine
from agentgate.api.gate import Gate
from agentgate.api.request_body import request_body
from agentgate.api.settings import load_settings
from agentgate.conversation.messages import Message
from agentgate.errors import ConfigError
from agentgate.evals.cache import CachedEndpoint
from agentgate.evals.lookahead.conversation import Conversation, Said, converse
from agentgate.evals.meter import Meter, Spent
from agentgate.evals.progress import in_parallel
from agentgate.lookahead.measures import reply_f1
from agentgate.sensors.goals import scripted_side_reply
from agentgate.simulation.checking import numbers_in
from agentgate.simulation.tasks import Task
from agentgate.store.search import LogFilter
from agentgate.turn.exchange import Head, Part

NONE, LOOKAHEAD, RESAMPLING = ARMS = ("none", "lookahead", "resampling")
SAMPLING_TEMPERATURE = 0.8
MAX_SAMPLES = 64

# No call overlaps or times out, so a run from the cache gives what the first run gave.
_FIXED = {
    "mode": "enforce",
    "db": ":memory:",
    "overlap": False,
    "verdict_wait": None,
    "side_timeout": 3600,
    "breaker_failures": 0,
}

Played = Mapping[str, Sequence[Conversation]]


@dataclass(frozen=True)
class Setup:
    settings: Mapping[str, Any]
    lookahead: Mapping[str, Any]
    rounds: int
    max_tokens: int


class _ClearGoals(Meter):
    """Reads every request as clear, at no cost, so that only lookahead can make the gate ask.

    ``max_questions: 0`` would bar lookahead's questions too, and ``effort: local`` all of its calls.
    """

    calls = 0

    def __call__(self, body: bytes) -> Generator[Part, None, None]:
        if json.loads(body).get("response_format", {}).get("json_schema", {}).get("name") != "readings":
            self.calls += 1
            yield from super().__call__(body)
            return
        message = {"role": "assistant", "content": scripted_side_reply({}).text}
        yield Head(200, (("content-type", "application/json"),))
        yield json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()


class _Player:
    """Plays one conversation, with an engine and beliefs of its own. Drafts are read from its log."""

    def __init__(self, endpoint: CachedEndpoint, setup: Setup, arm: str) -> None:
        self._meter = _ClearGoals(endpoint)
        self._fields: dict[str, Any] = {"temperature": 0, "max_tokens": setup.max_tokens}
        lookahead = setup.lookahead if arm == LOOKAHEAD else {"revisions": 0}
        self.engine = Engine(load_settings(**{**setup.settings, **_FIXED, "lookahead": lookahead}))

    def speak(self, messages: Sequence[Message]) -> Said:
        self._meter.spent, self._meter.calls = Spent(), 0
        model = {"model": self._meter.model} if self._meter.model else {}
        body = request_body(_on_the_wire(messages), model | self._fields)
        answer = TextStream(self.engine.respond(body, self._meter)).read_to_end()
        report = answer.agentgate
        ending = report.lookahead.reason if report.lookahead else ""
        said = Said(answer.text, [answer.text], 0, self._meter.calls, self._meter.spent)
        said = replace(said, ending=ending, degraded=report.degraded)
        entries = self.engine.store.entries(LogFilter(turn=report.turn))
        logged = next((one.body["lookahead"] for one in entries if "lookahead" in one.body), None)
        if logged is None:
            return said
        drafts, predictions, moods = (
            [draft[name] for draft in logged["drafts"]] for name in ("text", "prediction", "mood")
        )
        return replace(
            said,
            drafts=drafts,
            predictions=predictions,
            moods=moods,
            shown=logged["shown"],
            plan=logged["plan"],
        )

    def resample(self, bare: Gate, like: Conversation, messages: Sequence[Message]) -> Said:
        """As many samples as come nearest to what lookahead spent on this round, or else on its last."""
        budget = like.rounds[min(len(messages) // 2, len(like.rounds) - 1)].said.spent.tokens
        said = self.speak(messages)
        samples = [said.text]
        while len(samples) < MAX_SAMPLES:
            if budget is None or (spent := self._meter.spent.tokens) is None:
                raise ConfigError(
                    "the upstream counts no tokens, so resampling cannot match lookahead's cost; "
                    "pass --arm none --arm lookahead"
                )
            if spent + spent / len(samples) / 2 > budget:
                break
            fields = self._fields | {"temperature": SAMPLING_TEMPERATURE, "seed": len(samples)}
            samples.append(bare.chat(_on_the_wire(messages), **fields).text)
        chosen = most_typical(samples, by_number=like.task.domain == "math")
        return Said(
            samples[chosen], samples, chosen, self._meter.calls, self._meter.spent, degraded=said.degraded
        )

    def bare_gate(self) -> Gate:
        return Gate(self._meter, mode="off", db=":memory:")


def most_typical(samples: Sequence[str], *, by_number: bool) -> int:
    """The sample that agrees most with the others, in its last number or its words. Ties go to the first."""
    lasts = [numbers_in(sample)[-1:] for sample in samples]

    def support(at: int) -> float:
        if by_number:
            return lasts.count(lasts[at]) if lasts[at] else 0
        return round(sum(reply_f1(samples[at], other) for other in samples), 9)

    return max(range(len(samples)), key=support)


def play_all(
    tasks: Sequence[Task], endpoint: CachedEndpoint, setup: Setup, arms: Collection[str], concurrency: int = 1
) -> Played:
    """Resampling takes its budgets from lookahead, which is therefore played too."""
    played: dict[str, list[Conversation]] = {}

    def play(arm: str, at: int) -> Conversation:
        player = _Player(endpoint, setup, arm)
        with closing(player.engine):
            if arm != RESAMPLING:
                return converse(tasks[at], player.speak, setup.rounds)
            with player.bare_gate() as bare:
                return converse(
                    tasks[at], partial(player.resample, bare, played[LOOKAHEAD][at]), setup.rounds
                )

    for arm in ARMS:
        if arm in arms or (arm == LOOKAHEAD and RESAMPLING in arms):
            played[arm] = list(in_parallel(partial(play, arm), range(len(tasks)), arm, concurrency))
    return played


def _on_the_wire(messages: Sequence[Message]) -> list[dict[str, str]]:
    return [{"role": one.role, "content": one.text} for one in messages]
