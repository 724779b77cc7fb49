import sys

import pytest

from agentgate.cli import main
from agentgate.evals import statistics

# The worked example of the method, with no wording file.
RETURNS = """\
name: returns
options: {marketplace: Sellers, warranty: Repairs, logistics: Shipping, refunds: Money, returns: Unwanted}
slots:
  seller: {question: Who sold it?, values: {store: 0.7, market: 0.3}}
  problem: {question: What is wrong?, values: {damaged: 0.5, unwanted: 0.3, broke: 0.2}}
  wants: {question: What would you like?, values: {replace: 0.6, refund: 0.4}}
  title: {question: How shall we address you?, values: {sir: 0.5, madam: 0.5}}
rules:
  - {when: {seller: market}, then: marketplace}
  - {when: {problem: broke}, then: warranty}
  - {when: {problem: damaged, wants: replace}, then: logistics}
  - {when: {problem: damaged}, then: refunds}
  - {then: returns}
"""
XOR = """\
name: xor
options: {same: Same, different: Different}
slots:
  left: {question: Which colour is the left?, values: {red: 0.5, blue: 0.5}}
  right: {question: Which shape is the right?, values: {round: 0.5, square: 0.5}}
rules:
  - {when: {left: red, right: round}, then: same}
  - {when: {left: blue, right: square}, then: same}
  - {then: different}
"""


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workflows")
    (folder / "returns.yaml").write_text(RETURNS)
    (folder / "xor.yaml").write_text(XOR)
    return folder


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(statistics, "DRAWS", 20)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["agentgate", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command
