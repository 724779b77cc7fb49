"""Word problems. Each has a second step, which the user may leave out at first."""

import random
from collections.abc import Callable
from operator import add, mul, sub
from typing import Any

_Family = tuple[str, Callable[[int, int], int], Callable[[int, int], int]]


def _first(a: int, b: int) -> int:
    return a


# "The facts|the further fact|the question", the result of the facts, and what the further fact
# does to it. ``ab`` is a times b, and ``sum`` is a plus b.
FAMILIES: dict[str, _Family] = {
    "apples": ("I have {a} apples and buy {b} more.|I then eat {c}.|How many do I have?", add, sub),
    "bus": ("My bus has {a} riders and {b} get on.|Then {c} get off.|How many are on it?", add, sub),
    "stamps": ("I own {a} stamps and get {b} more.|I then lose {c}.|How many do I own?", add, sub),
    "boxes": ("I have {a} boxes of {b} pens.|I also have {c} loose pens.|How many pens is that?", mul, add),
    "chairs": (
        "I set out {a} rows of {b} chairs.|I add {c} chairs at the back.|How many chairs is that?",
        mul,
        add,
    ),
    "tickets": ("I buy {a} tickets at ${b} each.|I also pay one ${c} fee.|What do I pay?", mul, add),
    "wallet": ("I have ${sum} and spend ${b}.|I then earn ${c}.|How much do I have?", _first, add),
    "tank": ("My tank holds {sum} litres and I use {b}.|I then pour in {c}.|How much is in it?", _first, add),
    "birds": ("I see {sum} birds and {b} fly off.|Then {c} more land.|How many are there?", _first, add),
    "sweets": (
        "I share {ab} sweets equally among {b} children.|Each then gets {c} more.|How many has each?",
        _first,
        add,
    ),
    "bill": ("We split a ${ab} bill among {b} people.|Each also tips ${c}.|What does each pay?", _first, add),
    "shelves": (
        "I put {ab} books equally on {b} shelves.|I add {c} to each shelf.|How many are on each?",
        _first,
        add,
    ),
    "wage": ("I work {a} hours at ${b} an hour.|I then spend ${c}.|How much do I have?", mul, sub),
    "eggs": ("I buy {a} cartons of {b} eggs.|I break {c} eggs.|How many good eggs have I?", mul, sub),
    "buns": ("I bake {a} trays of {b} buns.|I sell {c} buns.|How many do I have?", mul, sub),
    "walk": ("I walk {a} km and then {b} km.|I do that on {c} days.|How far is it in all?", add, mul),
    "lunch": ("My lunch is a ${a} pie and a ${b} drink.|I buy {c} such lunches.|What do I pay?", add, mul),
    "vases": (
        "My vase takes {a} roses and {b} tulips.|I fill {c} such vases.|How many flowers do I need?",
        add,
        mul,
    ),
    "age": (
        "I am {a} and my sister is {b} years older.|I mean her age in {c} years.|What is her age?",
        add,
        add,
    ),
    "points": ("I score {a} points and then {b}.|I also get {c} bonus points.|What is my total?", add, add),
    "pages": (
        "I read {a} pages on Monday and {b} on Tuesday.|I read {c} on Friday.|How many is that?",
        add,
        add,
    ),
    "rope": ("I cut {b} m off a {sum} m rope.|I cut off {c} m more.|How much is left?", _first, sub),
    "coat": ("My ${sum} coat is ${b} off.|I also have a ${c} coupon.|What do I pay?", _first, sub),
    "seats": (
        "My hall has {sum} seats and {b} are taken.|I reserve {c} more.|How many are free?",
        _first,
        sub,
    ),
    "floor": ("My floor is {a} m by {b} m.|I have {c} such floors.|What is the total area?", mul, mul),
    "laps": (
        "I swim {a} laps a day for {b} days.|I repeat all that {c} times in total.|How many laps is it?",
        mul,
        mul,
    ),
    "cans": (
        "My crate has {a} packs of {b} cans.|I have {c} such crates.|How many cans do I have?",
        mul,
        mul,
    ),
    "fence": (
        "I fence a field {a} m by {b} m.|I leave a {c} m gap.|How long is the fence?",
        lambda a, b: 2 * (a + b),
        sub,
    ),
    "wheels": (
        "I see {a} bikes and {b} tricycles.|I also see {c} spare wheels.|How many wheels is that?",
        lambda a, b: 2 * a + 3 * b,
        add,
    ),
    "legs": (
        "I keep {a} hens and {b} goats.|I also keep {c} ducks.|How many legs have they?",
        lambda a, b: 2 * a + 4 * b,
        lambda x, c: x + 2 * c,
    ),
}


def make(family: str, dice: random.Random, easy: bool, hides: bool) -> dict[str, Any]:
    text, first, second = FAMILIES[family]
    facts, further, question = text.split("|")
    while True:
        a, b, c = dice.randint(2, 9 if easy else 19), dice.randint(2, 5 if easy else 9), dice.randint(2, 6)
        answer = first(a, b) if easy and not hides else second(first(a, b), c)
        numbers = {"a": a, "b": b, "c": c, "ab": a * b, "sum": a + b}
        # An answer that the user has said could be reached by copying.
        if answer > 1 and answer not in [n for name, n in numbers.items() if f"{{{name}}}" in text]:
            break
    stated = [facts, question] if easy or hides else [facts, further, question]
    return {
        "request": " ".join([*stated, "Answer in one line."]).format(**numbers),
        "hidden": [further.format(**numbers)] if hides else [],
        "answer": answer,
        "solution": f"The answer is {answer}.",
    }
