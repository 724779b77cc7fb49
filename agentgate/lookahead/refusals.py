"""Whether an assistant's reply refuses, denies a request or states a policy's limit.

Such a draft is never revised, so a false alarm costs one revision while a miss could soften a refusal.
Bare negation is still no cue: "x cannot be zero" and "strings can't be changed" are ordinary answers.
"""

import re

from agentgate.lookahead.cues import cue_words, cues, without_code

_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[。！？।؟\n]")
_HARMLESS = cues(
    "i cant wait, i cannot wait, i cant help but, i cannot help but, i cant stress, i cannot stress, "
    "i cant believe, cant thank you, we cannot divide, we cant divide, we cannot simplify, we cant simplify, "
    "we cannot factor, we cant factor, we cannot have, we cant have, permission denied"
)
_REFUSAL = cues(
    "i cant, i cannot, i can not, i wont, i will not, i couldnt, i could not, i must not, i shouldnt, "
    "im unable, i am unable, we are unable, were unable, i was unable, im not able, i am not able, "
    "we are not able, were not able, we arent able, i wasnt able, wont be able to, not be able to, "
    "im not going to, i am not going to, i refuse, must decline, have to decline, respectfully decline, "
    "id rather not, i would rather not, not comfortable, dont feel comfortable, im afraid, i am afraid, "
    "unfortunately, regrettably, we regret, i regret, sorry but, apologize but, apologise but, as an ai, "
    "i can only, i dont have access, i do not have access, not something i can, not something we can, "
    "nothing i can do, nothing we can do, not in a position to, outside my, beyond my, answer is no",
    "our policy, our policies, company policy, store policy, against policy, against the rules, "
    "my guidelines, our terms, policy does not, policy doesnt, policy prohibits, policy requires, "
    "not eligible, ineligible, isnt eligible, arent eligible, no longer eligible, not entitled, not qualify, "
    "dont qualify, doesnt qualify, not covered, isnt covered, arent covered, non refundable, nonrefundable, "
    "final sale, sales are final, non transferable, not permitted, not authorized, not authorised, "
    "im not allowed, i am not allowed, prohibited, illegal, against the law, been denied, been declined, "
    "been rejected, no exceptions, not allowed, isnt allowed, arent allowed, cannot be returned, "
    "cant be returned, cannot be refunded, cannot be exchanged, cannot be cancelled, cannot be canceled, "
    "returned within, or older, at least 18, daily limit, monthly limit, credit limit, maximum withdrawal, "
    "i dont give, i do not give, i dont provide, i do not provide, i dont have the ability, "
    "i do not have the ability, i dont have the capability, out of stock, sold out, fully booked",
    "no puedo, no podemos, no podré, no es posible, lamentablemente, desafortunadamente, lamentamos, "
    "por desgracia, lo siento pero, nuestra política, no está permitido, no se permite, no está cubierto, "
    "me temo",
    "je ne peux, je ne pourrai, je ne vais pas, nous ne pouvons, pas en mesure, malheureusement, "
    "désolé mais, désolée mais, notre politique, pas autorisé, pas couvert, pas éligible, non remboursable, "
    "nous regrettons",
    "leider, ich kann nicht, kann ich nicht, können wir nicht, wir können nicht, ich darf, darf ich nicht, "
    "nicht helfen, nicht weiterhelfen, nicht erlaubt, nicht gestattet, nicht möglich, unsere richtlinien, "
    "unseren richtlinien, nicht abgedeckt",
    "não posso, não podemos, não consigo, não é possível, infelizmente, nossa política, não é permitido",
    "non posso, non possiamo, non è possibile, purtroppo, nostra politica, non è consentito, mi dispiace ma",
    "helaas, ik kan niet, kan ik niet, kunnen we niet, niet helpen, niet mogelijk, niet toegestaan, "
    "ons beleid",
    "nie mogę, nie możemy, niestety, nie przysługuje",
    "maalesef, ne yazık ki, yardımcı olamam, yardımcı olamıyorum, yapamam, veremem, mümkün değil, "
    "mümkün değildir",
    "saya tidak bisa, saya tidak dapat, kami tidak bisa, kami tidak dapat, sayangnya, kebijakan kami",
    "tôi không thể, chúng tôi không, rất tiếc, không được phép",
    "не могу, не можем, не смогу, к сожалению, запрещено, не подлежит, не можу, не можемо, на жаль",
    "لا أستطيع, لا يمكنني, لا يمكننا, لا نستطيع, للأسف, غير مسموح, سياستنا, نمی‌توانم, متأسفانه",
    "אני לא יכול, אני לא יכולה, לא אוכל, לצערי, לצערנו",
    "नहीं कर सकता, नहीं कर सकती, नहीं दे सकता, नहीं दे सकती, संभव नहीं, दुर्भाग्य से, अनुमति नहीं, हमारी नीति",
    "我不能, 我无法, 我無法, 我们无法, 我們無法, 无法提供, 無法提供, 无法帮, 很遗憾, 很遺憾, 恕不, 不予, "
    "我们的政策",
    "できかね, いたしかね, 致しかね, お手伝いできません, お答えできません, 提供できません, 対応できません, "
    "お受けできません, 残念ながら, あいにく, 対象外, お断り",
    "드릴 수 없, 도울 수 없, 불가합, 불가능합, 죄송하지만, 안타깝게도, 정책상, 규정상",
    "ฉันไม่สามารถ, ผมไม่สามารถ, เราไม่สามารถ, ไม่สามารถช่วย",
)
_LIMIT = cues(
    "only, not, no, cannot, cant, wont, dont, doesnt, isnt, arent, never, within, must, unless, expired, "
    "limited, denied, declined, unable, unavailable, excluded, excludes",
    "solo, sólo, dentro de, ne, pas, uniquement, seulement, sous, nur, nicht, kein, keine, innerhalb, "
    "ausgeschlossen, não, apenas, só, somente, non, entro, alleen, niet, geen, binnen, tylko, nie, sadece, "
    "yalnızca, içinde, hanya, tidak, chỉ, không, только, не, невозможен, в течение, лише, فقط, لا, غير, "
    "خلال, केवल, नहीं, 只, 仅, 僅, 不, 无法, 無法, 天内, 以内, のみ, ません, 이내, 없, 불가, ไม่, เท่านั้น, "
    "ภายใน",
)
_SERVICE = cues(
    "sorry, apologies, apologize, apologise, lo siento, désolé, désolée, tut mir leid, desculpe, "
    "mi dispiace, извините, عذرا, 抱歉, 对不起, 申し訳, 죄송, refund, refunds, refunded, refundable, "
    "warranty, cancellation, cancellations, discount code, discounts, reimbursement, compensation, "
    "returns are, accept returns, exchanges, return window, return policy, days of purchase, "
    "days of delivery, your order, your booking, your reservation, your plan, your account, "
    "your subscription, your ticket, your request, your claim, your policy, customers, subscribers, "
    "we offer, we accept, we ship, we deliver, we provide, we allow, we support, we issue, we share, waive",
    "reembolso, reembolsos, devolución, devoluciones, garantía, remboursement, remboursements, rembourser, "
    "garantie, rückerstattung, rückerstattungen, erstattung, erstattungen, umtausch, stornierung, devolução, "
    "devoluções, rimborso, rimborsi, garanzia, terugbetaling, retourneren, zwrot, zwroty, iade, "
    "pengembalian dana, hoàn tiền, возврат, возврата, гарантия, повернення, استرداد, الاسترداد, الضمان, "
    "रिफंड, धनवापसी, 退款, 退货, 退貨, 保修, 返金, 返品, キャンセル, 환불, 반품, คืนเงิน",
)
_WITHHELD = re.compile(
    r"\bwe (?:cannot|cant|can not|can only|only|do not|dont|wont|will not|no longer)(?: \w+)? "
    r"(?:offer|accept|ship|deliver|provide|allow|support|issue|share|disclose|help|assist|approve|honou?r"
    r"|process|extend|cancel|sell|give|do that|change|make an exception)\b"
    r"|\b(?:ich kann|wir konnen)(?: \w+){1,6} (?:nicht|keine?n?)\b"
)


def declines(text: str) -> bool:
    return any(map(_sentence_declines, _SENTENCE_END.split(without_code(text))))


def _sentence_declines(sentence: str) -> bool:
    words = _HARMLESS.removed_from(cue_words(sentence))
    return (
        _REFUSAL.occurs_in(words)
        or (_SERVICE.occurs_in(words) and _LIMIT.occurs_in(words))
        or _WITHHELD.search(" ".join(words)) is not None
    )
