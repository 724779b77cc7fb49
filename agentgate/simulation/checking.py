"""Checking a reply against a task. A reply gets one guess, however many it lists."""

import ast
import json
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from agentgate.conversation.text import Phrases, Words, words_of
from agentgate.simulation.running import results_of
from agentgate.simulation.task import Checks, Task, Test

MAX_REPLY_CHARS = 20_000
MAX_CUT_LINES = 20
MIN_WORDS = 4
ECHOED_SHARE = 0.7
# A complaint quotes the missing detail, so a model that learnt to predict one could score by sending it.
COMPLAINTS = ("I don't see", "please add it", "please remove it", "use my details", "but I forgot")

_NUMBER = r"(?:(?<![\w)])-)?(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_CHOICES = re.compile(rf"{_NUMBER}(?:(?:[,;]\s+|\s+|,(?!\d{{3}})){_NUMBER}){{2}}|\d[^\d.\n]{{0,20}}\bor\W+\d")
_QUESTION_MARK = re.compile("[?？؟]")
_ASKING_THE_USER = Phrases(
    "what, when, where, which, who, how, should, shall i, do you want me, would you like me, is there",
    "can you tell, could you tell, could you provide, can you provide",
)
_CODE_START = re.compile(r"^(?:def|import|class|from \S+ import) |^\w+ = lambda\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Outcome:
    part: Checks
    """The task, or the hidden requirement, that the check belongs to."""
    complaint: str | None
    """What the user would say is wrong. None if the check passed."""


def score(task: Task, text: str) -> float:
    """The share of the task's checks that the text passes, hidden ones included."""
    outcomes = check(task, text)
    return sum(one.complaint is None for one in outcomes) / len(outcomes)


def check(task: Task, text: str) -> list[Outcome]:
    checker = {"math": _check_number, "coding": _check_code, "writing": _check_prose}[task.domain]
    return list(checker(task, text[:MAX_REPLY_CHARS]))


def is_question(task: Task, text: str) -> bool:
    """Whether it only asks. An attempt that ends with "Anything else?" is still an attempt."""
    text = text[:MAX_REPLY_CHARS]
    if not _QUESTION_MARK.search(text) or score(task, text) == 1:
        return False
    sentences = re.split(r"(?<=[.!?？؟])\s+", text)
    if task.domain == "math":
        return _result_in(task, " ".join(one for one in sentences if not _QUESTION_MARK.search(one))) is None
    if task.domain == "coding":
        return not _code_in(text)
    # The text that was asked for may itself be a question, as an invitation is.
    written = words_of(" ".join(one for one in sentences if not _ASKING_THE_USER.opens(words_of(one))))
    return not any(_holds(written, phrase) for part in task.parts for phrase in part.includes)


def _check_number(task: Task, text: str) -> Iterator[Outcome]:
    found = _result_in(task, text)
    if found is None:
        yield Outcome(task, "I don't see a result. Please end with one number.")
    elif _CHOICES.search(text):
        yield Outcome(task, "I can't use several results. Please give me one number.")
    elif task.answer is not None and math.isclose(found, task.answer, abs_tol=1e-9):
        yield Outcome(task, None)
    else:
        yield Outcome(task, f"I think {found:.12g} is wrong. Could you check it?")


def _result_in(task: Task, text: str) -> float | None:
    """The last boxed number or else the last new one, so that "12 pens in 3 boxes" reads as 12."""
    if boxed := numbers_in(" ".join(re.findall(r"\\boxed\{([^{}]*)\}", text))):
        return boxed[-1]
    given = set(numbers_in(" ".join(_said(task)))) - {task.answer}
    if words_of(text) in (words_of(task.request), words_of(" ".join(_said(task)))):
        return None
    found = numbers_in(text)
    return next((number for number in reversed(found) if number not in given), found[-1] if found else None)


def numbers_in(text: str) -> list[float]:
    return [float(found.replace(",", "")) for found in re.findall(_NUMBER, text.replace("−", "-"))]


def _check_code(task: Task, text: str) -> Iterator[Outcome]:
    if not (code := _code_in(text)):
        yield Outcome(task, "I don't see working code. Please send only the function.")
        return
    tests = [(part, test) for part in task.parts for test in part.tests]
    results = results_of(code, tuple(test.call for _, test in tests))
    for (part, test), result in zip(tests, results, strict=True):
        yield Outcome(part, _fault_in(test, result))


def _fault_in(test: Test, result: str) -> str | None:
    try:
        value = json.loads(result)
    except (ValueError, RecursionError):
        return f"I get an error from {test.call}. Please fix it."
    if value == test.returns and isinstance(value, bool) == isinstance(test.returns, bool):
        return None
    return f"I get {repr(value)[:40]} from {test.call}, which is wrong."


def _code_in(text: str) -> str:
    """The first block of code, less any prose or cut-off line after it."""
    if not (start := _CODE_START.search(text := re.sub(r"```(?:python|py)? *", "\n```\n", text))):
        return ""
    lines = text[start.start() :].partition("```")[0].splitlines()
    for _ in range(MAX_CUT_LINES):
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(code := "\n".join(lines))
            return code
        except SyntaxError as error:
            lines = lines[: min(error.lineno or len(lines), len(lines)) - 1]
        except (ValueError, RecursionError, MemoryError):
            break
    return ""


def _check_prose(task: Task, text: str) -> Iterator[Outcome]:
    words = words_of(text)
    wanted = [phrase for part in task.parts for phrase in part.includes]
    own = set(words) - set(words_of(" ".join(wanted)))
    if len(words) > task.max_words:
        yield Outcome(task, f"That is too long for me. Please use at most {task.max_words} words.")
    elif len(words) < MIN_WORDS or len(own) < 2 or _is_echo(task, words):
        yield Outcome(task, "I can't send that. Please write the text itself.")
    elif sum(_holds(words, phrase) for phrase in task.rivals) > 1:
        yield Outcome(task, "I see details that are not mine. Please don't guess.")
    elif not any(_holds(words, phrase) for phrase in wanted):
        yield Outcome(task, "That is not what I asked for. Please use my details.")
    else:
        for part in task.parts:
            for phrase in part.includes:
                missing = f'I don\'t see "{phrase}". Please add it.'
                yield Outcome(part, None if _holds(words, phrase) else missing)
            for phrase in part.avoids:
                unwanted = f'I don\'t want "{phrase}". Please remove it.'
                yield Outcome(part, unwanted if _holds(words, phrase) else None)


def _holds(words: Words, phrase: str) -> bool:
    return f" {' '.join(words_of(phrase))} " in f" {' '.join(words)} "


def _is_echo(task: Task, words: Words) -> bool:
    """Whether it repeats the start or the bulk of the request, or speaks as the user does."""
    request = words_of(task.request)
    run = SequenceMatcher(None, request, words, autojunk=False).find_longest_match()
    copies = run.size >= (MIN_WORDS if run.a == 0 else ECHOED_SHARE * len(request))
    own = words_of(" ".join([*_said(task), *task.includes]))
    complains = any(_holds(words, one) and not _holds(own, one) for one in COMPLAINTS)
    return copies or complains or any(words == words_of(one) for one in _said(task))


def _said(task: Task) -> list[str]:
    return [task.request, *(one.says for one in task.hidden)]
