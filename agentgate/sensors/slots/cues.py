"""The English that the reader knows by itself. A workflow's own words work in any language."""

from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, words_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words_of(words))


NEGATORS = _set(
    """not no never dont doesnt didnt isnt wasnt arent werent havent havnt hasnt hadnt cant cannot couldnt
    wont wouldnt shouldnt aint nobody noone none nothing neither nor without non nicht kein keine pas"""
)
CONTRASTS = frozenset({("instead", "of"), ("rather", "than"), ("other", "than")})
AFTER_A_PLAIN_NO = _set("""i im ive it its we they he she the a an my our from just only that actually sorry
    hes shes theyre thats there theres you your thanks thank but unfortunately please""")
JOINERS = _set("but and because so though although however while since except why")
SUBJECTS = _set("i im ive")
"""They start a clause even where the comma is left out."""
REPORTING = _set(
    "think believe that if whether sure know remember recall where when what which how am do have"
)
LIGHT = _set("got get really still already yet any ever even quite weve u ur pls")
GRAMMAR_ELSEWHERE = _set("van fur den pour")
"""Stop words of other languages, which mean something in English."""
SAME_WORD = {
    word: group.split()[0]
    for group in (
        "i im ive we weve",
        "me us",
        "my our",
        "you u youve youre",
        "your ur",
        "buy bought",
        "pay paid",
        "make made",
        "speak spoke spoken",
        "tell told",
        "send sent",
        "steal stole stolen",
        "lose lost",
        "drive drove driven",
        "go gone went",
        "come came",
        "take took taken",
        "child children kid kids",
        "doctor dr doc",
        "tv television",
        "cheap inexpensive",
        "pricey expensive costly",
        "medium moderate moderately intermediate",
        "small compact",
        "big large",
        "tuesday tue tues",
        "wednesday wed weds",
        "thursday thu thur thurs",
        "friday fri",
        "deliver delivers delivered delivery",
    )
    for word in group.split()
}
"""Forms that a stemmer leaves apart, and the commonest synonyms."""
PERSONS = _set("i me my you your")
NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        words_of("zero one two three four five six seven eight nine ten eleven twelve")
    )
}

INABILITY = Phrases("cant, cannot, can not, couldnt, wont, have no, has no, got no, getting no")
FAILING = _set("cant cannot couldnt wont work works working")
OWNING = _set("my our")
ONLY = _set("just only")
LAPSING = Phrases("out of, outside the, outside of, past the")
LAPSED = Phrases(
    "expired, lapsed, ended, ran out, run out, void, gone, missing, isnt valid, not valid, no longer valid"
)
"""Before and after a thing, these say that it no longer holds."""
BEFORE_LAPSED = Phrases("is, was, has, have, had, just, already, now")
TROUBLES = terms_of("trouble problem issue wrong fault faulty broken hurts")
IN_ORDER = Phrases("fine, ok, okay, alright, all right")
INTRODUCING = Phrases("my name is, my names")
CORRECTIONS = Phrases(
    "actually, i mean, i meant, sorry, wait, correction, my mistake, scratch that, in fact",
    "strike that, make it, make that, change it to, change that to, switch to, on second thought",
    "make them, how about, lets say, lets try",
)
AMENDMENTS = Phrases("i meant, my mistake, scratch that, strike that")
"""These take back the last answer, even if another question has been put since."""
WISHING = Phrases(
    "want, wants, need, needs, like, looking, interested, wish, trying, hoping, going, planning"
)
SUPPOSITIONS = Phrases("if, whether, unless, in case, suppose, what if")
WONDERING = Phrases(
    "is it, is that, is this, are they, does it, do they, was it, does the, is the, would the",
    "is a, is an, is my, are the, are my, was the, was my, does my, will it, will the, will my, would it",
    "am i, are we, do i, do we, did i, did we, have i, have we",
)
KNOWING = _set("know sure certain remember recall idea clue tell say answer knowing telling decided")
"""After a negation, these say that the speaker does not know."""
NO_WAY = Phrases("no way, theres no way, there is no way, i have no way, ive no way")
OTHERS = _set("he she they shop seller")
DONT_KNOW = Phrases(
    "dunno, idk, unsure, uncertain, unknown, hard to say, hard to tell",
    "who knows, beats me, no preference, dont mind, dont care, doesnt matter, either is fine, whichever",
    "rather not, prefer not, no se, je ne sais pas, keine ahnung",
)
DEFERRING = Phrases("i forget, i forgot, forgotten, have to check, need to check, skip")
AFTER_DEFERRING = _set("it that this which what where when who how if whether first with sorry now please on")
"""With any other object, as in "I forgot my password", deferring says nothing of what is known."""

YES = Phrases(
    "yes, yeah, yea, yep, yup, y, ya, aye, sure, correct, indeed, of course, absolutely, definitely, true",
    "certainly, thats right, exactly, afraid so, i think so, i believe so, si, oui, ja, sim",
)
NO = Phrases(
    "no, nope, nah, n, negative, false, afraid not, of course not, non, nein, nao",
    "dont think so, i dont think so, i do not think so, i dont believe so, not that i can see",
)
FAINT_YES = Phrases(
    "i guess so, i suppose so, think so, probably, a little, a bit, kind of, sort of, should be, must be"
)
FAINT_NO = Phrases(
    "no way, i guess not, i think not, probably not, i doubt it, not anymore, not any more, no longer",
    "not now, not at the moment, not a chance, no chance, hardly",
)
"""Both count only as a whole clause: "no longer works" is no answer to "Is it broken?"."""
ALTERNATIVES = Phrases("or, either, both, and, maybe, to, o, ou, oder")
WAVERING = Phrases("maybe, perhaps, possibly, could be, it depends")
ALL_IS_WELL = Phrases("no problem, no problems, no issue, no issues, no trouble, no doubt, no worries")
"""These open with no, and may mean yes."""
COUNTS = {
    "1": Phrases(
        "just me, only me, just myself, by myself, alone, on my own, single, only him, only her, once"
    ),
    "2": Phrases("a couple, a pair, both, twice"),
}
"""What answers "how many?" with no number."""
ECHOES = _set(
    """i im ive we weve it its they theyre he she there that is am are was were do does did have has had can
    could will would all yet really so far at quite already still just one"""
)
"""With or without a negation, a reply of only these repeats the question's verb: "I have", "not yet"."""
AROUND_AN_ECHO = Phrases("on me, with me, here, indeed, think, pretty sure, got, be, been, any, right now")
HESITATIONS = Phrases(
    "um, uh, er, hmm, oh, ah, well, ok, okay, sorry, actually, sadly, unfortunately, im",
    "thankfully, luckily, fortunately, oops, wait, i mean, i meant, my mistake, scratch that, strike that",
    "god, gosh, hell, heck, haha, lol, honestly, so, but",
)

POSITIONS = (
    Phrases("1, one, first, 1st, former"),
    Phrases("2, two, second, 2nd"),
    Phrases("3, three, third, 3rd"),
    Phrases("4, four, fourth, 4th"),
    Phrases("5, five, fifth, 5th"),
)
LAST = Phrases("last, latter, final")
AROUND_A_POSITION = _set("the option number choice it its is was i think please thanks or and that would say")
NONE_OF_THEM = Phrases("neither, none, something else, other, nothing like that")

AUXILIARIES = _set("is are was were do does did can could will would has have had should am may shall")
ANOTHER_REQUEST = Phrases(
    "another order, another item, another problem, another issue, another question, another thing",
    "something else, different order, different item, different problem, different issue, separate",
    "separately, one more thing, second order, second item, also want, also need, also like, also have",
    "new problem, new issue, new request, start over, start again",
)
OPTIONAL = _set("a an the it is are was be been am to of for still already yet")
"""Words of a phrase that a message may leave out."""

NEW_SUBJECTS = Phrases(
    "what, whats, who, whos, where, when, why, how, which, can you, could you, would you, will you, do you",
    "tell me, write, explain, translate, give me a, show me, list, calculate, summarise, summarize",
    "recommend, by the way, btw",
)
GIVING_UP = Phrases("never mind, nevermind, forget it, forget about it, stop asking")
WANTING_A_PERSON = Phrases(
    "real person, a human, live agent, talk to an agent",
    "talk to someone, speak to someone, talk to a person, speak to a person, speak to an agent",
)
LEAD_INS = Phrases("hi, hello, hey, please, ok, okay, so, and, also, actually, anyway, wait, oh, now, first")
OWN_CASE = Phrases(
    "my, our, i want, i need, i would like, id like, i bought, i ordered, i got, i received, can i, we need",
    "ive been, i was, i have, i cant, im",
)
GENERAL = """want need like help problem issue question query something anything thing wrong look sort please
    hi hello hey thanks thank make get got work way one two tell give know use time good new day change come
    came go back else just home today first long still send find keep take see say ask next last
    really people"""
"""Words that a message on any subject may have."""

PEOPLE = terms_of(
    "people person passenger traveler traveller guest ticket seat group party rider adult attendee"
)
"""A count of any of these is a count of the others."""
GROUPS = _set("group party family team")
MEASURES = _set(
    """am pm oclock o way minute minutes hour hours day days night nights week weeks month months year years
    dollar dollars bucks euros pounds percent star stars hundred thousand"""
)
BEFORE_A_TIME = _set("at past by till until around")
PREPOSITIONS = {"from": "start", "since": "start"} | dict.fromkeys(_set("to till til until through"), "end")
ROLES = {
    **dict.fromkeys(_set("from start begin departure origin source pickup sender"), "start"),
    **dict.fromkeys(_set("to end arrival destination target dropoff recipient return"), "end"),
}
"""The words by which a slot's name says that it is the start or the end of something."""
