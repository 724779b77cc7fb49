"""Everything that the console does. The pages, the JSON routes and their description all come from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from agentgate.server.console import actions, beliefs, conversation, entries, overview
from agentgate.server.console.queries import Query


@dataclass(frozen=True)
class Operation:
    work: Callable[..., Any]
    """It takes the log and a query, and blocks. Its docstring is the route's summary."""
    template: str | None = None
    """Without one, the browser goes back to the page that it came from."""

    @property
    def query(self) -> type[Query]:
        kind: type[Query] = [*get_type_hints(self.work).values()][1]
        return kind

    @property
    def result(self) -> Any:
        return get_type_hints(self.work)["return"]


EXPORT = Operation(actions.export)

OPERATIONS = {
    ("GET", "overview"): Operation(overview.overview, "overview.html"),
    ("GET", "search"): Operation(entries.search, "search.html"),
    ("GET", "entry"): Operation(entries.one_entry, "entry.html"),
    ("GET", "conversation"): Operation(conversation.conversation, "conversation.html"),
    ("GET", "beliefs"): Operation(beliefs.beliefs, "beliefs.html"),
    ("GET", "shadow"): Operation(overview.shadow, "shadow.html"),
    ("GET", "export"): EXPORT,
    ("GET", "erasure"): Operation(actions.preview_erasure, "erasure.html"),
    ("POST", "erasure"): Operation(actions.erase, "erased.html"),
    ("POST", "feedback"): Operation(actions.judge),
    ("POST", "verify"): Operation(overview.verify),
}
