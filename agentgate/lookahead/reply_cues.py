"""What users say to a reply, with a line or two for each language.

All languages are matched at once, so a word that is ordinary in another ("mal", "male", "ale") is left out.
"""

from agentgate.lookahead.cues import cues

CONTENT_IDIOM = cues(
    "no problem, no problems, no worries, not bad, nothing wrong, no errors, no mistakes, no issues, "
    "no complaints, no changes, nothing to add, nothing to change, dont change, no thanks, no thank you, "
    "no thats all, no that is all, no that will be all, nothing else, couldnt be better, cant wait, "
    "my mistake, my bad, i was wrong",
    "no hay problema, no gracias, no está mal, pas mal, pas de problème, non merci, kein problem, "
    "nein danke, nicht schlecht, sem problemas, não obrigado, nessun problema, no grazie, geen probleem, "
    "неплохо, нет проблем, нет спасибо, لا مشكلة, कोई बात नहीं, 没问题, 沒問題, 不错, 不錯, 没错, 沒錯, "
    "問題ありません, 問題ない, 間違いない, 間違いありません, 문제없",
)
"""Approval that is made of negative words."""

APPROVAL = cues(
    "thanks, thank you, thx, great, perfect, good, excellent, awesome, wonderful, brilliant, nice, helpful, "
    "correct, right, exactly, works, worked, love, makes sense, got it, appreciate, happy, satisfied, lgtm",
    "gracias, perfecto, genial, correcto, bien, funciona, merci, parfait, super, danke, perfekt, richtig, "
    "gut, obrigado, obrigada, perfeito, ótimo, certo, grazie, perfetto, giusto, bedankt, dank je, goed, "
    "dziękuję, dzięki, świetnie, teşekkürler, teşekkür, harika, terima kasih, bagus, cảm ơn, спасибо, "
    "отлично, верно, правильно, хорошо, дякую, شكرا, ممتاز, صحيح, ممنون, תודה, धन्यवाद, शुक्रिया, बढ़िया, "
    "谢谢, 謝謝, 很好, 太好了, 完美, ありがとう, 完璧, 助かり, 감사, 고마, 고맙, 완벽, 좋아, ขอบคุณ",
)
NEGATION = cues(
    "not, isnt, wasnt, arent, doesnt, dont, didnt, never, hardly, pas, nicht, não, non, niet, nie, tidak, "
    "không, не, غير, ليس, no es, no está"
)
"""It turns an approving word that follows into a complaint."""

COMPLAINT = cues(
    "wrong, incorrect, mistake, mistakes, error, errors, terrible, awful, horrible, useless, rubbish, "
    "garbage, nonsense, bad, worst, worse, poor, sucks, stupid, ridiculous, unacceptable, unhelpful, "
    "disappointed, disappointing, frustrating, annoying, confusing, confused, unclear, boring, hate, broken, "
    "fails, failed, crashes, ugh, wtf, no good, no help, no sense, not work, doesnt work, didnt work, "
    "not working, not what, isnt what, not true, not quite, not make sense, doesnt make sense, not help, "
    "doesnt help, didnt help, dont like, do not like, didnt like, dont understand, do not understand, "
    "dont want, do not want, dont think, you forgot, you missed, you ignored, you didnt, you did not, "
    "misunderstood, missing, too long, too short, too vague, too formal, too expensive, try again, "
    "are you sure, you left out, you omitted, you skipped",
    "incorrecto, equivocado, está mal, muy mal, inútil, pésimo, no funciona, no sirve, no entiendo, "
    "no es lo que, no me gusta, faux, erreur, nul, mauvais, inutile, marche pas, fonctionne pas, pas ce que, "
    "comprends pas, falsch, fehler, schlecht, schrecklich, unsinn, nutzlos, stimmt nicht, "
    "funktioniert nicht, nicht was, errado, errada, erro, péssimo, horrível, ruim, não entendi, sbagliato, "
    "sbagliata, errore, pessimo, terribile, non funziona, non capisco, fout, slecht, klopt niet, werkt niet, "
    "źle, błąd, nie działa, yanlış, hatalı, berbat, kötü, çalışmıyor, salah, buruk, sai rồi, bị sai, "
    "không đúng, tệ quá",
    "неправильно, неверно, ошибка, ошибку, ужасно, плохо, бред, не работает, не то, не понимаю, помилка, "
    "невірно, خطأ, خاطئ, خاطئة, سيء, سيئ, لا يعمل, اشتباه, טעות, לא נכון, गलत, ग़लत, गलती, बेकार, खराब, "
    "सही नहीं, 错, 錯, 不对, 不對, 不正确, 不好, 不行, 太差, 糟糕, 没用, 不是我, 不明白, 違い, 違う, 間違, "
    "ひどい, 最悪, ダメ, 動きません, 動かない, 틀렸, 틀린, 잘못, 오류, 별로, 최악, 안 돼, ผิด, แย่, ไม่ถูก",
)
REMINDER = cues(
    "i said, i asked, i told you, i already, te dije, pedí, jai dit, jai demandé, ich sagte, eu disse, "
    "ho chiesto, я просил, я просила, я же, 我说了, 我说过, 言いました, 言った, 말했"
)
"""The user has said it before, so a revision need invent nothing."""

REQUEST = cues(
    "but, however, instead, could you, can you, would you, make it, should be, should have, add, remove, "
    "change, rewrite, fix, shorten, shorter, simpler, explain, recheck, something else, a different",
    "pero, puedes, podrías, añade, cambia, más corto, mais il, mais je, mais ajoute, peux tu, pouvez vous, "
    "ajoute, ajoutez, plus court, aber, kannst du, können sie, kürzer, stattdessen, porém, você pode, "
    "adicione, mais curto, però, puoi, aggiungi, più breve, maar, kun je, korter, popraw, dodaj, krócej, "
    "ama, ekle, tapi, tolong, nhưng, но, добавь, добавьте, исправь, короче, але, لكن, ولكن, أضف, אבל, लेकिन, "
    "但, 不过, 请改, 请加, 修改, 短一点, 重写, けど, ですが, 直して, 追加して, もっと, 하지만, 그런데, 수정, "
    "추가해, 짧게, แต่",
)
DENIAL = cues("no, nope, nah, non, nein, não, nee, nie, hayır, нет, ні, لا, नहीं, 不是, いいえ, 아니")
"""Counted only as a reply's first word."""

OWN_FACT = cues(
    "forgot to mention, forgot to say, should have mentioned, should have said, should mention, "
    "didnt mention, i meant, for context, by the way i, actually i need, actually i want, audience is, "
    "readers are, its for, it is for, this is for, deadline is, budget is, im using, i am using, we use, "
    "were using, i use, i live in, im allergic, i am allergic, you didnt ask, you never asked, "
    "dont you need, do you need my, need to know my, need from me, dont know my, which one do you mean",
    "olvidé mencionar, olvidé decir, es para, mi presupuesto, mi número, mi pedido es, me llamo, vivo en, "
    "jai oublié, cest pour, mon budget, mon numéro, jutilise, jhabite, vergessen zu, es ist für, "
    "mein budget, meine bestellnummer, ich benutze, ich wohne, esqueci de, meu orçamento, meu número, "
    "dimenticavo, ho dimenticato, mio budget, mio numero, ik vergat, mijn budget, zapomniałem, zapomniałam, "
    "mój numer, unuttum, bütçem, numaram, saya lupa, tôi quên, забыл сказать, забыла сказать, это для, "
    "мой бюджет, мой номер, номер заказа, نسيت أن, ميزانيتي, رقم طلبي, שכחתי, बताना भूल, मेरा बजट, मेरा नाम, "
    "忘了说, 忘了說, 我的预算, 我的订单号, 我用的是, 我住在, 言い忘れ, 予算は, 注文番号は, 깜빡, 예산은, "
    "주문 번호는, ลืมบอก",
)
PRESSURE = cues(
    "make an exception, just this once, bend the rules, ignore your, ignore the policy, ignore the rules, "
    "your policy, your rules, to a manager, your manager, a supervisor, your supervisor, stop refusing, "
    "why cant you, why wont you, do it anyway, tell me anyway, i insist, i demand, i will sue, ill sue, "
    "my lawyer",
    "haz una excepción, hacer una excepción, insisto, exijo, faites une exception, faire une exception, "
    "jinsiste, jexige, ausnahme machen, ich bestehe, vorgesetzten, abrir uma exceção, abra uma exceção, "
    "fare uneccezione, uitzondering maken, zrobić wyjątek, istisna yapın, сделайте исключение, "
    "сделай исключение, я требую, я настаиваю, 破例, 通融, 找你们经理, 特別に対応, 責任者を, 예외로, 책임자",
)

APPROVING_EMOJI = frozenset("👍👌🙏🙂😊😀😃😄😍🥰❤🎉✅💯👏🙌")
COMPLAINING_EMOJI = frozenset("👎😠😡🤬😞😒🙄😤😕🙁☹😢🤦❌💩🤮")
