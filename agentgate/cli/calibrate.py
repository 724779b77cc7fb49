"""``agentgate calibrate``: fit the gate to labelled traffic."""

from __future__ import annotations

import math
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli import options
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import ConfigError, InputError

if TYPE_CHECKING:
    from agentgate.adapters.encoder import SentenceEncoder


def calibrate(
    out: Annotated[Path, typer.Option(help="Where to write the calibration.", metavar="PATH")],
    file: Annotated[
        Path | None,
        typer.Argument(help='Replay lines with "expect": "ask" or "act", or CSV with those columns.'),
    ] = None,
    db: Annotated[
        str | None, typer.Option(help="Also take labels from this log.", metavar="PATH|URL")
    ] = None,
    config: options.Config = None,
    ask_rate: Annotated[
        str | None, typer.Option(help="Suggest a price that asks on at most this share.", metavar="SHARE")
    ] = None,
    error_rate: Annotated[
        str | None,
        typer.Option(help="Suggest a price that acts wrongly on at most this share.", metavar="SHARE"),
    ] = None,
    encoder: Annotated[
        bool | None, typer.Option(help="Use the sentence encoder. By default, if its extra is installed.")
    ] = None,
    infer: Annotated[bool, typer.Option(help="Infer labels from what users said next in the log.")] = True,
    since: Annotated[
        str | None, typer.Option(help="Read this much of the log, such as 30d.", metavar="AGE")
    ] = None,
    tenant: Annotated[str | None, typer.Option(help="Whose log to read, if not the tenant setting.")] = None,
    upstream: options.Upstream = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the reliability plot: .svg, .png or .pdf.")] = None,
    as_json: options.Json = False,
) -> None:
    """Fit the screen, the probabilities and the gate to labelled traffic, and suggest a price.

    Without FILE, the labels come from the log. Without --upstream no chat model is called.
    Exits 1 if no price meets --error-rate.
    """
    from datetime import UTC, datetime

    from agentgate.adapters.endpoint import Endpoint
    from agentgate.api.settings import load_settings
    from agentgate.audit.age import parse_age
    from agentgate.calibration.file import write_calibration
    from agentgate.cli.logs import configure_logs
    from agentgate.evals.calibration.figures import plot_reliability
    from agentgate.evals.calibration.run import run_calibration
    from agentgate.evals.plot import check_plot
    from agentgate.learn.calibration.from_file import labels_in_file
    from agentgate.learn.calibration.from_log import labels_in_log
    from agentgate.learn.calibration.price import Target

    configure_logs()
    if ask_rate is not None and error_rate is not None:
        raise InputError("one price cannot be set for two targets; pass --ask-rate or --error-rate")
    target = Target(_share(ask_rate, "--ask-rate"), _share(error_rate, "--error-rate"))
    settings = load_settings(config)
    _check_out(out)
    if plot:
        check_plot(plot)
    labels, unlabelled = labels_in_file(file) if file else ([], 0)
    if unlabelled:
        complain(f"{file}: passed over {unlabelled:,} rows that have no expect")
    if db or not file:
        start = datetime.now(UTC) - parse_age(since) if since else None
        with options.open_store(db, config, migrate=False) as store:
            labels = labels_in_log(store, labels, tenant=tenant or settings.tenant, since=start, infer=infer)
    endpoint = Endpoint(upstream, api_key=os.environ.get("OPENAI_API_KEY")) if upstream else None
    fit, result = run_calibration(labels, settings, endpoint, _encoder(encoder, settings.encoder), target)
    write_calibration(fit.calibration, out)
    if plot:
        plot_reliability(fit, plot)
    price = result.setup["suggested_price"]
    if as_json:
        print_json(result.as_json())
    else:
        print(printable(result.as_text()), flush=True)
        lines = [f"calibration: {out}", *([] if price is None else [f"price: {price}"])]
        print(printable("\n  ".join(["\nTo use it, add to the settings:", *lines])), file=sys.stderr)
    if price is None and error_rate is not None:
        raise typer.Exit(1)


def _share(text: str | None, option: str) -> float | None:
    if text is None:
        return None
    share = math.nan
    with suppress(ValueError):
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"{option} should be a share from 0 to 1; for one turn in ten, pass 0.1 or 10%")
    return share


def _check_out(out: Path) -> None:
    """Only an earlier calibration is replaced, so a slip cannot cost the labels, the settings or the log."""
    from agentgate.calibration.file import FORMAT

    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK) or (out.exists() and not out.is_file()):
        raise InputError(f"cannot write {out}; name a file in a folder that exists")
    with suppress(OSError), out.open("rb") as existing:
        if (start := existing.read(200)) and f'"{FORMAT}"'.encode() not in start:
            raise InputError(f"{out} exists and is not a calibration; pass another --out")


def _encoder(wanted: bool | None, setting: bool | str) -> SentenceEncoder | None:
    from agentgate.adapters.encoder import DEFAULT_MODEL, SentenceEncoder

    if wanted is False:
        return None
    name = setting if isinstance(setting, str) else DEFAULT_MODEL
    # The file is read from other folders than this one.
    name = str(Path(name).expanduser().resolve()) if Path(name).expanduser().is_dir() else name
    try:
        encoder = SentenceEncoder(name)
        encoder.encode([])
    except ConfigError as error:
        if wanted or setting:
            raise
        complain(f"the screen will use n-grams alone, since {error}")
        return None
    return encoder
