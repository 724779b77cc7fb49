"""Fit the weights in ``agentgate/sensors/slots/signs.py``, on the wording of the training workflows.

    python benchmarks/paraphrase.py

It prints the table, and how a workflow that is left out of the fit is read. It needs the ``encoder`` extra.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agentgate.adapters.encoder import SentenceEncoder
from agentgate.learn.voi.wording import DONT_KNOW, Split, load_wording
from agentgate.sensors.slots import Encoder, Reader
from agentgate.sensors.slots.everyday import EVERYDAY_MESSAGES
from agentgate.sensors.slots.paraphrase import ANSWERED, STATED
from agentgate.sensors.slots.replies import plain_answer
from agentgate.sensors.slots.signs import SIGNS
from agentgate.sensors.slots.softmax import Reals, fit_weights, softmax
from agentgate.workflows import Workflow, load_workflow

FOLDER = Path(__file__).parent.parent / "examples" / "workflows" / "train"
WIDTH = 5
"""Rows are padded to this many values. The last stands for saying nothing."""
STRANGERS = 40
"""Everyday messages for each workflow, which speak of none of its slots."""
FIRST: dict[Split, tuple[int | None, int | None]] = {"train": (6, 2), "test": (None, None)}
"""How many sentences and replies of each list are used. The rest do not help with a new workflow."""


class Row(NamedTuple):
    workflow: str
    signs: Reals
    truth: int


def sentences(workflow: Workflow, path: Path) -> Iterator[tuple[str, bool, str | None, str | None]]:
    """A text, whether it is an answer, and the slot and the value that it gives."""
    strangers = random.Random(workflow.name).sample(list(EVERYDAY_MESSAGES), STRANGERS)
    yield from ((text, False, None, None) for text in (*strangers, *workflow.examples))
    for split, (long, short) in FIRST.items():
        book = load_wording(workflow, path).of(split)
        yield from ((text, False, None, None) for text in book.openers[:long])
        for slot, answers in book.slots.items():
            yield from ((text, True, slot, None) for text in DONT_KNOW[split])
            for [value, *others], phrases in answers.items():
                if not others:
                    statements, replies = phrases.statements[:long], phrases.replies[:short]
                    yield from ((text, False, slot, value) for text in statements)
                    yield from ((text, True, slot, value) for text in (*statements, *replies))


def rows_of(path: Path, encoder: Encoder) -> Iterator[tuple[bool, Row]]:
    workflow = load_workflow(path)
    plain, paraphrases = Reader(workflow), Reader(workflow, encoder).paraphrases
    assert paraphrases
    for text, is_answer, slot, value in sentences(workflow, path):
        clauses, named = plain.clauses(text), plain.hear(text, slot if is_answer else None).values
        unsure = any(clause.unsure for clause in clauses)
        if unsure or (is_answer and slot and plain_answer(plain.lexicons[slot], clauses, None)):
            continue
        for name, signs in paraphrases.signs(text, clauses, named).items():
            if name == slot or not is_answer:
                padded = np.zeros((WIDTH, len(SIGNS) + 1))
                padded[: len(signs), :-1], padded[len(signs) : -1, -1] = signs, 1
                truth = workflow.slots[name].values.index(value) if name == slot and value else WIDTH - 1
                yield is_answer, Row(workflow.name, padded, truth)


def fit(rows: list[Row]) -> Reals:
    prior = np.append(np.zeros(len(SIGNS)), -50.0)  # The last weight rules the padding out.
    return fit_weights(np.array([row.signs for row in rows]), np.array([row.truth for row in rows]), prior, 7)


def left_out(rows: list[Row], threshold: float) -> str:
    weights = {name: fit([r for r in rows if r.workflow != name]) for name in {row.workflow for row in rows}}
    chances = np.array([softmax(row.signs @ weights[row.workflow])[:-1] for row in rows])
    truths = np.array([row.truth for row in rows])
    taken, right, facts = chances.max(1) > threshold, chances.argmax(1) == truths, (truths < WIDTH - 1).sum()
    recall, precision = (taken & right).sum() / facts, right[taken].mean()
    return f"{recall:.0%} of {facts} facts are read, and {precision:.0%} of the readings are right"


def main(encoder: Encoder) -> None:
    paths = [path for path in sorted(FOLDER.glob("*.yaml")) if ".wording" not in path.name]
    rows = [row for path in paths for row in rows_of(path, encoder)]
    unasked, asked = ([row for is_answer, row in rows if is_answer == kind] for kind in (False, True))
    for name, one, other in zip(SIGNS, fit(unasked), fit(asked), strict=False):
        print(f'    "{name}": ({one:.1f}, {other:.1f}),')
    print(f"unasked: {left_out(unasked, STATED)}\nanswers: {left_out(asked, ANSWERED)}")


if __name__ == "__main__":
    main(SentenceEncoder())
