"""Facts that a backend or the belief store already knows, as evidence."""

from collections.abc import Mapping

from agentgate.workflows.model import Evidence, Slot, Workflow, folded, meaning


def evidence_from_facts(workflow: Workflow, facts: Mapping[str, object]) -> Evidence:
    """Slot -> the values that its fact names. A fact is a value, a synonym, or a list of those.

    Case is ignored, True is ``yes``, and the number 1.5 is ``1.50``. A fact that names no slot, or
    anything that is not one of its values, is left out, so that the slot can still be asked.
    """
    slots = {folded(name): name for name in workflow.slots}
    evidence = {}
    for key, fact in facts.items():
        if (name := slots.get(folded(key))) is not None:
            items = fact if isinstance(fact, list | tuple | set | frozenset) else [fact]
            named = [_named(workflow.slots[name], item) for item in items]
            if named and all(named):
                evidence[name] = frozenset().union(*named)
    return evidence


def _named(slot: Slot, fact: object) -> frozenset[str]:
    if not isinstance(fact, str | int | float):
        return frozenset()
    word = folded(str(fact))
    return frozenset(
        [value for value in slot.values if folded(value) == word]
        or [value for value, phrases in slot.synonyms.items() if word in map(folded, phrases)]
        or [value for value in slot.values if meaning(value) == meaning(word)]
    )
