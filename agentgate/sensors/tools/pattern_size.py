"""Telling a schema's pattern that is too costly to compile, which no time-out covers.

``regex`` unrolls repeats, so the twenty characters of ``((a{999}){999}){999}`` would take all the memory.
"""

import re

_MAX_SIZE = 20_000
_TOKEN = re.compile(r"\{(?P<least>\d+)(?:,\d*)?\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]|.", re.DOTALL)
# Comments, verbose mode and nested sets are not JSON Schema's syntax, and could hide a bracket or a count.
_FOREIGN = re.compile(r"\(\?(?:#|[\w-]*[xV])")


def is_affordable(pattern: str) -> bool:
    if len(pattern) > _MAX_SIZE or _FOREIGN.search(pattern):
        return False
    groups, last = [0], 0
    for token in _TOKEN.finditer(pattern):
        if token[0] == "[":
            return False  # A set that never closes.
        if token[0] == "(":
            groups.append(0)
        elif token[0] == ")" and len(groups) > 1:
            last = groups.pop()
            groups[-1] += last
        elif token["least"] or token[0] == "+":
            copies = last * int((token["least"] or "1").lstrip("0")[:9] or "0")
            groups[-1] += copies
            last += copies
        else:
            last = 1
            groups[-1] += 1
        if groups[-1] > _MAX_SIZE:
            return False
    return True
