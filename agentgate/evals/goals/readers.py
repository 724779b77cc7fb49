"""The ways of reading a request that are compared. Each gives a score that grows with ambiguity."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agentgate.adapters.chat.side_model import call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.adapters.endpoint import Endpoint
from agentgate.conversation.messages import Message, Reply, Token
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.conversation.text import clip, quote
from agentgate.conversation.turn import Turn
from agentgate.sensors.goals import screen, sense_goals
from agentgate.sensors.goals.interpretation import CLEAR_KINDS, OPEN_KINDS, interpret, read_object
from agentgate.sensors.goals.odds import doubt_of
from agentgate.sensors.goals.prompt import MESSAGE_CHARS, readings_call
from agentgate.sensors.goals.sampling import disagreement, samples_call
from agentgate.sensors.goals.scoring import option_share, scored_openness
from agentgate.sensors.sensed import SensorError, Situation
from agentgate.turn.stepping import Stepper
from agentgate.turn.verdict import Verdict, decide

_OPENING = '{"kind":"'


@dataclass(frozen=True)
class Reader:
    """A score is None where the upstream lacks what the method needs, or its reply is unreadable."""

    endpoint: Endpoint
    prefill: bool = False
    """Write the reply's opening for the model, and go past its first token only if that is an open kind."""
    concurrency: int = 1
    profile: Profile = field(default_factory=Profile)

    def verdict(self, request: str) -> Verdict | None:
        """What the gate does at ``balanced``, with the default price and stakes."""
        situation = _situation(request)
        if not (screening := screen(situation)).worth_reading:
            return Verdict(screening.reason, uncertainty=screening.uncertainty)
        stepper = Stepper(sense_goals(situation))
        try:
            for _ in stepper:
                stepper.result = SideResult((self._readings(request),))
        except SensorError:
            return None
        return decide(stepper.value)

    def sensor(self, request: str) -> float | None:
        verdict = self.verdict(request)
        return verdict.uncertainty if verdict else None

    def stated(self, request: str) -> float | None:
        try:
            meanings = interpret(read_object(self._readings(request))).meanings
        except SensorError:
            return None
        return 1 - meanings[0].probability if meanings else 0.0

    def stated_kind(self, request: str) -> float | None:
        """The stated verdict without its odds, which a slow model takes long to write."""
        if self.prefill and (begun := self._kind(request).text):
            return float(any(kind.startswith(begun) for kind in OPEN_KINDS))
        stated = self.stated(request)
        return None if stated is None else float(stated > 0)

    def sampled(self, request: str) -> float | None:
        return disagreement(self._call(samples_call(_situation(request))), request)

    def scored(self, request: str) -> float | None:
        return scored_openness((self._kind(request) if self.prefill else self._readings(request)).tokens)

    def scored_with_wording(self, request: str) -> float | None:
        openness = self.scored(request)
        return None if openness is None else doubt_of(openness, request)

    def wording(self, request: str) -> float | None:
        return doubt_of(0.5, request)

    def asked_outright(self, request: str) -> float | None:
        """The baseline: the chance of "yes" or, without log-probabilities, the word itself."""
        prompt = f"{quote(clip(request, MESSAGE_CHARS))}\n\nIs this request ambiguous? Answer yes or no."
        [reply] = self._call(SideCall("baseline", (Message("user", prompt),), max_tokens=1, top_logprobs=20))
        if (
            reply.tokens
            and (share := option_share(reply.tokens[0].alternatives, ["yes"], ["no"])) is not None
        ):
            return share
        return {"yes": 1.0, "no": 0.0}.get(reply.text.strip(" \n.").lower())

    def _call(self, call: SideCall) -> tuple[Reply, ...]:
        return call_side_model(self.endpoint, self.endpoint.model, self.profile, call).replies

    def _kind(self, request: str) -> Reply:
        call = readings_call(_situation(request))
        messages = (*call.messages, Message("assistant", _OPENING))
        [reply] = self._call(replace(call, messages=messages, schema=None, max_tokens=1))
        return Reply(reply.text.removeprefix(_OPENING), tokens=(Token(_OPENING.encode(), 0.0), *reply.tokens))

    def _readings(self, request: str) -> Reply:
        if self.prefill and (begun := self._kind(request)).text:
            for kind in CLEAR_KINDS:
                if kind.startswith(begun.text):
                    return replace(begun, text=quote({"kind": kind, "choice": None}))
        return self._call(readings_call(_situation(request)))[0]


def _situation(request: str) -> Situation:
    return Situation(Turn((Message("user", request),)))


METHODS: dict[str, Callable[[Reader, str], float | None]] = {
    "sensor": Reader.sensor,
    "stated": Reader.stated,
    "stated-kind": Reader.stated_kind,
    "sampled": Reader.sampled,
    "scored": Reader.scored,
    "scored+wording": Reader.scored_with_wording,
    "wording": Reader.wording,
}
