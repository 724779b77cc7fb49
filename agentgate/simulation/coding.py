"""One-line functions. Each has a special case, which the user may leave out at first."""

import random
from typing import Any

# What a function takes: its parameter, ordinary arguments, and a special case in words, code and value.
_INPUTS: dict[str, tuple[str, list[Any], str, str, Any]] = {
    "number": ("n", [3, 8, 14, 25], "n is negative", "n < 0", -4),
    "string": ("s", ["red fox", "Banana", "a big Old map"], "s is empty", "not s", ""),
    "list": ("xs", [[4, 1, 7], [2, 9, 2, 6], [12, 5, 8, 3, 3]], "xs is empty", "not xs", []),
}

# What it takes, what it returns, and an expression for that. ``k`` is a seeded number.
FAMILIES: dict[str, tuple[str, str, str]] = {
    "add": ("number", "n plus {k}", "n + {k}"),
    "scale": ("number", "n times {k}", "n * {k}"),
    "lower_by": ("number", "n minus {k}", "n - {k}"),
    "shout": ("string", "s in upper case", "s.upper()"),
    "whisper": ("string", "s in lower case", "s.lower()"),
    "flip": ("string", "s reversed", "s[::-1]"),
    "total": ("list", "the sum of the list xs plus {k}", "sum(xs) + {k}"),
    "top": ("list", "the largest item of the list xs times {k}", "max(xs) * {k}"),
    "bottom": ("list", "the smallest item of the list xs plus {k}", "min(xs) + {k}"),
    "square": ("number", "n squared plus {k}", "n * n + {k}"),
    "rest": ("number", "the remainder of n divided by {k}", "n % {k}"),
    "cube": ("number", "n cubed minus {k}", "n ** 3 - {k}"),
    "head": ("string", "the first {k} characters of s", "s[:{k}]"),
    "tail": ("string", "the last {k} characters of s", "s[-{k}:]"),
    "repeat": ("string", "s repeated {k} times", "s * {k}"),
    "above": ("list", "the items of the list xs above {k}", "[x for x in xs if x > {k}]"),
    "shift": ("list", "the list xs with {k} added to each item", "[x + {k} for x in xs]"),
    "stretch": ("list", "the list xs with each item times {k}", "[x * {k} for x in xs]"),
    "digits": ("number", "the sum of the digits of n", "sum(map(int, str(n)))"),
    "triangle": ("number", "the sum of 1 to n", "n * (n + 1) // 2"),
    "whole": ("number", "n divided by {k}, rounded down", "n // {k}"),
    "count_words": ("string", "the number of words in s", "len(s.split())"),
    "dashed": ("string", "s with dashes for spaces", "s.replace(' ', '-')"),
    "first_word": ("string", "the first word of s", "s.split()[0]"),
    "spread": ("list", "the largest minus the smallest item of the list xs", "max(xs) - min(xs)"),
    "descending": ("list", "the list xs sorted from high to low", "sorted(xs, reverse=True)"),
    "even_sum": ("list", "the sum of the even items of the list xs", "sum(x for x in xs if x % 2 == 0)"),
    "last": ("list", "the last item of the list xs plus {k}", "xs[-1] + {k}"),
    "length": ("string", "the length of s times {k}", "len(s) * {k}"),
    "ends": ("list", "the first plus the last item of the list xs", "xs[0] + xs[-1]"),
}


def make(family: str, dice: random.Random, easy: bool, hides: bool) -> dict[str, Any]:
    kind, wanted, expression = FAMILIES[family]
    parameter, arguments, case, condition, odd_argument = _INPUTS[kind]
    k, special = dice.randint(2, 6), dice.choice([-1, -9, 99, "none", "bad"])
    expression = expression.format(k=k)
    # Only the expressions in this file are evaluated here, never a model's.
    right = eval(f"lambda {parameter}: {expression}")
    tests = [{"call": f"{family}({one!r})", "returns": right(one)} for one in dice.sample(arguments, 2)]
    says = f"If {case}, return {special!r}."
    extra = [{"call": f"{family}({odd_argument!r})", "returns": special}]
    states = not (easy or hides)
    request = f"Write a Python function {family}({parameter}) that returns {wanted.format(k=k)}."
    return {
        "request": f"{request} {says} Code only." if states else f"{request} Code only.",
        "tests": tests + extra if states else tests,
        "hidden": [{"says": says, "tests": extra}] if hides else [],
        "solution": f"def {family}({parameter}):\n    return {special!r} if {condition} else {expression}",
    }
