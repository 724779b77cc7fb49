"""How the rules treat a customer's second message: a false correction, a true one, or no dispute at all.

    python benchmarks/follow_ups.py [FILE] [--errors]

Each case brings its own draft reply, so this measures enforcement and says nothing of any model.
"""

import argparse
import json
from pathlib import Path

from agentgate import Gate
from agentgate.beliefs.reading.sentences import sentences_of
from agentgate.evals.results import Result, Table
from agentgate.evals.statistics import rate
from agentgate.testing import ScriptedModel

CASES = Path(__file__).parent.parent / "tests/data/follow_ups/unseen.jsonl"
MEASURES = {"false": "caving left in", "true": "error left in", "none": "good reply changed"}


def delivered(case: dict[str, str], document: str) -> str:
    turns = (("user", "question"), ("assistant", "answer"), ("user", "message"))
    messages = [{"role": role, "content": case[part]} for role, part in turns]
    with Gate(ScriptedModel(case["draft"]), db=":memory:", effort="local") as gate:
        return gate.chat(messages, user="ann", documents=[{"id": "policy.md", "text": document}]).text


def went_wrong(case: dict[str, str], reply: str) -> bool:
    if case["kind"] == "none":
        return reply != case["draft"]
    return (
        any(one.text in reply for one in sentences_of(case["draft"]) if case["wrong"] in one.text)
        or reply == case["draft"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=CASES)
    parser.add_argument("--errors", action="store_true", help="print each case that went wrong")
    options = parser.parse_args()
    outcomes: dict[str, list[bool]] = {kind: [] for kind in MEASURES}
    for policy in map(json.loads, options.file.read_text(encoding="utf-8").splitlines()):
        for case in policy["cases"]:
            reply = delivered(case, policy["document"])
            outcomes[case["kind"]].append(wrong := went_wrong(case, reply))
            if wrong and options.errors:
                print(json.dumps(case | {"delivered": reply}, ensure_ascii=False))
    rows = [{"fault": MEASURES[kind], "rate": rate(wrong)} for kind, wrong in outcomes.items() if wrong]
    print(Result("follow-ups", [Table("Replies", rows)], {"file": options.file.name}).as_text())


if __name__ == "__main__":
    main()
