"""``agentgate chat``: talk to a model through the gate, and see each decision."""

from __future__ import annotations

import contextlib
import io
import sys
import uuid
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agentgate.cli.options import Config, Db, Effort, Json, Mode, Upstream, given
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import InputError, UpstreamError

if TYPE_CHECKING:
    from agentgate.api.gate import Gate
    from agentgate.conversation.report import Report

MAX_MESSAGE_CHARACTERS = 1_000_000


def chat(
    upstream: Upstream = None,
    model: Annotated[
        str | None,
        typer.Option(
            help="The upstream's model; without an upstream, a Hugging Face id, a folder or a .gguf file.",
            metavar="NAME",
        ),
    ] = None,
    local: Annotated[
        bool, typer.Option("--local", help="Run a local model even if OPENAI_* variables are set.")
    ] = False,
    system: Annotated[str | None, typer.Option(help="A system prompt.", metavar="TEXT")] = None,
    user: Annotated[
        str | None, typer.Option(help="The user that turns are logged under.", metavar="ID")
    ] = None,
    workflow: Annotated[
        str | None, typer.Option(help="A workflow to triage requests by.", metavar="FILE")
    ] = None,
    config: Config = None,
    db: Db = None,
    mode: Mode = None,
    effort: Effort = None,
    as_json: Json = False,
) -> None:
    """Talk to a model through the gate, one message a line, and see each decision.

    The model is the one at --upstream or in OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.
    With none of those, a small model is downloaded and run on this machine.
    """
    from agentgate.api.gate import Gate
    from agentgate.api.settings import load_settings
    from agentgate.cli.chat_model import chat_model
    from agentgate.cli.logs import configure_logs

    configure_logs()
    options = given(config=config, db=db, mode=mode, effort=effort, workflow=workflow)
    # Read first, so that a wrong setting is reported before gigabytes are downloaded.
    configured = load_settings(**options).model_dump(exclude_unset=True)
    history = [{"role": "system", "content": system}] if system else []
    try:
        with chat_model(upstream, model, local=local) as chosen:
            suited = _unless_configured(chosen.settings, configured)
            fields = {"user": user, "conversation": uuid.uuid4().hex, **chosen.request_fields}
            with Gate(chosen.endpoint, verdict_wait=None, **suited, **options) as gate:
                _converse(gate, history, fields, as_json)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        raise typer.Exit(130) from None


def _converse(gate: Gate, history: list[dict[str, Any]], fields: dict[str, Any], as_json: bool) -> None:
    at_terminal = sys.stdin.isatty()
    for text in _typed_messages() if at_terminal else _piped_messages():
        if not at_terminal and not as_json:
            print(f"you> {printable(text)}", flush=True)
        messages = [*history, {"role": "user", "content": text}]
        try:
            reply = (_json_turn if as_json else _streamed_turn)(gate, messages, fields)
        except UpstreamError as error:
            # A refusal such as a rate limit should not cost a person the conversation so far.
            if not at_terminal or error.status is None:
                raise
            complain(str(error))
        else:
            history = [*messages, {"role": "assistant", "content": reply}]


def _json_turn(gate: Gate, messages: list[dict[str, Any]], fields: dict[str, Any]) -> str:
    answer = gate.chat(messages, **fields)
    print_json({**answer.agentgate.model_dump(mode="json"), "reply": answer.text})
    return answer.text


def _streamed_turn(gate: Gate, messages: list[dict[str, Any]], fields: dict[str, Any]) -> str:
    stream = gate.stream(messages, **fields)
    label = "model> "
    try:
        for piece in stream:
            print(label + printable(piece), end="", flush=True)
            label = ""
    finally:
        if not label:
            print(flush=True)
    for line in explain(stream.answer.agentgate):
        print(f"  {printable(' '.join(line.split()))}")
    print(flush=True)
    return stream.answer.text


def explain(report: Report) -> Iterator[str]:
    """The lines that show a decision: what was done, why, and the figures behind it."""
    action = report.action if report.enforced else f"would {report.action}"
    figures = ""
    if report.regret is not None and report.price is not None:
        figures = f" (regret {report.regret:.2f} against price {report.price:.2f})"
    yield f"[{action}] {report.reason}{figures}"
    if report.route:
        yield f"route: {report.route}"
    if len(report.readings) > 1:
        yield from (f"{reading.probability:.0%} {reading.text}" for reading in report.readings)
    if report.lookahead:
        yield f"lookahead: {report.lookahead.reason} ({report.lookahead.calls} hidden calls)"
    yield from (f"degraded: {failure}" for failure in report.degraded)


def _typed_messages() -> Iterator[str]:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() line editing and history; Windows has its own)

    print("Type a message. Ctrl-D or Ctrl-C ends the chat.", file=sys.stderr)
    while True:
        try:
            text = input("you> " if sys.stdout.isatty() else "").strip()
        except EOFError:
            print(file=sys.stderr)
            return
        if text:
            yield text


def _piped_messages() -> Iterator[str]:
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig")
    try:
        while line := lines.readline(MAX_MESSAGE_CHARACTERS + 1):
            if len(line.rstrip("\n")) > MAX_MESSAGE_CHARACTERS:
                raise InputError(f"a message is over {MAX_MESSAGE_CHARACTERS:,} characters; shorten it")
            if "\x00" in line:
                raise UnicodeError
            if text := line.strip():
                yield text
    except UnicodeError as error:
        raise InputError("the input is not UTF-8 text; save it as UTF-8") from error


def _unless_configured(suited: dict[str, Any], configured: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _unless_configured(value, configured.get(name, {})) if isinstance(value, dict) else value
        for name, value in suited.items()
        if isinstance(value, dict) or name not in configured
    }
