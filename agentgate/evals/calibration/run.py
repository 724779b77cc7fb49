"""One run of ``agentgate calibrate``, from labels to a fit and its figures."""

from collections.abc import Sequence
from contextlib import closing

from agentgate.adapters.endpoint import Endpoint
from agentgate.api.replay import Replayer
from agentgate.api.settings import Settings
from agentgate.calibration.features import Encoder
from agentgate.errors import UpstreamError
from agentgate.evals.calibration.figures import (
    decision_table,
    label_table,
    probability_table,
    reliability_tables,
)
from agentgate.evals.progress import progress
from agentgate.evals.results import Result
from agentgate.learn.calibration.cases import Case, case_of
from agentgate.learn.calibration.fitting import Fit, fit_calibration
from agentgate.learn.calibration.labels import Label
from agentgate.learn.calibration.price import Target, suggest_price

ENOUGH_LABELS = 200
_FAILURES_IN_A_ROW = 5


def run_calibration(
    labels: Sequence[Label],
    settings: Settings,
    endpoint: Endpoint | None,
    encoder: Encoder | None,
    target: Target,
) -> tuple[Fit, Result]:
    """The result's setup has ``suggested_price``, which is None if no price meets the target."""
    cases = _cases(labels, settings, endpoint)
    fit = fit_calibration(cases, labels, encoder, settings, progress)
    tables = [label_table(labels), probability_table(fit), *reliability_tables(fit)]
    notes = [f"Not fitted: {part}, which {lack}." for part, lack in fit.unfitted.items()]
    suggested = None
    if fit.regrets is not None:
        suggested = suggest_price(fit.regrets, fit.comparisons["uncertainty"].truths, target)
        prices = {"after": settings.price} | ({} if suggested is None else {"suggested": suggested})
        tables.append(decision_table(cases, fit, fit.regrets, prices))
        notes += _cautions(cases, fit, settings)
        if suggested is None:
            notes.append("No price meets that error rate: too many turns labelled ask show no regret at all.")
    screen, gate = fit.calibration.screen, fit.calibration.gate
    setup = {
        "encoder": encoder.name if encoder and screen else None,
        "tau": round(gate.tau, 3) if gate else None,
        "c": round(gate.c, 3) if gate else None,
        "suggested_price": suggested,
    }
    return fit, Result("calibrate", tables, setup, notes)


def _cases(labels: Sequence[Label], settings: Settings, endpoint: Endpoint | None) -> list[Case]:
    # A replay must not write to the operator's log, call their staff, or pass through an older calibration.
    plain = {
        "db": ":memory:",
        "mode": "enforce",
        "calibration": None,
        "stochastic": False,
        "on_handoff": None,
    }
    cases: list[Case] = []
    failures, reads = 0, bool(endpoint or settings.workflow)
    with closing(Replayer(settings.model_copy(update=plain), endpoint)) as replayer:
        for label in progress([one for one in labels if one.should_ask is not None], "Replaying"):
            cases.append(case := case_of(label, replayer, settings.stakes, reads_requests=reads))
            if endpoint and not label.report and case.report.side_calls:
                failures = failures + 1 if case.report.degraded else 0
            if failures == _FAILURES_IN_A_ROW:
                raise UpstreamError(f"{failures} side calls in a row failed; {case.report.degraded[0]}")
    return cases


def _cautions(cases: Sequence[Case], fit: Fit, settings: Settings) -> list[str]:
    cautions = []
    if len(cases) < ENOUGH_LABELS:
        cautions.append(f"With under {ENOUGH_LABELS} labels the figures are rough; see the intervals.")
    if fit.calibration.screen and settings.effort != "local" and not any(case.was_read for case in cases):
        cautions.append(
            "No side call read these requests, so the decisions are those of effort: local. "
            "At balanced, the ask rate is how often a side call is made, which may still find no need to ask."
        )
    return cautions
