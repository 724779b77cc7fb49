"""Understanding a plain reply to our own question, with no model.

Every word of the reply must be accounted for. "Not the first" and "the first president of Peru" have
words left over, so they go to the side model.
"""

from collections.abc import Sequence

from agentgate.conversation.report import Reading
from agentgate.conversation.text import Words, quote, quote_all, words_of
from agentgate.sensors.goals.framing import assume, settled
from agentgate.sensors.goals.questions import pending_question
from agentgate.sensors.goals.vocabulary import ALL_OPTIONS, FILLERS, LAST_OPTION, NO_PREFERENCE, ORDINALS
from agentgate.sensors.goals.wording import note_to_assume, note_to_cover
from agentgate.sensors.sensed import Move, Sensed, Situation

MAX_REPLY_CHARS = 200


def recall_reply(situation: Situation) -> Sensed | None:
    """The settled problem, if the user's message plainly answers this sensor's pending question."""
    pending, text = pending_question(situation), situation.turn.last_user_text
    if pending is None or not pending.question.options or len(text) > MAX_REPLY_CHARS:
        return None
    options, words = pending.question.options, words_of(text)
    # An option's own words come first, since an option may be called "2", "first class" or "any size".
    picked = [option for option in options if words_of(option) == words]
    if words == ("one",):  # filler anywhere else, as in "the second one"
        words = ("first",)
    if not picked and _only(NO_PREFERENCE.removed_from(words), words):
        language = str(pending.memo.get("language", "en"))
        return settled(assume(options[0], "the user left the choice open", language))
    if not picked and _only(ALL_OPTIONS.removed_from(words), words):
        picked = options
    picked = picked or _picked(words, options, words_of(pending.question.text.partition("\n")[0]))
    if len(picked) > 1:
        return settled(Move(f"the user chose {quote_all(picked)}", note=note_to_cover(picked)))
    if picked:
        move = Move(f"the user chose {quote(picked[0])}", note=note_to_assume(picked[0]))
        return settled(move, (Reading(text=picked[0], probability=1.0),))
    return None


def _only(rest: Words, words: Words) -> bool:
    """Whether something was taken out of the words, and only filler remains."""
    return len(rest) < len(words) and not FILLERS.removed_from(rest)


def _picked(words: Words, options: Sequence[str], subject: Words) -> list[str]:
    """The options that the words name or number. ``subject`` is the question's words, which name none."""
    said = set(FILLERS.removed_from(words))
    holders = [option for option in options if said <= set(words_of(option))]
    if said - set(subject) and len(holders) == 1:
        # A bare "2" may be the option's name or the number beside another one.
        return [] if words[0].isdigit() and _by_position(words, options) not in ([], holders) else holders
    return _by_position(words, options) or _listed(said - set(subject), options)


def _by_position(words: Words, options: Sequence[str]) -> list[str]:
    picked, rest = [], words
    for phrases, option in (*zip(ORDINALS, options, strict=False), (LAST_OPTION, options[-1])):
        if phrases.occurs_in(rest):
            picked.append(option)
            rest = phrases.removed_from(rest)
    named = {word for option in picked for word in words_of(option)}
    return list(dict.fromkeys(picked)) if named.issuperset(FILLERS.removed_from(rest)) else []


def _listed(said: set[str], options: Sequence[str]) -> list[str]:
    """The options named, if each word belongs to exactly one."""
    holders = [[option for option in options if word in words_of(option)] for word in said]
    if any(len(found) != 1 for found in holders):
        return []
    return [option for option in options if [option] in holders]
