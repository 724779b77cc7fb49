"""The conversation as the matchers see it, and what a matcher is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.messages import ToolCall
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.evidence import Evidence, Passage
from agentgate.sensors.tools.grounding.batch import Batch, Item
from agentgate.sensors.tools.grounding.reading import Reading, reading_of
from agentgate.sensors.tools.grounding.tokens import Span
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_setting, words_of

RECENT = 24
"""How many of the newest passages are searched for loose matches and for the parts of a sum."""

_GENERIC = terms_of(
    "number num count total value name type id code use used specified given user need want new"
)


class Hit(NamedTuple):
    """A place where the value occurs. The verdict says how, before its surroundings are judged."""

    start: int
    end: int
    verdict: Verdict = Verdict.STATED


@dataclass(slots=True, eq=False)
class Line:
    passage: Passage
    reading: Reading
    position: int
    """In ``Scene.lines``, so that a smaller one is newer."""
    kind: str


class Scene:
    def __init__(self, evidence: Evidence, calls: Sequence[ToolCall]) -> None:
        self.language, self.now = evidence.language, evidence.turn.now
        self._evidence = evidence
        self.batch = Batch(calls, evidence.turn.messages)

    def read(self, text: str) -> Reading:
        return reading_of(text, self.language, self.now.date())

    @cached_property
    def lines(self) -> list[Line]:
        """Newest first."""
        language, today, passages = self.language, self.now.date(), self._evidence.passages
        return [Line(p, reading_of(p.text, language, today), n, p.kind) for n, p in enumerate(passages)]

    @cached_property
    def by_authority(self) -> list[Line]:
        """The dialogue before the data, so that what the user ruled out is not revived by a tool's list."""
        return sorted(self.lines, key=lambda line: line.kind not in ("user", "assistant"))

    @cached_property
    def said(self) -> list[Line]:
        """The user's recent messages, newest first."""
        return [line for line in self.lines if line.kind == "user"][:RECENT]

    @cached_property
    def tool_terms(self) -> frozenset[str]:
        """What the tools are for, which a request can say without giving any value."""
        tools = self._evidence.turn.tools[:50]
        return terms_of(
            " ".join(f"{' '.join(words_of(tool.name))} {tool.description[:300]}" for tool in tools)
        )

    def question_before(self, line: Line) -> Reading | None:
        """The assistant's words that a user's message answers."""
        return self.read(line.passage.prompt) if line.passage.prompt else None


class Matcher:
    """Finds one argument's value in text. Each subclass knows one type of value."""

    also_called: frozenset[str] = frozenset()
    """Terms for any value of the type."""

    def __init__(self, argument: Argument, scene: Scene) -> None:
        self.argument, self.scene = argument, scene

    def hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        """Where a short text states the value."""
        raise NotImplementedError

    def places(self, reading: Reading) -> Iterable[Span]:
        """Where a long text may state it, by a quick search."""
        return ()

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        """Costlier matches, tried only when there is no plain one."""
        return ()

    def rivals(self, line: Line) -> list[Span]:
        """Other values in a short text that could fill this argument, and fill no other."""
        return []

    def live_rivals(self, line: Line) -> list[Span]:
        """The rivals that the text does not rule out."""
        return [span for span in self.rivals(line) if not line.reading.gist.rules_out(*span)]

    def unstated(self) -> Verdict:
        """The verdict on a value that no text states."""
        if is_setting(self.argument):
            return Verdict.ABSENT_SETTING if self.argument.required else Verdict.INFERRED
        return Verdict.ABSENT if self.argument.required else Verdict.ABSENT_OPTION

    def is_likely_in(self, reading: Reading) -> bool:
        """A quick guess, which only orders the search."""
        return True

    def find(self, reading: Reading, line: Line) -> Iterable[Hit]:
        return self._in_windows(reading, line, self.hits) if reading.is_long else self.hits(reading, line)

    def find_loosely(self, reading: Reading, line: Line) -> Iterable[Hit]:
        search = self.loose_hits
        return self._in_windows(reading, line, search) if reading.is_long else search(reading, line)

    def _in_windows(
        self, reading: Reading, line: Line, search: Callable[[Reading, Line], Iterable[Hit]]
    ) -> Iterator[Hit]:
        for offset, window in reading.windows(self.places(reading)):
            yield from (Hit(offset + h.start, offset + h.end, h.verdict) for h in search(window, line))

    @cached_property
    def name_terms(self) -> frozenset[str]:
        return name_terms(self.argument.name)

    @cached_property
    def called(self) -> frozenset[str]:
        return self.name_terms | self.also_called

    @cached_property
    def topic(self) -> frozenset[str]:
        """The terms by which a person would refer to the argument."""
        return self.name_terms | _description_terms(self.argument.description[:100])

    @cached_property
    def others(self) -> dict[str, Any]:
        """The values beside this one."""
        own = self.argument.name
        return {
            k: v for k, v in self.argument.siblings.items() if k != own and isinstance(v, str | int | float)
        }

    @cached_property
    def peers(self) -> list[Item]:
        return self.scene.batch.peers(self.argument)

    @cached_property
    def fellows(self) -> list[Any]:
        """The values beside this one, and the rest of its own list."""
        own = self.argument.siblings.get(self.argument.name)
        return [*self.others.values(), *(own[:50] if isinstance(own, list) else ())][:100]


@lru_cache(maxsize=2048)
def name_terms(name: str) -> frozenset[str]:
    return terms_of(" ".join(words_of(name))) - _GENERIC


@lru_cache(maxsize=2048)
def _description_terms(description: str) -> frozenset[str]:
    return frozenset(t for t in terms_of(description.partition(". ")[0]) - _GENERIC if not t.isdecimal())
