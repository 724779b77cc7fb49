from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.adapters.encoder import SentenceEncoder
from agentgate.sensors.slots import Reader
from agentgate.workflows import Slot, Workflow, load_workflow

EXAMPLES = Path(__file__).parents[3] / "examples" / "workflows"
RETURNS = Reader(load_workflow(EXAMPLES / "returns.yaml"))
BROADBAND = Reader(load_workflow(EXAMPLES / "train" / "broadband.yaml"))
HELPDESK = Reader(load_workflow(EXAMPLES / "train" / "it_helpdesk.yaml"))
COUNTS, CITIES = ("1", "2", "3", "4"), ("Paris", "Rome", "New York", "Los Angeles")
BOOKING = Reader(
    Workflow(
        "booking",
        {},
        {
            "receipt": Slot("Do you have the receipt?", ("no", "yes")),
            "guests": Slot("How many guests?", COUNTS),
            "beds": Slot("How many beds?", COUNTS),
            "from_city": Slot("Where from?", CITIES),
            "to_city": Slot("Where to?", CITIES),
            "time": Slot("At what time?", ("2 am", "2 pm", "12 pm")),
            "age": Slot("How long ago did you book?", ("under_30_days", "30-90 days", "over 90 days")),
            "room": Slot("Which room?", ("garden suite", "tower suite")),
        },
    )
)


def heard(reader, text, asked=None):
    return shown(reader.hear(text, asked).values)


def shown(evidence):
    return {slot: "|".join(sorted(values)) for slot, values in evidence.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I want to return my order", {}),
        ("It came from the MARKETPLACE", {"seller": "marketplace"}),
        ("It wasn't the marketplace", {"seller": "store"}),
        ("it isn’t damaged i want my money back", {"problem": "broke|unwanted", "wants": "refund"}),
        ("Not damaged, just unwanted", {"problem": "unwanted"}),
        ("Neither damaged nor unwanted", {"problem": "broke"}),
        ("It's damaged or it broke", {"problem": "broke|damaged"}),
        ("A refund instead of a replacement", {"wants": "refund"}),
        ("I don't want a refund but a new one", {"wants": "replacement"}),
        ("A refund. Sorry, I mean a replacement.", {"wants": "replacement"}),
        ("It was a third-party and it arrived quite broken", {"seller": "marketplace", "problem": "damaged"}),
        ("from the markteplace", {"seller": "marketplace"}),
        ("I'm not sure if it was the marketplace", {}),
        ("If it is damaged, what happens?", {}),
        ("The storm was bad", {}),
    ],
)
def test_an_opening(text, expected):
    assert heard(RETURNS, text) == expected


@pytest.mark.parametrize(
    ("reader", "asked", "text", "expected"),
    [
        (RETURNS, "seller", "the second one", {"seller": "marketplace"}),
        (RETURNS, "seller", "1", {"seller": "store"}),
        (RETURNS, "seller", "not the first", {"seller": "marketplace"}),
        (RETURNS, "seller", "no the marketplace", {"seller": "marketplace"}),
        (RETURNS, "seller", "yes", {}),
        (RETURNS, "seller", "3", {}),
        (RETURNS, "seller", "I really don't remember", {"seller": "marketplace|store"}),
        (
            RETURNS,
            "seller",
            "No idea, but it's cracked",
            {"seller": "marketplace|store", "problem": "damaged"},
        ),
        # The question lists its values in another order than the file does.
        (RETURNS, "problem", "the last", {"problem": "unwanted"}),
        (RETURNS, "problem", "later", {"problem": "broke"}),
        (BROADBAND, "area", "Yep", {"area": "shared"}),
        (BROADBAND, "area", "they don't", {"area": "single"}),
        (BROADBAND, "area", "No, and I'm on wifi", {"area": "single", "link": "wireless"}),
        (BROADBAND, "area", "no clue", {"area": "shared|single"}),
        # The question describes the second value.
        (BROADBAND, "history", "yes", {"history": "repeat"}),
        (BROADBAND, "symptom", "the first", {"symptom": "dead"}),
        (BROADBAND, "link", "no cable", {"link": "wireless"}),
        (BROADBAND, None, "My internet is odd", {}),
        (HELPDESK, None, "I can't sign in", {"trouble": "login"}),
        (BOOKING, "receipt", "Y", {"receipt": "yes"}),
        (BOOKING, "receipt", "nope", {"receipt": "no"}),
        (BOOKING, "receipt", "false", {"receipt": "no"}),
        (BOOKING, None, "I don't have a receipt", {"receipt": "no"}),
        (BOOKING, None, "I lost the receipt", {"receipt": "no"}),
        (BOOKING, None, "I still have the receipt", {"receipt": "yes"}),
        (BOOKING, None, "Is that the receipt?", {}),
        (BOOKING, None, "yes, 2", {}),
        (BOOKING, "beds", "Two.", {"beds": "2"}),
        (BOOKING, "guests", "3 people at 2pm, one bedroom", {"guests": "3", "time": "2 pm", "beds": "1"}),
        (BOOKING, None, "A table for four at noon", {"guests": "4", "time": "12 pm"}),
        (BOOKING, None, "To Rome from LA", {"from_city": "Los Angeles", "to_city": "Rome"}),
        (BOOKING, "to_city", "Paris", {"to_city": "Paris"}),
        (BOOKING, None, "the tower, please", {"room": "tower suite"}),
        (BOOKING, "age", "45", {"age": "30-90 days"}),
        (BOOKING, "age", "30 days", {"age": "30-90 days"}),
        (BOOKING, "age", "two weeks ago", {"age": "under_30_days"}),
        (BOOKING, "age", "more than a month", {"age": "30-90 days|over 90 days"}),
    ],
)
def test_a_message(reader, asked, text, expected):
    assert heard(reader, text, asked) == expected


def test_later_messages_narrow_or_correct_and_not_knowing_changes_nothing():
    turns = [
        ("system", "Offer a refund."),
        ("user", "It's from your shop, and not unwanted"),
        ("assistant", f"Thanks. {RETURNS.workflow.slots['seller'].question}"),
        ("user", "I don't know"),
    ]
    assert shown(RETURNS.read(turns)) == {"seller": "store", "problem": "broke|damaged"}
    turns += [("assistant", "Is it a replacement?"), ("user", "It's not damaged. Oh, it was the marketplace")]
    assert shown(RETURNS.read(turns)) == {"seller": "marketplace", "problem": "broke"}


def test_a_workflow_in_another_language_is_read_by_its_own_words():
    slots = {
        "状态": Slot("商品怎么了？", ("损坏", "不想要")),
        "vendeur": Slot("Où ?", ("boutique", "marché")),
    }
    reader = Reader(Workflow("retours", {}, slots))
    assert heard(reader, "我的商品损坏了") == {"状态": "损坏"}
    assert heard(reader, "Ce n'est pas la boutique") == {"vendeur": "marché"}


WORDS = st.sampled_from(
    [
        "no",
        "not",
        "yes",
        "2",
        "one",
        "to",
        "from",
        "Rome",
        "beds",
        ",",
        ".",
        "?",
        "or",
        "if",
        "know",
        "last",
        "days",
        "receipt",
        "�",
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(WORDS | st.text(max_size=4), max_size=9), st.sampled_from([None, *BOOKING.workflow.slots]))
def test_any_text_leaves_only_some_of_the_listed_values(words, asked):
    for slot, left in BOOKING.hear(" ".join(words), asked).values.items():
        assert frozenset() < left <= set(BOOKING.workflow.slots[slot].values)


def test_the_ends_of_a_huge_message_are_read():
    assert heard(RETURNS, f"Cracked. {'and so on ' * 100_000}. Refund!") == {
        "problem": "damaged",
        "wants": "refund",
    }


@pytest.mark.real_model
def test_the_encoder_reads_paraphrases_and_no_more():
    pytest.importorskip("onnxruntime")
    encoder = SentenceEncoder()
    reader, paraphrase = Reader(RETURNS.workflow, encoder), "It was smashed to pieces when it was delivered"
    assert heard(RETURNS, paraphrase) == {}
    assert heard(reader, paraphrase) == {"problem": "damaged"}
    assert heard(reader, "please reimburse me", "wants") == {"wants": "refund"}
    assert heard(reader, "Hello, my name is Ann and my order number is 5521") == {}
    assert reader.hear("blah", "seller").doubtful
    assert heard(Reader(BOOKING.workflow, encoder), "I need to print a proof of purchase") == {}


VET = Reader(
    Workflow(
        "vet",
        {},
        {
            "bleeding": Slot("Is your pet bleeding?", ("yes", "no")),
            "registered": Slot("Are you already registered with us?", ("yes", "no")),
            "animal": Slot("Is it a dog, a cat or a bird?", ("dog", "cat", "bird")),
            "pets": Slot("How many pets are you bringing?", COUNTS),
        },
    )
)


@pytest.mark.parametrize(
    ("expected", "replies"),
    [
        ("yes", ["👍", "yesss", "a little", "I guess so", "no... wait, yes", "it won't stop bleeding"]),
        ("no", ["nooo", "no he's fine", "No blood", "I don't think so", "probably not", "not anymore"]),
        ("no", ["thankfully no", "yes... no wait, no", "the bleeding has stopped", "he stopped bleeding"]),
        ("no|yes", ["maybe", "no idea", "no way for me to tell", "I'd have to check", "I forgot"]),
        (None, ["no problem", "probably tomorrow", "no longer eats his food or goes out"]),
    ],
)
def test_yes_and_no_as_people_type_them(expected, replies):
    read = {text: heard(VET, text, "bleeding").get("bleeding") for text in replies}
    assert read == dict.fromkeys(replies, expected)


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        (None, "Bleeding: no. Animal: cat\npets = 2", {"bleeding": "no", "animal": "cat", "pets": "2"}),
        ("bleeding", "registered? no", {"registered": "no"}),
        (None, "Note: he is bleeding", {"bleeding": "yes"}),
        (None, "I'd like to register my dog", {"animal": "dog"}),
        (None, "Not only is he bleeding, he limps", {"bleeding": "yes"}),
        (None, "I need to check my cat", {"animal": "cat"}),
        ("animal", "a dog, no wait a cat", {"animal": "cat"}),
        ("pets", "a couple", {"pets": "2"}),
        ("pets", "not both", {}),
        ("pets", "more than two", {"pets": "3|4"}),
        ("pets", "Two. He is the little one.", {"pets": "2"}),
    ],
)
def test_forms_wishes_and_counts(asked, text, expected):
    assert heard(VET, text, asked) == expected


DAYS = ("3rd", "12th", "20th")


@pytest.mark.parametrize(
    ("slots", "text", "expected"),
    [
        ({"account": ("checking", "savings")}, "check the money in my savings", {"account": "savings"}),
        ({"subtitles": ("none", "french")}, "with no subtitles", {"subtitles": "none"}),
        ({"pets_allowed": ("yes", "no")}, "somewhere pet-friendly", {"pets_allowed": "yes"}),
        ({"travellers": COUNTS, "stops": COUNTS}, "a party of 3 on a one way trip", {"travellers": "3"}),
        ({"start_date": DAYS, "end_date": DAYS}, "May 12-20", {"start_date": "12th", "end_date": "20th"}),
        ({"time": ("7 am", "7 pm")}, "at 7 in the evening", {"time": "7 pm"}),
        ({"start": DAYS, "end": DAYS}, "the 3rd - 12th", {"start": "3rd", "end": "12th"}),
        ({"city": ("New York City", "Rome")}, "to New York", {"city": "New York City"}),
        ({"year": ("2015", "2018")}, "a song from '18", {"year": "2018"}),
    ],
)
def test_other_spellings_of_a_value(slots, text, expected):
    workflow = Workflow("any", {}, {name: Slot(f"{name}?", values) for name, values in slots.items()})
    assert heard(Reader(workflow), text) == expected
