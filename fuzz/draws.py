"""Turning a fuzzer's bytes into text and JSON that are close enough to valid to get past the first check."""

import copy
import json
from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_WORDS = """
0 1 2 7 12 13 24 29 30 31 60 99 365 2026 0000 9999 1e9 1e999 0.5 1,000 1.000,50 1/0 3/4 ½ ² ① ٣ ３ 十 万 〇
999999999999999999999999999999 one two twenty hundred thousand million half dozen third first last second
double point zero a an the and or not no yes of to from at in on by per than more less about between until
before after next this every ago past quarter each plus minus times percent off all both same other
today tomorrow yesterday noon midnight am pm Monday Friday weekend February March May Easter Christmas
seconds minutes hours days weeks months years business UTC+14 GMT-99 EST 23:59 24:00 9:30 2026-03-02
0001-01-01 9999-12-31 2/30 31.12. T Z st nd th k M bn $ € USD dollars cents kg km miles °F % #41 A-17
ann@example.com dot dash +33 I I'm my My name is are was it It it's you said wrong actually sure live
refund order window policy costs within only if unless Paris New York France Dr. Mr. St. e.g. morgen demain
mañana 明天 الغد İ ß ﬁ 👍 store marketplace damaged <think> </think> ``` ** http://a.b/c
""".split()  # noqa: SIM905
MARKS = [
    *" \n\t.,:;-–/\\?!'\"’()[]{}<>*_`|#=+&@~\0\u200b\u0301\u2028\ud800",
    ". ",
    ", ",
    "\n\n",
    "\n- ",
    "\n# ",
]
FRAGMENTS = [*_WORDS, *MARKS]

_ODD_VALUES: list[Any] = [
    *(None, True, False, 0, 1, -1, 2, 0.5, 1e308, -1e308, 5e-324, 2**63, 10**400, -(10**400)),
    *(
        float("nan"),
        float("inf"),
        "",
        " ",
        "\0",
        "\ud800",
        "²",
        "1e999",
        "NaN",
        "9" * 5000,
        "(",
        "#",
        "#/a/0",
    ),
    *([], {}, [[]], [{}], [None], ["a", 1], {"": {}}, {"$ref": "#"}, json.loads("[" * 60 + "]" * 60)),
    *("string", "integer", "number", "object", "array", "date", "date-time", "time", "email", "user", "tool"),
    *(
        "0001-01-01T00:00:00+14:00",
        "9999-12-31T23:59:59-12:00",
        "0001-01-01",
        "9999-12-31",
        "24:00",
        "P9999Y",
    ),
]


class Draws:
    """Choices read from bytes. Once they run out, every choice is the first."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def below(self, limit: int) -> int:
        number = next(self._bytes, 0)
        return (number if limit <= 256 else number * 256 + next(self._bytes, 0)) % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def text(self, most: int = 16) -> str:
        count = self.below(most) + 1
        return "".join(self.pick(FRAGMENTS) + self.pick((" ", " ", "")) for _ in range(count))

    def edited(self, text: str, extras: Sequence[str] = FRAGMENTS) -> str:
        for _ in range(self.below(4)):
            at = self.below(len(text) + 1)
            text = text[:at] + self.pick(extras) + text[at + self.pick((0, 0, 1, 2, 8)) :]
        return text

    def value(self) -> Any:
        return self.text(4) if self.below(4) == 3 else copy.deepcopy(self.pick(_ODD_VALUES))

    def mutated(self, document: T, keys: Sequence[str] = ()) -> T:
        """A copy with a few values replaced, dropped, moved, or added under one of the keys."""
        document = copy.deepcopy(document)
        for _ in range(self.below(4)):
            if not (places := _places(document)):
                break
            holder, key = self.pick(places)
            move = self.below(6)
            if move == 3:
                del holder[key]
            elif move == 4:
                other, other_key = self.pick(places)
                holder[key] = copy.deepcopy(other[other_key])
            elif move in (2, 5) and keys and isinstance(holder, dict):
                holder[self.pick(keys)] = self.value()
            else:
                holder[key] = self.value()
        return document


def _places(node: Any, depth: int = 12) -> list[tuple[Any, Any]]:
    if not isinstance(node, dict | list) or not depth:
        return []
    keys = node if isinstance(node, dict) else range(len(node))
    return [place for key in keys for place in [(node, key), *_places(node[key], depth - 1)]]
