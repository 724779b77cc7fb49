"""Whether the upstream answers, takes the key and has the model. Each of these needs the one before."""

import difflib
import json
from collections.abc import Generator, Iterator

from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.api.settings import Settings
from agentgate.cli.doctor.abilities import Model, check_abilities
from agentgate.cli.doctor.findings import Finding
from agentgate.cli.doctor.probe import Answer, Probe
from agentgate.errors import UpstreamError

_NAMES_SHOWN = 5
_CHECK_THE_URL = "check that the URL is an OpenAI-compatible base URL, which usually ends in /v1"


def check_upstream(probe: Probe, name: str | None, settings: Settings) -> Iterator[Finding]:
    try:
        listing = probe.models()
    except UpstreamError as error:
        yield Finding.failure("upstream", error)
        return
    if 300 <= listing.head.status < 400:
        found = f"{probe.address.shown} redirects, and a client that follows goes around the gate"
        yield Finding("upstream", "fail", found, "pass the final URL")
        return
    listed = _names_in(listing)
    refuses_key = listing.head.status in (401, 403)
    if listed is None and not refuses_key and not name:
        found = f"{probe.address.shown} gives no list of models ({listing.said})"
        yield Finding("upstream", "fail", found, f"{_CHECK_THE_URL}; if it is, pass --model NAME")
        return
    yield Finding("upstream", "ok", f"{probe.address.shown} answers")
    # With a name, the model itself is tried: a key may be allowed to chat, and not to list.
    if not name and (refuses_key or len(listed or ()) != 1):
        yield _refused_key(probe, listing) if refuses_key else _unchosen(listed or [])
        return
    main = Model(probe, name or (listed or [])[0])
    if not (yield from _check_model("model", main, listed)):
        return
    side: Model | None = main
    if settings.side_model not in (None, main.name) and settings.effort != "local":
        other = Model(probe, str(settings.side_model))
        side = other if (yield from _check_model("side_model", other, listed)) else None
    yield from check_abilities(main, side, settings)


def _names_in(listing: Answer) -> list[str] | None:
    try:
        data = as_object(json.loads(listing.body)).get("data")
    except (ValueError, RecursionError):
        return None
    if listing.head.status != 200 or not isinstance(data, list):
        return None
    return [str(model["id"]) for model in objects_in(data) if "id" in model]


def _check_model(check: str, model: Model, listed: list[str] | None) -> Generator[Finding, None, bool]:
    try:
        answer = model.greet()
    except UpstreamError as error:
        yield Finding.failure(check, error)
        return False
    if answer.head.status in (401, 403) and check == "model":
        yield _refused_key(model.probe, answer)
        return False
    if answer.reply() is None:
        found = f"{model.name} gave no chat completion ({answer.said})"
        yield Finding(check, "fail", found, _fix_for(model.name, answer, listed))
        return False
    if check == "model":
        source = model.probe.key_source
        yield Finding("key", "ok", f"{source} is accepted" if source else "none is needed")
    yield Finding(check, "ok", f"{model.name} replies")
    return True


def _refused_key(probe: Probe, answer: Answer) -> Finding:
    if probe.key_source:
        return Finding("key", "fail", f"{probe.key_source} is refused ({answer.said})", "check the key")
    fix = "set OPENAI_API_KEY, or AGENTGATE_UPSTREAM_KEY if the proxy is to hold the key"
    return Finding("key", "fail", f"the upstream wants one ({answer.said})", fix)


def _unchosen(listed: list[str]) -> Finding:
    if not listed:
        return Finding("model", "fail", "the upstream lists none", "load one there, or pass --model NAME")
    return Finding("model", "fail", f"there are {len(listed)}: {_some(listed)}", "pass --model NAME")


def _fix_for(name: str, answer: Answer, listed: list[str] | None) -> str:
    status = answer.head.status
    if status in (402, 429):
        return "check the account's credit and rate limits"
    if listed and name not in listed:
        close = difflib.get_close_matches(name, listed, n=1)
        return f"did you mean {close[0]}?" if close else f"use one that it lists: {_some(listed)}"
    if status >= 500:
        return "see the upstream's own log, or try again"
    return _CHECK_THE_URL if listed is None else "check that it is a chat model, and that the key may use it"


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
