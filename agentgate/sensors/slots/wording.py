"""The workflow's questions for the user, and its notes for the model."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from agentgate.conversation.report import Question
from agentgate.conversation.text import clip, quote
from agentgate.sensors.goals.wording import put_question
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.lexicon import Lexicon
from agentgate.sensors.slots.replies import choices_of
from agentgate.workflows import Outcome, Rule, Step, Workflow

_LONGEST_LABEL = 120
_NUMBERED = re.compile(r"^\s*\d\. (.+?)\s*$", re.MULTILINE)
_HANDOFF = {
    "ar": "سأحيل هذا إلى شخص يمكنه مساعدتك.",
    "de": "Ich gebe das an eine Person weiter, die Ihnen helfen kann.",
    "en": "I'll pass this to a person who can help you.",
    "es": "Voy a pasar tu caso a una persona que pueda ayudarte.",
    "fr": "Je transmets votre demande à une personne qui pourra vous aider.",
    "hi": "इसे ऐसे व्यक्ति को भेजा जा रहा है जो आपकी मदद कर सके।",
    "it": "Passo la richiesta a una persona che potrà aiutarti.",
    "ja": "担当者におつなぎします。",
    "ko": "도와드릴 수 있는 담당자에게 전달하겠습니다.",
    "nl": "Ik geef dit door aan iemand die u kan helpen.",
    "pt": "Vou encaminhar isto para uma pessoa que possa ajudar.",
    "ru": "Я передам ваш вопрос сотруднику, который сможет помочь.",
    "zh": "我会把这个问题转给人工客服。",
}


def slot_question(workflow: Workflow, slot: str, lexicon: Lexicon, *, again: bool) -> Question:
    """The operator's own words; the second time, with numbers that a reply in any language can use."""
    text, choices = workflow.slots[slot].question, choices_of(lexicon)
    if again and len(choices) <= len(cues.POSITIONS) and not lexicon.counts:
        labels = [_label(workflow, slot, lexicon, value) for value in choices]
        text = put_question(text, labels, "").text
    return Question(text=text, about=[slot], options=list(choices))


def labels_of(workflow: Workflow) -> dict[str, str]:
    """What the user is shown for each option: its description, unless another has the same."""
    described = {name: clip(option.description, _LONGEST_LABEL) for name, option in workflow.options.items()}
    counts = Counter(described.values())
    return {
        name: text if text and counts[text] == 1 else clip(name.replace("_", " "), _LONGEST_LABEL)
        for name, text in described.items()
    }


def choice_question(choices: Sequence[str], labels: Mapping[str, str], language: str) -> Question:
    text = put_question(None, [labels[option] for option in choices], language).text
    return Question(text=text, options=list(choices))


def choices_in(text: str, labels: Mapping[str, str]) -> list[str]:
    """The options that a ``choice_question`` lists; none for any other text."""
    options = {label: option for option, label in labels.items()}
    listed = _NUMBERED.findall(text)
    return [options[one] for one in listed] if len(listed) > 1 and options.keys() >= set(listed) else []


def handing_off(language: str) -> str:
    return _HANDOFF.get(language, _HANDOFF["en"])


def note_for(workflow: Workflow, step: Step) -> str | None:
    """What the model is told of a step that lets it answer."""
    lead = f"The {quote(workflow.name)} workflow"
    if step.action == "route":
        routed = f"{lead} routes this request to {_described(workflow, step.route)}."
        return f"{routed} Answer accordingly." + (
            "" if step.certain else " That is the likeliest route only."
        )
    if step.action == "conditional":
        cases = "; otherwise, ".join(_case(workflow, rule) for rule in step.cases)
        return f"{lead} leaves several cases: {cases}. Tell the user each case briefly. Do not ask which."
    if step.action == "undefined":
        return f"{lead} has no rule for this case. Say so, and promise no outcome."
    return None


def _label(workflow: Workflow, slot: str, lexicon: Lexicon, value: str) -> str:
    if lexicon.yes and len(lexicon.values) == 2:
        return "yes" if value == lexicon.yes else "no"
    # A name such as "single" may be the operator's shorthand, which the question never uses.
    asked = workflow.slots[slot].question.casefold()
    names = [value.replace("_", " "), *workflow.slots[slot].synonyms.get(value, ())]
    return next(
        (name for name in names if name.casefold() in asked), lexicon.alternatives.get(value, names[0])
    )


def _described(workflow: Workflow, outcome: Outcome) -> str:
    if outcome is None:
        return "no defined outcome"
    description = workflow.options[outcome].description
    return f"{quote(outcome)} ({clip(description, 300)})" if description else quote(outcome)


def _case(workflow: Workflow, rule: Rule) -> str:
    conditions = [f"{slot} is {' or '.join(workflow.allowed(rule.when, slot))}" for slot in rule.when]
    outcome = _described(workflow, rule.then)
    return f"if {' and '.join(conditions)}, {outcome}" if conditions else outcome
