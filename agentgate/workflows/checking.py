"""Finding the parts of a valid workflow that can never take effect, and the profiles that it leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from agentgate.decision.fields import shown
from agentgate.workflows.model import Workflow
from agentgate.workflows.residual import Residuals, TooLargeError
from agentgate.workflows.sample import Sample

CHECK_STEPS = 20_000_000
"""The effort allowed to all the rules, and again to all the slots."""

_Box: TypeAlias = Mapping[str, frozenset[str]]
"""The profiles in which each of these slots has one of these values."""


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Literal["unreachable_option", "shadowed_rule", "irrelevant_slot", "uncovered_profiles", "unchecked"]
    subject: str
    message: str
    line: int | None = None


def check_workflow(workflow: Workflow) -> list[Finding]:
    """Every finding is proved. Whatever is too tangled to settle is itself a finding, ``unchecked``."""
    if workflow.rules:
        return [*_rule_findings(workflow), *_slot_findings(workflow)]
    return [
        Finding("unreachable_option", name, f"option {shown(name)} has no examples or description; add some")
        for name, option in workflow.options.items()
        if not option.examples and not option.description
    ]


def conditions_text(workflow: Workflow, when: _Box) -> str:
    return " and ".join(f"{slot} is {' or '.join(workflow.allowed(when, slot))}" for slot in when)


def _rule_findings(workflow: Workflow) -> Iterator[Finding]:
    boxes = [rule.when for rule in workflow.rules]
    everything = {name: frozenset(slot.values) for name, slot in workflow.slots.items()}
    reached, steps = set(), CHECK_STEPS // (len(boxes) + 1)
    for index, rule in enumerate(workflow.rules):
        name, box = f"rule {index + 1}", {**everything, **rule.when}
        earlier = [other for other in range(index) if _overlap(boxes[other], box)]
        try:
            if _outside(box, [boxes[other] for other in earlier], steps) is None:
                whole = [o for o in earlier if all(box[slot] <= boxes[o][slot] for slot in boxes[o])]
                numbers = [str(other + 1) for other in whole[:1] or earlier]
                by = f"rule{'s' * (len(numbers) > 1)} {', '.join(numbers[:8])}{', …' * (len(numbers) > 8)}"
                message = (
                    f"{name} never applies, as all that it matches goes to {by}; move it up or remove it"
                )
                yield Finding("shadowed_rule", name, message, rule.line)
                continue
        except TooLargeError:
            yield _unchecked(name, f"{name} ever applies", rule.line)
        reached.add(rule.then)
    for option in workflow.options:
        if option not in reached:
            message = f"option {shown(option)} is never reached; add a rule for it, or remove it"
            yield Finding("unreachable_option", option, message)
    try:
        gap = _outside(everything, boxes, CHECK_STEPS // 10)
    except TooLargeError:
        yield _unchecked("rules", "the rules cover every profile")
        return
    if gap is not None:
        example = conditions_text(
            workflow, {s: values for s, values in gap.items() if values != everything[s]}
        )
        fix = "add a last rule with no when, and then: null if the outcome is meant to be undefined"
        yield Finding("uncovered_profiles", "rules", f"no rule matches when {example}; {fix}")


def _overlap(when: _Box, box: _Box) -> bool:
    return not any(values.isdisjoint(box[slot]) for slot, values in when.items())


def _outside(box: _Box, others: Sequence[_Box], steps: int) -> _Box | None:
    """A part of the box that none of the others touches, if there is one. ``box`` names every slot."""
    if not all(others):
        return None
    pending = [(box, others)]
    while pending:
        box, others = pending.pop()
        if steps < 0:
            raise TooLargeError
        steps -= len(others) + len(box)
        others = [other for other in others if _overlap(other, box)]
        if not others:
            return box
        # The rule with the fewest ways out prunes soonest; with none, it covers the box.
        exits = ([(slot, values) for slot, values in o.items() if not box[slot] <= values] for o in others)
        for slot, values in min(exits, key=len):
            pending.append(({**box, slot: box[slot] - values}, others))
            box = {**box, slot: box[slot] & values}
    return None


def _slot_findings(workflow: Workflow) -> Iterator[Finding]:
    residuals = Residuals(workflow, {}, 0)
    seen_to_matter = Sample(residuals).influence
    doubtful = [slot for slot in workflow.slots if slot not in seen_to_matter]
    for slot in doubtful:
        residuals.steps = CHECK_STEPS // len(doubtful)
        try:
            if not residuals.matters(residuals.root, slot):
                message = f"slot {shown(slot)} never changes the route; use it in a rule, or remove it"
                yield Finding("irrelevant_slot", slot, message)
        except TooLargeError:
            yield _unchecked(slot, f"slot {shown(slot)} can change the route")


def _unchecked(subject: str, claim: str, line: int | None = None) -> Finding:
    message = f"the rules are too tangled to tell whether {claim}; split the workflow"
    return Finding("unchecked", subject, message, line)
