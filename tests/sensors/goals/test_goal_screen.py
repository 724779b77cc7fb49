import re

import pytest

from agentgate.sensors.goals import screen

HISTORIES = [
    (),
    ("Book Luigi's for tonight", "Done, your table is booked."),
    ("Book Luigi's for tonight", "Done. Is there anything else I can help with?"),
    ("Find me a hotel", "Which city are you visiting?"),
]


def spellings(text):
    return [text, text.upper(), re.sub(r"[.,!?¿'。？]", "", text.lower())]


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize(
    "text",
    [
        "Help me plan a trip.",
        "Thanks! Now write a letter.",
        "How big is a crane?",
        "Who won?",
        "Fix it",
        "Find the top 5 courses.",
        "Write something for tomorrow.",
        "Hola, ¿puedes recomendarme un libro?",
        "Erzähl mir etwas über Merkur.",
        "Расскажи про Меркурий.",
        "帮我写一封信。",
        "おすすめの本を教えて。",
        "मुझे एक किताब सुझाओ",
        "اكتب لي رسالة",
        "책 추천해줘",
    ],
)
def test_open_requests_get_through_anywhere_however_typed(dialogue, history, text):
    for spelling in spellings(text):
        assert screen(dialogue(*history, spelling).situation).worth_reading, spelling


@pytest.mark.parametrize(
    ("previous", "text"),
    [
        (None, "Hello there!"),
        (None, "Muchas gracias."),
        (None, "ありがとうございます。"),
        (None, "👍"),
        (None, "Book a table for 4 at 7 pm on Friday."),
        ("It is booked.", "Thanks, that's all I need."),
        ("Shall I book it?", "Yes, that works for me."),
        ("Which city?", "Lyon."),
        ("Which city?", "I'd like something in the south of Lyon."),
        ("When do you leave?", "I want to leave next Tuesday."),
        ("¿Para cuántas personas?", "Somos 4 en total."),
        ("Luigi's is close by.", "What's their phone number?"),
        ("Luigi's is close by.", "Can you find another?"),
    ],
)
def test_ordinary_dialogue_is_ruled_out_however_typed(dialogue, previous, text):
    history = ("Find a restaurant", previous) if previous else ()
    for spelling in spellings(text):
        assert not screen(dialogue(*history, spelling).situation).worth_reading, spelling


@pytest.mark.parametrize(
    "previous", ["What would you like to do today?", "Hi, what's up?", "Would you like to hear about Lyon?"]
)
@pytest.mark.parametrize("text", ["mercury", "my laptop is broken", "Book a table", "Write another story"])
def test_a_greeting_or_an_offer_is_not_a_question_about_a_detail(dialogue, previous, text):
    assert screen(dialogue("hi", previous, text).situation).worth_reading


def test_effort_overrides_the_rules(dialogue):
    assert screen(dialogue("thanks", effort="thorough").situation).worth_reading
    assert not screen(dialogue("Help me plan a trip", effort="local").situation).worth_reading


def test_a_huge_message_is_ruled_out_unread(dialogue):
    assert not screen(dialogue("Summarise: " + "word " * 10**6).situation).worth_reading
