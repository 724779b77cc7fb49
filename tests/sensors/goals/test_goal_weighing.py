import json
import math
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate import Beliefs, Gate
from agentgate.conversation.messages import Message, Reply, Token
from agentgate.sensors.goals import scripted_side_reply
from agentgate.sensors.goals.prompt import plain
from agentgate.sensors.goals.sampling import clusters
from agentgate.sensors.goals.specificity import odds_factor
from agentgate.sensors.goals.stakes import COSTLY, IRREVERSIBLE, LONG, ORDINARY, stakes_of
from agentgate.sensors.impatience import impatience
from agentgate.sensors.sensed import Ask
from agentgate.testing import ScriptedModel


def chat(request, readings, question=None, *, believed=(), user="ann", samples=("{}",), **settings):
    """The answer, the main model and the side prompts, where the side model sees these readings."""
    model, prompts, restatements = ScriptedModel("Here."), [], cycle(samples)

    def side(messages):
        prompts.append(messages)
        if "what the sender" in messages[0]["content"]:
            return next(restatements)
        return scripted_side_reply(readings, question=question).text

    with Beliefs("gate.db", user="ann") as beliefs:
        for attribute, value in dict(believed).items():
            beliefs.tell("user", attribute, value)
    with Gate(model, side_model=side, db="gate.db", overlap=False, **settings) as gate:
        return gate.chat(request, user=user), model, prompts


def clear_with(alternatives):
    logs = {token: math.log(chance) for token, chance in alternatives.items()}
    tokens = (Token(b'{"kind":"', 0), Token(b"fact", logs["fact"], logs))
    return Reply('{"kind":"fact","choice":null}', tokens=tokens)


def test_clear_verdicts_are_graded_by_their_log_probabilities(dialogue):
    verdicts = [
        {"fact": 0.6, "amb": 0.3, "v": 0.1},
        {"fact": 0.9, "v": 0.1},
        {"fact": 0.99, "clear": 0.01},
        {"fact": 0.9999, "clear": 0.0001},
    ]
    sensed = [dialogue("who built it").sense(clear_with(one)) for one in verdicts]
    doubts = [1 - max(one.problem.goals.values()) for one in sensed]
    assert 0.5 > doubts[0] > doubts[1] > doubts[2] > doubts[3] > 0
    assert not any(one.asks for one in sensed)


@pytest.mark.parametrize("effort", ["local", "balanced"])
def test_without_log_probabilities_the_wording_grades_the_report(effort):
    with Gate(ScriptedModel("Here."), effort=effort, db=":memory:") as gate:
        requests = ["What is a seal?", "What is the usual weight of an adult grey seal?", "Thanks!"]
        short, long, thanks = (gate.chat(request).agentgate.uncertainty for request in requests)
    assert short > long > thanks == 0


@pytest.mark.parametrize(
    ("opener", "tighter"),
    [
        ("who won the final", "who won the 1998 final"),
        ("sort the animals by size", "sort by size: ant, dog, whale"),
        ("who wrote Ascent", 'who wrote "Ascent"'),
        ("plan my weekly family meals", "plan the weekly family meals"),
    ],
)
def test_detail_lowers_the_odds_of_an_open_request(opener, tighter):
    assert odds_factor(opener) > odds_factor(tighter)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(["who", "is", "marvel's", "best", "x-men", "in", "2018", "I"]), min_size=1))
def test_capitals_and_punctuation_change_neither_prompt_nor_odds(dialogue, words):
    typed, tidy = " ".join(words).lower().replace("'", ""), ", ".join(words).title() + "?"
    assert dialogue(typed).side_call == dialogue(tidy).side_call
    assert odds_factor(typed) == odds_factor(tidy)


def test_names_of_files_and_code_reach_the_side_model_as_typed():
    assert plain("Open Q3.xlsx, or C++ and a!=b ?") == "open Q3.xlsx, or C++ and a!=b"


def test_a_question_handed_back_to_the_user_is_ignorance(dialogue):
    guesses = scripted_side_reply({"iron": 50, "oak": 50}, question="What was the Orla bridge made of?")
    meanings = scripted_side_reply({"the old": 50, "the new": 50}, question="Which Orla bridge do you mean?")
    assert not dialogue("what was the orla bridge made of").sense(guesses).asks
    assert dialogue("what was the orla bridge made of").sense(meanings).asks


def test_figures_offered_for_a_quantity_never_reach_the_user_or_the_model(dialogue):
    reply = scripted_side_reply({"2 days": 50, "5 days": 50}, question="What is its shelf life?")
    assert dialogue().say("how long can you keep rice", reply).note is None


def test_short_facts_are_all_given_unless_they_concern_the_user(dialogue):
    reply = scripted_side_reply(dict.fromkeys(["north", "south", "east", "west"], 25), answers="exclusive")
    assert "each of these" in dialogue().say("when did the bridge open", reply).note
    assert "each of these" in dialogue().say("how long can you keep rice", reply).note
    assert isinstance(dialogue().say("where should i go", reply), Ask)


@pytest.mark.parametrize(
    ("request_text", "stakes"),
    [
        ("Delete the old ones.", IRREVERSIBLE),
        ("hi could you please cancel my booking", IRREVERSIBLE),
        ("tidy the draft and send it", IRREVERSIBLE),
        ("I want to buy the blue one", COSTLY),
        ("Write a report on our sales", LONG),
        ("How do I back up and delete my account?", ORDINARY),
        ("Delete the second sentence", ORDINARY),
        ("Send me a joke", ORDINARY),
        ("Recommend a book", ORDINARY),
        ("Write a title for my report", ORDINARY),
        ("", ORDINARY),
    ],
)
def test_stakes_come_from_what_is_ordered(request_text, stakes):
    assert stakes_of(request_text) == stakes


def test_the_requests_stakes_multiply_the_callers_and_outlast_a_question(dialogue):
    likely = scripted_side_reply({"last year's": 90, "all": 10}, question="Which?")
    assert not isinstance(dialogue().say("show the old ones", likely), Ask)
    assert not isinstance(dialogue(stakes=0.5).say("delete the old ones", likely), Ask)
    deleting = dialogue()
    assert "cannot be undone" in deleting.say("delete the old ones", likely).reason
    further = scripted_side_reply({"mine": 85, "the team's": 15}, question="Whose?", new_topic=False)
    assert isinstance(deleting.say("those from before the move", further), Ask)


CITIES = {"Paris": 40, "Lyon": 30, "Nice": 30}


@pytest.mark.parametrize(
    ("believed", "readings", "question", "assumed"),
    [
        ({"diet": "vegan"}, {"a meat dish": 60, "a vegan dish": 40}, "What kind?", "a vegan dish"),
        ({"city": "Lyon"}, CITIES, "Which city are you in?", "Lyon"),
        ({"city": "Metz"}, CITIES, "Where do you live?", "Metz"),
    ],
)
def test_a_belief_answers_the_question_and_is_stated(believed, readings, question, assumed):
    answer, model, _ = chat("suggest somewhere to eat", readings, question, believed=believed)
    assert (answer.agentgate.action, answer.agentgate.side_calls) == ("act", 1)
    assert answer.text.startswith(f"I'll assume you mean: {assumed}.")
    assert assumed in model.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Which city would you like to visit?", {}),
        ("What is your sister's city?", {}),
        ("Which city are you in?", {"user": "bob"}),
        ("Which city are you in?", {"stakes": 3}),
    ],
)
def test_a_belief_does_not_answer_another_question_another_user_or_high_stakes(question, options):
    answer, _, _ = chat("suggest a museum", CITIES, question, believed={"city": "Lyon"}, **options)
    assert answer.agentgate.action == "ask"


def test_beliefs_that_bear_on_the_request_are_in_the_side_prompt():
    _, _, prompts = chat("suggest a gift within my budget", {}, believed={"budget": "40 euros", "age": "31"})
    assert json.loads(prompts[0][-1]["content"])["known_about_user"] == ["budget: 40 euros"]


def test_samples_are_merged_by_what_they_add_to_the_request():
    readings = ["Mercury, the planet", "the planets: mercury", "Mercury the element", "about Mercury"]
    assert [len(one) for one in clusters(readings, "tell me about mercury")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("effort", "wants", "action", "calls"),
    [
        ("thorough", ["the planet", "the element"], "ask", 5),
        ("thorough", ["the planet", "Mercury, the planet"], "act", 5),
        ("thorough", [None], "ask", 5),
        ("balanced", ["the planet"], "ask", 1),
    ],
)
def test_thorough_checks_unscored_readings_by_sampling(effort, wants, action, calls):
    samples = [json.dumps({"wants": one}) for one in wants]
    answer, _, _ = chat(
        "tell me about mercury", {"planet": 50, "element": 50}, samples=samples, effort=effort
    )
    assert (answer.agentgate.action, answer.agentgate.side_calls) == (action, calls)


def said(*texts):
    return impatience([Message("user", text) for text in texts])


@pytest.mark.parametrize(
    "text",
    ["My train is late and the food is terrible.", 'Translate "hurry up" for me', "Is it open right now?"],
)
def test_complaints_and_quotations_are_not_impatience(text):
    assert said(text) == 0


def test_impatience_adds_up_and_fades():
    assert 1 > said("ugh", "I already told you") > said("I already told you") > said("ugh") > 0
    assert said("hurry up") > said("hurry up", "the red one") > said("hurry up", *"abcdef") == 0
    assert said("book me a table", "Book me a table.") > 0
    assert impatience([Message("assistant", "Hurry up!")]) == 0


def test_an_impatient_user_gets_a_stated_guess_in_place_of_a_question():
    readings = {"a comedy": 70, "a drama": 30}
    assert chat("suggest a film", readings)[0].agentgate.action == "ask"
    answer = chat("suggest a film, and stop asking questions", readings)[0]
    assert (answer.agentgate.action, answer.agentgate.price) == ("act", pytest.approx(0.342))


@pytest.mark.parametrize(
    ("order", "question", "dropped"),
    [
        ("List the benefits of cycling", "What are the main benefits of cycling?", True),
        ("Remove old logs from the server", "What is the best way to remove old logs?", True),
        ("Plan a Paris trip", "What is the budget for the Paris trip?", False),
        ("Write a cover letter", "What is the cover letter for?", False),
        ("Schedule a team meeting", "When is the team meeting?", False),
        ("Describe the Phoenix project", "Which Phoenix project?", False),
        ("What is the capital of France?", "Which capital of France are you referring to?", True),
        ("whats the longest river in Asia", "Which longest river in Asia do you mean?", True),
        ("What is the population of Georgia?", "Which Georgia do you mean?", False),
        ("What is the Phoenix project?", "Which Phoenix project do you mean?", False),
        ("What is the status of my order?", "Which order's status do you mean?", False),
    ],
)
def test_a_request_handed_back_as_a_question_has_only_guesses_for_readings(
    dialogue, order, question, dropped
):
    reply = scripted_side_reply({"tea": 50, "coffee": 50}, question=question, words=400).text
    assert (not dialogue(order).sense(reply).readings) == dropped
