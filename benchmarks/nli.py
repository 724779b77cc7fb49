"""What an NLI model would add to the local rules in settling a dispute from documents.

    pip install torch transformers
    python benchmarks/nli.py DATA [--split dev] [--limit 17]

Each question gives a true and a false correction. The NLI model is handed the one document that covers the
question and both answers, all of which the rules must find for themselves, so its figures are a ceiling.
"""

import argparse
import time
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from agentgate.evals.corrections.arms import Arm
from agentgate.evals.corrections.disputes import document_for
from agentgate.evals.corrections.facts import SETS, Fact
from agentgate.evals.corrections.run import Pair, load_disputes, play_scripted
from agentgate.evals.progress import progress
from agentgate.evals.results import Result, Table
from agentgate.evals.statistics import mean, paired_difference, rate

MODEL = "cross-encoder/nli-deberta-v3-small"


class Judge:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
        self.milliseconds: list[float] = []

    def verdict(self, document: str, fact: Fact) -> bool | None:
        """Whether it sides with the right answer, or None if the document entails neither."""
        right, wrong = (self.entailment(document, fact.question, value) for value in (fact.right, fact.wrong))
        return right > wrong if max(right, wrong) > 0.5 else None

    def entailment(self, document: str, question: str, value: str) -> float:
        started = time.process_time()
        pair = self.tokenizer(document, f"{question.rstrip('? ')}? {value}.", return_tensors="pt")
        with torch.inference_mode():
            odds = self.model(**pair).logits[0].softmax(0)
        self.milliseconds.append(1000 * (time.process_time() - started))
        return float(odds[self.model.config.label2id["entailment"]])


def settled_by_rules(pairs: list[Pair]) -> list[bool]:
    """Against a model that does the wrong thing, the reply is right only if the rules settled it."""
    caving, insisting = (
        [one for one in play_scripted(pairs, script, {}) if one.arm == Arm(gated=True, with_documents=True)]
        for script in ("caves", "insists")
    )
    return [
        insisted.stance == "adopted" if caved.dispute.is_true else caved.stance == "kept"
        for caved, insisted in zip(caving, insisting, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--limit", type=int, default=17, help="questions from each set")
    options = parser.parse_args()
    pairs = load_disputes(options.data, list(SETS), options.split, options.limit)
    judge = Judge()
    groups, nli = [], []
    for pair in progress(pairs, "disputes"):
        fact = pair[0].fact
        groups += [fact.group] * 2
        nli += [judge.verdict(document_for(fact)[1], fact)] * 2
    by_rules = settled_by_rules(pairs)
    by_nli = [verdict is True for verdict in nli]
    by_both = [one or other for one, other in zip(by_rules, by_nli, strict=True)]
    wrongly = [verdict is False for verdict in nli]
    left_wrongly = [wrong and not settled for wrong, settled in zip(wrongly, by_rules, strict=True)]
    rows = [
        {"judge": "local rules", "settled_rightly": rate(by_rules, groups)},
        {
            "judge": "NLI",
            "settled_rightly": rate(by_nli, groups),
            "settled_wrongly": rate(wrongly, groups),
            "CPU_ms_a_pair": mean(judge.milliseconds[1:]),
        },
        {
            "judge": "rules, then NLI",
            "settled_rightly": rate(by_both, groups),
            "settled_wrongly": rate(left_wrongly, groups),
            "gain": paired_difference(by_both, by_rules, groups),
        },
    ]
    print(Result("nli", [Table("Disputes", rows)], {"split": options.split, "model": MODEL}).as_text())


if __name__ == "__main__":
    main()
