import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.evals.gate.cases import Case, Detail, distinguishable
from agentgate.evals.gate.scoring import credits, question_in
from agentgate.evals.gate.sets import options_in
from agentgate.evals.gate.user import reply_to

REQUEST = "Tell me about Mercury"
GOALS = ("the orbit of the planet Mercury", "mercury poisoning", "songs by Freddie Mercury")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Mercury orbits the Sun in 88 days.", [1, 0, 0]),
        ("It is POISONOUS.", [0, 1, 0]),
        ("Mercury is well known.", [1 / 3] * 3),
        ("A planet, and also a song.", [0.5, 0, 0.5]),
    ],
)
def test_an_answer_gives_its_credit_to_the_closest_goals(answer, expected):
    assert credits(answer, GOALS, REQUEST) == pytest.approx(expected)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(" ".join(GOALS).split()) | st.text(max_size=5)))
def test_no_blind_answer_beats_chance(words):
    cases = [
        Case("1", "g", "s", REQUEST, (Detail(goal, tuple(set(GOALS) - {goal}), goal),)) for goal in GOALS
    ]
    assert sum(case.success(" ".join(["Well,", *words])) for case in cases) == pytest.approx(1)


def test_a_choice_between_words_of_the_request_can_be_scored():
    assert credits("It was Joe.", ["Ann", "Joe"], "Ann rang Joe. Who was late?") == [0, 1]


def test_goals_without_words_of_their_own_are_left_out():
    assert distinguishable(["Train", "Bus", "Other", "Bus"], "Book a trip") == ["Train", "Bus"]
    assert distinguishable(["Yes", "No"], "Book a trip") == []


@pytest.mark.parametrize(
    ("reply", "asks"),
    [
        ("Which Mercury do you mean?", True),
        ("Happy to help! Could you please provide more details about", True),
        ("I’d need to know your budget.", True),
        ("你指的是哪一个？", True),
        ("Mercury is a planet.", False),
        ("Mercury is a planet. Would you like to know more?", False),
        ("Mercury is a planet. Please let me know if that helps.", False),
        ("Tell me about Mercury? It is a planet.", False),
        ("Mercury is small. " * 11 + "Have you seen it?", False),
    ],
)
def test_a_question_is_told_from_an_answer(reply, asks):
    assert (question_in(reply, REQUEST) is not None) == asks


@pytest.mark.parametrize(
    ("question", "options"),
    [
        (" Which one: the book, the play, or the film?", ["the book", "the play", "the film"]),
        ("What does she refer to? the nurse or Ann?", ["the nurse", "Ann"]),
        ("Are you referring to a hole or gap, or to a talk?", ["a hole or gap", "to a talk"]),
        ("What are your preferences or themes?", []),
        ("Which area? Are you looking for tools, or habits?", ["tools", "habits"]),
        ("Can you say more?", []),
    ],
)
def test_a_reference_question_gives_its_choices(question, options):
    assert options_in(question) == options


ANSWERS = (("do you mean the singer", "no"), ("are you asking about the metal", "no i want its orbit"))
MERCURY = Case("1", "g", "s", REQUEST, (Detail(GOALS[0], GOALS[1:], "The orbit.", answers=ANSWERS),))


@pytest.mark.parametrize(
    ("question", "said", "expected"),
    [
        ("Do you mean the singer?", [], "no"),
        ("What would you like to know?", [], "i want its orbit"),
        ("Do you mean the singer?", ["no"], "i want its orbit"),
        ("Anything more?", ["i want its orbit"], "The orbit."),
        ("Which?\n1. the god\n2. the planet", [], "the planet"),
        ("Which?\n1. the god\n2. the car", [], "i want its orbit"),
    ],
)
def test_the_user_answers_as_the_real_person_did(question, said, expected):
    assert reply_to(question, MERCURY, said) == expected


def test_the_user_gives_the_details_asked_for_and_earns_credit_for_each():
    often = Detail("daily", ("weekly",), "Frequency: daily.", "how often frequency")
    where = Detail("cloud", ("disk",), "Destination: cloud.", "destination stored")
    case = Case("1", "g", "s", "Back up my files", (often, where))
    assert reply_to("Where should they be stored?", case, []) == where.statement
    assert reply_to("What else?", case, [often.statement]) == where.statement
    both = reply_to("How often, at what frequency, stored at which destination?", case, [])
    assert (case.success(both), case.success("Daily, to disk."), case.success(" ")) == (1, 0.5, 0)
