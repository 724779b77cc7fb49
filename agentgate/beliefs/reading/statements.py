"""What users say about themselves."""

import re
from typing import NamedTuple

import regex

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.challenges import LONGEST_CHALLENGE, in_earnest
from agentgate.beliefs.reading.digits import with_digits
from agentgate.beliefs.reading.sentences import sentences_of
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, words_of


class Statement(NamedTuple):
    attribute: str
    value: str
    sentence: str
    exclusive: bool = True


_PROPER = r"(?P<value>(?-i:\p{Lu}[\p{L}'-]*(?: (?:de |am |upon |van )?(?!I\b)\p{Lu}[\p{L}'-]*){0,3}))"
_WORDS = (
    r"(?P<value>(?:[^\s,;!?，。]+?)(?: [^\s,;!?]+?){0,5}?)"
    r"(?=\.?\s*$|[,;!?，。]| (?:and|but|now|so|not|with|since|these|last|this|because|by|as|for|"
    r"too|anymore|y|et|und)\b)"
)
_UNSPACED = r"(?P<value>[^\s,，。！、]{1,20}?)"
_ADVERB = r"(?:(?:actually|now|currently|still|just|recently|really|also) )?"
_AM = rf"(?:i'?m|i am) {_ADVERB}"
_LASTING = (
    "(?:first |last |full |sur|user|nick)?name|e-?mail(?: address)?|(?:phone|mobile|account|customer|"
    "member(?:ship)?|order) (?:number|id)|phone|(?:home |shipping |delivery |billing )?address|city|home "
    "?town|country|post ?code|zip(?: code)?|birthday|date of birth|age|job|employer|company|time ?zone|"
    "(?:shoe |shirt |dress )?size|budget"
    r"|blood type|native language|(?:favou?rite|preferred) \w+(?: \w+)??|\w+'s (?:name|birthday)"
)
_FORMS = [
    (attribute, regex.compile(pattern, regex.IGNORECASE))
    for attribute, pattern in (
        (
            "",
            rf"\bmy (?:new |current |real |correct )?(?P<attribute>{_LASTING})(?: is|'s|:| has "
            rf"changed to) {_ADVERB}{_WORDS}",
        ),
        (
            "name",
            rf"\b(?:call me|i'?m called|me llamo|mi nombre es|je m'appelle|ich heiße|mein "
            rf"name ist|mi chiamo"
            rf"|meu nome é|меня зовут) {_PROPER}",
        ),
        ("name", rf"^(?:(?:hi|hello|hey)\W+){_AM}{_PROPER}(?=\W*$|,| and\b)"),
        ("name", rf"\bthis is {_PROPER} (?:speaking|here)\b"),
        ("phone", r"\b(?:reach|call|text|contact) me (?:on|at) (?P<value>\+?\(?\d[\d ().-]{5,18}\d)"),
        ("email", r"\b(?:reach|e-?mail|contact) me (?:on|at) (?P<value>[\w.+-]{1,64}@[\w.-]+\w)"),
        ("name", rf"(?:我叫|我的名字是|私の名前は){_UNSPACED}(?:です|[,，。！]|$)"),
        (
            "city",
            rf"\b(?:i {_ADVERB}live in|{_AM}(?:living|based) in|i(?:'ve| have)? "
            rf"{_ADVERB}(?:moved|relocated) to"
            rf") (?!an? |my ){_WORDS}",
        ),
        (
            "city",
            rf"(?<!\bno )\b(?:vivo en|j'habite [àa]|je vis à|ich (?:wohne|lebe) in|vivo a|"
            rf"abito a|moro em"
            rf"|ik woon in|я живу в) {_PROPER}",
        ),
        ("city", rf"我(?:现在)?(?:住在|搬到了?){_UNSPACED}(?:了?[,，。！]|$)"),
        ("city", rf"私は{_UNSPACED}に住んで"),
        ("origin", rf"\b(?:{_AM}|i come )from {_PROPER}"),
        ("age", rf"\b{_AM}(?P<value>\d{{1,3}})(?: years old|\W*$)"),
        ("employer", rf"\bi {_ADVERB}work (?:at|for) {_PROPER}"),
        ("job", rf"\bi {_ADVERB}work as an? {_WORDS}"),
        ("diet", rf"\b{_AM}(?:a )?(?P<value>vegan|vegetarian|pescatarian)\b"),
        ("allergy", rf"\b{_AM}allergic to {_WORDS}"),
        ("allergy", rf"\b{_AM}allergic to [\w ,]{{1,60}}? and (?:to )?(?P<value>\w+)(?=\W*$)"),
        ("allergy", r"\bi(?: have|'ve got) an? (?:(?:severe|mild|bad|serious) )?(?P<value>\w+) allergy"),
    )
]
_SEVERAL = ("allergy",)
_SHAPES = [
    (re.compile(attribute), re.compile(value, re.IGNORECASE))
    for attribute, value in (
        (r"^email", r"@"),
        (r"phone|number|\bid$|code|zip|birth|^age|budget", r"\d"),
        (r"size", r"\d|^(?:an? )?(?:x*[sml]|(?:extra )?(?:small|medium|large))$"),
    )
]
"""What a value must hold to be one of its attribute: "my phone is broken" gives no phone number."""
_REMARK = re.compile(
    r"(?:on|in|at|out|off|under|about|too|so|very|quite|all|being|going|getting|missing|spel[lt]\w*|"
    r"wrong|right|correct|different|full|same|there|here|fine|good|great|bad|hard|long|new|old|small|big)\b"
    r"|[a-z]{2,}(?:ing|ed) [a-z]|[a-z]{4,}ed$|the (?![A-Z][\w ]*?[A-Z]\w*$|[A-Z]\w*$)"
)
"""How a remark on a thing starts, as in "my name is on the parcel". Capitals mark a name, and pass."""
_LAUGHTER = Phrases("haha, hahaha, lol, lmao")
_SPEAKS_OF_SELF = re.compile(
    r"\b(?:i|im|my|me|this is|mi|vivo|abito|moro|meu|ik|je|j|ich|mein|я|меня)\b|[我私]", re.IGNORECASE
)
_QUOTED = re.compile(
    r'"[^"\n]*"|“[^”\n]*”|«[^»\n]*»|「[^」\n]*」|^>.*|(?<!\w)\'[^\n]{3,200}?\'(?!\w)', re.MULTILINE
)
_ASKED_ABOUT = {
    attribute: re.compile(pattern, re.IGNORECASE)
    for attribute, pattern in {
        "city": r"\blive|where am i|near me|\bbased\b|\bvivo\b|habite|wohne|живу|住",
        "name": r"who am i|llamo|appelle|heiße|зовут|叫什么|名字|名前",
        "age": r"how old",
        "origin": r"am i from|come from",
        "employer job": r"\bwork\b|for a living",
        "diet allergy": r"allerg|\b(?:eat|food|recipe|dinner|lunch|snack|restaurant|cook|meal)",
    }.items()
}
_SECOND_PERSON = {"you": "I", "your": "my", "you're": "I'm", "you are": "I am", "you've": "I've"}
_YOU = re.compile(r"\b(?:you are|you're|you've|your|you)\b", re.IGNORECASE)


def statements_in(text: str) -> list[Statement]:
    """Never from a question, a supposition, a joke, a quotation or text that is to be worked on."""
    text = text[:LONGEST_CHALLENGE].replace("’", "'")
    if not _SPEAKS_OF_SELF.search(text):
        return []
    found: dict[tuple[str, str], Statement] = {}
    for sentence in sentences_of(_QUOTED.sub(" ", text)):
        words = cues.GREETING.stripped_from(words_of(sentence.text))
        if cues.JOKING.occurs_in(words):
            return []
        if cues.COMPOSING.opens(words):
            break
        # "I live in Lyon, what's the weather?" states something before it asks.
        stated = sentence.text.rpartition(",")[0] if sentence.asks else sentence.text
        for one in _read(stated) if in_earnest(words) else ():
            found[one.attribute, "" if one.exclusive else one.value] = one
    return list(found.values())


def statements_about_the_user(sentence: str) -> list[Statement]:
    """What a sentence of the assistant's tells users about themselves."""
    return _read(_YOU.sub(lambda you: _SECOND_PERSON.get(you[0].lower(), you[0]), sentence.replace("’", "'")))


def attributes_asked(text: str) -> frozenset[str]:
    """The search terms of the personal facts that would help with a message."""
    names = [name for name, pattern in _ASKED_ABOUT.items() if pattern.search(text)]
    return terms_of(" ".join(names)) if names else frozenset()


def _read(sentence: str) -> list[Statement]:
    found = []
    for attribute, form in _FORMS:
        for match in form.finditer(sentence):
            before, value = words_of(sentence[: match.start()])[-8:], match["value"].strip(".*")
            words = words_of(value)
            reported = cues.SAYING.occurs_in(before) and not cues.OBJECTION.occurs_in(before)
            doubted = cues.NEGATION.opens(words) or cues.BARE_OBJECTION.opens(words) or not terms_of(value)
            if reported or cues.SUPPOSING.occurs_in(before) or (doubted and not value.isupper()):
                continue
            name = attribute or match["attribute"].lower().replace("e-mail", "email").replace(
                "email address", "email"
            )
            if _fits(name, value):
                found.append(Statement(name, value, sentence, name not in _SEVERAL))
    return found


def _fits(attribute: str, value: str) -> bool:
    if _LAUGHTER.occurs_in(words_of(value)):
        return False
    shape = next((shape for name, shape in _SHAPES if name.search(attribute)), None)
    if shape:
        return shape.search(with_digits(value)) is not None
    return attribute.startswith(("favo", "preferred")) or not _REMARK.match(value)
