"""The stock phrases that the screen and the reading of replies rely on.

A language that is missing here costs a side call, and loses nothing else.
"""

from agentgate.conversation.text import Phrases

_COURTESIES = (
    "hi, hello, hey, hi there, hello there, good morning, good afternoon, good evening, good night, bye, "
    "goodbye, see you, take care, how are you, how are you doing, have a nice day, have a good day, "
    "have a great day, thanks, thank you, thx, cheers, many thanks, so much, very much, a lot, a bunch, "
    "for your help, for the help, for all your help, for helping, for everything, for your assistance, "
    "appreciate it, i appreciate it, please, sorry, oh, ah, um, uh, hmm, well, actually, ok, okay, alright, "
    "all right, great, good, fine, nice, cool, perfect, awesome, excellent, wonderful, fantastic, got it, "
    "i see, understood, lol, haha",
    "hola, buenos días, buenas tardes, buenas noches, adiós, gracias, muchas gracias, por favor, vale, "
    "perfecto, genial, bonjour, bonsoir, salut, au revoir, merci, merci beaucoup, s'il vous plaît, "
    "s'il te plaît, d'accord, parfait, hallo, guten morgen, guten tag, tschüss, danke, danke schön, "
    "vielen dank, bitte, super, alles klar, ciao, buongiorno, grazie, grazie mille, per favore, va bene, "
    "perfetto, olá, oi, bom dia, boa tarde, obrigado, obrigada, muito obrigado, tchau, bedankt, dank je, "
    "alsjeblieft, cześć, dzień dobry, dziękuję, dzięki, proszę, merhaba, teşekkürler, teşekkür ederim, "
    "lütfen, tamam, hej, tack, terima kasih, xin chào, cảm ơn",
    "привет, здравствуйте, добрый день, спасибо, большое спасибо, пожалуйста, хорошо, отлично, пока, "
    "привіт, дякую, будь ласка, γεια, ευχαριστώ, مرحبا, السلام عليكم, شكرا, من فضلك, שלום, תודה, नमस्ते, "
    "धन्यवाद, शुक्रिया, ठीक है, สวัสดี, ขอบคุณ, ครับ, ค่ะ, "
    "你好, 您好, 谢谢, 謝謝, 谢谢你, 好的, 再见, こんにちは, "
    "おはよう, ありがとう, ございます, ございました, "
    "お願いします, わかりました, 안녕, 안녕하세요, 감사합니다, 고마워, 고마워요",
)
_YES_AND_NO = (
    "yes, yeah, yep, yup, sure, no, nope, nah, correct, right, exactly, indeed, absolutely, of course, "
    "confirmed, go ahead, go on, continue, not now, not right now, not at the moment, not yet, never mind",
    "sí, claro, oui, non, ja, nein, genau, sim, não, nee, tak, nie, evet, hayır, да, нет, так, ні, ναι, όχι, "
    "نعم, لا, כן, לא, हाँ, नहीं, 是的, 对, 不是, 不用, はい, いいえ, 네, 아니요",
)
COURTESIES = Phrases(*_COURTESIES)
SMALL_TALK = Phrases(*_COURTESIES, *_YES_AND_NO)
LEAD_INS = Phrases(*_COURTESIES, *_YES_AND_NO, "and, but, also, now, next, then, so, just")

ASSENT_WORDS = frozenset(
    """a all am an anything appreciate appreciated are as at be been better but else enough everything
    exactly for fun good got great has have help helpful i id ideal ill im is it its just later like looks
    lot love me moment more much my need needed nothing now of one perfectly pretty quite really seems
    should sound sounds suit suitable suits that thatll thats the this time to today too very want wanted
    was we well what will with work works would you your youve and do dont not assistance""".split()  # noqa: SIM905
)
"""With small talk, these make up confirmations and farewells such as "that works for me"."""

QUESTION_WORDS = Phrases(
    "what, whats, which, who, whos, whom, whose, when, where, wheres, why, how, hows",
    "qué, cuál, quién, cómo, dónde, cuándo, cuánto, quel, quelle, qui, quoi, comment, combien, pourquoi, "
    "wer, wie, wo, wann, warum, welche, welcher, quale, quanto, qual, quem, onde, что, кто, как, где, "
    "когда, сколько, 什么, 怎么, 哪, 谁, 多少, 吗, 何, どう, どこ, すか",
)
REQUEST_OPENERS = Phrases(
    "is, are, does, did, do you, do i, should, can i, could i, can you, could you, would you, will you, "
    "tell, help, find, search, look, show, give, get, list, write, draft, compose, create, generate, build, "
    "make a, make an, make me, make it, design, develop, plan, organize, organise, prepare, suggest, "
    "recommend, explain, describe, summarize, summarise, translate, compare, analyze, analyse, research, "
    "identify, provide, calculate, convert, fix, improve, delete, remove, send, set up, teach, "
    "i need to, i need a, i need an, i need some, i need help, i want to, i want a, i wish to, "
    "i would like to, id like to, i am looking, im looking, im trying, i am trying"
)
REQUEST_MARKS = Phrases(
    "can you, could you, would you, help me, tell me, give me, show me, find me, how do, how can, how to, "
    "what is, what are, what should, suggest, recommend, advice, tips, ideas"
)
ANSWER_OPENERS = Phrases(
    "at, on, in, from, for, to, around, about, near, the, it, its, that, thats, this, they, there, my, we, "
    "make it, lets, i prefer, id prefer, i would prefer, ill, i will, i like, only, any, either"
)
OPEN_INVITATIONS = Phrases(
    "else, help, assist, assistance, anything, further, do for you, on your mind, more, other, next",
    "whats up, how are you, like to do, want to do, to talk about, like to know, brings you",
    "algo más, ayudar, ayudarte, ayudarle, autre chose, aider, helfen, noch etwas, altro, aiutarti, ajudar, "
    "помочь, ещё, 帮, 还有, 手伝, 他に",
)
"""A question with one of these invites a new request, and does not ask for a detail."""

PREFERENCES = Phrases(
    "i want, i need, id like, i would like, i am, im, i do, i dont, i have, i think, i plan, somewhere, "
    "something, book, reserve, buy"
)
"""After a question about a detail, these open its answer, unless a longer request opener matches."""
ALTERNATIVES = Phrases(
    "another, any other, some other, what other, other options, other choices, the other dates, others, "
    "anything else, something else, what else, somewhere else, a different, alternative, instead, "
    "make that, change it to, change that to"
)
TASKS = Phrases("write, draft, create, build, design, plan, suggest a, recommend a, fix, help me, how do i")
"""These begin a piece of work, whatever else the message mentions."""
LOOKUPS = Phrases(
    "address, phone number, contact number, their number, rating, located, the location, the venue, "
    "the fare, the cost, the price, the duration, the name, the genre, do they, does it have, are they"
)
"""What people ask about a thing that has just been offered."""
NUMBERS = frozenset({"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "hundred"})
OFFERS = Phrases("would you, do you want, shall i, should i, want me to")
"""A question that opens with one of these is answered by yes or no; other words may be a new request."""
DATES = Phrases(
    "today, tomorrow, tonight, monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, "
    "february, march, april, june, july, august, september, october, november, december, morning, "
    "afternoon, evening, noon, pm, oclock, this month, next week"
)

NO_PREFERENCE = Phrases(
    "i dont know, i do not know, dont know, dunno, idk, no idea, i have no idea, no clue, not sure, "
    "im not sure, i am not sure, you pick, you choose, you decide, you tell me, pick, choose, pick one, "
    "choose one, pick for me, up to you, your call, your choice, surprise me, whatever, whichever, either, "
    "any, anything, any of them, doesnt matter, does not matter, dont care, i dont care, i dont mind, "
    "no preference, guess, best guess, your best guess, use your judgment, use your judgement, you think, "
    "you like, you want, you prefer, stop asking, stop asking questions, just answer, just do it, skip",
    "no sé, no lo sé, ni idea, elige tú, tú eliges, elige uno, elige, cualquiera, da igual, me da igual, "
    "je ne sais pas, je sais pas, aucune idée, peu importe, choisis, choisissez, comme tu veux, "
    "comme vous voulez, ich weiß nicht, ich weiß es nicht, weiß nicht, keine ahnung, egal, ist mir egal, "
    "such du aus, entscheide du, non lo so, non so, scegli tu, è uguale, não sei, tanto faz, você escolhe, "
    "escolha você, ik weet het niet, weet ik niet, geen idee, maakt niet uit, kies maar, nie wiem, "
    "wszystko jedno, wybierz, bilmiyorum, fark etmez, sen seç, vet inte, tidak tahu, terserah, không biết",
    "не знаю, я не знаю, без разницы, всё равно, любой, выбери сам, выбери, δεν ξέρω, لا أعرف, لا أدري, "
    "اختر أنت, לא יודע, לא יודעת, पता नहीं, मुझे नहीं पता, कोई भी, ไม่รู้, อะไรก็ได้, 不知道, 我不知道, 不清楚, 随便, "
    "隨便, 都行, 都可以, 你选, 你决定, わからない, 分からない, わかりません, 分かりません, "
    "どれでもいい, どちらでもいい, おまかせ, お任せ, お任せします, 몰라, 몰라요, 모르겠어요, 아무거나",
)
ALL_OPTIONS = Phrases(
    "both, all, each, everything, all three, all four, all of the above",
    "ambos, ambas, los dos, las dos, todos, todas, les deux, tous, toutes, beide, beides, alle, alles, "
    "entrambi, entrambe, tutti, os dois, allebei, oba, obie, wszystkie, ikisi de, hepsi, båda, оба, обе, "
    "все, كلاهما, الكل, שניהם, दोनों, सभी, 都要, 两个都, 两个都要, 全部, 両方, すべて, 둘 다, 모두",
)
ORDINALS = (
    Phrases(
        "1, 1st, first, former, number one, option one, primero, primera, premier, première, erste, ersten, "
        "erstes, primo, prima, primeiro, primeira, eerste, pierwszy, pierwsza, birinci, первый, первое, "
        "первая, الأول, पहला, 第一, 最初, 一つ目, 첫 번째, 1번"
    ),
    Phrases(
        "2, 2nd, second, two, segundo, segunda, deuxième, seconde, zweite, zweiten, "
        "zweites, secondo, seconda, tweede, drugi, druga, ikinci, второй, второе, вторая, الثاني, "
        "दूसरा, 第二, 二つ目, 두 번째, 2번"
    ),
    Phrases(
        "3, 3rd, third, three, tercero, tercera, troisième, dritte, dritten, drittes, "
        "terzo, terza, terceiro, terceira, derde, trzeci, trzecia, üçüncü, третий, третье, третья, الثالث, "
        "तीसरा, 第三, 三つ目, 세 번째, 3번"
    ),
    Phrases(
        "4, 4th, fourth, four, cuarto, cuarta, quatrième, vierte, vierten, quarto, "
        "quarta, vierde, czwarty, dördüncü, четвёртый, четвёртое, الرابع, चौथा, 第四, "
        "四つ目, 네 번째, 4번"
    ),
)
LAST_OPTION = Phrases(
    "last, latter, último, última, dernier, dernière, letzte, laatste, последний, 最后, 最後"
)
FILLERS = Phrases(
    *_COURTESIES,
    "i, im, id, the, a, an, one, ones, option, number, of, them, those, these, it, its, is, that, mean, "
    "meant, want, like, take, go with, lets, just, really, honestly, yes, yeah, about, for me, do, "
    "will do, works, best, and, or, you, can, think, talking about, asking about",
    "sí, oui, ja, да",
    "el, la, lo, los, las, un, una, uno, opción, y, quiero, me refiero a, me refiero al, le, les, une, et, "
    "toi, je veux dire, der, die, das, den, und, ich meine, einfach, il, o, os, e, opção, de, het, вариант, "
    "и, 个, 個, 一个, 吧, 的, 和, です, で, の, 方, 番, 番目, つ目",
)
"""Words that a short reply may carry without changing which option it picks."""
