"""What a model writes when it has no value, and what a schema itself says about one."""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.scene import Scene

_BLANK = re.compile(
    r"\[(?:insert|your|enter|add|recipient|name|date|time|company|customer|address|amount|link|phone|todo|tbd)"
    r"\b[\w' /-]{0,40}\](?!\()|<(?:insert|your|enter)[\w -]{0,40}>|\blorem ipsum\b",
    re.IGNORECASE,
)
_WHOLE = re.compile(
    r"unknown|n/?a|tb[dac]|todo|placeholder|string|x{3,}|\?+|\.{3}|not (?:provided|specified|given)|unspecified|"
    r"<[\w -]+>|\[[a-z_ ]+\]|\{\{?[\w ]+\}\}?|(?:your|insert|enter)[_ -][\w -]+|\w+[_ ]here",
    re.IGNORECASE,
)
_LONGEST_PROSE = 20_000


def is_placeholder(text: str, scene: Scene, *, composed: bool) -> bool:
    """A blank that the user wrote, as in a template, is meant."""
    match = _BLANK.search(text, 0, _LONGEST_PROSE) or (None if composed else _WHOLE.fullmatch(text))
    if match is None:
        return False
    blank = match[0].lower()
    return not any(blank in line.reading.folded or "template" in line.reading.folded for line in scene.lines)


def is_default(argument: Argument) -> bool:
    value, schema = argument.value, argument.schema
    text = str(value).lower()
    if "default" in schema and (value == schema["default"] or text == str(schema["default"]).lower()):
        return True
    if "const" in schema or schema.get("enum") == [value]:
        return True
    description = argument.description.lower()
    if "default" not in description or len(text) > 80:
        return False
    written = re.escape(text.removesuffix(".0"))
    return bool(
        re.search(
            rf"default\w*(?: value)?(?: is| to|:|=)? ?['\"`]?{written}(?!\w|\.\d)|(?<!\w){written}['\"`]? \(default",
            description,
        )
    )


def is_explained(argument: Argument, scene: Scene) -> bool:
    """Whether the description is a legend, "1 for cleaning, 2 for ironing", and the user named this entry."""
    text = str(argument.value)
    if len(text) > 20 or text not in argument.description:
        return False
    written = re.escape(text)
    legend = (
        rf"(?<![\w.])['\"]?{written}['\"]?(?: ?[:=] ?| - | (?:for|is|means|represents|indicates) | \()([^,;.)\d]+)"
        rf"|([^,;.:()\d]+)(?:[:=] ?| \(| is ){written}(?!\w)"
    )
    meanings = (match[1] or match[2] for match in re.finditer(legend, argument.description[:4000]))
    return any(terms_of(meaning) & line.reading.terms for meaning in meanings for line in scene.said)
