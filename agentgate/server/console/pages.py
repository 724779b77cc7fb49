"""Rendering. Every value is escaped, and no template marks one as safe."""

import json
import re
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from agentgate.audit.decision import as_text
from agentgate.audit.kinds import SCOPES
from agentgate.server.console import ROOT, pictures

ASSETS = {
    f"static/{name}": (kind, (files(__package__) / "static" / name).read_bytes())
    for name, kind in {
        "console.css": "text/css",
        "price.js": "text/javascript",
        "icon.svg": "image/svg+xml",
    }.items()
}

_INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass
class Visit:
    page: str
    address: str = ROOT
    """Where a form on the page comes back to."""
    fields: dict[str, str] = field(default_factory=dict)
    admitted: bool = False
    token: str | None = None
    """What its forms send back. None for a caller with a bearer header, who has no session."""


def render(template: str, visit: Visit, **values: Any) -> bytes:
    return _templates.get_template(template).render(visit=visit, **values).encode()


def _link(page: str = "", fields: dict[str, Any] | None = None, /, **more: Any) -> str:
    given = {name: value for name, value in ((fields or {}) | more).items() if value is not None}
    return ROOT + (f"/{page}" if page else "") + (f"?{urlencode(given, errors='replace')}" if given else "")


def _visible(value: Any) -> Any:
    """An auditor must see the characters that would hide or reverse what was written."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], value)
    return value


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}… [+{len(text) - most:,} characters]"


def _percent(share: float | None, places: int = 0) -> str:
    return "–" if share is None else f"{share:.{places}%}"


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_visible,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {"link": _link, "pictures": pictures, "scopes": SCOPES}
_templates.filters |= {
    "as_text": as_text,
    "clip": _clip,
    "count_of": lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}",
    "figure": lambda number: f"{number:.3g}",
    "grouped": lambda number: f"{number:,}",
    "indented": lambda body: json.dumps(body, indent=2, ensure_ascii=False),
    "percent": _percent,
    "sentence": lambda text: str(text)[:1].upper() + str(text)[1:],
}

# Compiled now, so that the first visit to a page is as quick as the rest.
for _name in _templates.list_templates():
    _templates.get_template(_name)
