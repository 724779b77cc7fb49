"""Whether the example workflows' statements say their own fact and no other, in an NLI model's judgement.

    pip install torch transformers
    python benchmarks/workflow_wording.py [--limit 140] [--seed 0]

Each sampled statement or opener is the premise, and every value of its workflow a hypothesis. A statement is
flagged as lost if it does not entail its own value, and as leaking if it entails a value of another slot.
The share not lost is also about the share of real leaks that this judge can be expected to see.
"""

import argparse
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from agentgate.evals.progress import progress
from agentgate.evals.results import Result, Table
from agentgate.evals.statistics import rate
from agentgate.files import read_document
from agentgate.learn.voi.wording import load_wording
from agentgate.workflows import load_workflow

MODEL = "cross-encoder/nli-deberta-v3-small"
HERE = Path(__file__).parent
Scores = Mapping[tuple[str, str], float]
"""A slot and its value -> the chance that a sentence entails it."""


@dataclass(frozen=True)
class Sentence:
    workflow: str
    text: str
    fact: tuple[str, str] | None
    """The slot and value that it is meant to state; None for an opener."""


def sentences() -> Iterator[Sentence]:
    for sidecar in sorted(HERE.parent.glob("examples/workflows/*/*.wording.yaml")):
        path = sidecar.with_name(sidecar.name.replace(".wording", ""))
        workflow = load_workflow(path)
        for book in load_wording(workflow, path).splits.values():
            yield from (Sentence(workflow.name, text, None) for text in book.openers)
            for name, slot in workflow.slots.items():
                for value in slot.values:
                    for text in book.slots[name][frozenset([value])].statements:
                        yield Sentence(workflow.name, text, (name, value))


class Judge:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
        self.claims = read_document(HERE / "workflow_claims.yaml")

    def scores(self, sentence: Sentence) -> Scores:
        slots = self.claims[sentence.workflow]
        claims = {(name, value): claim for name, values in slots.items() for value, claim in values.items()}
        premises = [sentence.text] * len(claims)
        pairs = self.tokenizer(premises, list(claims.values()), padding=True, return_tensors="pt")
        with torch.inference_mode():
            odds = self.model(**pairs).logits.softmax(1)
        return dict(zip(claims, odds[:, self.model.config.label2id["entailment"]].tolist(), strict=True))


def flags(sentence: Sentence, scores: Scores) -> dict[str, str]:
    """Each kind of fault found -> the values concerned."""
    entailed = {fact for fact, score in scores.items() if score > 0.5}
    own_slot = {fact for fact in scores if sentence.fact and fact[0] == sentence.fact[0]}
    found = {"leaks": entailed - own_slot}
    if sentence.fact:
        found["lost"] = {sentence.fact} - entailed
        found["reads_as_another_value"] = {
            f for f in own_slot & entailed if scores[f] > scores[sentence.fact]
        }
    return {kind: ", ".join(map("=".join, sorted(facts))) for kind, facts in found.items() if facts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=140, help="sentences to sample")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    everything = list(sentences())
    sample = random.Random(options.seed).sample(everything, min(options.limit, len(everything)))
    judge = Judge()
    judged = []
    for one in progress(sample, "sentences"):
        judged.append((one, found := flags(one, judge.scores(one))))
        if found:
            # Printed at once, so that a run that is stopped still shows what it found.
            print(f"{one.workflow}: {one.text!r}: {found}", flush=True)
    statements = [found for one, found in judged if one.fact]
    kinds = ("lost", "reads_as_another_value", "leaks")
    rates = [
        {"text": "statements", **{kind: rate([kind in found for found in statements]) for kind in kinds}},
        {"text": "openers", "leaks": rate(["leaks" in found for one, found in judged if not one.fact])},
    ]
    setup = {"model": MODEL, "sentences": len(everything), "seed": options.seed}
    print(Result("workflow wording", [Table("Rates", rates)], setup).as_text())


if __name__ == "__main__":
    main()
