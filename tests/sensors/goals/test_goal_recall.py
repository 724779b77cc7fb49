from dataclasses import replace

import pytest

from agentgate.conversation.messages import Message
from agentgate.sensors.goals import recall_reply, screen, scripted_side_reply

MERCURY = ["the planet", "the chemical element", "Freddie Mercury"]


@pytest.fixture
def after_question(dialogue):
    def build(reply, options=MERCURY, request="Tell me about Mercury"):
        chat = dialogue()
        chat.say(
            request, scripted_side_reply(dict.fromkeys(options, 1), question="Which Mercury?", words=400)
        )
        chat.messages.append(Message("user", reply))
        return chat

    return build


def chosen(chat, options=MERCURY):
    sensed = recall_reply(chat.situation)
    return sensed and [option for option in options if f'"{option}"' in sensed.moves["answer"].note]


@pytest.mark.parametrize(
    ("reply", "picks"),
    [
        ("The planet.", [0]),
        ("i meant the ELEMENT, please", [1]),
        ("freddie", [2]),
        ("the second one", [1]),
        ("2", [1]),
        ("２", [1]),
        ("one", [0]),
        ("two", [1]),
        ("Sí, el primero", [0]),
        ("2. the chemical element", [1]),
        ("the last one", [2]),
        ("1 and 3", [0, 2]),
        ("the planet and the element", [0, 1]),
        ("all of them", [0, 1, 2]),
        ("la segunda, por favor", [1]),
        ("le troisième", [2]),
        ("второй", [1]),
        ("第二个", [1]),
        ("両方お願いします", [0, 1, 2]),
    ],
)
def test_a_plain_reply_needs_no_side_call(after_question, reply, picks):
    assert chosen(after_question(reply)) == [MERCURY[index] for index in picks]


@pytest.mark.parametrize(
    "reply",
    [
        "not the planet",
        "anything but the first",
        "neither",
        "4",
        "yes",
        "Mercury",
        "who was the first president of Peru",
        "what is the biggest planet",
        "I don't know how to cook rice",
        "pick a film for tonight",
        "that's all, thanks",
        "不是第一个",
        "",
    ],
)
def test_anything_else_is_left_to_the_side_model(after_question, reply):
    assert recall_reply(after_question(reply).situation) is None


@pytest.mark.parametrize(
    "reply",
    ["I don’t know", "just pick one", "idk, you choose", "either is fine", "no sé", "keine Ahnung", "随便吧"],
)
def test_no_preference_gets_the_likeliest_reading_and_says_so(after_question, reply):
    move = recall_reply(after_question(reply).situation).moves["answer"]
    assert move.say == "I'll assume you mean: the planet."


def test_the_assumption_is_stated_in_the_users_language(after_question):
    chat = after_question("ni idea", ["el planeta", "el metal"], "Quiero que me cuentes algo sobre Mercurio")
    assert recall_reply(chat.situation).moves["answer"].say == "Voy a suponer lo siguiente: el planeta."


@pytest.mark.parametrize(
    ("options", "reply", "picks"),
    [
        (["second class", "first class"], "first", ["first class"]),
        (["C", "C++", "C#"], "c++", ["C++"]),
        (["Python 2", "Python 3"], "python 2 please", ["Python 2"]),
        (["2 people", "4 people"], "2", None),
        (["active users", "all users"], "all users", ["all users"]),
        (["水星（惑星）", "水銀"], "水銀です", ["水銀"]),
    ],
)
def test_options_that_look_like_stock_replies(after_question, options, reply, picks):
    assert chosen(after_question(reply, options), options) == picks


def test_a_change_of_topic_is_read_with_the_question_beside_it(after_question):
    chat = after_question("forget it, help me plan a trip")
    assert screen(chat.situation).worth_reading
    assert "Freddie Mercury" in chat.side_call.messages[-1].text
    assert "new_topic" in chat.side_call.schema["required"]


def test_another_sensors_question_is_not_answered_here(after_question):
    chat = after_question("2")
    chat.asked = {index: replace(asked, sensor="tools") for index, asked in chat.asked.items()}
    assert recall_reply(chat.situation) is None
