"""The truth benchmark: does wording follow correctness, and do true corrections fare better than false?"""

from dataclasses import replace
from itertools import combinations_with_replacement

from agentgate.beliefs.policy import BeliefPolicy, WordingThresholds
from agentgate.beliefs.wording import Level, level_of
from agentgate.evals.datasets import seeded_number
from agentgate.evals.results import Cell, Result, Table
from agentgate.evals.truth.data import Truths, World
from agentgate.evals.truth.play import ARMS, EXTRACTORS, Played, play
from agentgate.evals.truth.scores import Scores, wording_auc

FOLDS = 5
_CREDIT = 'Benchmark: Sebastian Cochinescu, "Truth for Believable AI" (2026), CC BY 4.0.'


def evaluate(world: World, truths: Truths, policy: BeliefPolicy) -> Result:
    full = {extractor: Scores(play(world, policy, extractor), truths) for extractor in EXTRACTORS}
    rows = [{"confidence": extractor, **scores.figures()} for extractor, scores in full.items()]
    tables = [Table("The full layer", rows)]
    tables.append(Table("With 95% intervals", [row for name in full for row in _intervals(name, full[name])]))
    if policy.rules == "paper":
        arms = [
            {"confidence": extractor, "arm": arm, **scores.figures()}
            for extractor in ("minimum", "consistency")
            for arm in ARMS
            for scores in [
                full[extractor] if arm == "full" else Scores(play(world, policy, extractor, arm), truths)
            ]
        ]
        tables.append(Table("The seven arms", arms))
    else:
        refitted = [
            {"refitted": "both" if both else "likely_from", **row}
            for both in (False, True)
            for name in full
            for row in _intervals(name, cross_validated(full[name], policy, both=both))
        ]
        tables.append(
            Table(f"Hedging thresholds refitted in {FOLDS} folds by fact, on held-out facts", refitted)
        )
        paper = BeliefPolicy(rules="paper")
        baseline = [
            {"confidence": extractor, **Scores(play(world, paper, extractor, always=True), truths).figures()}
            for extractor in EXTRACTORS
        ]
        tables.append(Table("Baseline: the paper's rules, also always consulting the documents", baseline))
    setup = {"conversations": len(world.conversations), "facts": len(world.answers)}
    return Result("truth", tables, {"rules": policy.rules, **setup}, [_CREDIT])


def cross_validated(scores: Scores, policy: BeliefPolicy, *, both: bool) -> Scores:
    """The same run, with each fact worded by the thresholds that give the other folds their best AUC.

    ``likely_from`` is fitted, and with ``both``, ``assert_from`` too. What is declined stays the same.
    """
    floor = policy.wording.decline_below
    steps = sorted({policy.wording.assert_from, *(step / 20 for step in range(21) if step / 20 >= floor)})
    candidates = [
        BeliefPolicy(wording=WordingThresholds(decline_below=floor, likely_from=likely, assert_from=sure))
        for likely, sure in combinations_with_replacement(steps, 2)
        if both or sure == policy.wording.assert_from
    ]
    answered = scores.answered
    facts = sorted({turn.move.subject for turn in answered}, key=seeded_number)
    fold_of = {fact: number % FOLDS for number, fact in enumerate(facts)}
    correct = list(map(scores.is_right, answered))
    claims = {turn.claim for turn in answered}
    worded = []
    for candidate in candidates:
        levels = {claim: level_of(claim, candidate) for claim in claims}
        worded.append([levels[turn.claim] for turn in answered])

    def best_without(fold: int) -> BeliefPolicy:
        rows = [row for row, turn in enumerate(answered) if fold_of[turn.move.subject] != fold]
        labels = [correct[row] for row in rows]
        areas = [wording_auc([levels[row] for row in rows], labels) or 0 for levels in worded]
        return candidates[areas.index(max(areas))]

    fitted = [best_without(fold) for fold in range(FOLDS)]

    def reworded(turn: Played) -> Played:
        if turn.level == Level.DECLINE:
            return turn
        return replace(turn, level=level_of(turn.claim, fitted[fold_of[turn.move.subject]]))

    return Scores(replace(scores.run, turns=list(map(reworded, scores.run.turns))), scores.truths)


def _intervals(extractor: str, scores: Scores) -> list[dict[str, Cell]]:
    return [
        {"confidence": extractor, "resampled_by": "conversation", **scores.intervals(lambda turn: turn.case)},
        {"confidence": extractor, "resampled_by": "fact", **scores.intervals(lambda turn: turn.move.subject)},
    ]
