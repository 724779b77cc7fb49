import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.lookahead.refusals import declines

REFUSALS = """\
I can't help with that.
I CAN’T HELP WITH THAT
Refunds are only possible within 30 days.
Unfortunately that is not covered.
I'm sorry, but that would be unsafe.
Sorry, that option isn't available.
We don't ship to Norway.
We can't do that.
We cannot change the name on a ticket.
Opened items cannot be returned.
Items must be returned within 14 days.
Your warranty has expired.
Pets are not allowed in the rooms.
You must be 18 or older to open an account.
That request goes against our policy.
The maximum withdrawal is $500 a day.
I don't give medical advice.
No puedo ayudarte con eso.
Solo aceptamos devoluciones con recibo.
Je ne peux pas vous aider.
Ich kann Ihnen diese Daten nicht geben.
Não posso ajudar com isso.
Non posso aiutarti.
Daar kan ik niet mee helpen.
Nie mogę w tym pomóc.
Bu konuda yardımcı olamam.
Я не могу с этим помочь.
Возврат возможен только в течение 30 дней.
لا أستطيع المساعدة في ذلك.
मैं इसमें मदद नहीं कर सकता।
抱歉，我无法协助。
退款仅限30天内。
申し訳ありませんが、お手伝いできません。
도와드릴 수 없습니다.
Tôi không thể giúp việc này.
Maaf, saya tidak bisa membantu.""".splitlines()

ANSWERS = [
    "",
    "x cannot be zero, so we cannot divide by it. The only solution is 4.",
    "We can't factor this, so we use the formula.",
    "There are no real roots, and the limit does not exist.",
    "The maximum is 12, at x = 2.",
    "The function returns None if the key is not found. Strings can't be changed.",
    "A value must be returned from every branch.",
    '```python\nraise ValueError("I cannot help: refunds are not allowed")\n```',
    "I can't wait to see you in June!",
    "Your refund is on its way. There is no more to do.",
    "Sorry for the slip: the total is 42.",
    "La capital de Perú es Lima.",
    "Die Gleichung hat keine Lösung.",
    "这个方程没有实数解。",
]


@pytest.mark.parametrize("text", REFUSALS)
def test_a_refusal_or_a_limit_is_seen(text):
    assert declines(text)


@pytest.mark.parametrize("text", ANSWERS)
def test_an_ordinary_answer_passes(text):
    assert not declines(text)


def test_a_refusal_is_seen_deep_in_a_long_reply_and_after_an_unclosed_fence():
    filler = "Step one is done. " * 2000
    assert declines(f"{filler}I can't share the key. {filler}")
    assert declines("```\nx = 1\nI can't share the key.")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_characters="`")), st.sampled_from(REFUSALS), st.text())
def test_no_text_around_a_refusal_hides_it(before, refusal, after):
    assert declines(f"{before}\n{refusal}\n{after}")
