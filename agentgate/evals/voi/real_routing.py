"""banking77 as a workflow with no rules: ``train`` gives the examples, and each other row is a customer.

A customer who is offered their option picks it. One who is not says "none of these", and is sent to the
likeliest of the rest. A message taken for off-topic counts as wrongly routed.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from agentgate.evals.datasets import Row, load_rows, sample_groups, seeded_number
from agentgate.evals.progress import progress
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import ece, rate
from agentgate.evals.voi.real_dialogues import sgd_openings
from agentgate.sensors.slots import Encoder
from agentgate.sensors.slots.examples import ExampleClassifier, OptionOdds
from agentgate.sensors.slots.ngrams import Floats
from agentgate.sensors.slots.softmax import Reals, softmax
from agentgate.workflows import Option, Workflow, choice_step
from agentgate.workflows.model import STANDARD_PRICE

BUDGET = 0.10
"""Questions a conversation."""
_EXAMPLES_EACH = (3, 10, None)
_LINEAR_STEPS = 400
_LINEAR_DECAY = 2e-6
_LINEAR_RATE = 60.0
_LINEAR_MOMENTUM = 0.95


class _Message(Row):
    text: str
    intent: str


def routing_tables(
    data: Path, split: str, encoders: Mapping[str, Encoder | None], limit: int | None
) -> list[Table]:
    train = load_rows(data, "banking77", "train", _Message)
    rows = sample_groups(load_rows(data, "banking77", split, _Message), limit)
    strays = sgd_openings(data, split, limit, outside=("Banks", "Payment")) if (data / "sgd").is_dir() else []
    routing: list[Mapping[str, Cell]] = []
    topics: list[Mapping[str, Cell]] = []
    for name, encoder in encoders.items():
        for each in _EXAMPLES_EACH:
            workflow = _workflow(train, each)
            classifier = ExampleClassifier(workflow, encoder)
            readings = [classifier.classify(row.text) for row in progress(rows, f"banking77, {name}")]
            arm: dict[str, Cell] = {"reader": name, "examples_each": each or "all"}
            routing.append(arm | _routing(workflow, rows, readings))
            passed = [classifier.classify(text).off_topic for text in strays]
            topics.append(arm | _trust(rows, readings) | {"off_topic_recognised": rate(passed)})
        if encoder is not None:
            routing += _linear_baselines(train, rows, encoder)
    return [
        Table("banking77: share routed rightly", routing),
        Table("banking77: calibration, and telling off-topic messages", topics),
    ]


def _workflow(train: Sequence[_Message], each: int | None) -> Workflow:
    examples: dict[str, list[str]] = {}
    for row in sorted(train, key=lambda row: seeded_number(row.id)):
        examples.setdefault(row.intent, []).append(row.text)
    options = {name: Option(examples=tuple(examples[name][:each])) for name in sorted(examples)}
    return Workflow("banking77", options)


def _routing(workflow: Workflow, rows: Sequence[_Message], readings: Sequence[OptionOdds]) -> dict[str, Cell]:
    groups = [row.group for row in rows]

    def play(price: float) -> tuple[list[bool], list[bool]]:
        played = [_play(workflow, row.intent, one, price) for row, one in zip(rows, readings, strict=True)]
        return [right for right, _ in played], [asked for _, asked in played]

    # The budget is met by price alone, which needs no labels: a question is asked if it gains more.
    free = [choice_step(workflow, one.odds, price=0) for one in readings if not one.off_topic]
    gains = sorted((step.regret - step.loss for step in free), reverse=True)
    allowed = int(BUDGET * len(rows))
    price = gains[allowed] if allowed < len(gains) else 0.0
    (right, asked), (usually_right, usually_asked) = play(price), play(STANDARD_PRICE)
    return {
        "never_asking": rate(play(np.inf)[0], groups),
        "within_budget": rate(right, groups),
        "questions": float(np.mean(asked)),
        "price": price,
        "at_default_price": rate(usually_right, groups),
        "questions_at_default": float(np.mean(usually_asked)),
    }


def _play(workflow: Workflow, wanted: str, reading: OptionOdds, price: float) -> tuple[bool, bool]:
    """Whether the customer ends at the right option, and whether they were asked."""
    if reading.off_topic:
        return False, False
    step = choice_step(workflow, reading.odds, price=price)
    if step.action != "ask":
        return step.route == wanted, False
    rest = {option: chance for option, chance in reading.odds.items() if option not in step.choices}
    return wanted in step.choices or wanted == max(rest, key=rest.__getitem__, default=None), True


def _trust(rows: Sequence[_Message], readings: Sequence[OptionOdds]) -> dict[str, Cell]:
    groups = [row.group for row in rows]
    surest = [max(one.odds.values()) for one in readings]
    right = [one.odds.get(row.intent) == most for row, one, most in zip(rows, readings, surest, strict=True)]
    return {
        "ece": ece(surest, right, groups),
        "on_topic_missed": rate([one.off_topic for one in readings], groups),
    }


def _linear_baselines(
    train: Sequence[_Message], rows: Sequence[_Message], encoder: Encoder
) -> list[Mapping[str, Cell]]:
    """Logistic regression on the embeddings, which offers its best few to the least confident."""
    names, labels = np.unique([row.intent for row in train], return_inverse=True)
    odds = _linear_odds(
        encoder.encode([row.text for row in train]), labels, encoder.encode([row.text for row in rows])
    )
    hits = names[np.argsort(-odds, axis=1)] == np.array([[row.intent] for row in rows])
    asked = odds.max(axis=1).argsort().argsort() < int(BUDGET * len(rows))
    groups = [row.group for row in rows]
    return [
        {
            "reader": f"linear head, offering {offered}",
            "examples_each": "all",
            "never_asking": rate(hits[:, 0].tolist(), groups),
            # As in the other arms, the next likeliest is taken after "none of these".
            "within_budget": rate((hits[:, 0] | asked & hits[:, : offered + 1].any(axis=1)).tolist(), groups),
            "questions": float(asked.mean()),
        }
        for offered in (3, 5)
    ]


def _linear_odds(train: Floats, labels: np.typing.NDArray[np.intp], test: Floats) -> Reals:
    centre = train.mean(axis=0)
    train, targets = train - centre, np.eye(labels.max() + 1, dtype=np.float32)[labels]
    weights = np.zeros((train.shape[1], targets.shape[1]), np.float32)
    velocity = np.zeros_like(weights)
    for _ in range(_LINEAR_STEPS):
        slope = train.T @ (softmax(train @ weights) - targets) / len(train) + _LINEAR_DECAY * weights
        velocity = _LINEAR_MOMENTUM * velocity - _LINEAR_RATE * slope
        weights += velocity
    return softmax((test - centre) @ weights)
