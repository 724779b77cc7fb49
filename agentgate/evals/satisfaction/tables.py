"""Running each judge over the cases, and scoring it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from agentgate.adapters.chat.side_model import call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.adapters.endpoint import Endpoint
from agentgate.conversation.requests import SideCall
from agentgate.evals.goals.tables import auroc_lead
from agentgate.evals.progress import in_parallel
from agentgate.evals.results import Cell, Table
from agentgate.evals.satisfaction.sets import Case
from agentgate.evals.statistics import Estimate, auroc, rate, rate_difference
from agentgate.lookahead.judges import JUDGES
from agentgate.lookahead.model_judge import chances_in
from agentgate.lookahead.rounds import Judgement, Mood
from agentgate.turn.stepping import Stepper


@dataclass(frozen=True)
class Panel:
    """Every judge or, without an endpoint, those that need no model."""

    endpoint: Endpoint | None = None
    concurrency: int = 1
    profile: Profile = field(default_factory=Profile)
    readable: list[bool] = field(default_factory=list)
    """For each model call so far. Where it is false, the rules answered in the model's place."""

    def judge(self, cases: Sequence[Case]) -> dict[str, list[Judgement]]:
        names = [name for name in JUDGES if self.endpoint or name != "model"]
        return {name: self._judge_all(name, cases) for name in names}

    def _judge_all(self, name: str, cases: Sequence[Case]) -> list[Judgement]:
        # The first goes alone, so that a server has cached the shared prefix before the rest arrive.
        first = self._judge(name, cases[0])
        at_once = self.concurrency if name == "model" else 1
        return [first, *in_parallel(lambda case: self._judge(name, case), cases[1:], name, at_once)]

    def _judge(self, name: str, case: Case) -> Judgement:
        stepper = Stepper(JUDGES[name](case.reply, case.draft))
        for call in stepper:
            assert self.endpoint
            assert isinstance(call, SideCall)
            stepper.result = call_side_model(self.endpoint, self.endpoint.model, self.profile, call)
            self.readable.append(bool(chances_in(stepper.result.replies[0])))
        return cast(Judgement, stepper.value)


def ratings_table(title: str, cases: Sequence[Case], judged: Mapping[str, Sequence[Judgement]]) -> Table:
    """A turn is flagged by any mood but satisfied."""
    groups, low = [case.group for case in cases], [case.mood != "satisfied" for case in cases]
    scores = {name: [-one.satisfaction for one in judgements] for name, judgements in judged.items()}
    rows: list[dict[str, Cell]] = []
    for name, judgements in judged.items():
        flagged = [one.mood != "satisfied" for one in judgements]
        lead = None if name == "rules" else auroc_lead(scores[name], scores["rules"], low, groups)
        rows.append(
            {
                "judge": name,
                "AUROC": auroc(scores[name], low, groups),
                "lead_over_rules": lead,
                "flags_dissatisfied": _share(flagged, low, groups),
                "flags_others": _share(flagged, [not one for one in low], groups),
                "gap": rate_difference(flagged, low, groups),
            }
        )
    return Table(title, rows)


def moods_table(cases: Sequence[Case], judged: Mapping[str, Sequence[Judgement]]) -> Table:
    groups = [case.group for case in cases]
    having = {mood: [case.mood == mood for case in cases] for mood in get_args(Mood)}
    rows: list[dict[str, Cell]] = []
    for name, judgements in judged.items():
        right = [one.mood == case.mood for one, case in zip(judgements, cases, strict=True)]
        revises = [one.mood == "unsatisfied" for one in judgements]
        rows.append(
            {
                "judge": name,
                "right": rate(right, groups),
                **{
                    mood: _share(right, [one.mood == mood for one in cases], groups)
                    for mood in get_args(Mood)
                },
                "needless_revisions": _share(revises, [not one for one in having["unsatisfied"]], groups),
            }
        )
    return Table("Moods told rightly in the multilingual set (model-labelled)", rows)


def _share(outcomes: Sequence[bool], among: Sequence[bool], groups: Sequence[str]) -> Estimate:
    chosen = [index for index, kept in enumerate(among) if kept]
    return rate([outcomes[index] for index in chosen], [groups[index] for index in chosen])
