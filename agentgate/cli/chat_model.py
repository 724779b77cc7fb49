"""Choosing the model that ``agentgate chat`` talks to."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

from agentgate.adapters.endpoint import Endpoint
from agentgate.adapters.local import DEFAULT_MODEL, local_model
from agentgate.cli.output import printable
from agentgate.errors import ConfigError

OPENAI_URL = "https://api.openai.com/v1"

# Side call and main call would only slow each other on one CPU, where a side call can take minutes.
_LOCAL_SETTINGS = {"overlap": False, "side_timeout": 300, "lookahead": {"seconds": 900}}
# Small models wander at llama.cpp's default temperature, and sometimes never stop.
_LOCAL_REQUEST_FIELDS = {"temperature": 0.2, "max_tokens": 512}
_NAMES_SHOWN = 5


@dataclass(frozen=True)
class ChatModel:
    """An endpoint, with the gate's settings and the request's fields that suit it."""

    endpoint: Endpoint
    settings: dict[str, Any] = field(default_factory=dict)
    request_fields: dict[str, Any] = field(default_factory=dict)


@contextmanager
def chat_model(upstream: str | None, name: str | None, *, local: bool) -> Iterator[ChatModel]:
    """The model that the options or the ``OPENAI_*`` variables name, or else a local one."""
    if local and upstream:
        raise ConfigError("--local and --upstream each choose the model; pass only one of them")
    api_key = os.environ.get("OPENAI_API_KEY") or None
    base_url = upstream or os.environ.get("OPENAI_BASE_URL") or (OPENAI_URL if api_key else None)
    if local or base_url is None:
        name = name or DEFAULT_MODEL
        print(f"Starting {printable(name)} on this machine.", file=sys.stderr)
        with local_model(name) as local_url:
            yield ChatModel(Endpoint(local_url, model=name), _LOCAL_SETTINGS, _LOCAL_REQUEST_FIELDS)
    else:
        name = name or os.environ.get("OPENAI_MODEL") or _only_model(base_url, api_key)
        yield ChatModel(Endpoint(base_url, model=name, api_key=api_key))


def _only_model(base_url: str, api_key: str | None) -> str:
    fix = "pass --model NAME or set OPENAI_MODEL"
    if base_url == OPENAI_URL:
        raise ConfigError(f"OpenAI serves many models; {fix}, or pass --local for a model on this machine")
    with closing(Endpoint(base_url, api_key=api_key)) as endpoint:
        names = endpoint.models()
    if len(names) == 1:
        return names[0]
    if not names:
        raise ConfigError(f"the upstream lists no models; {fix}")
    shown = ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
    raise ConfigError(f"the upstream serves {len(names)} models ({shown}); {fix}")
