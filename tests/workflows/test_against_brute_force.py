"""Random workflows, against a search that lists every profile and shares no code with the planner."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import inf, prod

import pytest

from agentgate.workflows import Option, Rule, Slot, Workflow, gini_values, next_step, planning, posterior
from agentgate.workflows.checking import check_workflow

SEEDS = range(150)


def random_workflow(rng, *, priors=True, slots=4, rules=6, sizes=(2, 3)):
    options = {name: Option(error_cost=rng.choice([1, 1, 0.5, 3])) for name in "abc"}
    made = {}
    for index in range(slots):
        weights = {value: rng.uniform(0.1, 1) for value in "wxyz"[: rng.choice(sizes)]}
        prior = {value: weight / sum(weights.values()) for value, weight in weights.items()}
        price = rng.choice([0, 0.05, 0.18, 0.18, 0.4])
        made[f"s{index}"] = Slot("?", tuple(weights), prior if priors else None, price=price)
    listed = [
        Rule(
            {slot: some(rng, made[slot].values) for slot in rng.sample(list(made), rng.randint(1, 3))},
            rng.choice([*options, None]),
        )
        for _ in range(rules)
    ]
    listed += [Rule({}, "a")] * (rng.random() < 0.7)
    stops = {"handoff_cost": rng.choice([None, 0.3]), "conditional_cost": rng.choice([None, 0.2])}
    return Workflow("random", options, made, tuple(listed), **stops)


def some(rng, values):
    return frozenset(rng.sample(values, rng.randint(1, len(values) - 1)))


def random_evidence(rng, workflow):
    return {name: some(rng, slot.values) for name, slot in workflow.slots.items() if rng.random() < 0.2}


def first_match(rules, profile):
    return next((r for r in rules if all(profile[slot] in r.when[slot] for slot in r.when)), Rule({}, None))


def rows_of(workflow, evidence):
    """Each profile allowed, with its weight and its outcome."""
    slots, rows = workflow.slots, []
    for values in product(*(sorted(evidence.get(name, slot.values)) for name, slot in slots.items())):
        profile = dict(zip(slots, values, strict=True))
        weight = prod(slots[s].prior[v] if slots[s].prior else 1 for s, v in profile.items())
        rows.append((profile, weight, first_match(workflow.rules, profile).then))
    return rows


def mass(rows):
    return sum(weight for _, weight, _ in rows)


def odds_of(rows):
    odds, total = defaultdict(float), mass(rows)
    for _, weight, outcome in rows:
        odds[outcome] += weight / total
    return odds


def cells(rows, slot):
    found = defaultdict(list)
    for row in rows:
        found[row[0][slot]].append(row)
    return list(found.values())


def deciding(workflow, rows):
    found = set()
    for slot in workflow.slots:
        outcomes = defaultdict(set)
        for profile, _, outcome in rows:
            outcomes[tuple({**profile, slot: None}.values())].add(outcome)
        found |= {slot for each in outcomes.values() if len(each) > 1}
    return found


class BruteForce:
    def __init__(self, workflow, stakes, priors):
        self.workflow, self.stakes, self.priors = workflow, stakes, priors

    def guessing(self, rows, guess):
        costs = {name: option.error_cost for name, option in self.workflow.options.items()} | {None: 1}
        missed = [costs[o] * (p if self.priors else 1) for o, p in odds_of(rows).items() if o != guess]
        return self.stakes * (sum(missed) if self.priors else max(missed, default=0))

    def stops(self, rows):
        workflow, outcomes = self.workflow, odds_of(rows)
        found = {"route": min(self.guessing(rows, guess) for guess in outcomes)}
        if workflow.handoff_cost:
            found["handoff"] = self.stakes * workflow.handoff_cost
        if workflow.conditional_cost and len(outcomes) <= workflow.max_cases:
            found["conditional"] = self.stakes * workflow.conditional_cost * (len(outcomes) - 1)
        return found

    def asking(self, rows, slot, slots, depth):
        later = [(mass(cell), self.loss(cell, slots - {slot}, depth - 1)) for cell in cells(rows, slot)]
        mean = sum(weight * loss for weight, loss in later) / mass(rows)
        return self.workflow.slots[slot].price + (mean if self.priors else max(loss for _, loss in later))

    def loss(self, rows, slots, depth):
        asking = [self.asking(rows, slot, slots, depth) for slot in slots] if depth else []
        return min([*self.stops(rows).values(), *asking])


@pytest.mark.parametrize("priors", [True, False])
def test_each_step_loses_what_the_best_tree_loses(priors):
    actions, inexact = set(), 0
    for seed in SEEDS:
        rng = random.Random(seed)
        workflow = random_workflow(rng, priors=priors)
        evidence, stakes, depth = random_evidence(rng, workflow), rng.choice([0.5, 1, 4]), rng.randint(0, 3)
        retired = frozenset(slot for slot in workflow.slots if rng.random() < 0.1)
        step = next_step(workflow, evidence, retired=retired, stakes=stakes, questions_left=depth)
        rows, brute = rows_of(workflow, evidence), BruteForce(workflow, stakes, priors)
        askable = set(workflow.slots) - retired
        actions.add(step.action)
        assert set(step.possible) == set(odds_of(rows)), seed
        assert step.slot is None or (depth and step.slot in deciding(workflow, rows) - retired), seed
        if not step.exact:
            inexact += 1
            assert not priors and step.slot, seed
            continue
        assert step.loss == pytest.approx(brute.loss(rows, askable, depth)), seed
        if step.action == "ask":
            assert brute.asking(rows, step.slot, askable, depth) == pytest.approx(step.loss), seed
        elif step.action in ("route", "undefined"):
            assert brute.guessing(rows, step.route) == pytest.approx(step.loss), seed
            assert step.certain == (len(odds_of(rows)) == 1), seed
        elif priors:
            assert brute.stops(rows)[step.action] == pytest.approx(step.loss), seed
        if step.action == "conditional":
            assert all(first_match(step.cases, profile).then == then for profile, _, then in rows), seed
    assert actions == {"ask", "route", "undefined", "conditional", "handoff"}
    assert inexact < len(SEEDS) / 3


def test_posteriors_and_gini_values():
    def purity(rows):
        return sum(chance**2 for chance in odds_of(rows).values())

    for seed in SEEDS[:100]:
        workflow = random_workflow(rng := random.Random(seed))
        rows = rows_of(workflow, evidence := random_evidence(rng, workflow))
        assert {o: p for o, p in posterior(workflow, evidence).items() if p} == pytest.approx(odds_of(rows))
        for slot, value in gini_values(workflow, evidence).items():
            after = sum(mass(cell) * purity(cell) for cell in cells(rows, slot)) / mass(rows)
            assert value == pytest.approx(after - purity(rows), abs=1e-9), seed


def test_the_check_finds_exactly_what_listing_profiles_finds():
    for seed in SEEDS:
        workflow = random_workflow(random.Random(seed))
        rows = rows_of(workflow, {})
        fired = {id(first_match(workflow.rules, profile)) for profile, _, _ in rows}
        expected = {
            ("shadowed_rule", f"rule {n}") for n, r in enumerate(workflow.rules, 1) if id(r) not in fired
        }
        expected |= {("unreachable_option", name) for name in workflow.options if name not in odds_of(rows)}
        expected |= {("irrelevant_slot", slot) for slot in set(workflow.slots) - deciding(workflow, rows)}
        if fired - set(map(id, workflow.rules)):
            expected.add(("uncovered_profiles", "rules"))
        assert {(finding.kind, finding.subject) for finding in check_workflow(workflow)} == expected, seed


def test_a_sampled_step_is_marked_and_loses_little(monkeypatch):
    monkeypatch.setattr(planning, "EXACT_STEPS", 0)
    asked = 0
    for seed in SEEDS[:40]:
        workflow = random_workflow(random.Random(seed))
        rows, brute, slots = rows_of(workflow, {}), BruteForce(workflow, 1, True), set(workflow.slots)
        step = next_step(workflow, {}, questions_left=2)
        loss = min(brute.stops(rows).values())
        if step.slot:
            asked += 1
            assert not step.exact and step.slot in deciding(workflow, rows), seed
            loss = brute.asking(rows, step.slot, slots, 2)
        assert loss <= brute.loss(rows, slots, 2) + 0.02, seed
    assert asked > 10


def test_many_slots_are_planned_without_listing_their_profiles(monkeypatch):
    workflow = random_workflow(random.Random(0), slots=20, rules=3, sizes=(4,))
    step = next_step(workflow, {}, stakes=5)
    monkeypatch.setattr(planning, "EXACT_STEPS", inf)
    assert step.exact and step.slot and step == next_step(workflow, {}, stakes=5)


@pytest.mark.parametrize("steps", [0, inf])
def test_xor_is_found_among_twenty_slots(monkeypatch, steps):
    monkeypatch.setattr(planning, "EXACT_STEPS", steps)
    slot = Slot("?", tuple("wxyz"), dict.fromkeys("wxyz", 0.25))
    low, high = frozenset("wx"), frozenset("yz")
    rules = (Rule({"s7": low, "s15": high}, "b"), Rule({"s7": high, "s15": low}, "b"), Rule({}, "a"))
    workflow = Workflow("xor", dict.fromkeys("ab", Option()), {f"s{n}": slot for n in range(20)}, rules)
    step = next_step(workflow, {})
    assert (step.slot, step.loss) == ("s7", pytest.approx(0.36))
    assert next_step(replace(workflow, policy="gini"), {}).action == "route"
