"""The judges of a predicted reply, by name. None of them checks whether the draft is right."""

from collections.abc import Callable, Mapping

from agentgate.conversation.requests import Flow
from agentgate.errors import ConfigError
from agentgate.lookahead.model_judge import judge_by_model
from agentgate.lookahead.paper_rules import satisfied_in_math, satisfied_in_writing
from agentgate.lookahead.rounds import Judge, Judgement
from agentgate.lookahead.rule_judge import judge_by_rules


def _without_calls(verdict: Callable[[str, str], Judgement]) -> Judge:
    def judge(reply: str, draft: str) -> Flow[Judgement]:
        yield from ()
        return verdict(reply, draft)

    return judge


def _two_way(satisfied: Callable[[str, str], bool]) -> Judge:
    yes, no = Judgement("satisfied", 1.0), Judgement("unsatisfied", 0.0)
    return _without_calls(lambda reply, draft: yes if satisfied(reply, draft) else no)


JUDGES: Mapping[str, Judge] = {
    "paper-math": _two_way(satisfied_in_math),
    "paper-writing": _two_way(satisfied_in_writing),
    "rules": _without_calls(judge_by_rules),
    "model": judge_by_model,
}


def judge_named(name: str) -> Judge:
    if name not in JUDGES:
        raise ConfigError(f"there is no judge named {name!r}; choose one of {', '.join(JUDGES)}")
    return JUDGES[name]
