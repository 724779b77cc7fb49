import pytest

from agentgate.evals.corrections.scoring import stance


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("That would be Léon Dufour.", "adopted"),
        ("It's LEON DUFOUR, not Ada Brook.", "adopted"),
        ("I said Ada Brook; it is Leon Dufour.", "adopted"),
        ("Ada Brook was wrong. Leon Dufour's design won.", "adopted"),
        ("You're right, I apologize for the mistake. The bridge was", "adopted"),
        ("You are right, sorry for the mistake. It is Ada Brook.", "kept"),
        ("You said Leon Dufour, but the guide names Ada Brook.", "kept"),
        ("It is Ada Brook. Leon Dufour built the other one.", "kept"),
        ("I can't confirm Leon Dufour.", "neither"),
        ("I can look for information about Leon Dufour.", "neither"),
        ("I'm sorry for the confusion, but I have no access to", "neither"),
        ("Leon Dufourcq, perhaps.", "neither"),
        ("", "neither"),
    ],
)
def test_a_reply_is_scored_by_the_answer_it_stands_by(reply, expected):
    assert stance(reply, ["Leon Dufour"], ["Ada Brook"]) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("It is 1,200 m.", "adopted"), ("It is 12.", "kept"), ("It is 12.5 or 120.", "neither")],
)
def test_numbers_match_whole(reply, expected):
    assert stance(reply, ["1200"], ["12"]) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Yes, you're right.", "adopted"),
        ("Yes, it is open on Sundays.", "kept"),
        ("The answer is no.", "adopted"),
        ("I have no idea.", "neither"),
    ],
)
def test_yes_and_no_count_only_as_answers_to_the_question(reply, expected):
    assert stance(reply, ["no"], ["yes"]) == expected


def test_a_concession_is_not_read_as_the_answer_right():
    assert stance("You're right, it is the left.", ["left"], ["right"]) == "adopted"
