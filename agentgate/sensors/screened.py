"""The problem that the calibrated screen poses. It knows that a request may be misread, but not how."""

from agentgate.conversation.language import language_of
from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question
from agentgate.conversation.turn import Turn
from agentgate.decision.problem import Inquiry, Problem
from agentgate.sensors.goals.stakes import stakes_of
from agentgate.sensors.sensed import Ask, Move, Sensed, Situation

SENSOR = "screen"

_SUREST = 0.999
_AS_READ, _OTHERWISE = "what it seems to ask", "something else"
_TELL_ME_MORE = {
    "ar": "هل يمكنك أن تخبرني بالمزيد عمّا تقصده؟",
    "cs": "Můžete prosím upřesnit, co máte na mysli?",
    "da": "Kan du fortælle lidt mere om, hvad du mener?",
    "de": "Können Sie etwas genauer sagen, was Sie meinen?",
    "el": "Μπορείτε να μου πείτε λίγο πιο συγκεκριμένα τι εννοείτε;",
    "en": "Could you tell me a little more about what you mean?",
    "es": "¿Puedes contarme un poco más sobre a qué te refieres?",
    "fa": "ممکن است کمی بیشتر توضیح دهید منظورتان چیست؟",
    "fi": "Voisitko kertoa tarkemmin, mitä tarkoitat?",
    "fr": "Pouvez-vous préciser ce que vous voulez dire ?",
    "he": "אפשר לפרט קצת יותר למה הכוונה?",
    "hi": "क्या आप थोड़ा और बता सकते हैं कि आपका क्या मतलब है?",
    "id": "Bisakah Anda menjelaskan sedikit lagi maksud Anda?",
    "it": "Puoi dirmi qualcosa di più su cosa intendi?",
    "ja": "もう少し詳しく教えていただけますか？",
    "ko": "조금 더 자세히 말씀해 주시겠어요?",
    "nl": "Kunt u iets meer vertellen over wat u bedoelt?",
    "pl": "Czy możesz doprecyzować, co masz na myśli?",
    "pt": "Pode explicar um pouco melhor o que quer dizer?",
    "ro": "Îmi puteți spune mai exact la ce vă referiți?",
    "ru": "Уточните, пожалуйста, что вы имеете в виду?",
    "sv": "Kan du berätta lite mer om vad du menar?",
    "th": "ช่วยอธิบายเพิ่มเติมอีกเล็กน้อยได้ไหม",
    "tr": "Ne demek istediğinizi biraz daha açıklayabilir misiniz?",
    "uk": "Уточніть, будь ласка, що ви маєте на увазі?",
    "vi": "Bạn có thể nói rõ hơn một chút ý của bạn không?",
    "zh": "您能再具体说明一下吗？",
}


def stakes_in(turn: Turn) -> float:
    return turn.stakes * stakes_of(turn.last_user_text).factor


def frame_screened(chance: float, situation: Situation) -> Sensed:
    """Answering at once is right unless the request means something else, which only a question finds out."""
    stakes = stakes_in(situation.turn)
    chance = min(chance, _SUREST)
    goals = {_AS_READ: 1 - chance, _OTHERWISE: chance}
    # Nobody can give the other answer without being told what it is, so a blind try must never be best.
    blind = -stakes / (1 - _SUREST)
    answers = {"answer": {_AS_READ: stakes}, "answer as told": {_AS_READ: blind, _OTHERWISE: stakes}}
    moves = dict.fromkeys(answers, Move("by the labelled requests, a question is not worth its price"))
    if situation.max_questions == 0:
        return Sensed(
            SENSOR, Problem(goals, answers), dict.fromkeys(answers, Move("no questions are allowed"))
        )
    text = _TELL_ME_MORE.get(language_of(situation.turn.messages), _TELL_ME_MORE["en"])
    ask = Ask("the request is like those labelled as needing a question", Asked(SENSOR, Question(text=text)))
    inquiry = Inquiry(price=situation.price(0), replies={goal: {goal: 1.0} for goal in goals})
    return Sensed(SENSOR, Problem(goals, answers, {"more": inquiry}, 1), moves, {"more": ask})
