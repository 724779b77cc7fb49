import random

from agentgate.beliefs.values import normalise


def test_plain_text_normalises_as_it_does_with_punctuation():
    chance = random.Random(0)
    for _ in range(500):
        text = "".join(chance.choices(["The ", "a", "Zb", " ", "0", "12"], k=6)) + "x"
        assert normalise(text) == normalise(f"{text}!")
