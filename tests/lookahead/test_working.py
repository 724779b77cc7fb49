import pytest

from agentgate.lookahead.rule_judge import judge_by_rules

WORKING = "Step 1: add them: 14 - 5 = 9\nStep 2: 9 + 8 = 17\nSo you have 17 coins."


@pytest.mark.parametrize(
    ("reply", "draft", "mood"),
    [
        (WORKING, "You have 17 coins.", "satisfied"),
        (WORKING, "You have 9 coins.", "unsatisfied"),
        ("600 × 2 = 1,200.\n2. Done.", "It is 1200.", "satisfied"),
        ("14 - 5 = 9, and then", "You have 17 coins.", "satisfied"),
        ("With n = 2, 2 + 4 = 6.", "```python\nreturn n + 4\n```", "satisfied"),
        ("9 + 8 = 17, so your 17 has the wrong unit.", "It is 17 kg.", "unsatisfied"),
        ("You left out the day.", "Come to dinner.", "unsatisfied"),
    ],
)
def test_finished_working_is_judged_by_its_result(reply, draft, mood):
    assert judge_by_rules(reply, draft).mood == mood
