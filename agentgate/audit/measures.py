"""What one entry adds to the totals."""

from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import Any

STEPS_PER_UNIT = 100
LAST_STEP = 200
"""Other prices are tried in steps of 0.01, up to 2."""

_TIPS = "tips:"


def count(kind: str, body: Mapping[str, Any], into: Counter[str]) -> None:
    """An entry in an unknown shape adds nothing more than was read before the surprise."""
    try:
        if kind == "turn":
            _count_turn(body, into)
        elif kind == "revision" and body["trigger"] == "user_correction" and body.get("scope") != "shadow":
            into["accepted" if body["accepted"] else "resisted"] += 1
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        return


def calls_at_fault(report: Mapping[str, Any]) -> int:
    """How many calls had a value with no source, or one that the user had yet to confirm."""
    faulty = (one for one in report["arguments"] if not one["grounded"] or one.get("unconfirmed"))
    return len({one["call_id"] for one in faulty})


def asks_by_price(counts: Mapping[str, int]) -> list[int]:
    """For each step of price, how many of the shadow turns would have had a question."""
    asking, curve = sum(counts.get(f"{_TIPS}{step}", 0) for step in range(LAST_STEP + 2)), []
    for step in range(LAST_STEP + 1):
        asking -= counts.get(f"{_TIPS}{step}", 0)
        curve.append(asking)
    return curve


def _count_turn(body: Mapping[str, Any], into: Counter[str]) -> None:
    report = body["report"]
    usage, stopped = report["side_usage"], report["action"] != "act"
    into["turns"] += 1
    into["side_calls"] += report["side_calls"]
    into["side_tokens"] += usage["prompt_tokens"] + usage["completion_tokens"]
    if report["enforced"]:
        into["asked"] += report["action"] == "ask"
        into["held"] += len(body["held_calls"])
        return
    into["shadow_turns"] += 1
    into["would_ask"] += report["action"] == "ask"
    into["would_hold"] += stopped and calls_at_fault(report)
    into[f"{_TIPS}{_tipping_step(report, body['settings'].get('price'))}"] += 1


def _tipping_step(report: Mapping[str, Any], setting: float | None) -> int:
    """The lowest step of the price setting at which this turn would have had no question."""
    regret, price, asked = report["regret"], report["price"], report["action"] == "ask"
    if regret is None or price is None or (regret > price) != asked:
        # Something other than regret against price settled it, so it is taken to stay as it was.
        return LAST_STEP + 1 if asked else 0
    # A turn's own price is a multiple of the setting: more after a question, or for an impatient user.
    tipping = regret * setting / price if setting and price else regret
    return max(0, min(ceil(round(tipping * STEPS_PER_UNIT, 6)), LAST_STEP + 1))
