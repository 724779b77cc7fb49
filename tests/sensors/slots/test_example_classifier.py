import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.sensors.slots.examples import ExampleClassifier
from agentgate.sensors.slots.ngrams import NgramIndex
from agentgate.sensors.slots.softmax import fit_weights, softmax
from agentgate.workflows import Option, Workflow, choice_step, load_workflow

BIKES = load_workflow(Path(__file__).parents[3] / "examples/workflows/bike_hire.yaml")
CLASSIFIER = ExampleClassifier(BIKES)


def workflow_of(**examples):
    return Workflow("test", {name: Option(examples=tuple(texts)) for name, texts in examples.items()})


def best(classifier, text):
    reading = classifier.classify(text)
    return None if reading.off_topic else max(reading.odds, key=reading.odds.get)


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("You charged me twice", "wrong_charge"),
        ("CANCEL MY PASS!!", "membership"),
        ("the brakes dont work", "damaged_bike"),
        ("please cancell my subscripton", "membership"),
        ("my bike got stolen", "accident"),
    ],
)
def test_a_clear_message_is_routed_with_no_question(text, option):
    reading = CLASSIFIER.classify(text)
    assert not reading.off_topic
    assert choice_step(BIKES, reading.odds).route == option


def test_a_vague_message_is_asked_about():
    reading = CLASSIFIER.classify("There's a problem with my bike")
    step = choice_step(BIKES, reading.odds)
    assert not reading.off_topic
    assert step.action == "ask"
    assert "damaged_bike" in step.choices


@pytest.mark.parametrize("text", ["", " \n", "🙂", "Hello!", "Who wrote Hamlet?", "How do I bake a cake?"])
def test_an_unrelated_message_is_off_topic(text):
    assert CLASSIFIER.classify(text).off_topic


def test_one_sentence_of_a_long_message_is_enough():
    chat = (
        "Good morning to everyone. Last weekend we visited my grandmother, who grows roses near Porto. "
        "Her neighbours cooked an enormous lunch, and afterwards everybody sang. {} Best wishes, Joanna"
    )
    assert best(CLASSIFIER, chat.format("Please cancel the subscription.")) == "membership"
    assert best(CLASSIFIER, chat.format("")) is None


def test_names_and_descriptions_serve_when_there_are_no_examples():
    options = {"lost_card": Option(), "other": Option("Changing a delivery address")}
    classifier = ExampleClassifier(Workflow("test", options))
    assert best(classifier, "I lost my card") == "lost_card"
    assert best(classifier, "change the address") == "other"


def test_an_option_may_own_an_everyday_message():
    classifier = ExampleClassifier(workflow_of(greeting=["Hi", "Good day"], billing=["My invoice is wrong"]))
    assert best(classifier, "hi") == "greeting"


def test_a_script_without_spaces():
    workflow = workflow_of(
        a=["我想退款", "请把钱退给我", "怎么申请退款"], b=["快递还没到", "包裹在哪里", "快递太慢了"]
    )
    classifier = ExampleClassifier(workflow)
    assert [best(classifier, text) for text in ("可以退款吗", "我的快递在哪里")] == ["a", "b"]


def test_an_example_under_two_options_splits_the_odds():
    classifier = ExampleClassifier(workflow_of(a=["card declined", "red"], b=["card declined", "tan"]))
    assert classifier.classify("card declined").odds["a"] == pytest.approx(0.5, abs=0.1)


def test_repeating_examples_changes_nothing():
    examples = {name: option.examples for name, option in BIKES.options.items()}
    repeated = {name: [*texts, *map(str.upper, texts)] for name, texts in examples.items()}
    once, twice = (ExampleClassifier(workflow_of(**each)) for each in (examples, repeated))
    assert once.classify("the lock is broken") == twice.classify("the lock is broken")


def test_the_encoder_finds_what_shares_no_word():
    class Meanings:
        def encode(self, texts):
            kinds = [0 if "money" in t or "refund" in t else 1 if "parcel" in t else 2 for t in texts]
            return np.eye(3, dtype=np.float32)[kinds]

    workflow = workflow_of(a=["refund me", "a refund please"], b=["parcel late", "lost parcel"])
    assert best(ExampleClassifier(workflow), "money back") is None
    assert best(ExampleClassifier(workflow, Meanings()), "money back") == "a"


@pytest.mark.parametrize("each", [10, 100])
def test_the_odds_are_as_sure_as_the_answers_are_right(each):
    draw = random.Random(each)
    words = ["".join(draw.choices("bcdfgklmnprtaeiou", k=6)) for _ in range(60)]

    def message(option):
        own = words[10 * option : 10 * option + 10]
        return " ".join(draw.choice(own if draw.random() < 0.35 else words) for _ in range(6))

    classifier = ExampleClassifier(
        workflow_of(**{f"o{n}": [message(n) for _ in range(each)] for n in range(6)})
    )
    odds = np.array([list(classifier.classify(message(n % 6)).odds.values()) for n in range(360)])
    accuracy = (odds.argmax(axis=1) == np.arange(360) % 6).mean()
    assert 0.4 < accuracy < 0.9
    assert odds.max(axis=1).mean() == pytest.approx(accuracy, abs=0.1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=20), min_size=1, max_size=4), st.text(st.characters(), max_size=80))
def test_any_examples_and_any_text_give_probabilities(examples, text):
    options = {f"{'?' * (n + 1)}": Option(examples=(example,)) for n, example in enumerate(examples)}
    odds = ExampleClassifier(Workflow("test", options)).classify(text).odds
    assert list(odds) == list(options)
    assert sum(odds.values()) == pytest.approx(1)


def test_a_huge_message_is_read_by_its_start():
    assert best(CLASSIFIER, "Cancel my subscription. " * 500_000) == "membership"


def test_threads_get_the_same_odds():
    texts = ["flat tyre", "charged twice", "lock stuck"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(CLASSIFIER.classify, texts)) == list(map(CLASSIFIER.classify, texts))


def test_cosines_among_texts_agree_with_cosines_to_each():
    index = NgramIndex([text for option in BIKES.options.values() for text in option.examples])
    chosen = np.array([7, 0, 21, 3, 12])
    expected = [index.cosines(index.vectors[row])[chosen] for row in chosen]
    assert index.cosines_among(chosen) == pytest.approx(np.array(expected), abs=1e-5)


def test_fitting_recovers_the_weights_that_made_the_data():
    draw, true = np.random.default_rng(0), np.array([2.0, -1.0])
    scores = draw.normal(size=(3000, 4, 2))
    truths = np.array([draw.choice(4, p=odds) for odds in softmax(scores @ true)])
    assert fit_weights(scores, truths, np.array([8.0, 8.0]), 4.0) == pytest.approx(true, abs=0.15)
