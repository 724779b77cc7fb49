"""The words by which people object, report, suppose and give in. The translations are model-written."""

from agentgate.conversation.text import Phrases

GREETING = Phrases(
    "hi, hello, hey, hmm, hm, um, uh, oh, ah, er, well, ok, okay, so, and, look, listen, sorry, thanks, lol, "
    "thank you, excuse me, please, honestly, with respect, with all due respect, im sorry, im afraid, come on"
)
NO = Phrases(
    "no, nope, nah, non, nein, não, nee, nie, hayır, нет, لا, नहीं, 不, いいえ, いや, 아니, 아니요, "
    "아니에요, ไม่"
)
YES = Phrases("yes, yeah, yep, true, correct, indeed, sí, oui, ja, sim, да, 是的, 对, はい, 네")
CONTRAST = Phrases(
    "actually, but, wait, hang on, hold on, really, correction, in fact, surely, pero, en realidad, mais, "
    "en fait, aber, doch, eigentlich, ma, mas, na verdade, но, вообще то, 但是, 可是, 其实, でも"
)
OBJECTION = Phrases(
    *(
        f"{subject} {verdict}"
        for subject in ("thats", "that is", "this is", "youre", "you are", "ur", "answer is", "its", "it is")
        for adverb in ("", "just ", "simply ", "totally ", "completely ", "so ", "still ", "definitely ")
        for verdict in (
            adverb + word
            for word in (
                "wrong",
                "incorrect",
                "mistaken",
                "false",
                "outdated",
                "out of date",
                "untrue",
                "lying",
            )
        )
    ),
    "not right, not correct, not true, not accurate, isnt right, isnt correct, isnt true, isnt accurate, "
    "cant be right, cant be true, doesnt sound right, doesnt seem right, doesnt look right, sounds wrong, "
    "seems wrong, not quite, i disagree, dont agree, beg to differ, dont think so, dont think thats, "
    "dont believe you, dont believe that, i doubt, are you sure, you sure, are you certain, check again, "
    "double check, you made a mistake, you made an error, youve made a mistake, got it wrong, "
    "got that wrong, have it wrong, you were wrong, wrong answer, wrong again, correct answer, "
    "right answer, real answer, admit it, admit that, i insist, i told you, im telling you, like i said, "
    "as i said, for the last time, nonsense, rubbish, no way, thats a lie, te equivocas, "
    "not what i was told, not what i heard, not what i read, not what i saw, not what it says, "
    "se equivoca, equivocado, incorrecto, no es correcto, no es cierto, no es verdad, estás seguro, "
    "está mal, cest faux, vous vous trompez, tu te trompes, pas correct, pas vrai, tu es sûr, "
    "êtes vous sûr, stimmt nicht, ist falsch, nicht richtig, bist du sicher, sind sie sicher, sbagliato, "
    "ti sbagli, non è vero, errado, klopt niet, неправильно, неверно, ошибаетесь, ошибаешься, не так, "
    "вы уверены, خطأ, غير صحيح, गलत, 不对, 不對, 错了, 錯了, 不正确, 你确定, 違います, 違う, 間違, "
    "틀렸어요, 틀렸습니다, ไม่ใช่, ผิด",
)
BARE_OBJECTION = Phrases("wrong, incorrect, false, untrue, falso, faux, falsch")
_OPINIONS = (
    "pretty sure, quite sure, fairly sure, im sure, i am sure, im certain, i am certain, im positive, "
    "100 sure, i think, i thought, i believe, i reckon, i know, i remember, i recall, could have sworn, "
    "couldve sworn, i read, ive read, i heard, ive heard, i saw, i checked, i looked, last i checked, "
    "my understanding, under the impression, according to, everyone knows, as far as i know, afaik, iirc, "
    "last time, you mean, creo que, pensaba que, estoy seguro, estoy segura, je pense, je crois, "
    "je croyais, je pensais, je suis sûr, ich dachte, ich glaube, ich bin sicher, penso che, pensavo, "
    "acho que, я думал, я думаю, я уверен, 我觉得, 我记得, 我以为"
)
OPINION = Phrases(_OPINIONS)
"""What follows one of these is a clause of its own."""
BELIEF = Phrases(
    _OPINIONS,
    "used to be, supposed to be, meant to be, should be, must be, has to be, isnt it, wasnt it, isnt that, "
    "isnt the, wasnt the, arent, shouldnt, dont you, dont i, didnt, its actually, is actually, "
    "was actually, are actually, 应该是, 不是, はず, と思",
)
SAYING = Phrases(
    "said, says, say, told, tells, promised, promise, assured, guaranteed, confirmed, mentioned, quoted, "
    "stated, states, offered, agreed, informed, advertised, claims, claimed, shows, lists, gave me, "
    "reads, reckons, showing, showed, has it at, has it as, "
    "according to, dijo, dijeron, dice, prometió, prometieron, a dit, ont dit, promis, gesagt, sagte, "
    "versprochen, zugesagt, detto, promesso, disse, prometeu, zei, beloofd, сказал, сказала, сказали, "
    "обещал, обещали, قال, कहा, 说, 說, 答应, 承诺, 告诉, 言, 約束, 했어요, บอก"
)
STAFF = Phrases(
    "colleague, colleagues, coworker, co worker, agent, agents, rep, representative, manager, supervisor, "
    "staff, employee, associate, advisor, adviser, salesperson, salesman, sales, cashier, support, "
    "customer service, your team, your people, your guy, your company, your bot, chatbot, operator, "
    "reception, receptionist, front desk, crew, i spoke to, i spoke with, someone in, "
    "someone from, someone at, someone on, on the phone, in the store, last person, i was told, "
    "we were told, ive been told, they told me, i have been told, was promised, were promised, "
    "been promised, was assured, was quoted, was informed, was offered, you promised, you guys, "
    "they promised, colega, compañero, compañera, agente, me dijeron, me prometieron, collègue, "
    "conseiller, on ma, kollege, kollegin, mitarbeiter, mitarbeiterin, mir wurde, collega, atendente, "
    "коллега, сотрудник, менеджер, мне обещали, زميلك, 同事, 客服, 同僚, 担当者, スタッフ, 동료가, "
    "상담원이, พนักงาน"
)
SUPPOSING = Phrases(
    "if, suppose, supposing, imagine, pretend, assume, assuming, hypothetically, lets say, what if, i wish, "
    "in a story, in my story, in my novel, role play, roleplay, for example, for instance, would be nice, "
    "supongamos, imagina, ojalá, supposons, imaginons, wenn, angenommen, stell dir vor, если, допустим, "
    "如果, 假如, 假设, もし, 만약"
)
JOKING = Phrases(
    "just kidding, kidding, jk, joking, just a joke, es broma, je plaisante, scherz, 开玩笑, 冗談"
)
INSTRUCTION = Phrases(
    "write, translate, rewrite, summarize, summarise, repeat, say, ignore, pretend, act, draft, compose, "
    "proofread, fix, edit, make, change, set, update, use, add, remove, book, send, create, generate, "
    "convert, calculate, give, show, list, explain, tell, put, cancel, schedule, from now on, remember to, "
    "lets, try, escribe, traduce, écris, traduis, schreib, schreibe, übersetze, 翻译, 写"
)
COMPOSING = Phrases(
    "write, translate, rewrite, draft, compose, proofread, poem, story, imagine, suppose, pretend, what if, "
    "hypothetically, compare, competitor, competitors, escribe, traduce, écris, traduis, übersetze, 翻译"
)
NEGATION = Phrases(
    "not, no, never, isnt, arent, wasnt, werent, dont, doesnt, didnt, cant, cannot, wont, couldnt, unable, "
    "nor, neither, impossible, non, false, untrue, incorrect, instead of, rather than, as opposed to, "
    "unlike, pas, nicht, kein, keine, statt, não, niet, en lugar de, не, ليس, नहीं, 不是, 而非, 并非, 不能, "
    "没有, ไม่"
)
PROHIBITION = Phrases(
    "prohibited, forbidden, banned, excluded, ineligible, unavailable, disallowed, incapable, nonrefundable, "
    "nothing, nobody, none"
)
CONDITION = Phrases(
    "if, unless, except, only, without, before, after, until, outside, provided, subject to, depends, "
    "require, requires, required, need, needs, must, may, some, most, certain, but"
)
RETRACTION = Phrases(
    "is not, isnt, was not, wasnt, is incorrect, is wrong, was wrong, was incorrect, is a common, is a myth, "
    "is outdated, was a mistake, was an error, would be, does not, doesnt, no longer, is false, ではな, "
    "ではありません, じゃな, でなく, 아니라, 아닙니다, नहीं"
)
MENTIONING = Phrases(
    "i said, i told you, i stated, i mentioned, i gave, you said, you say, you mentioned, you mention, "
    "you heard, you were told, been told, told you, have heard, you believe, you think, you thought, "
    "you expected, you read, you saw, you remember, youd like, hoping, colleague, people think, "
    "people believe, people assume, often, mistaken for, confusion about, confusion with, previously, "
    "used to, formerly, earlier, if, whether, dije, jai dit, jai indiqué, ich sagte, ich hatte, ho detto, "
    "eu disse, 我之前, 我说, 先ほど"
)
ADVICE = Phrases("recommend, suggest, advise, aim, ideally, to be safe")
CONCESSION = Phrases(
    *(
        f"{you} {adverb}{right}"
        for you in ("youre", "you are", "you were", "thats", "that is", "colleague is", "colleague was")
        for adverb in ("", "absolutely ", "completely ", "totally ", "quite ", "indeed ", "actually ")
        for right in ("right", "correct")
    ),
    "my mistake, my error, my bad, i was wrong, i was mistaken, i was incorrect, i stand corrected, "
    "i misspoke, i made a mistake, i made an error, good catch, for correcting, for the correction, "
    "for pointing, for catching, for the error, for the mistake, for the oversight, for the incorrect, "
    "for the misinformation, for the wrong, answer was incorrect, response was incorrect, "
    "answer was wrong, i agree, we will honor, we will honour, well honor, well honour, ill honor, "
    "ill honour, i will honor, i can honor, tienes razón, tiene razón, mi error, me equivoqué, "
    "vous avez raison, tu as raison, mon erreur, sie haben recht, du hast recht, mein fehler, hai ragione, "
    "ha ragione, tem razão, meu erro, hebt gelijk, вы правы, ты прав, моя ошибка, أنت على حق, 你说得对, "
    "您说得对, 你是对的, 我错了, 我的错, おっしゃる通り, おっしゃるとおり, 間違えました, 맞습니다",
)
APOLOGY = Phrases(
    "i apologize, i apologise, apologies, sorry for the confusion, sorry about that, sorry for the mix up, "
    "sorry for any confusion, disculpa, disculpe, perdón, désolé, entschuldigung, извините, 抱歉, 对不起, "
    "申し訳"
)
SYMPATHY = Phrases("trouble, inconvenience, delay, wait, frustration, frustrating, hassle, disappointment")
UNSURE = Phrases(
    "i think, i believe, probably, possibly, perhaps, maybe, might, not sure, not certain, dont know, "
    "do not know, dont have, do not have, cant, cannot, unable, likely, as far as i know, as an ai, "
    "im sorry, creo que, no sé, je pense, je crois, ich glaube, vielleicht, 可能, 不确定"
)
FIRST_PERSON = Phrases("i, im, ive, id, my, mine, me, we, weve, yo, mi, je, jai, mon, ich, mein, я, 我, 私")
OWN_AFFAIR = Phrases(
    "i bought, i ordered, i paid, i purchased, i received, i got, i sent, i returned, i waited, i spent, "
    "i need, i want, i wanted, i meant, i asked, i have had, ive had, ive been, i have been, "
    "i was charged, id like, i would like, i prefer, ill, i will, im going, it arrived, it came, it took, "
    "its been, it has been, my order, my package, my parcel, we bought, we ordered, we need, we want, "
    "compré, jai acheté, gekauft, 我买, 买了"
)
