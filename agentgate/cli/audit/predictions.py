"""``audit predictions``."""

from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from agentgate.cli.audit.destination import destination
from agentgate.cli.audit.filters import Conversation, Since, Tenant, Until, User, log_filter
from agentgate.cli.options import Config, Db, Json, open_store
from agentgate.cli.output import complain, print_json
from agentgate.errors import InputError

if TYPE_CHECKING:
    from agentgate.audit.predictions import Pair


def predictions(
    db: Db = None,
    config: Config = None,
    user: User = None,
    tenant: Tenant = None,
    conversation: Conversation = None,
    since: Since = None,
    until: Until = None,
    show: Annotated[int, typer.Option(metavar="N", min=0, max=1000, help="List the first N pairs.")] = 10,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every pair here, for train lookahead --pairs.")
    ] = None,
    json: Json = False,
) -> None:
    """Compare the replies that lookahead predicted with what users then said."""
    from agentgate.audit.predictions import Pairing
    from agentgate.cli.audit import render
    from agentgate.evals.predictions import Sample
    from agentgate.evals.results import Result

    wanted = log_filter(since, until, tenant=tenant, user=user, conversation=conversation)
    listed: list[Pair] = []
    with (
        open_store(db, config) as store,
        store.snapshot() as connection,
        closing(Pairing()) as pairing,
        destination(out) if out else nullcontext() as file,
        closing(pairing.pairs(connection, wanted)) as pairs,
    ):
        sample = Sample(_passing(pairs, file, listed, show))
        if out and not sample.pairs:
            raise InputError(f"{out} was not written: {_why_none(pairing.predictions)}")
    counts = {
        "predictions": pairing.predictions,
        "answered": pairing.answered,
        "pairs": sample.pairs,
        "groups": sample.groups,
    }
    result = Result("predicted replies", [sample.table()] if sample.pairs else [], counts)
    if json:
        print_json(result.as_json() | {"listed": [*map(_as_json, listed)]})
    elif sample.pairs:
        print(*map(render.pair_summary, listed), result.as_text(), sep="\n\n")
    if out:
        complain(f"wrote {sample.pairs:,} pair{'s' * (sample.pairs > 1)} to {out}")
    elif not sample.pairs:
        complain(_why_none(pairing.predictions))


def _passing(
    pairs: Iterable["Pair"], file: TextIO | None, first: list["Pair"], most: int
) -> Iterator["Pair"]:
    """The same pairs, each written to the file on its way."""
    from agentgate.audit.lines import write_lines
    from agentgate.evals.predictions import training_line

    for pair in pairs:
        if file:
            write_lines([training_line(pair)], file)
        if len(first) < most:
            first.append(pair)
        yield pair


def _as_json(pair: "Pair") -> dict[str, str | None]:
    turns = {"turn": pair.predicted.turn, "reply_turn": pair.answering.turn}
    return {**turns, "draft": pair.draft, "prediction": pair.prediction, "reply": pair.reply}


def _why_none(predictions: int) -> str:
    if predictions:
        return "no matching turn answers a prediction; the next request must hold the history unchanged"
    return "no matching turn has a prediction; they are logged while lookahead.revisions is above 0"
