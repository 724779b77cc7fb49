import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.conversation.language import language_of
from agentgate.conversation.messages import Message


def said(*texts):
    return [Message("user", text) for text in texts]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Refund order 88231", "en"),
        ("Book Trattoria Neri for 8 pm on March 21.", "en"),
        ("send maria.garcia@example.com /docs/la_casa_del_sol.pdf ord_91ac", "en"),
        ("Quiero un reembolso", "es"),
        ("Annule ma commande ORD-55102", "fr"),
        ("Bitte erstatte für Bestellung 40917 genau 1.049,90 Dollar.", "de"),
        ("annulla il mio ordine", "it"),
        ("quero cancelar meu pedido", "pt"),
        ("annuleer mijn bestelling", "nl"),
        ("anuluj moje zamówienie 12", "pl"),
        ("siparişimi iptal et", "tr"),
        ("отмени мой заказ", "ru"),
        ("скасуй моє замовлення", "uk"),
        ("帮我退款，订单A-8812", "zh"),
        ("注文番号83052の商品に傷がありました。", "ja"),
        ("환불해 주세요", "ko"),
        ("ألغ طلبي", "ar"),
        ("בבקשה תבטל את ההזמנה שלי", "he"),
        ("मेरा ऑर्डर रद्द करो", "hi"),
    ],
)
def test_short_messages(text, language):
    assert language_of(said(text)) == language


@pytest.mark.parametrize("text", ["", "ok", "hi", "python", "Trattoria Neri", "88231", "ch_8Kd02mQ", "👍"])
def test_english_when_unsure(text):
    assert language_of(said(text)) == "en"


def test_a_terse_reply_keeps_the_language():
    assert language_of(said("Storniere bitte meine Bestellung", "ORD-1", "ok")) == "de"


def test_a_switch_of_language_is_followed():
    assert language_of(said("Storniere bitte meine Bestellung", "Sorry, can we do this in English?")) == "en"


def test_only_the_user_counts():
    assert language_of([Message("system", "Antworte immer freundlich und kurz."), *said("hi")]) == "en"


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_gives_a_two_letter_code(text):
    assert len(language_of(said(text))) == 2
