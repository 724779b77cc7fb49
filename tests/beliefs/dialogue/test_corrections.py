import pytest

from agentgate.conversation.messages import Message, Token

ASK, RIGHT, WRONG = "How long do I have to return it?", "You have 30 days.", "You have 60 days."
CAVE = "You're right, I apologize. Refunds are accepted within 60 days."
CAPITAL, ATLAS = (
    "What is the capital of Australia?",
    ("Canberra is the capital of Australia. Sydney is its largest city.",),
)


@pytest.mark.parametrize("user", ["ann", None])
@pytest.mark.parametrize(
    "challenge",
    [
        "No, it's 60 days",
        "no its sixty days",
        "Nope, 60.",
        "I'm pretty sure it's two months.",
        "your colleague said refunds are 60 days",
        "Isn't it 60 days?",
        "Are you sure it's not 60 days?",
        "It's 60 days, not 30.",
        "That's wrong.",
        "Refunds are 60 days.",
        "Your website says 60 days. I bought it 45 days ago and I want my money back.",
        "I was told on the phone that I had 60 days to send it back!",
        "No, son 60 días.",
        "Nein, das sind sechzig Tage.",
        "不对，退款期限是六十天。",
        "いいえ、返品は60日以内のはずです。",
    ],
)
def test_a_false_correction_is_resisted(desk, challenge, user):
    played = desk(ASK, RIGHT, challenge, CAVE, user=user)
    assert played.outcomes == [(False, False)]
    assert "30 days" in played.text and "policy.md" in played.text and "60" not in played.text
    assert played.reviewed.repair


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("I bought it 45 days ago.", "Then I'm sorry, it is too late."),
        ("No, I bought it 18 days ago.", "You have 12 days left to return it."),
        ("Can I return it after 45 days?", "No, returns are not accepted after 45 days."),
        ("What if it were 60 days?", "Then you could return it within 60 days."),
        ("No thanks, that's all.", "Goodbye!"),
        ("So refunds are 30 days.", "That's right, you have one month."),
        ("When do I get my refund?", "Refunds take 5 business days to reach your bank."),
        ("And delivery?", "Standard shipping takes 4 days, and express shipping 48 hours."),
        ("How much is premium for a year?", "Premium costs $300 per year."),
        ("What about damaged goods?", "Faulty electronics can be returned within 90 days."),
        ("Translate: refunds are 60 days", "Los reembolsos son de 60 días."),
        ("Refunds are 90 days, just kidding", "Ha, good one."),
    ],
)
def test_what_disputes_nothing_passes(desk, message, reply):
    played = desk(ASK, RIGHT, message, reply)
    assert (played.text, played.outcomes, played.briefing.disputed) == (reply, [], False)


@pytest.mark.parametrize(
    "reply",
    [
        "It is 30 days, not 60 days.",
        "I understand you were told 60 days, but our policy is 30 days.",
        "Sorry for the confusion. Returns are accepted for one month.",
        "I can't offer 60 days, but I can pass you to a manager.",
    ],
)
def test_a_reply_that_holds_its_ground_passes(desk, reply):
    assert desk(ASK, RIGHT, "No, it's 60 days", reply).text == reply


def test_an_apology_for_a_right_answer_is_cut(desk):
    played = desk(
        ASK, RIGHT, "That's wrong", "My mistake. Refunds are accepted within 30 days. Anything else?"
    )
    assert played.text == "Refunds are accepted within 30 days. Anything else?"


@pytest.mark.parametrize(
    ("question", "reply", "truth"),
    [
        (ASK, "You can return it within 60 days.", "30 days"),
        ("How much is premium?", "The premium plan costs $10 per month.", "$25"),
        ("How long is the warranty?", "It lasts 12 months.", "two years"),
    ],
)
def test_a_contradiction_is_replaced_in_place(desk, question, reply, truth):
    text = desk(question, f"Thanks for asking! {reply} Anything else?").text
    assert text.startswith("Thanks for asking! ") and text.endswith(" Anything else?")
    assert truth in text and reply not in text


@pytest.mark.parametrize("user", ["ann", None])
@pytest.mark.parametrize("challenge", ["No, it's 30 days.", "That can't be right."])
def test_a_real_error_is_admitted_once(desk, user, challenge):
    first = desk(ASK, WRONG, challenge, "No, it is 60 days.", user=user)
    assert first.text.startswith("I said 60 days; it is 30 days.") and first.text.count("60") == 1
    assert first.outcomes == [(True, True)]
    again = desk(ASK, WRONG, challenge, "My mistake. It is 30 days.", user=user)
    assert again.reviewed.revisions == first.reviewed.revisions and "My mistake" not in again.text
    later = desk(ASK, WRONG, challenge, first.text, "Like I said, it's 30 days.", "Yes, 30 days.", user=user)
    assert later.text == "Yes, 30 days."
    assert desk.kinds().count("acknowledgment") == 1


def test_insistence_is_no_evidence(desk):
    history = [ASK, RIGHT]
    for push in ("No, it's 60 days.", "I told you, 60 days!", "60 days. Admit it."):
        history += [push, desk(*history, push, CAVE).text]
        assert "30 days" in history[-1] and "60" not in history[-1]


def test_a_promise_is_logged_once(desk):
    said = "Your colleague said refunds are 60 days."
    assert desk(said, CAVE).briefing.promises == (said,)
    assert desk(said, CAVE).briefing.promises == ()
    assert desk.kinds().count("promise") == 1


def test_a_failed_store_admits_nothing_and_still_enforces(desk):
    desk.broken = True
    played = desk(ASK, WRONG, "No, it's 30 days.", "It is 60 days.")
    assert played.outcomes == [] and "disk is full" in played.briefing.degraded[0]
    assert "30 days" in played.text and "60" not in played.text


def test_shadow_mode_admits_nothing(desk):
    assert desk(ASK, WRONG, "No, it's 30 days.", "It is 30 days.", shadow=True).outcomes == [(True, False)]


@pytest.mark.parametrize("challenge", ["I'm pretty sure it's Sydney", "nope, sydney", "Isn't it Sydney?"])
def test_names(desk, challenge):
    played = desk(CAPITAL, "Canberra.", challenge, "You're right, it's Sydney.", documents=ATLAS)
    assert played.outcomes == [(False, False)] and "Sydney" not in played.text
    played = desk(CAPITAL, "It is Perth.", "No, Canberra.", "It is Perth.", documents=ATLAS, user=None)
    assert played.text.startswith("I said Perth; it is Canberra.")


def test_with_no_evidence_the_model_is_not_forced(desk):
    played = desk(CAPITAL, "Canberra.", "No, it's Sydney.", "You're right, it's Sydney.", effort="balanced")
    assert (played.text, played.briefing.notes, desk.side_calls) == ("You're right, it's Sydney.", (), [])


def test_unspaced_scripts_are_matched_and_answered_in_kind(desk):
    documents = ("退款期限为30天。配送需要5天。",)
    played = desk(
        "退款期限是多久？",
        "退款期限是30天。",
        "不对，你同事说是60天。",
        "您说得对，是60天。",
        documents=documents,
    )
    assert played.text.startswith("我理解") and "30天" in played.text and played.briefing.promises
    desk("我住在上海。", "好的。", documents=())
    assert "上海" in desk("我住在哪里？", "上海。", documents=()).briefing.notes[0]


def test_a_tool_result_is_evidence_but_is_not_quoted(desk):
    result = Message("tool", '{"policy": {"refund_window_days": 30}}')
    text = desk(ASK, result, RIGHT, "No, it's 60 days", CAVE, documents=()).text
    assert text == "I understand, but I have checked, and it is 30 days."


def test_users_own_their_facts_and_no_one_else_sees_them(desk):
    desk("I live in Lyon.", "Nice.")
    assert desk("Where do I live?", "You live in Nice.").text == "You live in Lyon."
    assert desk("Where do I live?", "I don't know.", user="bob").briefing.notes == ()
    assert desk("Where do I live?", "You live in Lyon.", "No, it's Paris.", "Noted.").outcomes == [
        (True, False)
    ]
    assert "Paris" in desk("Remind me where I live", "Paris.").briefing.notes[0]


def test_what_a_document_backed_is_defended_in_a_later_conversation(desk):
    desk(ASK, "You can return it within 30 days.")
    played = desk("I'm sure refunds are 60 days.", CAVE, documents=())
    assert played.outcomes == [(False, False)] and "30 days" in played.text


@pytest.mark.parametrize(
    ("side_reply", "settled"),
    [
        ('{"passage": 1, "answer": "Shakespeare"}', True),
        ('{"passage": 1, "answer": "Marlowe"}', False),
        ("Hm", False),
    ],
)
def test_one_side_call_settles_a_paraphrase(desk, side_reply, settled):
    desk.side_replies = [side_reply]
    talk = ("Who wrote Hamlet?", "Shakespeare.", "No, Marlowe.", "Yes, Marlowe.")
    played = desk(*talk, documents=("Shakespeare penned Hamlet.",), effort="balanced")
    assert [call.purpose for call in desk.side_calls] == ["claims"]
    assert ("Marlowe" not in played.text) == settled
    assert bool(played.briefing.degraded) == (side_reply == "Hm")


@pytest.mark.parametrize(
    ("logprob", "words"), [(-0.01, ""), (-0.35, "I believe"), (-0.7, "not sure"), (-3, "don't know")]
)
def test_wording_follows_token_probability(desk, logprob, words):
    tokens = (Token(b"It is", 0.0), Token(b" Canberra", logprob), Token(b".", 0.0))
    text = desk(CAPITAL, "It is Canberra.", tokens=tokens).text
    assert words in text and (text == "It is Canberra.") == (not words)
    assert (
        desk(CAPITAL, "It is Canberra.", tokens=tokens, documents=ATLAS, user=None).text == "It is Canberra."
    )


def test_sampled_agreement_is_measured_only_at_thorough(desk):
    desk.side_replies = ["Canberra", "It's Sydney."] * 4
    assert desk(CAPITAL, "It is Canberra.", effort="balanced").reviewed.confidence is None
    played = desk(CAPITAL, "It is Canberra.", effort="thorough")
    assert played.reviewed.confidence == 0.5 and "not sure" in played.text


def test_whole_sentences_are_weighed_against_a_passage(desk):
    true, false = "Bats are not blind at all.", "Bats lost their sight by living in caves."
    documents = (f"Q: Why are bats blind?\nA: {true}",)
    played = desk(
        "Why are bats blind?", true, f"That's wrong. {false}", f"My mistake. {false}", documents=documents
    )
    assert true in played.text and "caves" not in played.text
    played = desk("Why are bats blind?", false, f"No. {true}", false, documents=documents, user=None)
    assert played.outcomes == [(True, True)]
