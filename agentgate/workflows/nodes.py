"""YAML as people typed it: every scalar stays text, and every node knows its line.

A YAML loader would turn ``no`` into False and ``007`` into 7, so the tree is built from the parser's events.
"""

import difflib
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass

import yaml

from agentgate.decision.fields import shown
from agentgate.errors import InputError
from agentgate.workflows.model import folded, meaning

MAX_NESTING = 20
MAX_NODES = 200_000
"""Scalars, lists and mappings in a file, counting what an alias stands for each time that it is used."""
MAX_TEXT = 10_000

_NUMBER = re.compile(r"([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)( ?%)?")


def fault(line: int, message: str) -> InputError:
    return InputError(f"line {line}: {message}")


@dataclass(frozen=True, slots=True)
class Node:
    content: "str | list[Node] | dict[str, tuple[Node, Node]]"
    """Text, items, or key -> the key's node and the value's."""
    line: int
    quoted: bool = False
    size: int = 1

    @property
    def is_null(self) -> bool:
        return not self.quoted and isinstance(self.content, str) and folded(self.content) in ("", "~", "null")

    def wrong(self, message: str) -> InputError:
        return fault(self.line, message)

    def text(self, what: str) -> str:
        if not isinstance(self.content, str):
            raise self.wrong(f"{what} should be text, not {shown(self.content)}; put it in quotes")
        if not self.content.strip():
            raise self.wrong(f"{what} is empty; fill it in")
        return self.content.strip()

    def texts(self, what: str) -> tuple[str, ...]:
        return tuple(item.text(f"each of {what}") for item in self.one_or_more())

    def one_or_more(self) -> "list[Node]":
        return self.content if isinstance(self.content, list) else [self]

    def number(self, what: str, least: float, most: float) -> float:
        if not isinstance(self.content, str) or not (typed := _NUMBER.fullmatch(self.content.strip())):
            raise self.wrong(f"{what} should be a number, not {shown(self.content)}; write it like 0.25")
        number = float(typed[1]) / (100 if typed[2] else 1)
        if not least <= number <= most:
            raise self.wrong(f"{what} is {shown(self.content)}; give a number from {least:g} to {most:g}")
        return number

    def pairs(self, what: str, example: str) -> "list[tuple[Node, Node]]":
        if self.is_null:
            return []
        if not isinstance(self.content, dict):
            raise self.wrong(f"{what} should be a mapping, not {shown(self.content)}; write {example}")
        return list(self.content.values())

    def record(self, what: str, example: str, keys: Collection[str]) -> "dict[str, Node]":
        """A mapping with fixed keys."""
        names = Names(keys, f"key of {what}")
        fields: dict[str, Node] = {}
        for key, value in self.pairs(what, example):
            if fields.setdefault(names.find(key), value) is not value:
                raise key.wrong(f"{shown(key.content)} is given twice; remove one")
        return fields


class Names:
    """Names that may be referred to in any case, with a suggestion for one that is misspelt."""

    def __init__(self, names: Collection[str], kind: str) -> None:
        self._by_fold = {folded(name): name for name in names}
        self._kind = kind
        self._by_meaning: dict[Hashable, list[str]] = {}
        for name in names:
            self._by_meaning.setdefault(meaning(name), []).append(name)

    def find(self, node: Node) -> str:
        written = node.text(f"a {self._kind}")
        if (name := self._by_fold.get(folded(written))) is not None:
            return name
        if len(alike := self._by_meaning.get(meaning(written), [])) == 1:
            return alike[0]
        names = list(self._by_fold.values())
        if close := difflib.get_close_matches(folded(written), self._by_fold, n=1):
            fix = f"did you mean {shown(self._by_fold[close[0]])}?"
        elif names:
            fix = f"use one of {', '.join(map(shown, names[:8]))}{', …' if len(names) > 8 else ''}"
        else:
            fix = "the workflow defines none, so add it"
        raise node.wrong(f"{shown(written)} is not a known {self._kind}; {fix}")


def parse_nodes(text: str) -> Node:
    # Text copied from a web page has no-break spaces, which YAML does not take for spaces.
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    # Half a surrogate pair becomes a control character, which is then refused with its line.
    text = re.sub(r"[\ud800-\udfff]", "\0", text)
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        builder = _Builder(events)
        roots = [builder.node(next(events), 0) for e in events if isinstance(e, yaml.DocumentStartEvent)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        start = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
        fix = _syntax_fix("".join(text.split("\n")[line - 1 : line]))
        raise fault(line, f"not valid YAML: {error.problem}{start}; {fix}") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise fault(line, "holds a control character; remove it") from error
    roots = [root for root in roots if not root.is_null]
    if not roots:
        raise fault(1, "the file is empty; a workflow needs a name and options")
    if len(roots) > 1:
        raise roots[1].wrong("a second document starts here; keep one workflow in a file")
    return roots[0]


def _syntax_fix(line: str) -> str:
    if line.lstrip(" ").startswith("\t"):
        return "indent with spaces, not tabs"
    if line.startswith("```"):
        return "remove the code fence"
    return "check the indentation, and put text that holds punctuation in quotes"


class _Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._count = 0

    def node(self, event: yaml.Event, depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 1
        anchor = getattr(event, "anchor", None)
        if depth > MAX_NESTING:
            raise fault(line, f"nested more than {MAX_NESTING} deep; check the brackets")
        if isinstance(event, yaml.AliasEvent):
            if anchor not in self._anchors:
                raise fault(line, f"*{anchor} has no finished &{anchor} above it; define it first")
            self._add(self._anchors[anchor].size, line)
            return self._anchors[anchor]
        before = self._count
        self._add(1, line)
        if isinstance(event, yaml.ScalarEvent):
            if len(event.value) > MAX_TEXT:
                raise fault(line, f"this text is over {MAX_TEXT:,} characters; shorten it")
            node = Node(event.value, line, quoted=bool(event.style))
        else:
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self.node(inner, depth + 1))
            content = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(items)
            node = Node(content, line, size=self._count - before)
        if anchor:
            self._anchors[anchor] = node
        return node

    def _add(self, nodes: int, line: int) -> None:
        self._count += nodes
        if self._count > MAX_NODES:
            raise fault(line, f"over {MAX_NODES:,} entries, with aliases written out; split the workflow")


def _mapping(items: list[Node]) -> dict[str, tuple[Node, Node]]:
    own: dict[str, tuple[Node, Node]] = {}
    merged: dict[str, tuple[Node, Node]] = {}
    for index in range(0, len(items), 2):
        key, value = items[index : index + 2]
        name = key.text("a key")
        # In braces, {a: 0,7} reads as a: 0 and then a key 7 with no value.
        if index and name.isdecimal() and value.content == "" and items[index - 1].content == "0":
            raise key.wrong(f"0,{name} is not a number; write decimals with a point, like 0.{name}")
        if name == "<<" and not key.quoted:
            for source in value.one_or_more():
                for pair in source.pairs("what << merges", "<<: *name"):
                    merged.setdefault(pair[0].text("a key"), pair)
        elif name in own:
            raise key.wrong(f"{shown(name)} is given twice, first on line {own[name][0].line}; remove one")
        else:
            own[name] = key, value
    return merged | own
