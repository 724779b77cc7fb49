"""What a model writes when it has no value, and what a schema itself says about one."""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.scene import Matcher, Scene, name_terms
from agentgate.sensors.tools.kinds import words_of

_BLANK = re.compile(
    r"\[(?:insert|your|enter|add|recipient|name|date|time|company|customer|address|amount|link|phone|todo|"
    r"tbd)"
    r"\b[\w' /-]{0,40}\](?!\()|<(?:insert|your|enter)[\w -]{0,40}>|\blorem ipsum\b|\{\{ ?\w{1,30} ?\}\}|"
    r"(?<!\w)\[(?:[\w']{1,20} ){0,3}(?:name|date|time|number|amount|price|total|email|url|location|"
    r"here)\](?![(:])|"
    r"[$€£] ?(?:x+(?:[.,]x+)?|_{2,})(?![\w=])(?<!\$x)|\bxx[/:.]xx\b|(?-i:(?<![\w-])X{4,}(?![\w-]))|"
    r" _{3,}[ .,]",
    re.IGNORECASE,
)
_WHOLE = re.compile(
    r"unknown|n/?a|tb[dac]|todo|placeholder|string|x{3,}|\?+|\.{3}|not (?:provided|specified|given)|"
    r"unspecified|"
    r"<[\w -]+>|\[[a-z_ ]+\]|\{\{?[\w ]+\}\}?|(?:your|insert|enter)[_ -][\w -]+|\w+[_ ]here",
    re.IGNORECASE,
)
_SUBSTANCE = {
    "query",
    "keyword",
    "keywords",
    "term",
    "question",
    "prompt",
    "body",
    "message",
    "text",
    "content",
    "topic",
}
_ASKING = terms_of(
    "help need want like find search look get give show tell send write make create provide assist use know "
    "something thing information info detail specific particular certain new online thanks hi hello id"
)
_BARE_REQUEST = 12
_LONGEST_PROSE = 20_000


def is_placeholder(text: str, scene: Scene, *, composed: bool) -> bool:
    """A blank that the user wrote, as in a template, is meant."""
    match = _BLANK.search(text, 0, _LONGEST_PROSE) or (None if composed else _WHOLE.fullmatch(text))
    if match is None:
        return False
    blank = match[0].lower()
    return not any(blank in line.reading.folded or "template" in line.reading.folded for line in scene.lines)


def has_no_basis(argument: Argument, scene: Scene) -> bool:
    """Whether the user only named the task, "search for something", and gave nothing to compose from."""
    if not argument.required or _SUBSTANCE.isdisjoint(words_of(argument.name)[-1:]) or scene.language != "en":
        return False
    if len(scene.said) != 1 or any(line.kind not in ("user", "system") for line in scene.lines):
        return False
    request = scene.said[0].reading
    if (
        len(request.terms) > _BARE_REQUEST
        or request.terms & terms_of(argument.value[:2000]) - scene.tool_terms
    ):
        return False
    beside = " ".join(str(v)[:200] for name, v in argument.siblings.items() if name != argument.name)
    given = request.terms - scene.tool_terms - _ASKING - terms_of(f"{beside} {argument.description[:200]}")
    return (
        not given
        and not terms_of(argument.value[:2000]) <= request.terms
        and not request.says(cues.DELEGATION)
    )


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
            rf"default\w*(?: value)?(?: is| to|:|=)? ?['\"`]?{written}(?!\w|\.\d)|"
            rf"(?<!\w){written}['\"`]? \(default",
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
        rf"(?<![\w.])['\"]?{written}['\"]?(?: ?[:=] ?| - | (?:for|is|means|represents|indicates) |"
        rf" \()([^,;.)\d]+)"
        rf"|([^,;.:()\d]+)(?:[:=] ?| \(| is ){written}(?!\w)"
    )
    meanings = (match[1] or match[2] for match in re.finditer(legend, argument.description[:4000]))
    return any(terms_of(meaning) & line.reading.terms for meaning in meanings for line in scene.said)


def is_delegated(matcher: Matcher) -> bool:
    """Whether the user left this choice to the assistant, and not just some other choice."""
    if isinstance(matcher, Exact) and matcher.kind is not None:
        return False  # Nobody can choose an order number or an address that exists.
    scene = matcher.scene
    for line in scene.said[:3]:
        reading = line.reading.gist
        if not (reading.says(cues.DELEGATION) or reading.says(cues.INDIFFERENCE)):
            continue
        outright = cues.DELEGATION.search(reading.folded)
        cue = outright or cues.INDIFFERENCE.search(reading.folded)
        question = scene.question_before(line)
        near = terms_of(reading.text[max(cue.start() - 20, 0) : cue.end() + 20] if cue else "")
        about = near | (question.terms if question else frozenset())
        if about & matcher.called or (scene.language != "en" and line is scene.said[0]):
            return True
        # "You pick" covers whatever is open, but "you pick the time" does not cover the place.
        # "Whatever" answers the question before it, but "any airline will do" has a subject of its own.
        asked = line is scene.said[0] and question is not None and question.says(cues.PROPOSAL)
        answers = asked and cue and not cue[0].startswith("any") and not isinstance(matcher, Exact)
        if cue and (answers or (outright and (line is scene.said[0] or not question))):
            scope = terms_of(reading.text[cue.end() : cue.end() + 12]) | (about - near)
            if not any(scope & name_terms(name) for name in matcher.others):
                return True
    return False
